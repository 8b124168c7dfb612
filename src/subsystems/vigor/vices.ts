import {
  entryAt,
  isGM,
  keySchema,
  movesOf,
  NO_PAYLOAD,
  phrase,
  refuse,
  v,
  type Phrase,
  type Turn,
  type Word,
  type World,
} from "../../sdk";
import { amount, sum, toggle, whole } from "../../sdk/forms";
import { ownName } from "../../sdk/people";
import { dayOf, daysInMoon, nightsSince, type Clock } from "../../sdk/time";
import { loreOf, placeIn } from "./lore";
import { isAwake, recover, sip } from "./recovery";
import { MOST_VICES, SATED, viceHours, winnings } from "./rules";
import { BINGES, isSmokeStained, isUnder, type Body } from "./state";

const HOURS_OF_OPIUM = 12;
const MINUTES_A_VIGOR = 10;

const move = movesOf<Body>();

export const indulgenceForm = v.object({
  ante: amount(0, 1_000_000_000, 10),
  isSincere: toggle(true),
  isDecorous: toggle(true),
});

export const hourOf = (clock: Clock) => clock.secondsPerDay / 24;

/** Ours, then the GM's. Tobacco is not among them, since it is no binge. */
export function vicesIn(world: World): { id: string; name: Word; consequence: Word }[] {
  return [
    ...BINGES.map((id) => ({
      id,
      name: phrase(`vigor.vice.${id}.name`),
      consequence: phrase(`vigor.vice.${id}.consequence`),
    })),
    ...Object.entries(loreOf(world).ownVices).map(([id, vice]) => ({ id, ...vice })),
  ];
}

export function bingeToday({ vices: { binge } }: Body, clock: Clock): string[] {
  return binge && dayOf(clock, binge.since) === dayOf(clock) ? binge.vices : [];
}

/** How long a vice holds, from the start of a binge of that many hours. */
function holdOf(world: World, vice: string, hours: number): number {
  const clock = world.clock();
  if (vice === "alcohol") return 2 * hours * hourOf(clock);
  if (vice === "opium") return (hours + HOURS_OF_OPIUM) * hourOf(clock);
  const days =
    vice === "religion" || vice === "tea" ? daysInMoon(clock) : (entryAt(loreOf(world).ownVices, vice)?.days ?? 0);
  return days * clock.secondsPerDay;
}

async function gamble({ dice }: Turn<Body>, ante: number): Promise<Phrase> {
  if (ante <= 0) refuse("vigor.refused.noAnte");
  const heads = (await dice.rollOpenly(2, 2)).filter((face) => face === 2).length;
  return phrase(`vigor.coins.${heads}`, { ante, winnings: winnings(ante, heads) });
}

export const viceMoves = {
  indulge: move({
    payload: v.object({ vice: keySchema, ...indulgenceForm.entries }),
    may: isAwake,
    async make(turn, { vice, ante, isSincere, isDecorous }) {
      const { world, state } = turn;
      const clock = world.clock();
      const { name } = vicesIn(world).find(({ id }) => id === vice) ?? refuse("vigor.refused.noVice", { vice });
      const earlier = bingeToday(state, clock);
      if (earlier.includes(vice)) refuse("vigor.refused.again", { vice: name });
      const hours = viceHours(earlier.length + 1) ?? refuse("vigor.refused.tooMany", { limit: MOST_VICES });
      if (vice === "tea" && (!isDecorous || state.cleanliness.isUnwashed || isSmokeStained(state, clock)))
        refuse("vigor.refused.uncouth");

      const dice = await turn.dice.rollOpenly(3, 6);
      const binge = {
        since: earlier.length > 0 ? (state.vices.binge?.since ?? clock.now) : clock.now,
        vices: [...earlier, vice],
      };
      state.vices.binge = binge;
      // Every vice of the day lasts all of its hours, so each new one lengthens the others.
      for (const each of binge.vices) {
        const until = binge.since + holdOf(world, each, hours);
        state.vices.until[each] = Math.max(
          state.vices.until[each] ?? until,
          until,
          each === vice ? clock.now + holdOf(world, vice, 1) : until,
        );
      }
      const place = placeIn(world, state.lodging.place);
      if (place && !(vice === "religion" && isSincere)) state.vices.soiled[state.lodging.place] = place.cleansings;
      const more = [
        phrase("vigor.hours", { vice: name, count: hours }),
        ...(vice === "gambling" ? [await gamble(turn, ante)] : []),
      ];
      recover(turn, "indulged", Math.max(state.vigor ?? 0, sum(dice)), dice, more);
    },
  }),

  smoke: move({
    payload: NO_PAYLOAD,
    may: (scope) => isAwake(scope) && scope.state.supplies.hasTobacco && (scope.state.vigor ?? 0) < SATED,
    async make(turn) {
      const { world, state } = turn;
      const [clock, { smoking }] = [world.clock(), state.vices];
      const isHabit =
        smoking && (isSmokeStained(state, clock) || nightsSince(clock, smoking.last) <= clock.daysPerWeek);
      state.vices.smoking = {
        since: isHabit ? smoking.since : clock.now,
        last: Math.max(clock.now, smoking?.last ?? clock.now),
      };
      const { face, after, more } = await sip(turn, state, "tobacco");
      recover(turn, "smoked", after, [face], more);
    },
  }),

  /** Doing what their congregation would frown on. */
  transgress: move({
    payload: v.object({ minutes: whole(MINUTES_A_VIGOR, 100_000, MINUTES_A_VIGOR) }),
    may: (scope) => isAwake(scope) && isUnder(scope.state, "religion", scope.world.clock()),
    make(turn, { minutes }) {
      const vigor = turn.state.vigor ?? 0;
      recover(turn, "transgressed", Math.max(Math.min(vigor, 0), vigor - Math.floor(minutes / MINUTES_A_VIGOR)), []);
    },
  }),

  /** A humiliation outside a fight that a tea drinker could not thwart. */
  faint: move({
    payload: NO_PAYLOAD,
    may: (scope) => isGM(scope) && isAwake(scope) && isUnder(scope.state, "tea", scope.world.clock()),
    make: (turn) => recover(turn, "fainted", 0, []),
  }),

  release: move({
    payload: NO_PAYLOAD,
    subject: "vice",
    may: (scope, vice) => isGM(scope) && entryAt(scope.state.vices.until, vice) !== undefined,
    make(turn) {
      delete turn.state.vices.until[turn.subject];
      turn.log("vigor.log.released", { name: ownName(turn) });
    },
  }),
};
