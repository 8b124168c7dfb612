// What is wrong with a definition whose shape is right.
import { attempt, phrase, type Phrase } from "../../sdk";
import { diceIn, isUsableName, nameKey, namesIn, nodesOf, RESERVED, termsOf, type Formula } from "./formula";
import { formulaIn, meaningIn, named, namesUsed, numberOf, type Values } from "./names";
import { facesOf, handfulOf, poolOf, type Pool } from "./pool";
import { byRange, highEnd, lowEnd, rangeText } from "./rows";
import { MOST, type Bag, type Definition, type Input, type Path, type Roll, type Step, type Track } from "./schema";
import { isSecretName, isSecretStep } from "./secrecy";
import {
  isForScene,
  isOnEach,
  LEADS_TO,
  ownersIn,
  spotsOf,
  stepsOf,
  TAKES_TEXT,
  targetOf,
  type Owner,
  type Spot,
} from "./walk";

export interface Fault {
  path: Path;
  reason: Phrase;
}

type Faults = Generator<Fault>;
const at = (path: Path, reason: Phrase): Fault => ({ path, reason });
const blank = (path: Path) => at(path, phrase("builder.fault.blank"));

/** Every name at 1, which tries a formula's fixed numbers against the limits. */
const trial = (definition: Definition): Values => ({ definition, lookup: () => 1 });
const isFixed = (formula: Formula) => namesIn(formula).length === 0;

function* nameFaults(definition: Definition): Faults {
  for (const lists of [["inputs", "tracks"], ["rolls"], ["bags"]] as const) {
    const taken = new Set<string>();
    for (const list of lists)
      for (const [index, { name }] of definition[list].entries()) {
        const path = [list, index, "name"];
        if (!name.trim() && list !== "rolls") yield blank(path);
        else if (lists.length > 1 && !isUsableName(name)) yield at(path, phrase("builder.fault.badName", { name }));
        else if (taken.has(nameKey(name))) yield at(path, phrase("builder.fault.sameName"));
        taken.add(nameKey(name));
      }
  }
  for (const list of ["tracks", "bags"] as const)
    for (const [index, { id }] of definition[list].entries())
      if (id && definition[list].findIndex((other) => other.id === id) < index)
        yield at([list, index, "id"], phrase("builder.fault.sameName"));
}

function* inputFaults({ kind, options, min, max, value, path, isShared }: Input): Faults {
  if (kind === "choice" && options.length === 0) yield at(["options"], phrase("builder.fault.none"));
  for (const [index, { name }] of kind === "choice" ? options.entries() : []) {
    if (!name.trim()) yield blank(["options", index, "name"]);
    else if (named(options, name) !== options[index])
      yield at(["options", index, "name"], phrase("builder.fault.sameName"));
  }
  if (kind === "number" && (value < (min ?? value) || value > (max ?? value)))
    yield at(["value"], phrase("builder.fault.outside"));
  if (kind === "actor" && isShared) yield at(["isShared"], phrase("builder.fault.sharedActor"));
  if (kind === "actor" && !/^([\p{L}\p{N}_ -]+(\.[\p{L}\p{N}_ -]+)*)?$/u.test(path))
    yield at(["path"], phrase("builder.fault.badPath"));
}

/** In `Terrain = Swamp`, an option that another of that choice is worth the same as. */
function twinIn(definition: Definition, formula: Formula): string | undefined {
  for (const node of nodesOf(formula)) {
    if (node.kind !== "apply" || !["=", "!="].includes(node.operator)) continue;
    const names = [node.left, node.right].flatMap((each) => (each.kind === "name" ? each.name : []));
    const choice = names.map((name) => meaningIn(definition, name).input).find((each) => each?.kind === "choice");
    const other = names.find((name) => meaningIn(definition, name).constant !== undefined);
    const option = choice && other !== undefined ? named(choice.options, other) : undefined;
    if (option && choice?.options.some((each) => each !== option && each.value === option.value)) return option.name;
  }
  return undefined;
}

