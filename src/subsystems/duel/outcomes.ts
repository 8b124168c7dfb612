import { phrase, type Outcome } from "../../sdk";
import { someone } from "../../sdk/people";
import type { Clock } from "../../sdk/time";
import { defenderOf, isLethal, opponentOf, rankOf } from "./rules";
import { costOf } from "./stakes";
import { SEATS, type Duel, type Prize } from "./state";

const [SPRAIN, MORTAL] = [3, 9];

function isBlades(duel: Duel, prize: Prize): boolean {
  const { base, rows } = duel[defenderOf(prize)].stakes;
  return base === "physical" && rankOf(prize) <= MORTAL && rows[rankOf(prize) - 1]?.text === "";
}

/** Only the blades' own rows are known to be of the body. The GM says how any other ends. */
function termsOfPrize(duel: Duel, prize: Prize, clock: Clock): Pick<Outcome<"wounded">, "marks" | "term"> {
  const rank = rankOf(prize);
  if (!isBlades(duel, prize)) return { marks: [] };
  if (rank === SPRAIN) return { marks: ["injured"], term: { end: "heals", days: clock.daysPerWeek } };
  return { marks: rank > SPRAIN ? ["injured"] : [], term: rank === MORTAL ? { end: "kills" } : undefined };
}

/** Until the duel is over, the GM may still strike an injury. */
export function outcomesOf(duel: Duel, clock: Clock): Outcome[] {
  return (duel.ending ? SEATS : []).flatMap((seat): Outcome[] => {
    const [who, killer] = [someone(duel[seat]), someone(duel[opponentOf(seat)])];
    const injuries = Object.entries(duel.injuries).filter(([, injury]) => injury.seat === seat);
    if (injuries.some(([, { prize }]) => isLethal(duel, prize)))
      return [{ kind: "died", who, by: [killer], comrades: [], foe: killer.name }];
    return injuries.map(([occasion, { prize, detail }]) => ({
      kind: "wounded",
      who,
      wound: detail || costOf(duel, prize),
      ...termsOfPrize(duel, prize, clock),
      told:
        !detail && isBlades(duel, prize) ? phrase(`duel.told.blades.${rankOf(prize)}`, { name: who.name }) : undefined,
      occasion,
    }));
  });
}
