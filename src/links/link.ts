import type { Lead, Link } from "../engine/catalog";
import type { Procedure } from "../engine/procedure";
import type { Sight } from "../engine/sight";

/** A link that only offers the other subsystem's own moves. */
export function leading<State extends object>(
  from: Procedure<State>,
  to: string,
  leads: (sight: Sight<State>) => Lead[],
): Link<State> {
  return { id: `${from.id}-${to}`, from, to, leads };
}
