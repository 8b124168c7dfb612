import { definePlay, defineStart, LIMITS, phrase, refuse, THE_GM, v, type MoveName, type World } from "../../sdk";
import { meetingEntries, partingFrom } from "../../sdk/combat";
import { choice, overrideField } from "../../sdk/forms";
import {
  isPcActor,
  mustBeDistinct,
  numbered,
  personFrom,
  spread,
  unnumbered,
  whoEntries,
  type Person,
} from "../../sdk/people";
import { choosingMorale, moves } from "./moves";
import { outcomesOf } from "./outcomes";
import { otherSide } from "./rules";
import { fightSchema, groundForm, ID, namesForm, SIDES, type Fight, type Side } from "./state";
import { chronicleOf, storyOf } from "./story";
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

export type FightMove = MoveName<typeof moves>;

export const fight = definePlay({
  id: "fight",
  subsystem: ID,
  participants: ({ combatants }) => Object.values(combatants),
  outcomes: (scope) => [...outcomesOf(scope), ...partingFrom(scope.state, scope.ended)],
  story: ({ state }) => storyOf(state),
  onMap: ({ state }) =>
    Object.values(state.combatants).map(({ name, uuid, outcome }) => ({
      name,
      uuid,
      states: outcome && outcome.fate !== "stands" ? [phrase(`quick-combat.option.fate.${outcome.fate}`)] : [],
    })),
  // Format 5 added `wordings`, and 6 `meeting`, both optional.
  format: 6,
  schema: fightSchema,
  start: defineStart({
    options: v.object({
      combatants: v.pipe(v.array(v.object({ ...whoEntries, ...placingForm.entries })), v.maxLength(LIMITS.roster)),
      ...groundForm.entries,
      ...namesForm.entries,
      ...meetingEntries,
    }),
    may: (user) => user.isGM,
    make({ world, log }, { combatants: given, terrain, attackers, defenders, meeting, ...ground }): Fight {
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
      return { ground, names, combatants, verdict: null, secrets: { daysLeft: {} }, meeting: meeting || undefined };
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
});
