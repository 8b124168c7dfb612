// Exact chances over several rolls: that a track reaches a threshold, and who wins a race.
import { attempt } from "../../sdk";
import { diceIn, nameKey, READ_WORDS } from "../definition/formula";
import { formulaIn, holds, named, namesUsed, numberOf, withWords, type Values } from "../definition/names";
import { poolOf } from "../definition/pool";
import type { Definition, Roll, Step, Threshold, Track } from "../definition/schema";
import { endsOf, fitted, isReached, movedBy } from "../definition/tracks";
import { isOnEach, reachedFrom, spotsOf, stepsOf, targetOf, type Owner } from "../definition/walk";
import { CERTAIN, fraction, NEVER, otherwise, over, plus, times, type Fraction } from "./fraction";
import { casesOf, type Case, type Cases } from "./rolls";

/** Each roller's value on the one track that is followed. */
type Standing = readonly number[];

/** Standings times the cases of each that may be gone through. */
const BUDGET = 4000;

const movesIt = (definition: Definition, track: Track, step: Step) =>
  (step.do === "move" || step.do === "set") && targetOf(definition, step) === track;

const endsScene = (steps: readonly Step[]) => steps.some((step) => step.do === "end");

/** Whether the scene can end by anything but a threshold of this track, which would leave later rolls unmade. */
const endsElsewhere = (definition: Definition, roll: Roll, track: Track) =>
  reachedFrom(definition, [roll]).some((owner) => owner !== track && endsScene(stepsOf(owner).map(({ step }) => step)));

const isOver = (track: Track, values: Values, value: number) =>
  track.thresholds.some((each) => endsScene(each.steps) && isReached(each, endsOf(track, values), value));

/** Whether the roll alone moves the track, by amounts that its row decides, and nothing else that it reads changes. */
function isFollowable(definition: Definition, roll: Roll, track: Track): boolean {
  const moves = (owner: Owner, which: Track) => stepsOf(owner).filter(({ step }) => movesIt(definition, which, step));
  const reached = reachedFrom(definition, [roll]);
  const read = spotsOf(roll).flatMap(({ text }) => namesUsed(definition, text));
  const isPlain = ({ amount, when, choice }: Step) =>
    !choice &&
    diceIn(formulaIn(definition, amount)).length === 0 &&
    !namesUsed(definition, `${amount} + (${when || 0})`).some((name) => READ_WORDS.includes(name));
  const isSteady = (other: Track) =>
    !read.includes(nameKey(other.name)) || reached.every((owner) => moves(owner, other).length === 0);
  return (
    track.everyDays === 0 &&
    !endsElsewhere(definition, roll, track) &&
    !roll.apart.trim() &&
    moves(roll, track).length > 0 &&
    moves(roll, track).every(({ step }) => isPlain(step)) &&
    (roll.rollers === "each" || roll.specials.every(({ steps }) => steps.length === 0)) &&
    reached.every((owner) => owner === roll || moves(owner, track).length === 0) &&
    reached.every((owner) =>
      stepsOf(owner).every(({ step }) => step.do !== "roll" || named(definition.rolls, step.what) !== roll),
    ) &&
    definition.tracks.every((other) => other === track || isSteady(other))
  );
}

/** From a standing to the chance of each next one. It gives undefined where that is out of reach, or over the budget. */
function stepper(roll: Roll, track: Track, rollers: readonly Values[]) {
  const key = nameKey(track.name);
  const known = new Map<string, Cases | undefined>();
  let work = 0;

  function after(standing: Standing, { row, met, leader }: Case): Standing {
    const steps = [...(row?.steps ?? []), ...met.flatMap((each) => each.steps), ...roll.steps];
    return rollers.map((values, index) =>
      steps.reduce((value, step) => {
        const [now, ends] = [withWords(values, { [key]: value }), endsOf(track, values)];
        const isMeant = step.for === "all" || (leader === undefined || leader === index) === (step.for === "roller");
        if (!isMeant || !movesIt(values.definition, track, step) || !holds(now, step.when)) return value;
        const amount = numberOf(now, step.amount, 0);
        return step.do === "set" ? fitted(track, ends, amount) : movedBy(track, ends, value, amount);
      }, standing[index] ?? 0),
    );
  }

  return (standing: Standing): [Standing, Fraction][] | undefined => {
    const now = rollers.map((values, index) => withWords(values, { [key]: standing[index] }));
    const canRoll = now.every((values) => attempt(() => holds(values, roll.when) && poolOf(roll, values)).value);
    if (!canRoll) return [[standing, CERTAIN]];
    const reads = spotsOf(roll).some(
      ({ text, path, step, isInText }) =>
        !step &&
        !isInText &&
        path.join() !== "when" &&
        rollers.some(({ definition }) => namesUsed(definition, text).includes(key)),
    );
    const place = reads ? standing.join() : "";
    if (!known.has(place)) {
      const cases = casesOf(roll, now);
      work += (cases?.all.length ?? 0) / 4;
      known.set(place, cases && merged(cases));
    }
    const cases = known.get(place);
    if (!cases || (work += cases.all.length) > BUDGET) return undefined;
    return cases.all.map((each) => [after(standing, each), fraction(each.ways, cases.outOf)]);
  };
}

