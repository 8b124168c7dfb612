import { phrase } from "../engine/phrase";
import type { Sight } from "../engine/sight";

/** One seat's secret choice as the viewer may know it, for the `sealed` template and the form beside it. */
export function sealedView(sight: Sight<object>, seat: string) {
  const seal = sight.seal(seat);
  if (!seal) return undefined;
  const { status, by, choice, isTheirs, isCalled } = seal;
  return {
    status,
    choice,
    /** The viewer is the one who is awaited for this seat, not a GM who merely could act for it. */
    isCalled,
    offer: sight.offer("seal", seat),
    note:
      status === "lost"
        ? phrase("core.seal.lost")
        : status === "in" && !isTheirs && phrase("core.seal.by", { name: by }),
  };
}
