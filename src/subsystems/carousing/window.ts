import * as v from "valibot";
import { isTaken } from "../../engine/causes";
import { uuidSchema } from "../../engine/input";
import { attempt, load } from "../../engine/load";
import { panel } from "../../engine/panel";
import { phrase } from "../../engine/phrase";
import { NO_PAYLOAD } from "../../engine/procedure";
import { actsOf, screen, type Desk } from "../../engine/screen";
import { look, offerToStart } from "../../engine/sight";
import { actorOptions, castActs, castOptions, castView, openingActor, type Casting } from "../../parts/cast";
import { controls, toggle } from "../../parts/field";
import { oddsView } from "../../parts/odds";
import { isPcActor, isUnique } from "../../parts/person";
import { rosterOf, type Roster } from "../../parts/roster";
import { setupActs, setupMoved, setupOrPlays, type SettingUp } from "../../parts/setup";
import { tabsOf } from "../../parts/tabs";
import { tallyView } from "../../parts/tally";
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
  /** Of the lead that opened this set-up, which is taken when the night begins. */
  cause: string | undefined;
}
const act = actsOf<Draft>();

function setupView(desk: Desk, draft: Draft) {
  const { members } = draft.roster;
  const stored = members.map(({ uuid }) => storedThreshold(desk.world, uuid));
  const thresholds = members.map(({ traits }, index) => stored[index] ?? traits.temper);
  const chosen = members.findIndex(({ key }) => key === draft.first);
  const first = chosen < 0 ? mostRakish(thresholds) : chosen;
  const companions = companionCounts(members.map(({ traits }) => traits.isPc));
  const tonight = thresholds.map((threshold, index) => threshold + (companions[index] ?? 0));
  const context = contextThreshold(draft.venue);
  const list = roster.view(desk, draft.roster);
  const revellers = members.map(({ name, uuid, traits }, index) => ({
    name,
    uuid,
    isPc: traits.isPc,
    threshold: stored[index] === undefined ? traits.temper : undefined,
  }));
  const begin = members.length > 0 && offerToStart(desk, night, { ...draft.venue, revellers, first });
  const { cause } = draft;
  return {
    roster: {
      ...list,
      members: list.members.map((member, index) => {
        const { uuid } = member.person;
        const hasStored = uuid !== null && stored[index] !== undefined;
        return {
          ...member,
          stored: hasStored && { value: stored[index], send: look(desk, habits, uuid).offer("set") },
          problem: isUnique(uuid) ? attempt(() => load(desk.world, habits, uuid)).problem : undefined,
          tonight: tonight[index],
          isFirst: index === first,
          makeFirst: { act: "first", subject: member.key },
        };
      }),
    },
    everyone: stored.filter((each) => each === undefined).length > 1 && bulkTempers(),
    fields: controls(ID, venueForm, draft.venue, { act: "venue" }),
    own: venueFactors.view(desk.world, draft.venue.own, { act: "venue" }),
    context: tallyView(phrase("carousing.context"), context, { act: "venue" }),
    firstCard: oddsView(
      phrase("carousing.odds.firstCard"),
      nextCardOdds([], context.total, 0).partyEnds,
      "plain",
      "moon",
    ),
    // A lead serves one night, and the same set-up may begin more.
    begin: begin && cause && !isTaken(desk.world, { ...begin, cause }) ? { ...begin, cause } : begin,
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
  open(desk, { tab, actor, actors, cause }, earlier: Draft | undefined): Draft {
    const gathered = roster.gather(desk);
    if (actors) {
      Object.assign(gathered, { members: [], leftOut: [] });
      roster.addActors(gathered, desk, actors);
    }
    return {
      tab: tab ?? (actor ? "habits" : "tonight"),
      actor: openingActor(desk, actor, earlier),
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
    ...setupActs<Draft>((desk) => ({ roster: roster.gather(desk), first: undefined, cause: undefined })),
    venue: act({ payload: v.partial(venueForm), run: (draft, venue) => void Object.assign(draft.venue, venue) }),
    first: act({ payload: NO_PAYLOAD, run: (draft, _, __, key) => void (draft.first = key) }),
  },
  moved: setupMoved,
  view(desk, draft) {
    if (draft.tab === "habits") {
      const cast = castView(desk, "funThreshold", draft);
      return { tabs: tabs.view(draft.tab), cast, habits: cast.actor && panel(desk, habits, cast.actor) };
    }
    return { tabs: tabs.view(draft.tab), ...setupOrPlays(desk, draft, night, () => setupView(desk, draft)) };
  },
});
