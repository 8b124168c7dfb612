// Turns a client's request into an operation that is safe to commit, or throws. A batch passes or fails whole.
import { mayWrite } from "../common/rights.js";
import { embeddedIn, knownFields, TYPES, validate, withDefaults } from "../common/schema.js";
import { byId, locate, siblings, updateSource } from "../common/store.js";
import { deepClone, expandObject, randomID } from "../common/utils.js";
import { sanitize } from "./sanitize.js";

function stamp(type, data, user, created) {
  const now = Date.now();
  if ("_stats" in TYPES[type].fields) {
    const origin = created && { createdTime: now, duplicateSource: data._stats?.duplicateSource ?? null };
    data._stats = { ...origin, modifiedTime: now, lastModifiedBy: user._id };
  }
  delete data["==_stats"];
  delete data["-=_stats"];
  for (const [child, field] of embeddedIn(type)) {
    if (!Array.isArray(data[field])) continue;
    for (const entry of data[field]) {
      entry._id ??= randomID();
      stamp(child, entry, user, created);
    }
  }
}

export function prepareWrite(world, user, { action, type, parentUuid = null, data, options = {} }) {
  const parent = locate(world, parentUuid);
  const list = siblings(world, type, parent);
  if (parent?.type === "Token" && action !== "update") throw new Error("A token's actor can only be updated.");

  const permit = (source, changes) => {
    if (mayWrite(world, user, action, { type, source, parent }, changes)) return;
    throw new Error(`User ${user.name} lacks permission to ${action} ${type} [${source._id}].`);
  };
  const existing = (id) => {
    const source = byId(list, id);
    if (!source) throw new Error(`${type} "${id}" does not exist.`);
    return source;
  };
  const newIds = new Set();

  const steps = {
    create(entry) {
      const source = withDefaults(type, expandObject(entry));
      if (!options.keepId || !source._id) source._id = randomID();
      if (byId(list, source._id) || newIds.has(source._id)) throw new Error(`${type} "${source._id}" already exists.`);
      newIds.add(source._id);
      validate(type, source, world.system);
      permit(source);
      if (source.ownership) source.ownership[user._id] = 3;
      sanitize(type, source);
      stamp(type, source, user, true);
      return source;
    },
    update(entry) {
      const changes = knownFields(type, expandObject(entry));
      const source = existing(changes._id);
      permit(source, changes);
      sanitize(type, changes);
      if (parent?.type === "Token") delete changes._stats;
      else stamp(type, changes, user, false);
      validate(type, updateSource(type, deepClone(source), changes), world.system);
      return changes;
    },
    delete(id) {
      permit(existing(id));
      return id;
    },
  };
  if (!Object.hasOwn(steps, action)) throw new Error(`Unknown action "${action}".`);
  return { action, type, parentUuid, options, userId: user._id, data: [...new Set(data)].map(steps[action]) };
}
