import { CAMPAIGN, LIMITS, offerToStart, phrase, v } from "../../sdk";
import { chance, diceSum, oddsView } from "../../sdk/dice";
import { controls, toggle } from "../../sdk/forms";
import { isPcActor } from "../../sdk/people";
import { isRolled, rangeOf, replacementName, rowFor } from "../../sdk/tables";
import {
  actorOptions,
  actsOf,
  castActs,
  castOptions,
  castView,
  choose,
  firstActor,
  NOT_CHARACTERS,
  NOT_FALLEN,
  panel,
  rosterOf,
  screen,
  tabsOf,
  WITH_HIDDEN,
  type Casting,
  type Client,
  type Pick,
  type Roster,
} from "../../sdk/windows";
import { levels, purse } from "./gold";
import { holds, levelForm, monstersIn, morale, moraleDc, nerveForm, nerveOf, partyLevelIn } from "./morale";
import { FACES, ID, reaction, reactionForm, reactions } from "./reaction";
import { recruit, recruitForm } from "./recruit";

const tabs = tabsOf(ID, { reaction: "face-meh", morale: "flag", recruit: "user-plus", gold: "coins" });
const TAB_OF: Record<string, string> = { morale: "morale", recruit: "recruit", purse: "gold", "gold-levels": "gold" };

const monsterForm = v.object({ ...nerveForm.entries, isFearless: toggle() });
const roster = rosterOf(ID, monsterForm, ({ world }, { uuid }) => nerveOf(world, uuid), [NOT_CHARACTERS, NOT_FALLEN]);

interface Draft extends Casting {
  tab: "reaction" | "morale" | "recruit" | "gold";
  form: v.InferOutput<typeof reactionForm>;
  roster: Roster<v.InferOutput<typeof monsterForm>>;
  partyLevel: number | null;
}
const act = actsOf<Draft>();

/** The selected strangers; characters do not roll for their own reaction. With a hidden one, the roll is secret. */
export function whoIsMet(client: Client): { who: string; secret?: true } {
  const isStranger = ({ uuid }: Pick) => !isPcActor(client.world, uuid);
  const strangers = choose(client, ["selected"], [], WITH_HIDDEN).picks.filter(isStranger);
  const who = [...new Set(strangers.map(({ name }) => name))].join(", ").slice(0, LIMITS.name);
  return strangers.length > client.selected().filter(isStranger).length ? { who, secret: true } : { who };
}

function reactionView(client: Client, { form }: Draft) {
  const rows = reactions.rows(client.world);
  const totals = diceSum(2, 6);
  return {
    fields: controls(ID, reactionForm, form, { act: "set" }),
    replacedBy: replacementName(client.world, reactions.record.id),
    odds: rows.filter(isRolled).map((row) => {
      const label = phrase("two-torches.row", { range: rangeOf(row), attitude: reactions.label(row) });
      return oddsView(
        label,
        chance(totals, (total) => rowFor(rows, total + form.modifier) === row),
        "plain",
        FACES[row.id],
      );
    }),
    roll: offerToStart(client, reaction, form),
  };
}

function moraleView(client: Client, draft: Draft) {
  const partyLevel = draft.partyLevel ?? partyLevelIn(client.world);
  const list = roster.view(client, draft.roster);
  const monsters = draft.roster.members.map(({ name, uuid, traits }) => ({ name, uuid, ...traits }));
  const odds = monsters.map(({ will, frightened, isFearless }) => {
    const dc = moraleDc(partyLevel, frightened);
    return (
      !isFearless &&
      oddsView(
        phrase("two-torches.breaks", { dc }),
        chance(diceSum(1, 20), (face) => !holds(face, will, dc)),
      )
    );
  });
  return {
    roster: {
      ...list,
      save: undefined,
      members: list.members.map((member, index) => ({ ...member, odds: odds[index] })),
    },
    level: controls(ID, levelForm, { partyLevel }, { act: "level" }).partyLevel,
    roll: offerToStart(client, morale, { partyLevel, monsters }),
  };
}

function recruitView(client: Client) {
  const fields = controls(ID, recruitForm, { level: Math.min(Math.max(partyLevelIn(client.world), 1), 20) });
  return { fields, roll: offerToStart(client, recruit) };
}

function goldView(client: Client, draft: Draft) {
  const cast = castView(client, "earnedGold", draft, (uuid) => isPcActor(client.world, uuid));
  return { cast, purse: cast.actor && panel(client, purse, cast.actor), levels: panel(client, levels, CAMPAIGN) };
}

const VIEWS = { reaction: reactionView, morale: moraleView, recruit: recruitView, gold: goldView };

export const twoTorchesScreen = screen({
  size: { width: 640, height: 580 },
  options: v.object({ ...v.partial(reactionForm).entries, ...tabs.options, ...castOptions }),
  open(client, { who, modifier = 0, secret, tab, actor }, earlier: Draft | undefined): Draft {
    const met = whoIsMet(client);
    return {
      tab: tab ?? (actor ? "gold" : "reaction"),
      actor: firstActor(client, actor, earlier),
      form: { who: who ?? met.who, modifier, secret: secret ?? met.secret ?? earlier?.form.secret ?? false },
      roster: roster.filled(client, monstersIn(client)),
      partyLevel: null,
    };
  },
  optionsFor: (client, target) => ({ tab: TAB_OF[target.procedure], ...actorOptions(client, target) }),
  acts: {
    ...tabs.acts,
    ...castActs,
    ...roster.acts,
    set: act({ payload: v.partial(reactionForm), run: (draft, form) => void Object.assign(draft.form, form) }),
    level: act({ payload: levelForm, run: (draft, { partyLevel }) => void (draft.partyLevel = partyLevel) }),
  },
  view: (client, draft) => ({
    tabs: tabs.view(draft.tab).filter(({ send }) => client.user.isGM || send.payload.tab !== "morale"),
    template: `two-torches/${draft.tab}-tab`,
    view: VIEWS[draft.tab](client, draft),
  }),
});
