import * as v from "valibot";
import { same } from "../../engine/change";
import { CORE } from "../../engine/definition/catalog";
import { LIMITS } from "../../engine/limits";
import { refuse } from "../../engine/phrase";
import type { World } from "../../engine/world";
import { isSameText } from "../people/person";
import { name, whole, type Sender } from "./field";
import { ownListOf } from "./own-list";
import { factor, type Factor } from "./tally";

const entries = { name: name(), value: whole(-20, 20, 1) };

/** The GM's factors that hold here. Each is kept with its value, so that a later change to the list rewrites no past. */
export const ownTicks = v.optional(v.pipe(v.array(v.object(entries)), v.maxLength(LIMITS.roster)));
export type OwnTicks = v.InferOutput<typeof ownTicks>;

export function ownTicked(ticks: OwnTicks = []): Factor[] {
  return ticks.map(({ name, value }) => factor("core.own.factor", value, "rule", { name }));
}

/** Factors that the GM adds to one of a subsystem's tallies. A form takes them as its field `own`. */
export function ownFactorsOf(subsystem: string, tallied: string) {
  const list = ownListOf(subsystem, `${tallied}-factors`, `${tallied}Factors`, v.object(entries), { words: CORE });
  const isIn = (ticks: OwnTicks, { name }: { name: string }) =>
    ticks?.some((each) => isSameText(each.name, name)) ?? false;

  return {
    record: list.record,

    /** For the `own-factors` template. One that has left the list stays for as long as it is ticked. */
    view(world: World, ticks: OwnTicks = [], send: Sender | undefined) {
      const all = [...list.entries(world).filter((each) => !isIn(ticks, each)), ...ticks];
      return (send ? all : [])
        .sort((a, b) => a.name.localeCompare(b.name))
        .map((each) => {
          const isActive = ticks.includes(each);
          const own = isActive ? ticks.filter((other) => other !== each) : [...ticks, each];
          return { ...each, isActive, send: { ...send, payload: { own } } };
        });
    },

    /** For a move that a player may make. */
    mustBeListed(world: World, before: OwnTicks = [], after: OwnTicks = []): void {
      const known = [...before, ...list.entries(world)];
      const stray = after.find(
        (each, index) => !known.some((other) => same(other, each)) || isIn(after.slice(0, index), each),
      );
      if (stray) refuse("core.own.unlisted", { name: stray.name });
    },
  };
}
