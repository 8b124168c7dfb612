import type { Outcome, Someone } from "../../engine/definition/outcomes";
import { unnumbered } from "./person";

type Sided = Someone & { side: unknown };

/** Only what an outcome says of a person, out of all that a play knows. */
export const someone = ({ name, uuid }: Someone): Someone => ({ name, uuid });

/** Where the rules name no killer, all who lived on another side are. */
export function fallOf(fallen: Sided, living: readonly Sided[]): Omit<Outcome<"died">, "kind"> {
  const by = living.filter(({ side }) => side !== fallen.side).map(someone);
  const comrades = living.filter(({ side }) => side === fallen.side).map(someone);
  return { who: someone(fallen), by, comrades, foe: unnumbered(by[0]?.name ?? "") };
}
