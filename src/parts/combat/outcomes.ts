import type { Clock } from "../../engine/clock";
import { NOBODY, type Outcome } from "../../engine/definition/outcomes";
import { phrase } from "../../engine/phrase";
import { GMS } from "../../engine/secrets/audience";
import type { World } from "../../engine/world";
import { fallOf, someone } from "../people/falls";
import { orJustName, unnumbered } from "../people/person";
import { lastingOf } from "./aftermath";
import { isIn, isPlayed, PARTY_SIDE, type CombatState } from "./state";

export function waveringIn(world: World, { ending, fighters }: CombatState): Outcome[] {
  const foes = Object.values(fighters).filter((each) => each.side !== PARTY_SIDE && !isPlayed(world, each));
  const others = foes.filter(isIn).map((each) => orJustName(world, each));
  const isLosing = !ending && others.length > 0 && others.length < foes.length;
  return isLosing ? [{ kind: "wavering", who: NOBODY, others, audience: GMS }] : [];
}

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
