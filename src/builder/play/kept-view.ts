// Clocks, counters, ladders and bags, for their templates.
import { partiesIn } from "../../parts/people/parties";
import { attempt, phrase, type Tree, type Word } from "../../sdk";
import { personView, type Person } from "../../sdk/people";
import { BRACES, named } from "../definition/names";
import type { Bag, Track } from "../definition/schema";
import { isReached, levelOf, rungsOf } from "../definition/tracks";
import { fraction, shownChance } from "../odds/fraction";
import { mayAttend, type ActionName } from "./actions";
import { contentsOf } from "./bags";
import { entriesOf } from "./board";
import { holderOf, isKeptSecret, isSameWho, mayMove, trackState, type Sitting, type Who } from "./sitting";
import { trackText } from "./words";

/** What a control sends, or nothing where it is not to be drawn. */
export type Send = (action: ActionName, payload: Tree) => object | undefined;

const MOST_PIPS = 20;
const SHAPES = [4, 6, 8, 10, 12, 20];

/** The die that is drawn for so many sides. */
export const shapeOf = (sides: number) => (sides === 100 ? 10 : SHAPES.includes(sides) ? sides : 0);

/** Wedges of a dial of radius 46 around 0,0, from the top and clockwise. */
function wedgesOf(size: number, filled: number) {
  const point = (turn: number) =>
    [Math.sin(2 * Math.PI * turn), -Math.cos(2 * Math.PI * turn)].map((each) => (46 * each).toFixed(2)).join(" ");
  return Array.from({ length: size }, (_, index) => ({
    path: `M0 0L${point(index / size)}A46 46 0 0 1 ${point((index + 0.5) / size)}A46 46 0 0 1 ${point((index + 1) / size)}Z`,
    isFilled: index < filled,
  }));
}

/** Before they are reached, their formulas have no values. */
export const unfilled = (text: string, who: Who) =>
  text.replace(BRACES, (whole, inner: string) => (inner.trim() === "name" ? (who?.name ?? "…") : whole));

function partyName({ world }: Sitting, party: string | null): Word | undefined {
  const parties = party === null ? [] : partiesIn(world);
  return parties.length > 1 ? parties.find(({ id }) => id === party)?.name : undefined;
}

export function trackView(sitting: Sitting, send: Send, track: Track, who: Who) {
  const holder = holderOf(sitting, track, who);
  const { value: state, problem } = attempt(() => trackState(sitting, track, holder));
  if (problem) return { key: track.id, name: track.name, problem };
  const { held, ends, value, since, seenAt } = state;
  const { kind, thresholds, everyDays } = track;
  const move = (how: Tree) =>
    mayMove(sitting, track, holder.who) ? send("move", { id: track.id, ...holder, ...how }) : undefined;
  const clock = sitting.world.clock();
  const isAtEnd = value === (track.by < 0 ? ends.min : ends.max);
  const isRunning = everyDays > 0 && held && !isAtEnd;
  const hasTop = kind === "clock" || (kind === "counter" && track.max.trim() !== "");
  const hasNews = thresholds.some((each) => isReached(each, ends, value) && !isReached(each, ends, seenAt));
  return {
    key: track.id,
    name: track.name,
    problem,
    party: partyName(sitting, holder.party),
    kind,
    value,
    reading: hasTop ? phrase("builder.play.outOf", { value, max: ends.max }) : trackText(track, value),
    isSecret: isKeptSecret(sitting, track, holder.who),
    wedges: kind === "clock" && wedgesOf(ends.max, value),
    rungs:
      kind === "ladder" &&
      rungsOf(track)
        .slice(1)
        .reverse()
        .map((sides) => ({ sides, shape: shapeOf(sides), isHere: sides === value, isSpent: sides > value })),
    pips:
      kind === "counter" &&
      hasTop &&
      value >= 0 &&
      ends.max <= MOST_PIPS &&
      Array.from({ length: Math.max(0, ends.max) }, (_, index) => ({ isFilled: index < value })),
    thresholds: thresholds
      .filter(({ text }) => text)
      .map((each) => ({
        at:
          kind === "ladder" && levelOf(each, ends) === 0
            ? phrase("builder.play.whenGone")
            : phrase("builder.play.at", { level: trackText(track, levelOf(each, ends)) }),
        text: unfilled(each.text, who),
        isReached: !!held && isReached(each, ends, value),
      })),
    next:
      isRunning &&
      phrase("builder.play.nextTick", { count: Math.ceil((since - clock.now) / clock.secondsPerDay + everyDays) }),
    lower: value > ends.min ? move({ by: -1 }) : undefined,
    raise: value < ends.max ? move({ by: 1 }) : undefined,
    setTo: kind === "counter" ? move({}) : undefined,
    start: everyDays > 0 && !held ? move({ by: 0 }) : undefined,
    seeTo: hasNews ? move({ by: 0 }) : undefined,
    reset: held && send("reset", { id: track.id, ...holder }),
  };
}

export function bagView(sitting: Sitting, send: Send, bag: Bag, who: Who, people: readonly Person[]) {
  const holder = holderOf(sitting, bag, who);
  const { value: contents, problem } = attempt(() => contentsOf(sitting, bag, holder, people));
  if (problem) return { key: bag.id, name: bag.name, problem };
  const { kinds, drawn, left } = contents;
  // An empty bag is refilled by the next draw.
  const inside = kinds.map((each) => ({ ...each, many: left === 0 ? each.count : each.left }));
  const all = inside.reduce((sum, { many }) => sum + many, 0);
  const stops = inside.reduce((sum, { many, token }) => sum + (token.refills ? many : 0), 0);
  const chance = (ways: number, outOf: number) => shownChance(fraction(BigInt(ways), BigInt(outOf || 1)));
  return {
    key: bag.id,
    name: bag.name,
    problem,
    party: partyName(sitting, holder.party),
    look: bag.look,
    left,
    reading: phrase("builder.play.left", { left, all: kinds.reduce((sum, { count }) => sum + count, 0) }),
    isLong: kinds.length > 8,
    tokens: inside.map(({ token, who: owner, key, many, left: own }) => ({
      name: key,
      person: owner && personView(sitting.world, owner),
      left: own,
      ...chance(many, all),
      missed: stops > 0 && !token.refills && many > 0 && chance(stops, many + stops),
    })),
    reset: drawn.length > 0 ? send("reset", { id: bag.id, ...holder }) : undefined,
  };
}

export function timersOf(sitting: Sitting) {
  const clock = sitting.world.clock();
  return entriesOf(sitting.lasting, "timer").flatMap(([id, timer]) => {
    const roll = named(sitting.definition.rolls, timer.roll);
    const days = Math.ceil((timer.due - clock.now) / clock.secondsPerDay);
    return roll ? { id, timer, days, name: roll.name || sitting.definition.title } : [];
  });
}

export function timersView(sitting: Sitting, send: Send, who: Who) {
  return timersOf(sitting)
    .filter(({ timer }) => isSameWho(timer.who, who))
    .map(({ id, timer, days, name }) => ({
      id,
      isSecret: timer.isSecret,
      text: days > 0 ? phrase("builder.play.inDays", { name, count: days }) : phrase("builder.play.isDue", { name }),
      attend: mayAttend(sitting, timer) ? send("attend", { timer: id }) : undefined,
      skip: sitting.user.isGM ? send("attend", { timer: id, skip: true }) : undefined,
    }));
}
