import { actsFor, inSecret, isGM, movesOf, NO_PAYLOAD, phrase, v, type MoveName, type Turn } from "../../sdk";
import { withDiceRolled } from "../../sdk/dice";
import { addEntry, choice, entryMoves, inOrder, line, nextSerial, settingMove, whole } from "../../sdk/forms";
import { bandsListed, isSameText, whoEntries, withOneMore } from "../../sdk/people";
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
import { foundOn, readOut, setMeeting, withoutAsides } from "./meetings";
import { regionNamed, regionNow } from "./regions";
import { advanceClock, roadSecondsIn } from "./road-time";
import { ACTIVITIES, checksIn, RESULTS, WATCHES_A_DAY, watchesToCheck } from "./rules";
import { travellerMoves } from "./travellers";

/** Older ones are dropped, so that the state never grows. What was shared is in the log. */
const CHECKS_KEPT = 12;

const move = movesOf<Journey>();
const onCheck = entryMoves("check", (journey: Journey) => journey.checks);
const onMeeting = entryMoves("check", openMeetings);

/** Says whether there was anything. */
async function check(turn: Turn<Journey>, day: number): Promise<boolean> {
  const { checks } = turn.state;
  const { faces } = checksIn({ ...turn.state, region: regionNow(turn.world, turn.state.region) });
  const [face = faces] = await turn.dice.roll(1, faces);
  const { result, bands } = await foundOn(turn, face);
  const id = addEntry(turn, checks, {
    serial: nextSerial(checks),
    day,
    face,
    faces,
    result,
    isShared: false,
    byGm: false,
  });
  const meeting = face <= RESULTS ? { check: id, bands } : turn.state.meetings.now;
  setMeeting(turn, meeting?.check, meeting?.bands);
  // Those that found nothing go first, and what the GM has written stays until it is shared.
  const older = inOrder(checks)
    .slice(0, -1)
    .filter(([, { byGm, isShared }]) => isShared || !byGm);
  const isEmpty = ([, each]: (typeof older)[number]) => Number(each.face > RESULTS && !each.isShared);
  const spare = Math.max(0, Object.keys(checks).length - CHECKS_KEPT);
  for (const [id] of older.sort((a, b) => isEmpty(b) - isEmpty(a)).slice(0, spare)) delete checks[id];
  return face <= RESULTS;
}

