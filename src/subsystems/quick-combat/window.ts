import { NO_PAYLOAD, offerToStart, recordOf, v } from "../../sdk";
import { controls, overrideField } from "../../sdk/forms";
import { isFriend } from "../../sdk/people";
import {
  actorOptions,
  actsOf,
  castActs,
  castOptions,
  castView,
  firstActor,
  NOT_FALLEN,
  panel,
  rosterOf,
  screen,
  setupActs,
  setupMoved,
  setupOrPlays,
  tabsOf,
  type Casting,
  type Client,
  type Roster,
  type SettingUp,
} from "../../sdk/windows";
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

function setupView(client: Client, draft: Draft) {
  const { world } = client;
  const { terms } = draft;
  const combatants = combatantsOf(draft.roster);
  const kinds = {
    attackers: kindOf(world, combatants, "attackers"),
    defenders: kindOf(world, combatants, "defenders"),
  };
  const list = roster.view(client, draft.roster);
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
    begin: offerToStart(client, fight, { ...terms, combatants }),
  };
}

export const quickCombatScreen = screen({
  size: { width: 780, height: 660 },
  options: v.object({ ...tabs.options, ...castOptions }),
  open: (client, { tab, actor }, earlier: Draft | undefined): Draft => ({
    tab: tab ?? (actor ? "battles" : "fight"),
    actor: firstActor(client, actor, earlier),
    roster: roster.gather(client),
    terms: { ...v.getDefaults(termsForm), terrain: earlier?.terms.terrain ?? "" },
    isAnother: false,
  }),
  optionsFor: actorOptions,
  keeping: { schema: v.object({ terms: termsForm }) },
  acts: {
    ...tabs.acts,
    ...castActs,
    ...roster.acts,
    ...setupActs<Draft>((client) => ({ roster: roster.gather(client) })),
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
  view(client, draft) {
    if (draft.tab === "battles") {
      const cast = castView(client, "battles", draft);
      return { tabs: tabs.view(draft.tab), cast, veteran: cast.actor && panel(client, veteran, cast.actor) };
    }
    return { tabs: tabs.view(draft.tab), ...setupOrPlays(client, draft, fight, () => setupView(client, draft)) };
  },
});
