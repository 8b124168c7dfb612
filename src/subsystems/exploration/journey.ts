import {
  definePlay,
  defineStart,
  inSecret,
  isGM,
  keyed,
  movesOf,
  NO_PAYLOAD,
  phrase,
  v,
  valueAt,
  wordSchema,
  type MoveName,
  type Outcome,
  type Phrase,
  type Turn,
  type ViewScope,
} from "../../sdk";
import { oddsView } from "../../sdk/dice";
import {
  addEntry,
  choice,
  controls,
  entryMoves,
  inOrder,
  line,
  nextSerial,
  note,
  settingMove,
  toggle,
  whole,
  wholeNumber,
} from "../../sdk/forms";
import { CHECKS, ID, RESULTS, TERRAINS, WATCHES_A_DAY, watchesToCheck, watchLength, watchOf } from "./rules";
import { resultOf } from "./tables";

/** Older ones are dropped, so that the state never grows. What was shared is in the log. */
const CHECKS_KEPT = 12;
const TERRAIN_ICONS = { overland: "mountain-sun", underground: "dungeon", sea: "sailboat" };
const WATCH_ICONS = { 1: "moon", 2: "cloud-sun", 3: "sun", 4: "sun", 5: "cloud-moon", 6: "moon" };

export const journeyForm = v.object({ name: line(), terrain: choice(TERRAINS, "overland"), movesClock: toggle(true) });
const rulingForm = v.object({ result: note() });

const checkSchema = v.object({
  serial: v.number(),
  /** Of the journey. */
  day: v.number(),
  face: wholeNumber(1, 10),
  faces: v.number(),
  result: wordSchema,
  isShared: v.boolean(),
  byGm: v.boolean(),
});

const schema = v.object({
  ...journeyForm.entries,
  /** The watch of the day in which it began, for a journey that leaves world time alone. */
  firstWatch: wholeNumber(1, WATCHES_A_DAY),
  watches: v.number(),
  sinceCheck: v.number(),
  checks: keyed(checkSchema),
});
type Journey = v.InferOutput<typeof schema>;

const move = movesOf<Journey>();
const onCheck = entryMoves("check", (journey: Journey) => journey.checks);
/** Of the watch that comes after that many. */
const dayOf = (watches: number) => Math.floor(watches / WATCHES_A_DAY) + 1;

/** Says whether there was anything. */
async function check(turn: Turn<Journey>, day: number): Promise<boolean> {
  const { terrain, checks } = turn.state;
  const { faces } = CHECKS[terrain];
  const [face = faces] = await turn.dice.roll(1, faces);
  const result = await resultOf(turn, terrain, face);

  addEntry(turn, checks, { serial: nextSerial(checks), day, face, faces, result, isShared: false, byGm: false });
  // Those that found nothing go first, and what the GM has written stays until it is shared.
  const older = inOrder(checks)
    .slice(0, -1)
    .filter(([, { byGm, isShared }]) => isShared || !byGm);
  const isEmpty = ([, each]: (typeof older)[number]) => Number(each.face > RESULTS && !each.isShared);
  const spare = Math.max(0, Object.keys(checks).length - CHECKS_KEPT);
  for (const [id] of older.sort((a, b) => isEmpty(b) - isEmpty(a)).slice(0, spare)) delete checks[id];
  return face <= RESULTS;
}

