const registered = new Map();
let nextId = 1;

// A listener that throws is logged and the others still run. None is awaited.
function run(hook, entry, args) {
  if (entry.once) Hooks.off(hook, entry.id);
  try {
    return entry.fn(...args);
  } catch (error) {
    console.error(`Error in a listener of the ${hook} hook: ${error?.stack ?? error}`);
  }
}

export const Hooks = {
  get events() {
    return Object.fromEntries(
      [...registered].map(([hook, entries]) => [hook, entries.map((entry) => ({ hook, ...entry }))]),
    );
  },
  on(hook, fn, { once = false } = {}) {
    if (hook === "renderChatMessage") console.warn("The renderChatMessage hook is deprecated.");
    registered.set(hook, [...(registered.get(hook) ?? []), { id: nextId, fn, once }]);
    return nextId++;
  },
  once: (hook, fn) => Hooks.on(hook, fn, { once: true }),
  off(hook, listener) {
    const others = (registered.get(hook) ?? []).filter(({ id, fn }) => id !== listener && fn !== listener);
    registered.set(hook, others);
  },
  call: (hook, ...args) => (registered.get(hook) ?? []).every((entry) => run(hook, entry, args) !== false),
  callAll(hook, ...args) {
    for (const entry of registered.get(hook) ?? []) run(hook, entry, args);
    return true;
  },
};
