import { offerOn, phrase, recordOf, type FollowUps, type Outcome, type Scope } from "../../sdk";
import { charactersIn, fallOf, someone } from "../../sdk/people";
import { woundName } from "./house-rules";
import type { Fight, Wound } from "./state";
import { veteran } from "./veteran";

export function outcomesOf({ world, state }: Scope<Fight>): Outcome[] {
  const all = Object.values(state.combatants);
  const living = all.filter(({ outcome }) => outcome?.fate !== "dead");
  const hurts = Object.entries(state.combatants).flatMap(([seat, each]): Outcome | [] => {
    // The fight notes its own lessons, so it names no comrades.
    if (!living.includes(each)) return { ...fallOf(each, living), kind: "died", comrades: [] };
    const { outcome } = each;
    const terms: Partial<Record<Wound, Outcome<"wounded">["term"]>> = {
      maimed: undefined,
      grievous: { end: "heals", days: world.clock().daysPerWeek },
      mortal: { end: "kills", secretDays: state.secrets.daysLeft[seat] },
    };
    // A scratch or a broken shield is forgotten by the morning.
    if (!outcome || !(outcome.drawn || outcome.wound in terms)) return [];
    const wound = woundName(world, state, outcome);
    const told =
      typeof wound === "string" ? undefined : phrase(`quick-combat.told.wound.${outcome.wound}`, { name: each.name });
    return { kind: "wounded", who: someone(each), wound, told, term: terms[outcome.wound] };
  });
  const captives = all.filter(({ outcome }) => outcome?.fate === "captured");
  const what = phrase("quick-combat.option.fate.captured");
  return [...hurts, ...captives.map((each): Outcome => ({ kind: "gotIntoTrouble", who: someone(each), what }))];
}

export const followUps: FollowUps = {
  /** A second death to the same kind of foe would teach nothing new. */
  died: (viewer, deaths) =>
    deaths.map(({ who: { name }, comrades, foe }) => {
      const pupils = charactersIn(viewer.world, comrades).filter(({ uuid }) =>
        Object.values(recordOf(viewer.world, veteran, uuid)?.battles ?? {}).every(
          (each) => !each.comradeFell || each.foe !== foe,
        ),
      );
      return {
        id: name,
        label: phrase("quick-combat.followUp.comrades", { name }),
        offers: pupils.map(({ uuid }) => offerOn(viewer, veteran, uuid, "add", "", { foe, comradeFell: true })),
      };
    }),
};