function spotFault(definition: Definition, owner: Owner, spot: Spot): Phrase | undefined {
  const { value: formula, problem } = attempt(() => formulaIn(definition, spot.text));
  if (problem) return spot.isInText ? undefined : problem;
  const word = namesIn(formula).find((name) => RESERVED.includes(name) && !spot.words.includes(name));
  if (word) return phrase("builder.formula.notHere", { word });
  const twin = twinIn(definition, formula);
  if (twin) return phrase("builder.fault.sameWorth", { name: twin });
  const dice = diceIn(formula);
  if (dice.length > 0 && !spot.dice) return phrase("builder.formula.noDice");
  if (dice.some((each) => diceIn(each).length > 1)) return phrase("builder.formula.diceInDice");
  if (spot.dice === "thrown" && termsOf(formula).some(({ term }) => term.kind !== "dice" && diceIn(term).length > 0))
    return phrase("builder.formula.onlyAdded");
  const isVeiled = ("isSecret" in owner && owner.isSecret) || (spot.step && isSecretStep(definition, spot.step));
  const secret = !isVeiled && namesIn(formula).find((name) => isSecretName(definition, name));
  if (secret) return phrase("builder.fault.secret", { name: secret });
  const tried = attempt(() => {
    for (const each of dice.filter(isFixed)) handfulOf(each, () => 1);
    if (dice.length === 0 && isFixed(formula)) numberOf(trial(definition), spot.text, 0);
  });
  return tried.problem;
}

function* stepFaults(definition: Definition, owner: Owner, step: Step): Faults {
  const target = targetOf(definition, step);
  if (LEADS_TO[step.do] && !target)
    yield step.what.trim() ? at(["what"], phrase("builder.fault.nothingNamed", { name: step.what })) : blank(["what"]);
  if ((step.do === "table" || step.do === "open") && !step.what.trim()) yield blank(["what"]);
  if (TAKES_TEXT.includes(step.do) && !step.text.trim() && !step.choice.trim()) yield blank(["text"]);
  if (["move", "set", "wait"].includes(step.do) && !step.amount.trim()) yield blank(["amount"]);
  const touched = target
    ? [target, ...("rows" in target ? stepsOf(target).flatMap((each) => targetOf(definition, each.step) ?? []) : [])]
    : [];
  const outlasts = step.do === "wait" || ("on" in owner && !isForScene(owner));
  if (outlasts && touched.some((each) => "on" in each && isForScene(each)))
    yield at(["what"], phrase("builder.fault.sceneOnly"));
}

/** The least and the most that fixed dice can show. */
function spanOf({ handfuls, modifier, read, keep }: Pool): [number, number] | undefined {
  if (read === "count") return undefined;
  const ends = handfuls.flatMap(({ count, sides, explodes, sign }) => {
    const faces = facesOf(sides);
    const pair = [sign * (faces[0] ?? 0), sign * (explodes ? Infinity : (faces.at(-1) ?? 0))];
    return Array.from({ length: count }, () => [Math.min(...pair), Math.max(...pair)] as const);
  });
  const end = (side: 0 | 1) =>
    ends
      .map((pair) => pair[side])
      .sort((a, b) => (a === b ? 0 : read === "lowest" ? a - b : b - a))
      .slice(0, keep)
      .reduce((all, each) => all + each, modifier);
  return [end(0), end(1)];
}

