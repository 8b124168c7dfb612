import * as v from "valibot";
import { recordOf } from "../../engine/load";
import { panel } from "../../engine/panel";
import { NO_PAYLOAD } from "../../engine/procedure";
import { actsOf, screen, type Desk } from "../../engine/screen";
import { offerToStart } from "../../engine/sight";
import { actorOptions, castActs, castOptions, castView, openingActor, type Casting } from "../../parts/cast";
import { controls } from "../../parts/field";
import { isFriend } from "../../parts/person";
import { rosterOf, type Roster } from "../../parts/roster";
import { NOT_FALLEN } from "../../parts/selection";
import { setupActs, setupMoved, setupOrPlays, type SettingUp } from "../../parts/setup";
import { tabsOf } from "../../parts/tabs";
import { overrideField } from "../../parts/tally";
import { fight, kindOf, placingForm } from "./fight";
import { capability, otherSide } from "./rules";
import { groundForm, ID, namesForm, SIDES } from "./state";
import { musterOf, veteran } from "./veteran";

const termsForm = v.object({ ...groundForm.entries, ...namesForm.entries });
const tabs = tabsOf(ID, { fight: "bolt", battles: "medal" });

export const roster = rosterOf(
  ID,
  placingForm,
  ({ world }, { side, uuid }): v.InferOutput<typeof placingForm> => ({
    side: isFriend(world, { uuid, side }) ? "attackers" : "defenders",
    override: null,
  }),
  [NOT_FALLEN],
);

interface Draft extends Casting, SettingUp {
  tab: "fight" | "battles";
  roster: Roster<v.InferOutput<typeof placingForm>>;
  terms: v.InferOutput<typeof termsForm>;
}
const act = actsOf<Draft>();

export function combatantsOf({ members }: Draft["roster"]) {
  return members.map(({ name, uuid, traits }) => ({ name, uuid, ...traits }));
}

function setupView(desk: Desk, draft: Draft) {
  const { world } = desk;
  const { terms } = draft;
  const combatants = combatantsOf(draft.roster);
  const kinds = {
    attackers: kindOf(world, combatants, "attackers"),
    defenders: kindOf(world, combatants, "defenders"),
  };
  const list = roster.view(desk, draft.roster);
  const battles = combatants.flatMap(({ uuid }) =>
    Object.values((uuid && recordOf(world, veteran, uuid)?.battles) || {}),
  );
  const capabilities = combatants.map(({ uuid, side }) => {
    const foe = terms[otherSide(side)] || kinds[otherSide(side)];
    return capability(musterOf(world, uuid, terms.terrain, foe)).total;
  });
  return {
    roster: { ...list, members: list.members.map((member, index) => ({ ...member, capability: capabilities[index] })) },
    counts: Object.fromEntries(SIDES.map((side) => [side, combatants.filter((each) => each.side === side).length])),
    kinds,
    fields: controls(ID, termsForm, terms, { act: "terms" }),
    terrains: [...new Set(battles.map(({ terrain }) => terrain))],
    foes: [...new Set(battles.map(({ foe }) => foe))],
    begin: offerToStart(desk, fight, { ...terms, combatants }),
  };
}

export const quickCombatScreen = screen({
  size: { width: 780, height: 660 },
  options: v.object({ ...tabs.options, ...castOptions }),
  open: (desk, { tab, actor }, earlier: Draft | undefined): Draft => ({
    tab: tab ?? (actor ? "battles" : "fight"),
    actor: openingActor(desk, actor, earlier),
    roster: roster.gather(desk),
    terms: { ...v.getDefaults(termsForm), terrain: earlier?.terms.terrain ?? "" },
    isAnother: false,
  }),
  optionsFor: actorOptions,
  keeping: { schema: v.object({ terms: termsForm }) },
  acts: {
    ...tabs.acts,
    ...castActs,
    ...roster.acts,
    ...setupActs<Draft>((desk) => ({ roster: roster.gather(desk) })),
    terms: act({ payload: v.partial(termsForm), run: (draft, terms) => void Object.assign(draft.terms, terms) }),
    swap: act({
      payload: NO_PAYLOAD,
      run({ roster: { members }, terms }) {
        for (const { traits } of members) traits.side = otherSide(traits.side);
        [terms.attackers, terms.defenders] = [terms.defenders, terms.attackers];
      },
    }),
    npcs: act({
      payload: v.object({ override: overrideField() }),
      run({ roster: { members } }, { override }, { world }) {
        for (const { uuid, traits } of members)
          if (uuid === null || !world.actor(uuid)?.isCharacter) traits.override = override;
      },
    }),
  },
  moved: setupMoved,
  view(desk, draft) {
    if (draft.tab === "battles") {
      const cast = castView(desk, "battles", draft);
      return { tabs: tabs.view(draft.tab), cast, veteran: cast.actor && panel(desk, veteran, cast.actor) };
    }
    return { tabs: tabs.view(draft.tab), ...setupOrPlays(desk, draft, fight, () => setupView(desk, draft)) };
  },
});
