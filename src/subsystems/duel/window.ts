import { CAMPAIGN, offerToStart, phrase, v, type ViewScope } from "../../sdk";
import { controls, listControl } from "../../sdk/forms";
import {
  actsOf,
  choose,
  NOT_FALLEN,
  panel,
  rosterOf,
  screen,
  setupActs,
  setupMoved,
  setupOrPlays,
  tabsOf,
  type Client,
  type Roster,
  type SettingUp,
} from "../../sdk/windows";
import { cornerForm, duel } from "./duel";
import type { ShelfMove } from "./stakes";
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
export function challengers(client: Client) {
  const [own, others] = [choose(client, ["selected"], [NOT_FALLEN]), choose(client, ["targeted"], [NOT_FALLEN])];
  return roster.filled(client, {
    ...own,
    picks: [...own.picks, ...others.picks],
    leftOut: [...own.leftOut, ...others.leftOut],
  });
}

function stakesChoices({ world }: Pick<Client, "world">) {
  return Object.entries(allStakes(world)).map(([value, stakes]) => ({ value, label: stakesName(stakes) }));
}

function setupView(client: Client, draft: Draft) {
  const { members } = draft.roster;
  const list = roster.view(client, draft.roster);
  const stakes = allStakes(client.world)[draft.terms.stakes];
  const own = [{ value: "", label: phrase("duel.sameStakes") }, ...stakesChoices(client)];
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
    stakes: listControl(ID, "stakes", stakesChoices(client), draft.terms.stakes, { act: "terms" }),
    rows: stakes?.rows
      .map(({ text, lethal }, index) => ({
        rank: index + 1,
        cost: text || standardRow(stakes, index + 1),
        isLethal: lethal,
      }))
      .reverse(),
    isPair: members.length === 2,
    begin: offerToStart(client, duel, { ...draft.terms, duellists }),
  };
}

function shelfView(scope: ViewScope<Shelf, ShelfMove>) {
  const { state, offer } = scope;
  return {
    add: offer("add"),
    from: listControl(ID, "from", stakesChoices(scope)),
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
  open: (client, { tab }, earlier: Draft | undefined): Draft => ({
    tab: tab ?? "duel",
    roster: challengers(client),
    terms: earlier?.terms ?? v.getDefaults(termsForm),
    isAnother: false,
  }),
  keeping: { schema: v.object({ terms: termsForm }) },
  acts: {
    ...tabs.acts,
    ...roster.acts,
    ...setupActs<Draft>((client) => ({ roster: challengers(client) })),
    terms: actsOf<Draft>()({
      payload: v.partial(termsForm),
      run: (draft, terms) => void Object.assign(draft.terms, terms),
    }),
  },
  moved: setupMoved,
  view(client, draft) {
    const common = { tabs: client.user.isGM && tabs.view(draft.tab) };
    if (draft.tab === "stakes" && client.user.isGM) {
      return {
        ...common,
        shelf: panel(client, shelf, CAMPAIGN, (scope) => ({ template: "duel/shelf", view: shelfView(scope) })),
      };
    }
    return { ...common, ...setupOrPlays(client, draft, duel, () => setupView(client, draft)) };
  },
});
