// A procedure for the `builder/sitting` template: its inputs, its rolls with their odds, and what it keeps.
import { attempt, clipped, phrase, type Word } from "../../sdk";
import { personView, type Person } from "../../sdk/people";
import { nameKey } from "../definition/formula";
import { poolOf, poolText } from "../definition/pool";
import type { Input, Roll, Threshold, Track } from "../definition/schema";
import { endsOf, isReached } from "../definition/tracks";
import { inputsOf, isOnEach, reachedFrom } from "../definition/walk";
import { shownChance } from "../odds/fraction";
import { outlookOf, raceOf } from "../odds/outlook";
import { resultsIn } from "./board";
import { bagView, timersView, trackView, unfilled, type Send } from "./kept-view";
import { oddsOf } from "./odds-lines";
import { oddsLinesView, resultView } from "./result-view";
import { barTo } from "./rollers";
import {
  actsAs,
  givenFor,
  inputValue,
  mayRoll,
  maySet,
  orNobody,
  ownerOf,
  readOnSheet,
  valuesFor,
  type Sitting,
  type Who,
} from "./sitting";

/** The numbers of rolls for which an outlook is given. */
const AHEAD = [1, 3, 5];
const ODDS_UNFOLDED = 8;

export interface Showing {
  send: Send;
  /** Who may roll here. */
  people: readonly Person[];
  /** The rolls that are on offer, if not all that have a button. */
  rolls?: readonly Roll[];
  /** By default, only the newest is shown in full. */
  showsAllResults?: boolean;
  isOver?: boolean;
  /** Beside the builder's form, where nothing is folded or left out to save room. */
  isTrial?: boolean;
  /** In a window: what takes someone off the list. */
  remove?: (who: Person) => object | undefined;
}

function fieldView(sitting: Sitting, send: Send, input: Input, who: Who) {
  const { kind, name, min, max, worth, isSecret } = input;
  const value = inputValue(sitting, input, who);
  const [isTyped, onSheet] = [
    givenFor(sitting, input, who) !== undefined,
    kind === "actor" ? readOnSheet(sitting.world, input, who) : undefined,
  ];
  const source = kind !== "actor" ? undefined : isTyped ? "typed" : onSheet === undefined ? "missing" : "sheet";
  return {
    key: nameKey(name),
    kind,
    name,
    min,
    max,
    isSecret,
    value,
    worth: worth !== 1 && worth,
    source: source && (who?.uuid ?? source === "typed") ? phrase(`builder.play.source.${source}`) : undefined,
    chosen: input.options.find((option) => option.value === value)?.name,
    // By name, since two options may be worth the same.
    options: input.options.map((option, index, all) => ({
      name: option.name,
      isChosen: index === all.findIndex((each) => each.value === value),
    })),
    send: maySet(sitting, input, ownerOf(input, who)) ? send("set", { input: name, who }) : undefined,
  };
}

/** The furthest in each direction, or the end of a clock or ladder that has none. */
function goalsOf(track: Track): Threshold[] {
  const end = (isFalling: boolean) =>
    track.thresholds
      .filter((each) => each.isFalling === isFalling)
      .sort((a, b) =>
        a.at === b.at ? 0 : a.at === null ? -1 : b.at === null ? 1 : isFalling ? a.at - b.at : b.at - a.at,
      )
      .slice(0, 1);
  const usual = track.kind === "counter" ? [] : [{ at: null, isFalling: track.kind === "ladder", text: "", steps: [] }];
  return track.thresholds.length > 0 ? [...end(true), ...end(false)] : usual;
}

function outlookView(sitting: Sitting, roll: Roll, rollers: readonly Who[]) {
  const values = rollers.map((who) => valuesFor(sitting, who, rollers.length));
  const goals = sitting.definition.tracks.flatMap((track) =>
    goalsOf(track)
      .filter((goal) => values.every((each) => !isReached(goal, endsOf(track, each), each.lookup(nameKey(track.name)))))
      .map((goal) => ({ track, goal })),
  );
  const labelOf = (track: Track, { text, isFalling }: Threshold): Word =>
    clipped(unfilled(text, rollers[0] ?? null), 60) ||
    phrase(isFalling ? "builder.play.isEmpty" : "builder.play.isFull", { name: track.name });
  return {
    outlook: goals.flatMap(({ track, goal }) => {
      const chances = values[0] && outlookOf(roll, track, goal, values[0], Math.max(...AHEAD));
      if (!chances?.some(({ ways }) => ways > 0n)) return [];
      return {
        label: labelOf(track, goal),
        chances: chances.flatMap((each, index) =>
          AHEAD.includes(index + 1) ? { rolls: index + 1, ...shownChance(each) } : [],
        ),
      };
    }),
    race: goals.flatMap(({ track, goal }) =>
      (raceOf(roll, track, goal, values) ?? []).map((chance, index) => ({
        range: "",
        label: rollers[index]?.name ?? "",
        tone: "plain",
        ...shownChance(chance),
      })),
    ),
  };
}

