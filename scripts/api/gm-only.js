// Whether a move is only ever a GM's, found by asking its own gate.

const having = (get) => new Proxy({}, { get });
const untouchable = having(() => {
  throw new Error("It depends.");
});

/** True if a player is turned away before the world, the state or the move's entry is looked at. */
export function isGmOnly({ may, mayOnEntry = may }) {
  let wasAsked = false;
  const user = having((_, key) => (key === "isGM" ? !(wasAsked = true) : untouchable[key]));
  try {
    return !mayOnEntry({ user, world: untouchable, target: untouchable, state: untouchable }, untouchable) && wasAsked;
  } catch {
    return false;
  }
}
