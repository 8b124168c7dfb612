import * as v from "valibot";
import { panel } from "../../engine/panel";
import { phrase } from "../../engine/phrase";
import { actsOf, screen, type Desk } from "../../engine/screen";
import { offerToStart, type Sight } from "../../engine/sight";
import { BOOK } from "../../engine/world";
import { controls, listControl } from "../../parts/field";
import { rosterOf, type Roster } from "../../parts/roster";
import { choose, NOT_FALLEN } from "../../parts/selection";
import { setupActs, setupMoved, setupOrPlays, type SettingUp } from "../../parts/setup";
import { tabsOf } from "../../parts/tabs";
import { cornerForm, duel } from "./duel";
import { allStakes, shelf, stakesName, standardRow, type Shelf } from "./stakes";
import { deckField, ID } from "./state";

/** A duellist's own stakes, or "" for the duel's. */
const traitsForm = v.object({ ...cornerForm.entries, stakes: v.optional(v.string(), "") });
const termsForm = v.object({ deck: deckField(), stakes: v.optional(v.string(), "physical") });

const roster = rosterOf(ID, traitsForm, () => v.getDefaults(traitsForm), [NOT_FALLEN]);
const tabs = tabsOf(ID, { duel: "diamond", stakes: "table-list" });

interface Draft extends SettingUp {
  tab: "duel" | "stakes";
  roster: Roster<v.InferOutput<typeof traitsForm>>;
  terms: v.InferOutput<typeof termsForm>;
}

/** The selected token against the targeted one, or two selected tokens. */
export function challengers(desk: Desk) {
  const [own, others] = [choose(desk, ["selected"], [NOT_FALLEN]), choose(desk, ["targeted"], [NOT_FALLEN])];
  return roster.filled(desk, {
    ...own,
    picks: [...own.picks, ...others.picks],
    leftOut: [...own.leftOut, ...others.leftOut],
  });
}

function stakesChoices({ world }: Pick<Desk, "world">) {
  return Object.entries(allStakes(world)).map(([value, stakes]) => ({ value, label: stakesName(stakes) }));
}

function setupView(desk: Desk, draft: Draft) {
  const { members } = draft.roster;
  const list = roster.view(desk, draft.roster);
  const stakes = allStakes(desk.world)[draft.terms.stakes];
  const own = [{ value: "", label: phrase("duel.sameStakes") }, ...stakesChoices(desk)];
  const duellists = members.map(({ name, uuid, traits }) => ({
    name,
    uuid,
    ...traits,
    stakes: traits.stakes || undefined,
  }));
  return {
    roster: {
      ...list,
      save: undefined,
      members: list.members.map((member, index) => ({
        ...member,
        isTarot: draft.terms.deck === "tarot",
        stakes: listControl(ID, "stakes", own, members[index]?.traits.stakes, {
          act: "rosterEdit",
          subject: member.key,
        }),
      })),
    },
    deck: controls(ID, termsForm, draft.terms, { act: "terms" }).deck,
    stakes: listControl(ID, "stakes", stakesChoices(desk), draft.terms.stakes, { act: "terms" }),
    rows: stakes?.rows
      .map(({ text, lethal }, index) => ({
        rank: index + 1,
        cost: text || standardRow(stakes, index + 1),
        isLethal: lethal,
      }))
      .reverse(),
    isPair: members.length === 2,
    begin: offerToStart(desk, duel, { ...draft.terms, duellists }),
  };
}

function shelfView(sight: Sight<Shelf>) {
  const { state, offer } = sight;
  return {
    add: offer("add"),
    from: listControl(ID, "from", stakesChoices(sight)),
    tables: Object.entries(state.stakes).map(([id, stakes]) => ({
      id,
      name: stakes.name,
      rows: stakes.rows
        .map((row, index) => ({
          ...row,
          rank: index + 1,
          send: offer("editRow", id, { rank: index + 1 }),
          standard: standardRow(stakes, index + 1),
        }))
        .reverse(),
      edit: offer("edit", id),
      remove: offer("remove", id),
    })),
  };
}

export const duelScreen = screen({
  size: { width: 760, height: 640 },
  options: v.object(tabs.options),
  open: (desk, { tab }, earlier: Draft | undefined): Draft => ({
    tab: tab ?? "duel",
    roster: challengers(desk),
    terms: earlier?.terms ?? v.getDefaults(termsForm),
    isAnother: false,
  }),
  keeping: { schema: v.object({ terms: termsForm }) },
  acts: {
    ...tabs.acts,
    ...roster.acts,
    ...setupActs<Draft>((desk) => ({ roster: challengers(desk) })),
    terms: actsOf<Draft>()({
      payload: v.partial(termsForm),
      run: (draft, terms) => void Object.assign(draft.terms, terms),
    }),
  },
  moved: setupMoved,
  view(desk, draft) {
    const common = { tabs: desk.user.isGM && tabs.view(draft.tab) };
    if (draft.tab === "stakes" && desk.user.isGM) {
      return {
        ...common,
        shelf: panel(desk, shelf, BOOK, (sight) => ({ template: "duel/shelf", view: shelfView(sight) })),
      };
    }
    return { ...common, ...setupOrPlays(desk, draft, duel, () => setupView(desk, draft)) };
  },
});