function* rowFaults(definition: Definition, roll: Roll): Faults {
  const place = (row: Roll["rows"][number], end: string) => ["rows", roll.rows.indexOf(row), end];
  const backwards = roll.rows.filter((row) => lowEnd(row) > highEnd(row));
  for (const row of backwards) yield at(place(row, "to"), phrase("builder.fault.backwards"));
  if (backwards.length > 0) return;
  const isPlain = roll.rollers === "each" && !roll.against.trim() && roll.exceptions.length === 0;
  const pool = attempt(() => poolOf(roll, trial(definition))).value;
  const digits = pool?.handfuls.find(({ sides }) => sides === "d66" || sides === "d666");
  const faces = digits && facesOf(digits.sides);
  const rows = byRange(roll.rows);
  for (const [index, row] of rows.entries()) {
    const before = rows[index - 1];
    if (!before) continue;
    const [from, to] = [highEnd(before) + 1, lowEnd(row) - 1];
    const names = { row: rangeText(row), other: rangeText(before) };
    const isSkipped = from <= to && faces && !faces.some((face) => from <= face && face <= to);
    if (from > to + 1) yield at(place(row, "from"), phrase("builder.fault.overlap", names));
    else if (from <= to && !isSkipped)
      yield at(place(row, "from"), phrase("builder.fault.gap", { ...names, range: rangeText({ from, to }) }));
  }
  const [first, last] = [rows[0], rows.at(-1)];
  const span = pool && isPlain && namesUsed(definition, `${roll.dice} + ${roll.keep}`).length === 0 && spanOf(pool);
  if (!span || !first || !last) return;
  const uncovered = (from: number, to: number) =>
    phrase("builder.fault.uncovered", {
      range: rangeText({ from: Number.isFinite(from) ? from : null, to: Number.isFinite(to) ? to : null }),
    });
  if (span[0] < lowEnd(first)) yield at(place(first, "from"), uncovered(span[0], lowEnd(first) - 1));
  if (span[1] > highEnd(last)) yield at(place(last, "to"), uncovered(highEnd(last) + 1, span[1]));
}

function* rollFaults(definition: Definition, roll: Roll): Faults {
  const hasDice = roll.dice.trim() !== "";
  if (!hasDice && (roll.steps.length === 0 || roll.rows.length + roll.specials.length > 0 || roll.rollers !== "each"))
    yield blank(["dice"]);
  for (const [index, each] of [roll, ...roll.exceptions].entries()) {
    const path = index === 0 ? [] : ["exceptions", index - 1];
    if (each.read === "count" && !each.counts.trim()) yield blank([...path, "counts"]);
    for (const key of index === 0 ? [] : (["when", "dice"] as const))
      if (!each[key].trim()) yield blank([...path, key]);
    const formula = attempt(() => formulaIn(definition, each.dice)).value;
    if (formula && each.read !== "sum" && termsOf(formula).some(({ term, sign }) => term.kind === "dice" && sign < 0))
      yield at([...path, "dice"], phrase("builder.formula.onlyInSums"));
    const many =
      formula && diceIn(formula).reduce((all, { count }) => all + (count.kind === "number" ? count.value : 0), 0);
    if (many && many > MOST.dice)
      yield at([...path, "dice"], phrase("builder.formula.tooManyDice", { limit: MOST.dice }));
  }
  if (roll.rollers === "passes" && !roll.against.trim()) yield blank(["against"]);
  for (const [index, { name, faces, shift, replacesRow }] of roll.specials.entries()) {
    if (!name.trim()) yield blank(["specials", index, "name"]);
    if (!faces.trim()) yield blank(["specials", index, "faces"]);
    if (roll.rollers !== "each" && (shift !== 0 || replacesRow))
      yield at(["specials", index, "shift"], phrase("builder.fault.groupSpecial"));
  }
  for (const [index, { cells }] of roll.rows.entries())
    if (cells.slice(Math.max(0, roll.columns.length - 1)).some(Boolean))
      yield at(["rows", index, "text"], phrase("builder.fault.tooWide"));
  yield* rowFaults(definition, roll);
}

