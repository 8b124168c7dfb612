// The world as plain data. The server and every page commit the same operations to their own copy.
import { applyChanges } from "./changes.js";
import { embeddedIn, TYPES, withDefaults } from "./schema.js";
import { deepClone } from "./utils.js";

export const byId = (list, id) => list.find((entry) => entry._id === id);

/** The source of an unlinked token's actor: the base actor under the token's delta. */
export function syntheticSource(world, token) {
  const base = byId(world.actors, token.actorId);
  return base && applyChanges(deepClone(base), token.delta);
}

/** The documents of a type under a parent (a result of `locate`, or null for the world). */
export function siblings(world, type, parent) {
  if (parent?.type === "Token" && type === "Actor") return [syntheticSource(world, parent.source)].filter(Boolean);
  const list = parent ? parent.source[TYPES[parent.type].embedded?.[type]] : world[TYPES[type]?.collection];
  if (!list) throw new Error(`${parent?.type ?? "The world"} holds no ${type} documents.`);
  return list;
}

/** Follows a UUID to `{type, source, parent}`. */
export function locate(world, uuid) {
  const parts = uuid ? uuid.split(".") : [];
  let found = null;
  while (parts.length) {
    const [type, id] = parts.splice(0, 2);
    const source = byId(siblings(world, type, found), id);
    if (!source) throw new Error(`${type} "${id}" does not exist.`);
    found = { type, source, parent: found };
  }
  return found;
}

/** Merges changes into a source. Embedded documents are matched by id; those not mentioned stay. */
export function updateSource(type, source, changes) {
  const own = { ...changes };
  for (const [child, field] of embeddedIn(type)) {
    if (!Array.isArray(own[field])) continue;
    for (const entry of own[field]) {
      const existing = byId(source[field], entry._id);
      if (existing) updateSource(child, existing, entry);
      else source[field].push(withDefaults(child, entry));
    }
    delete own[field];
  }
  return applyChanges(source, own);
}

export function commit(world, { action, type, parentUuid, data }) {
  const parent = locate(world, parentUuid);
  if (parent?.type === "Token") {
    for (const changes of data) applyChanges(parent.source.delta, changes);
    delete parent.source.delta._id;
    return;
  }
  const list = siblings(world, type, parent);
  for (const entry of data) {
    if (action === "create") list.push(deepClone(entry));
    else if (action === "update") updateSource(type, byId(list, entry._id), entry);
    else list.splice(list.indexOf(byId(list, entry)), 1);
  }
  // A synthetic actor's items were changed on a copy, which the token now keeps.
  if (parent?.parent?.type === "Token") parent.parent.source.delta.items = list;
}
