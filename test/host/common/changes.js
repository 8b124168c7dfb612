// Differences and merging, with both generations' ways to delete and to replace.
import { deepClone, isPlain } from "./utils.js";

/** Marks a generation 14 operator in transit. */
export const OPERATOR = "__$OPERATOR$__";

function read(key, value) {
  if (key.startsWith("-=")) {
    if (value !== null) throw new Error(`The deletion key "${key}" must have the value null.`);
    return { name: key.slice(2), kind: "delete" };
  }
  if (key.startsWith("==")) return { name: key.slice(2), kind: "replace", value };
  if (value?.[OPERATOR] === "ForcedDeletion") return { name: key, kind: "delete" };
  if (value?.[OPERATOR] === "ForcedReplacement") return { name: key, kind: "replace", value: value.value };
  return { name: key, kind: isPlain(value) ? "merge" : "replace", value };
}

/** The top-level fields that these changes touch. */
export const touchedFields = (changes) => Object.entries(changes).map(([key, value]) => read(key, value).name);

export function hasLegacyKeys(changes) {
  return isPlain(changes) && Object.entries(changes).some(([key, value]) => /^[-=]=/.test(key) || hasLegacyKeys(value));
}

/** The part of `changes` that would alter `source`. */
export function difference(source, changes) {
  const kept = {};
  for (const [key, change] of Object.entries(changes)) {
    const { name, kind, value } = read(key, change);
    if (kind === "delete") {
      if (Object.hasOwn(source, name)) kept[key] = change;
    } else if (kind === "merge" && isPlain(source[name])) {
      const inner = difference(source[name], value);
      if (Object.keys(inner).length) kept[key] = inner;
    } else if (JSON.stringify(source[name]) !== JSON.stringify(value)) kept[key] = change;
  }
  return kept;
}

/** Merges in place: objects merge, arrays and everything else replace. */
export function applyChanges(target, changes) {
  for (const [key, change] of Object.entries(changes)) {
    const { name, kind, value } = read(key, change);
    if (name === "__proto__") continue;
    if (kind === "delete") delete target[name];
    else if (!isPlain(value)) target[name] = deepClone(value);
    else target[name] = applyChanges(kind === "merge" && isPlain(target[name]) ? target[name] : {}, value);
  }
  return target;
}
