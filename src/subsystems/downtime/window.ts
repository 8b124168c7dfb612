import { CAMPAIGN, keyed, keySchema, NO_PAYLOAD, offerToStart, targetAt, uuidSchema, v } from "../../sdk";
import { controls } from "../../sdk/forms";
import { isUnique } from "../../sdk/people";
import { calendarPanel } from "../../sdk/time";
import {
  actorOptions,
  actsOf,
  castActs,
  castOptions,
  castView,
  firstActor,
  livePanels,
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
import { PARTY, partyWith } from "./parties";
import { weeks } from "./party";
import { gridView, type Cell } from "./party-view";
import { postView, replyKey, type Post } from "./post-view";
import { rests } from "./rests";
import { routine } from "./routine";
import { ID, partyForm, weekSchema } from "./state";

const tabs = tabsOf(ID, { weeks: "calendar-week", characters: "user", post: "envelope" });
const roster = rosterOf(ID, v.object({}), () => ({}), [
  (world, { uuid }) => (!isUnique(uuid) ? "noActor" : partyWith(world, uuid) && "placed"),
]);

interface Draft extends Casting, SettingUp {
  tab: "weeks" | "characters" | "post";
  /** The journal entry of the party that is shown. */
  party: string | undefined;
  cell: Cell | undefined;
  post: Post;
  roster: Roster<object>;
}
const act = actsOf<Draft>();

const postSchema = v.object({
  seat: v.optional(keySchema),
  texts: keyed(v.string()),
  withQuoted: v.boolean(),
  isAdding: v.boolean(),
  kept: v.array(v.string()),
  serial: v.number(),
});

const NO_POST: Post = { seat: undefined, texts: {}, withQuoted: false, isAdding: false, kept: [], serial: 0 };

/** The selection, else the party, without anyone who has a grid already. */
export function unplaced(client: Client): Roster<object> {
  return roster.gather(client, ["selected", "party"]);
}

export function membersOf({ members }: Roster<object>) {
  return members.map(({ name, uuid }) => ({ name, uuid }));
}

function partiesView(client: Client, draft: Draft) {
  const { another, plays, setup } = setupOrPlays(
    client,
    draft,
    weeks,
    () => ({
      roster: roster.view(client, draft.roster),
      fields: controls(ID, partyForm),
      start: offerToStart(client, weeks, { members: membersOf(draft.roster) }),
    }),
    livePanels(client, { ...weeks, view: () => ({}) }),
  );
  const uuids = plays.map(({ at }) => targetAt(at).uuid);
  const shown = uuids.find((uuid) => uuid === draft.party) ?? uuids[0];
  return {
    another,
    setup,
    parties: plays.map(({ title }, index) => ({
      title,
      isActive: uuids[index] === shown,
      send: { act: "party", payload: { party: uuids[index] } },
    })),
    hasChoice: plays.length > 1,
    party:
      shown &&
      panel(client, weeks, shown, (scope) =>
        draft.tab === "post"
          ? { template: "downtime/post", view: postView(client, scope, draft.post) }
          : { template: "downtime/grid", view: gridView(scope, draft.cell) },
      ),
  };
}

export const downtimeScreen = screen({
  size: { width: 940, height: 680 },
  options: v.object({ ...tabs.options, ...castOptions, party: v.optional(uuidSchema) }),
  open: (client, { tab, actor, party }, earlier: Draft | undefined): Draft => ({
    tab: tab ?? (actor ? "characters" : "weeks"),
    actor: firstActor(client, actor, earlier),
    party: party ?? earlier?.party,
    cell: undefined,
    post: earlier?.post ?? structuredClone(NO_POST),
    isAnother: false,
    roster: unplaced(client),
  }),
  optionsFor: (client, target) => (target.procedure === PARTY ? { party: target.uuid } : actorOptions(client, target)),
  keeping: {
    schema: v.object({ post: postSchema }),
    of({ post }) {
      const texts = Object.entries(post.texts).filter(([, text]) => text);
      return texts.length > 0 ? { post: { ...post, texts: Object.fromEntries(texts) } } : undefined;
    },
  },
  acts: {
    ...tabs.acts,
    ...castActs,
    ...setupActs<Draft>((client) => ({ roster: unplaced(client) })),
    ...roster.acts,
    party: act({ payload: v.object({ party: uuidSchema }), run: (draft, { party }) => void (draft.party = party) }),
    cell: act({
      payload: v.object({ seat: keySchema, week: weekSchema }),
      run: (draft, cell) => void (draft.cell = cell),
    }),
    visit: act({
      payload: v.object({ uuid: uuidSchema }),
      run: (draft, { uuid }) => void Object.assign(draft, { tab: "characters", actor: uuid }),
    }),
    from: act({ payload: v.object({ seat: keySchema }), run: ({ post }, { seat }) => void (post.seat = seat) }),
    paste: act({
      payload: v.object({ text: v.string() }),
      run({ post }, { text }, _, seat) {
        post.seat = seat;
        post.texts[seat] = text;
      },
    }),
    adding: act({ payload: NO_PAYLOAD, run: ({ post }) => void (post.isAdding = !post.isAdding) }),
    keep: act({ payload: v.object({ text: v.string() }), run: ({ post }, { text }) => void post.kept.push(text) }),
    quoted: act({ payload: NO_PAYLOAD, run: ({ post }) => void (post.withQuoted = !post.withQuoted) }),
    copy: act({ payload: v.object({ text: v.string() }), run: (_, { text }, client) => client.copy(text) }),
  },
  moved(draft, move, _, { subject }) {
    setupMoved(draft, move);
    if (move === "start") draft.party = undefined;
    if (move !== "file") return;
    const { post } = draft;
    // Or the actions that are saved already would be added a second time.
    post.isAdding = false;
    const [seat] = Object.entries(post.texts).find((each) => replyKey(...each) === subject) ?? [];
    if (seat === undefined) return;
    post.texts[seat] = "";
    // The GM may have gone on to the next reply meanwhile.
    if (post.seat === seat)
      draft.post = { ...structuredClone(NO_POST), seat, texts: post.texts, serial: post.serial + 1 };
  },
  view(client, draft) {
    const common = { tabs: tabs.view(draft.tab), calendar: calendarPanel(client) };
    if (draft.tab !== "characters") return { ...common, ...partiesView(client, draft) };
    const cast = castView(client, "lastActions", draft);
    return {
      ...common,
      cast,
      routine: cast.actor && panel(client, routine, cast.actor),
      rests: client.user.isGM && client.world.system() === "dnd5e" && panel(client, rests, CAMPAIGN),
    };
  },
});
