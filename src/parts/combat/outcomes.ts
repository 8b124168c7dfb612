import type { Clock } from "../../engine/clock";
import type { Outcome } from "../../engine/definition/outcomes";
import { phrase } from "../../engine/phrase";
import { fallOf, someone } from "../people/falls";
import { unnumbered } from "../people/person";
import { lastingOf } from "./aftermath";
import { isIn, type CombatState } from "./state";

/** Nobody has died until the GM has marked them. */
export function fallsIn({ ending, fighters }: CombatState, clock: Clock): Outcome[] {
  const all = ending ? Object.values(fighters) : [];
  const living = all.filter(({ isDead }) => !isDead);
  return all
    .filter(({ status }) => status === "down")
    .map((fallen) => {
      const killer = all.find(({ serial }) => serial === fallen.downedBy);
      const foes = all.filter(({ side }) => side !== fallen.side);
      const { name, aftermath, isDead } = fallen;
      return {
        ...(aftermath &&
          !isDead && {
            aftermath: { what: aftermath.what, ...lastingOf(aftermath, clock) },
            told: phrase("fray.told.aftermath", { name, what: aftermath.what }),
          }),
        ...fallOf(
          fallen,
          living.filter((each) => each !== fallen),
        ),
        kind: fallen.isDead ? "died" : "downed",
        by: (killer ? [killer] : foes.filter(isIn)).map(someone),
        foe: unnumbered((killer ?? foes[0])?.name ?? ""),
      };
    });
}