/** Cases that do the same are one. */
function merged({ all, outOf }: Cases): Cases {
  const few: Case[] = [];
  for (const each of all) {
    const like = few.find(
      ({ row, leader, met }) =>
        row === each.row &&
        leader === each.leader &&
        met.length === each.met.length &&
        met.every((one) => each.met.includes(one)),
    );
    if (like) like.ways += each.ways;
    else few.push({ ...each });
  }
  return { all: few, outOf };
}

/** The chance of having reached it after each of so many rolls, with the inputs as they are. */
export function outlookOf(
  roll: Roll,
  track: Track,
  threshold: Threshold,
  values: Values,
  rolls: number,
): Fraction[] | undefined {
  if (roll.rollers !== "each" || !isFollowable(values.definition, roll, track)) return undefined;
  const [next, ends] = [stepper(roll, track, [values]), endsOf(track, values)];
  let open = new Map([[values.lookup(nameKey(track.name)), CERTAIN]]);
  const reached: Fraction[] = [];
  while (reached.length < rolls) {
    const later: typeof open = new Map();
    let sum = reached.at(-1) ?? NEVER;
    for (const [value, chance] of open) {
      const steps = next([value]);
      if (!steps) return undefined;
      for (const [[to = 0], step] of steps)
        if (isReached(threshold, ends, to)) sum = plus(sum, times(chance, step));
        else if (!isOver(track, values, to)) later.set(to, plus(later.get(to) ?? NEVER, times(chance, step)));
    }
    reached.push(sum);
    open = later;
  }
  return reached;
}

/** For an opposed roll that is made until someone reaches the threshold: each roller's chance of being there first. */
export function raceOf(
  roll: Roll,
  track: Track,
  threshold: Threshold,
  rollers: readonly Values[],
): Fraction[] | undefined {
  const [first] = rollers;
  if (!first || roll.rollers !== "opposed" || !isOnEach(track) || !isFollowable(first.definition, roll, track))
    return undefined;
  const next = stepper(roll, track, rollers);
  // One that is being worked out is undefined, so a race that can go round in circles is out of reach.
  const known = new Map<string, Fraction[] | undefined>();

  function from(standing: Standing): Fraction[] | undefined {
    const there = rollers.map((values, index) => isReached(threshold, endsOf(track, values), standing[index] ?? 0));
    // Of two who arrive together, neither is first.
    const isAlone = there.filter(Boolean).length === 1;
    if (there.includes(true) || rollers.some((values, index) => isOver(track, values, standing[index] ?? 0)))
      return there.map((isThere) => (isThere && isAlone ? CERTAIN : NEVER));
    const place = standing.join();
    if (known.has(place)) return known.get(place);
    known.set(place, undefined);
    const steps = next(standing);
    let [stays, wins] = [NEVER, rollers.map(() => NEVER)];
    for (const [to, chance] of steps ?? []) {
      if (to.join() === place) {
        stays = plus(stays, chance);
        continue;
      }
      const later = from(to);
      if (!later) return undefined;
      wins = wins.map((each, index) => plus(each, times(chance, later[index] ?? NEVER)));
    }
    if (steps && stays.ways < stays.outOf)
      known.set(
        place,
        wins.map((each) => over(each, otherwise(stays))),
      );
    return known.get(place);
  }

  return from(rollers.map(({ lookup }) => lookup(nameKey(track.name))));
}
