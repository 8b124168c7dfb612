import type { Client, LeftOut, Pick, Source } from "../../engine/definition/screen";
import type { World } from "../../engine/world";
import { hasFallen } from "../combat/whereabouts";
import { isPcActor } from "./person";

/** Why someone cannot take part, if they cannot. */
export type Bar = (world: World, pick: Pick) => LeftOut["why"] | undefined;

export const NOT_FALLEN: Bar = (world, { uuid }) => (hasFallen(world, uuid) ? "fallen" : undefined);
export const NOT_CHARACTERS: Bar = (world, { uuid }) => (isPcActor(world, uuid) ? "character" : undefined);

export interface Chosen<From extends Source = Source> {
  source: From;
  picks: Pick[];
  leftOut: LeftOut[];
}

/** From the first source in which anyone is pointed at, even if none of them can take part. */
export function choose<From extends Source>(
  client: Client,
  [first, ...others]: readonly [From, ...From[]],
  bars: readonly Bar[] = [],
  which?: { withHidden: boolean },
): Chosen<From> {
  const asked = first === "selected" ? which : undefined;
  const [all, leftOut] = [client[first](asked), client.leftOut(first, asked)];
  const [next, ...rest] = others;
  if (all.length + leftOut.length === 0 && next) return choose(client, [next, ...rest], bars, which);
  const picks = all.filter((pick) => {
    const [why] = bars.flatMap((bar) => bar(client.world, pick) ?? []);
    // Nobody put the party in the tracker to have it counted among the monsters.
    if (why && (why !== "character" || first === "selected")) leftOut.push({ name: pick.name, why });
    return !why;
  });
  client.onLeftOut?.(leftOut);
  return { source: first, picks, leftOut };
}