function rollView(sitting: Sitting, send: Send, roll: Roll, rollers: readonly Person[], withOdds: boolean) {
  const bar = barTo(sitting, roll, rollers);
  const isVeiled = roll.isSecret && !sitting.user.isGM;
  const all = orNobody(rollers);
  const values = all.map((who) => valuesFor(sitting, who, all.length));
  const hasDice = withOdds && !bar && !isVeiled && roll.dice.trim() !== "";
  const { value: shown, problem } = attempt(() => {
    if (!hasDice) return undefined;
    const formulas = new Set(values.flatMap((each) => poolOf(roll, each) ?? []).map(poolText));
    const odds = oddsOf(
      roll,
      values,
      rollers.map(({ name }) => name),
    );
    return {
      formula: formulas.size === 1 ? [...formulas][0] : undefined,
      odds: odds && oddsLinesView(odds.lines),
      isOutOfReach: !odds,
      isShort: (odds?.lines.length ?? 0) <= ODDS_UNFOLDED,
      ...outlookView(sitting, roll, all),
    };
  });
  return {
    key: nameKey(roll.name),
    label: roll.name || phrase("builder.play.roll"),
    isSecret: roll.isSecret,
    isForAll: rollers.length > 1,
    isRepeat: roll.rollers === "each" && rollers.length > 1,
    bar: bar ?? problem,
    send: !bar && mayRoll(sitting, roll, rollers) ? send("roll", { roll: roll.name, rollers }) : undefined,
    ...shown,
  };
}

export function sittingView(sitting: Sitting, showing: Showing) {
  const { send, people, rolls, showsAllResults, isOver, isTrial, remove } = showing;
  const { definition, world, user } = sitting;
  const offered = rolls ?? definition.rolls.filter(({ hasButton }) => hasButton && !isOver);
  const owners = reachedFrom(definition, [...offered, ...(rolls ? [] : [...definition.tracks, ...definition.bags])]);
  // A player's copy of a secret roll does not say which inputs it reads.
  const isVeiled = !user.isGM && offered.some(({ isSecret }) => isSecret);
  const inputs = isOver ? [] : isVeiled ? definition.inputs : inputsOf(definition, owners);
  const [tracks, bags] = rolls ? [[], []] : [definition.tracks, definition.bags];
  const [alone, together] = [
    offered.filter(({ rollers }) => rollers === "each"),
    offered.filter(({ rollers }) => rollers !== "each"),
  ];
  // One draw from a bag that all share is nobody's roll.
  const isCommon = (roll: Roll) =>
    !roll.dice.trim() &&
    roll.steps.every((step) => step.do === "draw" || step.do === "refill") &&
    !reachedFrom(definition, [roll]).some((each) => "on" in each && "tokens" in each && isOnEach(each)) &&
    people.length > 1;
  const isOwn = ({ isShared }: Input) => !isShared && people.length > 0;
  const kept = (who: Who) => ({
    tracks: tracks
      .filter((each) => isOnEach(each) === (who !== null))
      .map((each) => trackView(sitting, send, each, who)),
    bags: bags
      .filter((each) => isOnEach(each) === (who !== null))
      .map((each) => bagView(sitting, send, each, who, people)),
    timers: timersView(sitting, send, who),
  });
  const results = resultsIn(sitting.board).map((each) => resultView(sitting, send, each));
  const latest = showsAllResults ? results : results.slice(-1);
  const mine = people.filter((who) => actsAs(sitting, who));
  // Why a roll is barred is worth its room only when there is no other to press.
  const usable = (all: ReturnType<typeof rollView>[]) =>
    isTrial || !all.some((each) => each.send) ? all : all.filter(({ bar }) => !bar);
  const seats = people.map((who) => ({
    key: `${who.uuid} ${who.name}`,
    person: personView(world, who),
    remove: remove?.(who),
    ...kept(who),
    fields: mine.includes(who) ? inputs.filter(isOwn).map((each) => fieldView(sitting, send, each, who)) : [],
    rolls: mine.includes(who)
      ? usable(alone.filter((roll) => !isCommon(roll)).map((roll) => rollView(sitting, send, roll, [who], true)))
      : [],
  }));
  const shared = {
    ...kept(null),
    fields: inputs.filter((each) => !isOwn(each)).map((each) => fieldView(sitting, send, each, null)),
    rolls: usable([
      ...together.map((roll) => rollView(sitting, send, roll, people, true)),
      ...alone.flatMap((roll) => {
        if (isCommon(roll)) return mine.length > 0 ? rollView(sitting, send, roll, mine.slice(0, 1), true) : [];
        return people.length === 0 || (people.length > 1 && user.isGM)
          ? rollView(sitting, send, roll, people, people.length === 0)
          : [];
      }),
    ]),
  };
  const hasAny = (each: typeof shared) =>
    [each.tracks, each.bags, each.timers, each.fields, each.rolls].some(({ length }) => length > 0);
  const isEmpty = results.length === 0 && ![shared, ...seats].some(hasAny);
  return {
    results: latest,
    earlier: results.slice(0, -latest.length).reverse(),
    ...shared,
    isRoomy: isTrial === true || (results.length === 0 && mine.length <= 1),
    people: isEmpty && !user.isGM ? [] : seats.filter((each) => hasAny(each) || each.remove),
    others: isEmpty || isOver ? [] : seats.filter((each) => !hasAny(each) && !each.remove),
    isGmsAlone: isEmpty && !user.isGM && !rolls,
  };
}
