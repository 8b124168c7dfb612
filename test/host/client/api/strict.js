// The language and debuggers look for these on any object.
const PROBES = ["then", "toJSON"];

/** Throws on any name that the stand-in lacks, unless it is `absent` in Foundry too. */
export function strict(name, target, absent = []) {
  return new Proxy(target, {
    get(object, key) {
      if (typeof key === "symbol" || key in object) return object[key];
      if (PROBES.includes(key) || absent.includes(key)) return undefined;
      throw new Error(`The stand-in has no ${name}.${key}. Check it against Foundry's typings, then add it.`);
    },
  });
}

/** The same for every level of a tree of namespaces. */
export function strictTree(name, tree, absent = {}) {
  const entries = Object.entries(tree).map(([key, value]) => [
    key,
    value?.constructor === Object ? strictTree(`${name}.${key}`, value, absent) : value,
  ]);
  return strict(name, Object.fromEntries(entries), absent[name]);
}
