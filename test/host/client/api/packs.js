// Compendium packs, and looking documents up by UUID.
import { DOCUMENT_OWNERSHIP_LEVELS as LEVELS } from "../../common/constants.js";
import { withDefaults } from "../../common/schema.js";
import { Collection } from "./collection.js";
import { worldDocument } from "./database.js";
import { state } from "./state.js";

export class Pack {
  #documents;
  #loaded = new Map();
  #ownership;

  constructor({ documents, ...metadata }) {
    const { id, type, label, ownership = { PLAYER: "OBSERVER", ASSISTANT: "OWNER" } } = metadata;
    Object.assign(this, { metadata, collection: id, documentName: type, title: label, locked: true });
    this.#ownership = ownership;
    this.#documents = documents.map((data) => new state.classes[type](withDefaults(type, data), { pack: id }));
    this.index = new Collection(
      this.#documents.map(({ _id, name, img, type, uuid }) => [_id, { _id, name, img, type, uuid, pack: id }]),
    );
  }

  getUserLevel(user) {
    const levels = Object.entries(this.#ownership).map(([role, level]) => (user.hasRole(role) ? LEVELS[level] : 0));
    return user.hasRole("GAMEMASTER") ? LEVELS.OWNER : Math.max(LEVELS.NONE, ...levels);
  }

  get visible() {
    return this.getUserLevel(state.user) >= LEVELS.OBSERVER;
  }

  /** Only what has been asked for. */
  get(id) {
    return this.#loaded.get(id);
  }

  async getIndex() {
    return this.index;
  }

  /** They come from the server, and so never in the same tick. */
  async #load(documents) {
    await new Promise((resolve) => setTimeout(resolve, 20));
    for (const document of documents) this.#loaded.set(document.id, document);
    return documents;
  }

  getDocuments() {
    return this.#load([...this.#documents]);
  }

  async getDocument(id) {
    return (await this.#load(this.#documents.filter((document) => document.id === id)))[0];
  }
}

function inPack(uuid) {
  const [root, scope, name, , id, type, child] = uuid.split(".");
  return root === "Compendium" ? { pack: state.collections.packs.get(`${scope}.${name}`), id, type, child } : null;
}

function inWorld(uuid) {
  const [, token] = /^(Scene\.\w+\.Token\.\w+)\.Actor\./.exec(uuid) ?? [];
  if (token && worldDocument(token)?.actorLink)
    throw new Error("Actor is not a valid embedded Document of a linked Token.");
  return worldDocument(uuid);
}

/** For a compendium this gives the index entry until the document has been loaded. */
export function fromUuidSync(uuid, { strict = true } = {}) {
  if (!uuid) return null;
  const packed = inPack(uuid);
  if (!packed) return inWorld(uuid);
  if (packed.child && strict) throw new Error(`${uuid} cannot be retrieved synchronously.`);
  return packed.child ? null : (packed.pack?.get(packed.id) ?? packed.pack?.index.get(packed.id) ?? null);
}

export async function fromUuid(uuid) {
  if (!uuid) return null;
  const packed = inPack(uuid);
  if (!packed) return inWorld(uuid);
  const found = await packed.pack?.getDocument(packed.id);
  return (packed.child ? found?.getEmbeddedCollection(packed.type)?.get(packed.child) : found) ?? null;
}
