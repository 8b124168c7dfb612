import type { Outcome } from "../../sdk";
import { someone } from "../../sdk/people";
import { isLethal, opponentOf } from "./rules";
import { costOf } from "./stakes";
import { SEATS, type Duel } from "./state";

/** Until the duel is over, the GM may still strike an injury. */
export function outcomesOf(duel: Duel): Outcome[] {
  return (duel.ending ? SEATS : []).flatMap((seat): Outcome[] => {
    const [who, killer] = [someone(duel[seat]), someone(duel[opponentOf(seat)])];
    const injuries = Object.entries(duel.injuries).filter(([, injury]) => injury.seat === seat);
    if (injuries.some(([, { prize }]) => isLethal(duel, prize)))
      return [{ kind: "died", who, by: [killer], comrades: [], foe: killer.name }];
    return injuries.map(([occasion, { prize, detail }]) => ({
      kind: "wounded",
      who,
      wound: detail || costOf(duel, prize),
      occasion,
    }));
  });
}
