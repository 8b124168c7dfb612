import {
  address,
  definePlay,
  defineStart,
  LIMITS,
  NOBODY,
  phrase,
  running,
  v,
  valueAt,
  viewScopeOf,
  type FollowUp,
  type Outcome,
  type Phrase,
  type Scope,
  type Viewer,
} from "../../sdk";
import { line } from "../../sdk/forms";
import { mustBeDistinct, orUuid, personFrom, playedParty, someone, spread, whoEntries } from "../../sdk/people";
import { journeyMoves } from "./journey-moves";
import { goesOn, journeyForm, journeySchema, openMeetings, titleOf, type Journey } from "./journey-state";
import { journeyView } from "./journey-view";
import { meetingAt, meetingsIn } from "./meetings";
import { regionNamed } from "./regions";
import { ID, WATCHES_A_DAY, watchOf } from "./rules";
import { dueOf } from "./supplies";

function lengthOf(all: number): Phrase {
  const days = phrase("exploration.days", { count: Math.floor(all / WATCHES_A_DAY) });
  const watches = phrase("exploration.watches", { count: all % WATCHES_A_DAY });
  if (all > WATCHES_A_DAY && all % WATCHES_A_DAY > 0) return phrase("exploration.took", { days, watches });
  return phrase("exploration.tookJust", { time: all < WATCHES_A_DAY ? watches : days });
}

function outcomesOf(scope: Scope<Journey> & { ended: boolean }): Outcome[] {
  const { world, state, ended } = scope;
  const { checks, travellers, campedAt } = state;
  const met = Object.entries(checks).flatMap(
    ([occasion, { isShared, day, result, travellers: others = travellers }]): Outcome | [] => {
      const text = phrase("exploration.onTheWay", { day, result });
      return isShared ? { kind: "happened", who: NOBODY, others, text, occasion } : [];
    },
  );
  const campers = ended || campedAt === undefined ? [] : travellers.filter((each) => goesOn(world, each));
  return [
    ...met,
    ...(ended ? [] : meetingsIn(scope)),
    ...campers.map((who): Outcome => ({ kind: "camped", who, occasion: campedAt })),
  ];
}

export const journey = definePlay({
  id: "journey",
  subsystem: ID,
  participants: ({ travellers }) => travellers,
  story: ({ state: { name, watches }, ended }) => [
    phrase(name ? "exploration.leftFor" : "exploration.left", { name }),
    ...(ended ? [lengthOf(watches)] : []),
  ],
  outcomes: outcomesOf,
  due: dueOf,
  // Format 2 added the travellers, the way to go, the region, the choices, the supplies and the meetings.
  // Format 3 added a check's own travellers, and the counts of time on the clock.
  format: 3,
  schema: journeySchema,
  start: defineStart({
    options: v.object({
      ...journeyForm.entries,
      travellers: v.optional(v.pipe(v.array(orUuid(v.object(whoEntries))), v.maxLength(LIMITS.roster))),
      region: line(),
    }),
    may: (user) => user.isGM,
    make({ world, log }, { travellers: given, region, ...form }): Journey {
      const usual = playedParty(world);
      const travellers = given ? spread(world, given).map((each) => personFrom(world, each)) : usual.map(someone);
      mustBeDistinct(travellers);
      log("exploration.log.began");
      const start = { firstWatch: watchOf(world.clock()), watches: 0, clocked: 0, sinceCheck: 0 };
      return {
        ...form,
        ...start,
        travellers,
        region: regionNamed(world, region),
        checks: {},
        meetings: {},
        choices: {},
        supplies: {},
      };
    },
  }),
  moves: journeyMoves,
  title: ({ state }) => titleOf(state),
  awaited: () => [],
  secrets: { checks: (each) => valueAt(each, ["isShared"]) !== true, meetings: () => true },
  conceal({ state }) {
    state.meetings = {};
    state.checks = Object.fromEntries(Object.entries(state.checks).filter(([, { isShared }]) => isShared));
  },
  view: journeyView,
  chronicle: ({ state: { watches } }) => ({
    sections: [
      {
        heading: phrase("exploration.journey"),
        lines: [lengthOf(watches)],
      },
    ],
  }),
});

/** On the card of a reaction or a fight that a meeting has led to. */
export function backToTheRoad(viewer: Viewer, meetings: { meeting: string }[], source: string): FollowUp[] {
  return running(viewer.world, journey).flatMap((each) => {
    const check = Object.keys(openMeetings(each.state)).find((id) =>
      meetings.some(({ meeting }) => meeting === meetingAt(each, id)),
    );
    if (!check || source === address(each.target)) return [];
    return {
      id: check,
      label: phrase("exploration.backToTheRoad"),
      offers: [viewScopeOf(viewer, each).offer("resume", check)],
    };
  });
}
