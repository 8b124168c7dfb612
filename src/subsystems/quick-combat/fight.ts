import * as v from "valibot";
import { LIMITS } from "../../engine/limits";
import { phrase, refuse } from "../../engine/phrase";
import { opening, THE_GM, type PlayProcedure } from "../../engine/procedure";
import type { World } from "../../engine/world";
import { choice } from "../../parts/field";
import {
  isPcActor,
  mustBeDistinct,
  numbered,
  personFrom,
  spread,
  unnumbered,
  whoEntries,
  type Person,
} from "../../parts/person";
import { overrideField } from "../../parts/tally";
import { choosingMorale, moves } from "./moves";
import { otherSide } from "./rules";
import { fightSchema, groundForm, ID, namesForm, SIDES, type Fight, type Side } from "./state";
import { chronicleOf } from "./story";
import { musterOf } from "./veteran";
import { fightView } from "./view";

export const placingForm = v.object({ side: choice(SIDES, "defenders"), override: overrideField() });

/** What a side is made of, unless the GM says: its NPCs' commonest name, without the number. */
export function kindOf(world: World, members: readonly (Person & { side: Side })[], side: Side): string {
  const npcs = members.filter((member) => member.side === side && !isPcActor(world, member.uuid));
  const names = npcs.map(({ name }) => unnumbered(name));
  const count = (name: string) => names.filter((each) => each === name).length;
  return names.toSorted((a, b) => count(b) - count(a))[0] ?? "";
}

export const fight: PlayProcedure<Fight> = {
  id: "fight",
  subsystem: ID,
  lifetime: "play",
  format: 5,
  schema: fightSchema,
  start: opening({
    options: v.object({
      combatants: v.pipe(v.array(v.object({ ...whoEntries, ...placingForm.entries })), v.maxLength(LIMITS.roster)),
      ...groundForm.entries,
      ...namesForm.entries,
    }),
    may: (user) => user.isGM,
    make({ world, log }, { combatants: given, terrain, attackers, defenders, ...ground }): Fight {
      const members = spread(world, given).map((each) => ({ ...each, ...personFrom(world, each) }));
      if (SIDES.some((side) => !members.some((member) => member.side === side)))
        refuse("quick-combat.refused.oneSided");
      mustBeDistinct(members);
      const names = {
        terrain,
        attackers: attackers || kindOf(world, members, "attackers"),
        defenders: defenders || kindOf(world, members, "defenders"),
      };
      const combatants: Fight["combatants"] = {};
      for (const [index, { name, uuid, side, override }] of members.entries()) {
        const muster = musterOf(world, uuid, terrain, names[otherSide(side)]);
        combatants[`seat${index}`] = {
          name: numbered(
            name,
            Object.values(combatants).map((each) => each.name),
          ),
          uuid,
          side,
          isPc: isPcActor(world, uuid),
          traits: muster.traits,
          typed: [],
          override: override ?? muster.override,
          morale: null,
          outcome: null,
        };
      }
      log("quick-combat.log.began");
      return { ground, names, combatants, verdict: null, secrets: { daysLeft: {} } };
    },
  }),
  sealing: choosingMorale,
  moves,
  title: ({ state: { names } }) =>
    phrase(names.terrain ? "quick-combat.fightIn" : "quick-combat.fight", { terrain: names.terrain }),
  awaited: ({ state }) => (state.verdict ? [THE_GM] : []),
  conceal: ({ state }) => void (state.secrets.daysLeft = {}),
  view: fightView,
  chronicle: ({ world, state }) => chronicleOf(world, state),
};
