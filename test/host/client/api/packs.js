// Compendium packs, and looking documents up by UUID.
import { DOCUMENT_OWNERSHIP_LEVELS as LEVELS } from "../../common/constants.js";
import { withDefaults } from "../../common/schema.js";
import { Collection } from "./collection.js";
import { worldDocument } from "./database.js";
import { state } from "./state.js";

export class Pack {
  #documents;
  #ownership;

  constructor({ documents, ...metadata }) {
    const { id, type, label, ownership = { PLAYER: "OBSERVER", ASSISTANT: "OWNER" } } = metadata;
    Object.assign(this, { metadata, collection: id, documentName: type, title: label, locked: true });
    this.#ownership = ownership;
    this.#documents = documents.map((data) => new state.classes[type](withDefaults(type, data), { pack: id }));
    this.index = new Collection(
      this.#documents.map(({ _id, name, img, uuid }) => [_id, { _id, name, img, uuid, pack: id }]),
    );
  }

  getUserLevel(user) {
    const levels = Object.entries(this.#ownership).map(([role, level]) => (user.hasRole(role) ? LEVELS[level] : 0));
    return user.hasRole("GAMEMASTER") ? LEVELS.OWNER : Math.max(LEVELS.NONE, ...levels);
  }

  async getIndex() {
    return this.index;
  }

  async getDocuments() {
    return [...this.#documents];
  }

  async getDocument(id) {
    return this.#documents.find((document) => document.id === id);
  }
}

function inPack(uuid) {
  const [root, scope, name, ...rest] = uuid.split(".");
  return root === "Compendium" ? { pack: state.collections.packs.get(`${scope}.${name}`), id: rest.at(-1) } : null;
}

/** For a compendium this gives the index entry, not the document. */
export function fromUuidSync(uuid) {
  if (!uuid) return null;
  const packed = inPack(uuid);
  return packed ? (packed.pack?.index.get(packed.id) ?? null) : worldDocument(uuid);
}

export async function fromUuid(uuid) {
  if (!uuid) return null;
  const packed = inPack(uuid);
  return packed ? ((await packed.pack?.getDocument(packed.id)) ?? null) : worldDocument(uuid);
}
