import { editsFor } from "../../src/systems";

export const REST = { kind: "rest", level: 2 };
export const XP = { kind: "xp", amount: 1000 };
export const hitPoints = (value, max) => ({ kind: "hitPoints", value, max });

export const item = (id, type, system) => ({ id, type, name: id, system });
export const actor = (type, system, more) => ({ type, system, items: [], ...more });

/** A deed's edits as `["item path", value]`. */
export const written = (...args) =>
  editsFor(...args).map(({ item, path, value }) => [[item, path].filter(Boolean).join(" "), value]);