function* trackFaults(definition: Definition, track: Track): Faults {
  const { kind, rungs, max, start, min } = track;
  const fixed = (text: string) =>
    namesUsed(definition, text).length > 0
      ? undefined
      : attempt(() => numberOf(trial(definition), text, undefined)).value;
  const [first, top] = [fixed(start), fixed(max)];
  if (kind === "ladder" && rungs.length === 0) yield blank(["rungs"]);
  else if (kind === "ladder" && first && !rungs.includes(first)) yield at(["start"], phrase("builder.fault.noRung"));
  if (kind === "clock" && !max.trim()) yield blank(["max"]);
  if (kind === "clock" && top !== undefined && (top < 1 || top > MOST.segments))
    yield at(["max"], phrase("builder.fault.segments", { limit: MOST.segments }));
  const bottom = kind === "clock" ? 0 : (min ?? -Infinity);
  if (kind !== "ladder" && ((first ?? bottom) < bottom || (first ?? bottom) > (top ?? Infinity)))
    yield at(["start"], phrase("builder.fault.outside"));
  for (const key of ["start", "max"] as const)
    for (const { input, track: other } of namesUsed(definition, track[key]).map((name) => meaningIn(definition, name)))
      if (other || (input && !input.isShared && !isOnEach(track)))
        yield at([key], phrase("builder.fault.trackFormula"));
  for (const [index, { at: level, isFalling }] of track.thresholds.entries())
    if (level === null && kind === "counter" && (isFalling ? min === null : !max.trim()))
      yield blank(["thresholds", index, "at"]);
}

function* bagFaults({ tokens }: Bag): Faults {
  if (tokens.length === 0) yield at(["tokens"], phrase("builder.fault.none"));
  for (const [index, token] of tokens.entries()) {
    if (!token.name.trim()) yield blank(["tokens", index, "name"]);
    else if (named(tokens, token.name) !== token) yield at(["tokens", index, "name"], phrase("builder.fault.sameName"));
  }
}

/** The rolls from which every result leads straight to another such roll. */
function* loopFaults(definition: Definition): Faults {
  const endless = new Set<Owner>(definition.rolls);
  const leadsOn = (steps: readonly Step[]) =>
    steps.some((step) => {
      const isSure = step.do === "roll" && !(step.when + step.choice).trim() && /^\s*([1-9]\d*)?\s*$/.test(step.amount);
      const next = isSure && step.for !== "others" && named(definition.rolls, step.what);
      return next && !next.when.trim() && endless.has(next);
    });
  const hasNoEnd = ({ steps, rows, specials }: Roll) =>
    leadsOn(steps) ||
    (rows.length > 0 && [...rows, ...specials.filter((each) => each.replacesRow)].every((each) => leadsOn(each.steps)));
  for (let size = 0; size !== endless.size;) {
    size = endless.size;
    for (const roll of definition.rolls) if (!hasNoEnd(roll)) endless.delete(roll);
  }
  for (const [index, roll] of definition.rolls.entries())
    if (endless.has(roll)) yield at(["rolls", index], phrase("builder.fault.loop"));
}

function* under(path: Path, faults: Faults): Faults {
  for (const fault of faults) yield at([...path, ...fault.path], fault.reason);
}

export function* faultsIn(definition: Definition): Faults {
  const { title, inputs, rolls, tracks } = definition;
  if (!title.trim()) yield blank(["title"]);
  if (tracks.length === 0 && !rolls.some(({ hasButton }) => hasButton))
    yield at(["rolls"], phrase("builder.fault.nothingToDo"));
  yield* nameFaults(definition);
  for (const [index, input] of inputs.entries()) yield* under(["inputs", index], inputFaults(input));
  for (const { path, owner } of ownersIn(definition)) {
    for (const spot of spotsOf(owner)) {
      const reason = spotFault(definition, owner, spot);
      if (reason) yield at([...path, ...spot.path], reason);
    }
    for (const each of stepsOf(owner)) yield* under([...path, ...each.path], stepFaults(definition, owner, each.step));
    if ("rows" in owner) yield* under(path, rollFaults(definition, owner));
    else yield* under(path, "tokens" in owner ? bagFaults(owner) : trackFaults(definition, owner));
  }
  yield* loopFaults(definition);
}
