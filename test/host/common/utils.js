// The part of foundry.utils that the stand-in offers. Shared by the server and the page.
const ID_CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };

export const isPlain = (value) =>
  typeof value === "object" && value !== null && [Object.prototype, null].includes(Object.getPrototypeOf(value));

export const isId = (value) => typeof value === "string" && /^[A-Za-z0-9]{16}$/.test(value);

/** What is left of a value after a trip over the socket. */
export const viaJSON = (value) => (value === undefined ? undefined : JSON.parse(JSON.stringify(value)));

export function randomID(length = 16) {
  const numbers = crypto.getRandomValues(new Uint32Array(length));
  return Array.from(numbers, (n) => ID_CHARACTERS[n % ID_CHARACTERS.length]).join("");
}

export const escapeHTML = (text) => String(text).replace(/[&<>"']/g, (character) => ENTITIES[character]);

export function deepClone(value) {
  if (Array.isArray(value)) return value.map(deepClone);
  if (!isPlain(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, deepClone(inner)]));
}

export function getProperty(object, path) {
  if (!path || !object) return undefined;
  if (path in object) return object[path];
  return path.split(".").reduce((at, key) => (at && typeof at === "object" ? at[key] : undefined), object);
}

/** Turns dotted keys into nesting, inside arrays too. */
export function expandObject(value) {
  if (Array.isArray(value)) return value.map(expandObject);
  if (!isPlain(value)) return value;
  const expanded = {};
  for (const [path, inner] of Object.entries(value)) {
    const keys = path.split(".");
    if (keys.includes("__proto__")) continue;
    const last = keys.pop();
    let at = expanded;
    for (const key of keys) {
      if (!Object.hasOwn(at, key) || !isPlain(at[key])) at[key] = {};
      at = at[key];
    }
    at[last] = expandObject(inner);
  }
  return expanded;
}

export function mergeObject(original, other = {}, options = {}) {
  const { inplace = true, overwrite = true, insertKeys = true, insertValues = true, recursive = true } = options;
  const merge = (target, source, insert) => {
    for (const [key, value] of Object.entries(source)) {
      const present = Object.hasOwn(target, key);
      if (recursive && present && isPlain(target[key]) && isPlain(value)) merge(target[key], value, insertValues);
      else if (present ? overwrite : insert) target[key] = value;
    }
    return target;
  };
  // The original's dotted keys expand too: dnd5e's rests merge into such an update in place, and lose nothing.
  const expanded = expandObject(original);
  if (!inplace) return merge(expanded, expandObject(other), insertKeys);
  if (Object.keys(original).some((key) => key.includes("."))) {
    for (const key of Object.keys(original)) delete original[key];
    Object.assign(original, expanded);
  }
  return merge(original, expandObject(other), insertKeys);
}

export const getRoute = (path) => `/${path.replace(/^\/+|\/+$/g, "")}`;

export function isNewerVersion(version, than) {
  const [ours, theirs] = [version, than].map((value) => String(value).split("."));
  for (const [index, part] of ours.entries()) {
    const other = theirs[index];
    if (other === undefined) return true;
    const numeric = /^\d+$/.test(part) && /^\d+$/.test(other);
    const [a, b] = numeric ? [Number(part), Number(other)] : [part, other];
    if (a !== b) return a > b;
  }
  return false;
}
