// Sends this page's writes to the server, and applies everyone's to this page.
import { difference, hasLegacyKeys, OPERATOR } from "../../common/changes.js";
import { embeddedIn, knownFields, TYPES, validate, withDefaults } from "../../common/schema.js";
import { byId, commit, locate, siblings, updateSource } from "../../common/store.js";
import { deepClone, escapeHTML, expandObject, randomID, viaJSON } from "../../common/utils.js";
import { Hooks } from "./hooks.js";
import { notifications } from "./notifications.js";
import { revive } from "./operators.js";
import { announce, state } from "./state.js";

function collectionOf(type, parent) {
  if (parent?.documentName === "Token") return new Map(parent.actor ? [[parent.actor.id, parent.actor]] : []);
  return parent ? parent.getEmbeddedCollection(type) : state.collections[TYPES[type].collection];
}

export function worldDocument(uuid) {
  const parts = uuid.split(".");
  let found = null;
  do {
    const [type, id] = parts.splice(0, 2);
    if (!Object.hasOwn(TYPES, type)) return null;
    found = collectionOf(type, found)?.get(id) ?? null;
  } while (found && parts.length);
  return found;
}

function existing(type, parent, id) {
  const document = collectionOf(type, parent).get(id);
  if (!document) throw new Error(`${type} "${id}" does not exist.`);
  return document;
}

/** False for a change to a document whose creation this page missed. */
export function isKnown({ action, type, parentUuid, data }) {
  const parent = parentUuid ? worldDocument(parentUuid) : null;
  if (parentUuid && !parent) return false;
  return action === "create" || data.every((entry) => collectionOf(type, parent).has(entry._id ?? entry));
}

/** Applies a committed operation, calls its hooks, and returns its documents. */
export function receive(operation) {
  const { action, type, parentUuid, data, userId } = operation;
  const parent = parentUuid ? worldDocument(parentUuid) : null;
  const collection = collectionOf(type, parent);
  commit(state.world, operation);
  const sources = siblings(state.world, type, locate(state.world, parentUuid));
  const documents = data.map((entry) => {
    const id = action === "delete" ? entry : entry._id;
    if (action === "create") collection.set(id, new state.classes[type](byId(sources, id), { parent }));
    const document = collection.get(id);
    if (action === "update") document._load(byId(sources, id));
    if (action === "delete") collection.delete(id);
    return document;
  });
  if (type === "Item") parent._load(locate(state.world, parentUuid).source);
  if (type === "Item" || type === "Actor") {
    const actorIds = type === "Item" ? [parent.id] : documents.map(({ id }) => id);
    const tokens = state.collections.scenes.contents.flatMap((scene) => scene.tokens.contents);
    for (const token of tokens) if (actorIds.includes(token.actorId)) token.prepareData();
  }
  for (const [index, document] of documents.entries()) {
    const options = { ...operation.options, action, parent };
    const args = action === "update" ? [document, revive(data[index]), options, userId] : [document, options, userId];
    announce(type, document, action, options, userId);
    Hooks.callAll(`${action}${type}`, ...args);
  }
  return documents;
}

/** While disconnected this never settles, like a write in a tab that has lost its server. */
function send(action, type, data, { parent, ...options }) {
  if (!data.length) return [];
  const request = viaJSON({ action, type, parentUuid: parent?.uuid ?? null, data, options });
  return new Promise((resolve, reject) => {
    state.socket.emit("modifyDocument", request, ({ error, operation }) => {
      if (error) {
        notifications.error(escapeHTML(error));
        return reject(new Error(error));
      }
      state.catchUp();
      resolve(receive(operation));
    });
  });
}

/** Invalid data is reported and left out; the call itself does not reject. */
function isValid(type, source) {
  try {
    validate(type, source, state.world.system);
    return true;
  } catch (error) {
    notifications.error(escapeHTML(error.message));
    console.error(error.message);
    return false;
  }
}

const allowed = (hook, options, ...args) => options.noHook || Hooks.call(hook, ...args, options, state.userId);

export async function createDocuments(type, entries, options) {
  const data = [];
  for (const entry of entries) {
    const given = expandObject(viaJSON(entry));
    const source = withDefaults(type, state.classes[type]._complete(deepClone(given)));
    if (!isValid(type, source)) continue;
    if (!options.keepId) source._id = null;
    const draft = new state.classes[type](source, { parent: options.parent });
    if (allowed(`preCreate${type}`, options, draft, given)) data.push(source);
  }
  return send("create", type, data, options);
}

export async function updateDocuments(type, entries, options) {
  const data = [];
  for (const entry of entries) {
    const document = existing(type, options.parent, entry._id);
    const asked = revive(expandObject(viaJSON(entry)));
    if (state.generation >= 14 && hasLegacyKeys(asked)) {
      console.warn('The "-=" and "==" update keys are deprecated since generation 14. Use _del and _replace.');
    }
    document._preUpdate?.(asked, options);
    if (!allowed(`preUpdate${type}`, options, document, asked)) continue;
    const { _id, ...fields } = knownFields(type, expandObject(viaJSON(asked)));
    if (options.recursive === false) {
      // Each field that is named is replaced whole, a list of embedded documents too.
      for (const [child, field] of embeddedIn(type)) {
        fields[field] &&= fields[field].map((each) => withDefaults(child, { ...each, _id: each._id ?? randomID() }));
      }
      for (const [key, value] of Object.entries(fields)) fields[key] = { [OPERATOR]: "ForcedReplacement", value };
    }
    const changes = options.diff === false ? fields : difference(document._source, fields);
    if (!Object.keys(changes).length) continue;
    if (isValid(type, updateSource(type, document.toObject(), changes))) data.push({ ...changes, _id });
  }
  return send("update", type, data, options);
}

export async function deleteDocuments(type, ids, options) {
  const chosen = options.deleteAll ? [...collectionOf(type, options.parent).keys()] : ids;
  const data = chosen.filter((id) => allowed(`preDelete${type}`, options, existing(type, options.parent, id)));
  return send("delete", type, data, options);
}