const moves = {
  /** It stops early at anything that is met. */
  travel: move({
    payload: v.object({ watches: whole(1, 4 * WATCHES_A_DAY, 1) }),
    may: isGM,
    async make(turn, asked) {
      const { world, state } = turn;
      let [watches, isStopped] = [0, false];
      for (; watches < asked.watches && !isStopped; watches++) {
        const [isDue, day] = [watchesToCheck(state) === 1, dayOf(state.watches)];
        state.watches += 1;
        state.sinceCheck = isDue ? 0 : state.sinceCheck + 1;
        isStopped = isDue && (await check(turn, day));
      }
      if (state.movesClock) turn.setTime(world.clock().now + watches * watchLength(world.clock()));
      turn.log("exploration.log.travelled", { count: watches, terrain: phrase(`exploration.where.${state.terrain}`) });
      turn.nextStep();
    },
  }),

  /** Out of turn, for noise or a fire at night. */
  check: inSecret(
    move({
      payload: NO_PAYLOAD,
      may: isGM,
      async make(turn) {
        turn.log("exploration.log.checked");
        await check(turn, dayOf(turn.state.watches));
      },
    }),
  ),

  set: settingMove(v.partial(journeyForm), isGM, (state: Journey) => state, "exploration.log.set"),

  rule: inSecret(
    onCheck(
      rulingForm,
      (scope, check) => isGM(scope) && !check.isShared,
      (ruled, { result }, { log }) => {
        if (result) Object.assign(ruled, { result, byGm: true });
        log("exploration.log.ruled");
      },
    ),
  ),

  share: onCheck(
    NO_PAYLOAD,
    (scope, check) => isGM(scope) && !check.isShared,
    (shared, _, { log, resurface }) => {
      shared.isShared = true;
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

function view({ world, user, state, ended, offer }: ViewScope<Journey, JourneyMove>) {
  // A journey that is over shows its last watch, and not one that it never reached.
  const before = ended ? Math.max(0, state.watches - 1) : state.watches;
  const now =
    state.movesClock && !ended ? watchOf(world.clock()) : ((state.firstWatch - 1 + before) % WATCHES_A_DAY) + 1;
  const { faces } = CHECKS[state.terrain];
  const toCheck = watchesToCheck(state);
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
      return { ...each, id, isHit: each.face <= RESULTS, field, share: offer("share", id) };
    });
  return {
    terrain: state.terrain,
    day: dayOf(before),
    icon: TERRAIN_ICONS[state.terrain],
    dial: Object.entries(WATCH_ICONS).map(([watch, icon]) => ({ watch, icon, isNow: Number(watch) === now })),
    now,
    odds: !ended && oddsView(phrase("exploration.nextCheck"), { ways: RESULTS, outOf: faces }, "plain", "paw"),
    toCheck: { count: toCheck, send: travel(toCheck) },
    watch: toCheck > 1 && travel(1),
    fullDay: toCheck < WATCHES_A_DAY && travel(WATCHES_A_DAY),
    check: offer("check"),
    recent: [newest, ...older.slice(0, 2)].filter(Boolean),
    older: older.slice(2),
    fields: set && controls(ID, journeyForm, state, set),
    finish: offer("finish"),
  };
}

function lengthOf(all: number): Phrase {
  const days = phrase("exploration.days", { count: Math.floor(all / WATCHES_A_DAY) });
  const watches = phrase("exploration.watches", { count: all % WATCHES_A_DAY });
  if (all > WATCHES_A_DAY && all % WATCHES_A_DAY > 0) return phrase("exploration.took", { days, watches });
  return phrase("exploration.tookJust", { time: all < WATCHES_A_DAY ? watches : days });
}

type JourneyMove = MoveName<typeof moves>;

export const journey = definePlay({
  id: "journey",
  subsystem: ID,
  participants: () => [],
  story: ({ state: { name, watches }, ended }) => [
    phrase(name ? "exploration.leftFor" : "exploration.left", { name }),
    ...(ended ? [lengthOf(watches)] : []),
  ],
  outcomes: ({ state }) =>
    Object.entries(state.checks).flatMap(([occasion, { isShared, day, result }]): Outcome | [] => {
      const text = phrase("exploration.onTheWay", { day, result });
      return isShared ? { kind: "happened", who: { name: "", uuid: null }, text, occasion } : [];
    }),
  format: 1,
  schema,
  start: defineStart({
    options: journeyForm,
    may: (user) => user.isGM,
    make({ world, log }, form): Journey {
      log("exploration.log.began");
      return { ...form, firstWatch: watchOf(world.clock()), watches: 0, sinceCheck: 0, checks: {} };
    },
  }),
  moves,
  title: ({ state: { name } }) => phrase(name ? "exploration.journeyTo" : "exploration.journey", { name }),
  awaited: () => [],
  secrets: { checks: (each) => valueAt(each, ["isShared"]) !== true },
  conceal({ state }) {
    state.checks = Object.fromEntries(Object.entries(state.checks).filter(([, { isShared }]) => isShared));
  },
  view,
  chronicle: ({ state: { watches } }) => ({
    sections: [
      {
        heading: phrase("exploration.journey"),
        lines: [lengthOf(watches)],
      },
    ],
  }),
});
