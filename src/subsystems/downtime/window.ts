import * as v from "valibot";
import { keyed, keySchema, uuidSchema } from "../../engine/input";
import { livePanels, panel } from "../../engine/panel";
import { NO_PAYLOAD, targetAt } from "../../engine/procedure";
import { actsOf, screen, type Desk } from "../../engine/screen";
import { offerToStart } from "../../engine/sight";
import { BOOK } from "../../engine/world";
import { calendarPanel } from "../../parts/calendar";
import { actorOptions, castActs, castOptions, castView, openingActor, type Casting } from "../../parts/cast";
import { controls } from "../../parts/field";
import { isUnique } from "../../parts/person";
import { rosterOf, type Roster } from "../../parts/roster";
import { setupActs, setupMoved, setupOrPlays, type SettingUp } from "../../parts/setup";
import { tabsOf } from "../../parts/tabs";
import { PARTY, partyWith } from "./parties";
import { weeks } from "./party";
import { gridView, type Cell } from "./party-view";
import { postView, type Post } from "./post-view";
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
export function unplaced(desk: Desk): Roster<object> {
  return roster.gather(desk, ["selected", "party"]);
}

export function membersOf({ members }: Roster<object>) {
  return members.map(({ name, uuid }) => ({ name, uuid }));
}

function partiesView(desk: Desk, draft: Draft) {
  const { another, plays, setup } = setupOrPlays(
    desk,
    draft,
    weeks,
    () => ({
      roster: roster.view(desk, draft.roster),
      fields: controls(ID, partyForm),
      start: offerToStart(desk, weeks, { members: membersOf(draft.roster) }),
    }),
    livePanels(desk, { ...weeks, view: () => ({}) }),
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
      panel(desk, weeks, shown, (sight) =>
        draft.tab === "post"
          ? { template: "downtime/post", view: postView(desk, sight, draft.post) }
          : { template: "downtime/grid", view: gridView(sight, draft.cell) },
      ),
  };
}

export const downtimeScreen = screen({
  size: { width: 940, height: 680 },
  options: v.object({ ...tabs.options, ...castOptions, party: v.optional(uuidSchema) }),
  open: (desk, { tab, actor, party }, earlier: Draft | undefined): Draft => ({
    tab: tab ?? (actor ? "characters" : "weeks"),
    actor: openingActor(desk, actor, earlier),
    party: party ?? earlier?.party,
    cell: undefined,
    post: earlier?.post ?? structuredClone(NO_POST),
    isAnother: false,
    roster: unplaced(desk),
  }),
  optionsFor: (desk, target) => (target.procedure === PARTY ? { party: target.uuid } : actorOptions(desk, target)),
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
    ...setupActs<Draft>((desk) => ({ roster: unplaced(desk) })),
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
    copy: act({ payload: v.object({ text: v.string() }), run: (_, { text }, desk) => desk.copy(text) }),
  },
  moved(draft, move) {
    setupMoved(draft, move);
    if (move === "start") draft.party = undefined;
    const { seat, texts, serial } = draft.post;
    if (move === "file")
      draft.post = { ...structuredClone(NO_POST), seat, texts: { ...texts, [seat ?? ""]: "" }, serial: serial + 1 };
  },
  view(desk, draft) {
    const common = { tabs: tabs.view(draft.tab), calendar: calendarPanel(desk) };
    if (draft.tab !== "characters") return { ...common, ...partiesView(desk, draft) };
    const cast = castView(desk, "lastActions", draft);
    return {
      ...common,
      cast,
      routine: cast.actor && panel(desk, routine, cast.actor),
      rests: desk.user.isGM && desk.world.system() === "dnd5e" && panel(desk, rests, BOOK),
    };
  },
});