export const journeyMoves = {
  /** It stops early at anything that is met, and at the end of the way. */
  travel: move({
    payload: v.object({ watches: whole(1, 4 * WATCHES_A_DAY, 1), activity: choice(ACTIVITIES, "travel") }),
    may: isGM,
    async make(turn, asked) {
      const { world, state } = turn;
      const { activity } = asked;
      Object.assign(state, {
        region: regionNow(world, state.region),
        choices: {},
        campedAt: activity === "camp" ? (state.campedAt ?? state.watches) : undefined,
      });
      if (state.meetings.now) setMeeting(turn);
      let [watches, isStopped] = [0, false];
      for (; watches < asked.watches && !isStopped; watches++) {
        const [isDue, day] = [watchesToCheck(state) === 1, dayAfter(state.watches)];
        state.watches += 1;
        state.sinceCheck = isDue ? 0 : state.sinceCheck + 1;
        isStopped = isDue && (await check(turn, day));
        if (activity === "travel" && state.toGo) isStopped = (state.toGo -= 1) === 0 || isStopped;
      }
      if (state.movesClock) advanceClock(turn, watches);
      const data = { count: watches, terrain: phrase(`exploration.where.${state.terrain}`) };
      turn.log(activity === "travel" ? "exploration.log.travelled" : `exploration.log.${activity}`, data);
      turn.nextStep();
    },
  }),

  choose: move({
    payload: v.object({ activity: choice(ACTIVITIES, "travel") }),
    subject: "seat",
    may: ({ world, user, state }, seat) =>
      seatsOf(state).some((each) => each.seat === seat && goesOn(world, each) && actsFor(world, user, each.uuid)),
    make({ state, subject, log }, { activity }) {
      state.choices[subject] = activity;
      log(`exploration.log.chose.${activity}`, {
        name: seatsOf(state).find(({ seat }) => seat === subject)?.name ?? "",
      });
    },
  }),

  ...travellerMoves,

  enter: move({
    payload: v.object({ region: line() }),
    may: isGM,
    make({ world, state, log }, { region }) {
      state.region = regionNamed(world, region);
      log(state.region ? "exploration.log.entered" : "exploration.log.leftRegion", { name: state.region?.name ?? "" });
    },
  }),

  /** Says how long something will last from now. */
  supply: move({
    payload: supplyForm,
    may: isGM,
    make(turn, { name, days }) {
      const { world, state } = turn;
      const counted = {
        days,
        at: world.clock().now,
        watch: state.watches,
        clocked: state.clocked,
        roadSeconds: roadSecondsIn(world),
      };
      const known = Object.values(state.supplies).find((each) => isSameText(each.name, name));
      if (known) Object.assign(known, counted);
      else addEntry(turn, state.supplies, { name, ...counted });
      turn.log("exploration.supplyLeft", { name, count: days });
    },
  }),

  forgo: entryMoves("supply", (journey: Journey) => journey.supplies)(
    NO_PAYLOAD,
    isGM,
    ({ name }, _, { state, subject, log }) => {
      delete state.supplies[subject];
      log("exploration.log.forgone", { name });
    },
  ),

  /** Out of turn, for noise or a fire at night. */
  check: inSecret(
    move({
      payload: NO_PAYLOAD,
      may: isGM,
      async make(turn) {
        turn.log("exploration.log.checked");
        await check(turn, dayAfter(turn.state.watches));
      },
    }),
  ),

  set: settingMove(v.partial(journeyForm), isGM, (state: Journey) => state, "exploration.log.set"),

  rule: inSecret(
    onCheck(
      rulingForm,
      (scope, check) => isGM(scope) && !check.isShared,
      async (ruled, { result }, turn) => {
        const { state, subject } = turn;
        const { bands, ...written } = await readOut(turn, result, { earlier: openMeetings(state)[subject]?.bands });
        if (result) Object.assign(ruled, written, { byGm: true });
        const isAtHand =
          subject in openMeetings(state) || (bands.length > 0 && ruled.serial + 1 === nextSerial(state.checks));
        const meeting = result && isAtHand ? { check: subject, bands } : state.meetings.now;
        setMeeting(turn, meeting?.check, meeting?.bands);
        turn.log("exploration.log.ruled");
      },
    ),
  ),
  /** Says who is there, in place of those whom the table gave. An actor is added to them. */
  meet: inSecret(
    onMeeting(v.object({ ...metForm.entries, uuid: whoEntries.uuid }), isGM, async (meeting, { met, uuid }, turn) => {
      meeting.bands = uuid
        ? withOneMore(turn.world, meeting.bands, uuid)
        : bandsListed(turn.world, await withDiceRolled(turn.dice, met), meeting.bands);
      turn.log("exploration.log.ruled");
    }),
  ),
  resume: onMeeting(NO_PAYLOAD, isGM, (_, __, turn) => {
    setMeeting(turn);
    turn.log("exploration.log.resumed");
    turn.resurface();
  }),

  share: onCheck(
    NO_PAYLOAD,
    (scope, check) => isGM(scope) && !check.isShared,
    (shared, _, { log, resurface }) => {
      shared.isShared = true;
      shared.result = withoutAsides(shared.result);
      log("exploration.log.met", { day: shared.day, result: shared.result });
      resurface();
    },
  ),

  finish: move({
    payload: NO_PAYLOAD,
    may: isGM,
    make({ log, end }) {
      log("exploration.log.finished");
      end();
    },
  }),
};

export type JourneyMove = MoveName<typeof journeyMoves>;
