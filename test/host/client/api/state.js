// The stand-in's own view of the page, which the module under test never sees.

/** Filled from the server's first message: world, manifest, packs, generation, userId, active. */
export const state = { collections: {}, classes: {} };

/** What the test harness reads. */
export const report = (globalThis.standIn = { ready: false, notifications: [] });

const listeners = new Map();

/** The table listens here, not on Hooks, so that a module cannot veto or disturb it. */
export function listen(events, listener) {
  for (const event of events.split(" ")) listeners.set(event, [...(listeners.get(event) ?? []), listener]);
}

export function announce(event, ...args) {
  for (const listener of listeners.get(event) ?? []) listener(...args);
}
