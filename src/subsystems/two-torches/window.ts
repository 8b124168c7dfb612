import * as v from "valibot";
import { LIMITS } from "../../engine/limits";
import { panel } from "../../engine/panel";
import { phrase } from "../../engine/phrase";
import { actsOf, screen, WITH_HIDDEN, type Desk, type Pick } from "../../engine/screen";
import { offerToStart } from "../../engine/sight";
import { BOOK } from "../../engine/world";
import { actorOptions, castActs, castOptions, castView, openingActor, type Casting } from "../../parts/cast";
import { controls, toggle } from "../../parts/field";
import { chance, diceSum, oddsView } from "../../parts/odds";
import { isPcActor } from "../../parts/person";
import { rosterOf, type Roster } from "../../parts/roster";
import { choose, NOT_CHARACTERS, NOT_FALLEN } from "../../parts/selection";
import { standInName } from "../../parts/stand-ins";
import { isRolled, rangeOf, rowFor } from "../../parts/table";
import { tabsOf } from "../../parts/tabs";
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
export function whoIsMet(desk: Desk): { who: string; secret?: true } {
  const isStranger = ({ uuid }: Pick) => !isPcActor(desk.world, uuid);
  const strangers = choose(desk, ["selected"], [], WITH_HIDDEN).picks.filter(isStranger);
  const who = [...new Set(strangers.map(({ name }) => name))].join(", ").slice(0, LIMITS.name);
  return strangers.length > desk.selected().filter(isStranger).length ? { who, secret: true } : { who };
}

function reactionView(desk: Desk, { form }: Draft) {
  const rows = reactions.rows(desk.world);
  const totals = diceSum(2, 6);
  return {
    fields: controls(ID, reactionForm, form, { act: "set" }),
    replacedBy: standInName(desk.world, reactions.record.id),
    odds: rows.filter(isRolled).map((row) => {
      const label = phrase("two-torches.row", { range: rangeOf(row), attitude: reactions.label(row) });
      return oddsView(
        label,
        chance(totals, (total) => rowFor(rows, total + form.modifier) === row),
        "plain",
        FACES[row.id],
      );
    }),
    roll: offerToStart(desk, reaction, form),
  };
}

function moraleView(desk: Desk, draft: Draft) {
  const partyLevel = draft.partyLevel ?? partyLevelIn(desk.world);
  const list = roster.view(desk, draft.roster);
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
    roll: offerToStart(desk, morale, { partyLevel, monsters }),
  };
}

function recruitView(desk: Desk) {
  const fields = controls(ID, recruitForm, { level: Math.min(Math.max(partyLevelIn(desk.world), 1), 20) });
  return { fields, roll: offerToStart(desk, recruit) };
}

function goldView(desk: Desk, draft: Draft) {
  const cast = castView(desk, "earnedGold", draft, (uuid) => isPcActor(desk.world, uuid));
  return { cast, purse: cast.actor && panel(desk, purse, cast.actor), levels: panel(desk, levels, BOOK) };
}

const VIEWS = { reaction: reactionView, morale: moraleView, recruit: recruitView, gold: goldView };

export const twoTorchesScreen = screen({
  size: { width: 640, height: 580 },
  options: v.object({ ...v.partial(reactionForm).entries, ...tabs.options, ...castOptions }),
  open(desk, { who, modifier = 0, secret, tab, actor }, earlier: Draft | undefined): Draft {
    const met = whoIsMet(desk);
    return {
      tab: tab ?? (actor ? "gold" : "reaction"),
      actor: openingActor(desk, actor, earlier),
      form: { who: who ?? met.who, modifier, secret: secret ?? met.secret ?? earlier?.form.secret ?? false },
      roster: roster.filled(desk, monstersIn(desk)),
      partyLevel: null,
    };
  },
  optionsFor: (desk, target) => ({ tab: TAB_OF[target.procedure], ...actorOptions(desk, target) }),
  acts: {
    ...tabs.acts,
    ...castActs,
    ...roster.acts,
    set: act({ payload: v.partial(reactionForm), run: (draft, form) => void Object.assign(draft.form, form) }),
    level: act({ payload: levelForm, run: (draft, { partyLevel }) => void (draft.partyLevel = partyLevel) }),
  },
  view: (desk, draft) => ({
    tabs: tabs.view(draft.tab).filter(({ send }) => desk.user.isGM || send.payload.tab !== "morale"),
    template: `two-torches/${draft.tab}-tab`,
    view: VIEWS[draft.tab](desk, draft),
  }),
});
