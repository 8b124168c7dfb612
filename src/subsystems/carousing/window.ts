import { attempt, isTaken, load, look, NO_PAYLOAD, offerToStart, phrase, uuidSchema, v } from "../../sdk";
import { oddsView } from "../../sdk/dice";
import { controls, tallyView, toggle } from "../../sdk/forms";
import { isPcActor, isUnique } from "../../sdk/people";
import {
  actorOptions,
  actsOf,
  castActs,
  castOptions,
  castView,
  firstActor,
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
import { habits, storedThreshold, temperField } from "./habits";
import { venueFactors } from "./house-rules";
import { night } from "./night";
import { companionCounts, contextThreshold, mostRakish, nextCardOdds, TEMPERS } from "./rules";
import { ID, venueForm, type Venue } from "./state";

const traitsForm = v.object({ temper: temperField(), isPc: toggle(true) });

export const roster = rosterOf(ID, traitsForm, ({ world }, { uuid }) => ({
  temper: TEMPERS.ordinary,
  isPc: isPcActor(world, uuid),
}));

const tabs = tabsOf(ID, { tonight: "champagne-glasses", habits: "hand" });

interface Draft extends Casting, SettingUp {
  tab: "tonight" | "habits";
  roster: Roster<v.InferOutput<typeof traitsForm>>;
  venue: Venue;
  /** A member's key; otherwise the most rakish starts. */
  first: string | undefined;
  /** Of the follow-up that opened this set-up, which is taken when the night begins. */
  cause: string | undefined;
}
const act = actsOf<Draft>();

function setupView(client: Client, draft: Draft) {
  const { members } = draft.roster;
  const stored = members.map(({ uuid }) => storedThreshold(client.world, uuid));
  const thresholds = members.map(({ traits }, index) => stored[index] ?? traits.temper);
  const chosen = members.findIndex(({ key }) => key === draft.first);
  const first = chosen < 0 ? mostRakish(thresholds) : chosen;
  const companions = companionCounts(members.map(({ traits }) => traits.isPc));
  const tonight = thresholds.map((threshold, index) => threshold + (companions[index] ?? 0));
  const context = contextThreshold(draft.venue);
  const list = roster.view(client, draft.roster);
  const revellers = members.map(({ name, uuid, traits }, index) => ({
    name,
    uuid,
    isPc: traits.isPc,
    threshold: stored[index] === undefined ? traits.temper : undefined,
  }));
  const later = { ...draft.venue, revellers };
  const begin = offerToStart(client, night, { ...later, first }, later);
  const { cause } = draft;
  return {
    roster: {
      ...list,
      members: list.members.map((member, index) => {
        const { uuid } = member.person;
        const hasStored = uuid !== null && stored[index] !== undefined;
        return {
          ...member,
          stored: hasStored && { value: stored[index], send: look(client, habits, uuid).offer("set") },
          problem: isUnique(uuid) ? attempt(() => load(client.world, habits, uuid)).problem : undefined,
          tonight: tonight[index],
          isFirst: index === first,
          makeFirst: { act: "first", subject: member.key },
        };
      }),
    },
    everyone: stored.filter((each) => each === undefined).length > 1 && bulkTempers(),
    fields: controls(ID, venueForm, draft.venue, { act: "venue" }),
    own: venueFactors.view(client.world, draft.venue.own, { act: "venue" }),
    context: tallyView(phrase("carousing.context"), context, { act: "venue" }),
    firstCard: oddsView(
      phrase("carousing.odds.firstCard"),
      nextCardOdds([], context.total, 0).partyEnds,
      "plain",
      "moon",
    ),
    // A follow-up serves one night, and the same set-up may begin more.
    begin: begin && cause && !isTaken(client.world, { ...begin, cause }) ? { ...begin, cause } : begin,
  };
}

function bulkTempers() {
  return Object.values(TEMPERS).map((temper) => ({
    label: phrase(`carousing.option.temper.${temper}`),
    send: { act: "rosterEdit", payload: { temper } },
  }));
}

export const carousingScreen = screen({
  size: { width: 780, height: 640 },
  options: v.object({
    ...tabs.options,
    ...castOptions,
    actors: v.optional(v.array(uuidSchema)),
    cause: v.optional(v.string()),
  }),
  open(client, { tab, actor, actors, cause }, earlier: Draft | undefined): Draft {
    const gathered = roster.gather(client);
    if (actors) {
      Object.assign(gathered, { members: [], leftOut: [] });
      roster.addActors(gathered, client, actors);
    }
    return {
      tab: tab ?? (actor ? "habits" : "tonight"),
      actor: firstActor(client, actor, earlier),
      roster: gathered,
      venue: earlier?.venue ?? v.getDefaults(venueForm),
      first: undefined,
      cause,
      isAnother: actors !== undefined,
    };
  },
  optionsFor: actorOptions,
  keeping: { schema: v.object({ venue: venueForm }) },
  acts: {
    ...tabs.acts,
    ...castActs,
    ...roster.acts,
    ...setupActs<Draft>((client) => ({ roster: roster.gather(client), first: undefined, cause: undefined })),
    venue: act({ payload: v.partial(venueForm), run: (draft, venue) => void Object.assign(draft.venue, venue) }),
    first: act({ payload: NO_PAYLOAD, run: (draft, _, __, key) => void (draft.first = key) }),
  },
  moved: setupMoved,
  view(client, draft) {
    if (draft.tab === "habits") {
      const cast = castView(client, "funThreshold", draft);
      return { tabs: tabs.view(draft.tab), cast, habits: cast.actor && panel(client, habits, cast.actor) };
    }
    return { tabs: tabs.view(draft.tab), ...setupOrPlays(client, draft, night, () => setupView(client, draft)) };
  },
});
