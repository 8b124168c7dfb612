import { attempt, look, phrase, type ViewScope } from "../../sdk";
import { oddsView } from "../../sdk/dice";
import { controls, inOrder } from "../../sdk/forms";
import { bandsText, leftOutOf, personView, quoted } from "../../sdk/people";
import type { JourneyMove } from "./journey-moves";
import {
  dayAfter,
  goesOn,
  journeyForm,
  metForm,
  openMeetings,
  rulingForm,
  seatsOf,
  supplyForm,
  type Journey,
} from "./journey-state";
import { withoutAsides } from "./meetings";
import { loadOf, pack } from "./pack";
import { regionControl, regionNow } from "./regions";
import { ACTIVITIES, agreedOn, checksIn, ID, RESULTS, WATCHES_A_DAY, watchesToCheck, watchOf } from "./rules";
import { suppliesView } from "./supplies";

const TERRAIN_ICONS = { overland: "mountain-sun", underground: "dungeon", sea: "sailboat" };
const WATCH_ICONS = { 1: "moon", 2: "cloud-sun", 3: "sun", 4: "sun", 5: "cloud-moon", 6: "moon" };

const ACTIVITY_ICONS = { travel: "forward", search: "magnifying-glass", camp: "campground" };

/** A player chooses for their own. The GM sees the choices, and says what the party does. */
function travellersView(scope: ViewScope<Journey, JourneyMove>) {
  const { world, user, state, offer } = scope;
  return seatsOf(state).map(({ seat, ...person }) => {
    const { uuid } = person;
    const isOpen = uuid && world.actor(uuid) && (user.isGM || world.actor(uuid)?.players.length);
    const load = isOpen ? attempt(() => loadOf(look(scope, pack, uuid))).value : undefined;
    const isOut = !goesOn(world, person);
    const chosen = isOut ? undefined : state.choices[seat];
    return {
      seat,
      isOut: isOut && !scope.ended,
      leave: offer("leave", seat),
      person: personView(world, person),
      load: load && { used: load.used, capacity: load.capacity.total, isOver: load.over > 0 },
      chosen: chosen && { activity: chosen },
      options: (user.isGM ? [] : ACTIVITIES).flatMap((activity) => {
        const send = offer("choose", seat, { activity });
        return send ? { activity, icon: ACTIVITY_ICONS[activity], isActive: activity === chosen, send } : [];
      }),
    };
  });
}

export function journeyAdvice({ user, state, offer }: ViewScope<Journey, JourneyMove>) {
  if (state.toGo === 0) return phrase(user.isGM ? "exploration.advice.arrive" : "exploration.advice.atTheEnd");
  if (user.isGM) return phrase("exploration.advice.lead");
  const mine = seatsOf(state).filter(({ seat }) => offer("choose", seat));
  if (mine.length === 0) return phrase("exploration.advice.watch");
  const hasChosen = mine.every(({ seat }) => state.choices[seat]);
  return phrase(hasChosen ? "exploration.advice.chosen" : "exploration.advice.choose");
}

export function journeyView(scope: ViewScope<Journey, JourneyMove>) {
  const { world, user, state, ended, offer } = scope;
  // A journey that is over shows its last watch, and not one that it never reached.
  const before = ended ? Math.max(0, state.watches - 1) : state.watches;
  const now =
    state.movesClock && !ended ? watchOf(world.clock()) : ((state.firstWatch - 1 + before) % WATCHES_A_DAY) + 1;
  const here = { ...state, region: user.isGM && !ended ? regionNow(world, state.region) : state.region };
  const { faces } = checksIn(here);
  const travellers = travellersView(scope);
  const choices = travellers.flatMap(({ chosen }) => (chosen ? [chosen.activity] : []));
  // Going on would leave behind whoever was met, and at the end of the way there is nowhere to go.
  const isHeld = state.toGo === 0 || (user.isGM && !!state.meetings.now?.bands.length);
  const agreed = isHeld && choices.length === 0 ? undefined : agreedOn(choices);
  const enter = offer("enter");
  const toCheck = watchesToCheck(here);
  const toStop = Math.min(toCheck, state.toGo || toCheck);
  const travel = (watches: number) => offer("travel", "", { watches });
  const set = offer("set");
  const [newest, ...older] = inOrder(state.checks)
    .filter(([, { isShared }]) => user.isGM || isShared)
    .filter(
      ([, { face, isShared, byGm }], index, all) => face <= RESULTS || isShared || byGm || index === all.length - 1,
    )
    .reverse()
    .map(([id, each]) => {
      const rule = offer("rule", id);
      const field = rule && controls(ID, rulingForm, {}, rule).result;
      const { bands = [] } = (user.isGM && openMeetings(state)[id]) || {};
      const meet = offer("meet", id);
      const names = bands.flatMap(({ name, isMissing }) => (isMissing ? name : []));
      const unread = bands.length > 0 ? leftOutOf(world, world.say(withoutAsides(each.result)), bands) : [];
      return {
        ...each,
        id,
        isHit: each.face <= RESULTS,
        field,
        share: offer("share", id),
        bands: bands.map((band) => ({
          number: band.number,
          isMissing: band.isMissing,
          person: personView(world, band),
        })),
        missing: meet && names.length > 0 && phrase("exploration.missing", { names, count: names.length }),
        leftOut: meet && unread.length > 0 && phrase("exploration.leftOut", { names: unread.map(quoted) }),
        meet: meet && { send: meet, field: controls(ID, metForm, { met: bandsText(bands) }, meet).met },
      };
    });
  return {
    terrain: state.terrain,
    day: dayAfter(before),
    icon: TERRAIN_ICONS[state.terrain],
    dial: Object.entries(WATCH_ICONS).map(([watch, icon]) => ({ watch, icon, isNow: Number(watch) === now })),
    now,
    odds: !ended && oddsView(phrase("exploration.nextCheck"), { ways: RESULTS, outOf: faces }, "plain", "paw"),
    region: here.region?.name,
    regions: enter && regionControl(world, state.region, enter),
    way:
      state.toGo !== null &&
      !ended &&
      phrase(state.toGo > 0 ? "exploration.toGo" : "exploration.atTheEnd", { count: state.toGo }),
    travellers,
    join: offer("join"),
    supplies: ended ? [] : suppliesView(scope),
    supply: offer("supply"),
    supplyFields: controls(ID, supplyForm),
    movesClock: state.movesClock,
    toCheck: {
      count: toStop,
      send: travel(toCheck),
      look: agreed === "travel" && "primary",
    },
    stays: (["search", "camp"] as const).map((activity) => ({
      activity,
      icon: ACTIVITY_ICONS[activity],
      look: agreed === activity && "primary",
      send: offer("travel", "", { activity }),
    })),
    watch: toStop > 1 && travel(1),
    fullDay: toCheck < Math.min(WATCHES_A_DAY, state.toGo || WATCHES_A_DAY) && travel(WATCHES_A_DAY),
    check: offer("check"),
    recent: [newest, ...older.slice(0, 2)].filter(Boolean),
    older: older.slice(2),
    fields: set && controls(ID, journeyForm, state, set),
    finish: offer("finish"),
    finishLook: state.toGo === 0 ? "primary" : "quiet",
  };
}
