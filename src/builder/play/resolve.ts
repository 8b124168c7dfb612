// Rolls, steps, tracks and bags, each of which can lead to the others.
import { clipped, entryAt, LIMITS, phrase, refuse, type Word } from "../../sdk";
import { isSameText, type Person } from "../../sdk/people";
import { nameKey } from "../definition/formula";
import { holds, meaningIn, namesUsed, numberOf } from "../definition/names";
import { diceCount, poolOf, poolText } from "../definition/pool";
import { byRange, rowFor, specialsOf } from "../definition/rows";
import type { Bag, Path, Roll, Special, Step, Track } from "../definition/schema";
import { isSecretStep } from "../definition/secrecy";
import { fitted, isReached, movedBy } from "../definition/tracks";
import { isForScene, isOnEach, targetOf } from "../definition/walk";
import { fraction, shownChance } from "../odds/fraction";
import { chanceOf } from "../odds/rolls";
import { contentsOf } from "./bags";
import { dropAll, type Cell, type Thrown } from "./board";
import type { Chain, Frame } from "./chain";
import { cellsOf, columnsOf } from "./odds-lines";
import {
  boardOf,
  holderOf,
  isSameWho,
  isUnseen,
  keptFor,
  orNobody,
  trackState,
  type Holder,
  type Sitting,
  type Who,
} from "./sitting";
import { thrown } from "./throw";

/** Above this many lines, a result keeps only its own chance. */
const ODDS_KEPT = 12;

const NO_WORDS = { total: 0, margin: 0, passes: 0, dice: 0, matches: 0 };
const present = (people: readonly Who[]) => people.filter((who) => who !== null);
const of = (who: Who, text: Word): Word => (who ? phrase("builder.play.of", { name: who.name, text }) : text);

export const trackText = ({ kind }: Track, value: number): Word =>
  kind !== "ladder" ? value : value === 0 ? phrase("builder.play.gone") : `d${value}`;

/** Whether players' browsers are kept from what is stored of it. */
export function isKeptSecret({ world, definition }: Sitting, part: Track | Bag, who: Who): boolean {
  return ("tokens" in part ? !definition.isForPlayers : part.isSecret) || (!isForScene(part) && isUnseen(world, who));
}

async function throwFor(chain: Chain, frame: Frame, roll: Roll, who: Who) {
  const values = chain.values(frame, who);
  const pool = poolOf(roll, values) ?? refuse("builder.formula.noSides");
  const { dice, shown, total } = await thrown(pool, chain.thrower(frame));
  const target = numberOf(values, roll.against, null);
  const formulas = roll.exceptions.find(({ when }) => holds(values, when)) ?? roll;
  const factors = [...new Set(namesUsed(values.definition, formulas.dice))].flatMap((name) => {
    const { input } = meaningIn(values.definition, name);
    return input && values.lookup(name) !== 0 ? { name: input.name, value: values.lookup(name) } : [];
  });
  const met = specialsOf(roll, values).flatMap(({ special, fits }) => {
    const faces = dice.filter(({ isKept }) => isKept || !special.isKeptOnly).map(({ face }) => face);
    const matches = faces.filter((face) => fits(face, faces.filter((other) => other === face).length)).length;
    return matches >= special.atLeast ? { special, matches } : [];
  });
  const shows: Thrown = { who, formula: poolText(pool), dice: shown, modifier: pool.modifier, factors, total, target };
  return { who, shows, met, words: { ...NO_WORDS, total, margin: total - (target ?? 0), dice: diceCount(pool) } };
}

type Throw = Awaited<ReturnType<typeof throwFor>>;

/** What the rows are read by, and whose result it is. */
function verdictOf(
  roll: Roll,
  throws: readonly Throw[],
  needed: number,
): { reading: number; winners: Throw[]; verdict?: Word } {
  const margins = throws.map(({ words }) => words.margin).sort((a, b) => b - a);
  const [best = 0, next = 0] = margins;
  const reading = roll.rollers === "worst" ? (margins.at(-1) ?? 0) : best;
  const winners = throws.filter(({ words }) => words.margin === reading);
  const names = present(winners.map(({ who }) => who)).map(({ name }) => name);
  if (roll.rollers === "each") return { reading, winners };
  if (roll.rollers === "opposed")
    return {
      reading: best - next,
      winners,
      verdict: best === next ? phrase("builder.play.tie") : phrase("builder.play.leads", { names, lead: best - next }),
    };
  if (roll.rollers !== "passes")
    return { reading, winners, verdict: phrase(`builder.play.${roll.rollers}`, { names }) };
  const passes = margins.filter((margin) => margin >= 0).length;
  const verdict = phrase(roll.needed.trim() ? "builder.play.passedOf" : "builder.play.passed", {
    passes,
    all: throws.length,
    needed,
  });
  return { reading: passes - needed, winners: [...throws], verdict };
}

/** One throw by each of these, and the row that it comes to. Gives the frame for what follows. */
async function readOnce(
  chain: Chain,
  frame: Frame,
  roll: Roll,
  rollers: readonly Who[],
  columns: number[],
  isApart: boolean,
): Promise<Frame> {
  const { definition } = chain.sitting;
  const path = ["rolls", definition.rolls.indexOf(roll)];
  const values = rollers.map((who) => chain.values(frame, who));
  const odds = chain.odds(frame, roll, rollers);
  const throws: Throw[] = [];
  for (const who of rollers) throws.push(await throwFor(chain, frame, roll, who));
  const needed = roll.rollers === "passes" && values[0] ? numberOf(values[0], roll.needed, 0) : 0;
  const { reading, winners, verdict } = verdictOf(roll, throws, needed);
  const met: Special[] =
    roll.rollers === "each" ? throws.flatMap((each) => each.met.map(({ special }) => special)) : [];
  const row = rowFor(byRange(roll.rows), reading, met);
  const instead = met.find(({ replacesRow }) => replacesRow);
  const passes = throws.filter(({ words }) => words.margin >= 0).length;
  const margin = roll.rollers === "opposed" || roll.rollers === "passes" ? { margin: reading } : {};
  const after: Frame = {
    ...frame,
    subjects: present(winners.map(({ who }) => who)),
    words: { ...NO_WORDS, ...winners[0]?.words, passes, ...margin },
  };
  const matched = (each: Throw, special: Special): Frame => ({
    ...after,
    subjects: present([each.who]),
    words: { ...each.words, passes, matches: each.met.find((one) => one.special === special)?.matches ?? 0 },
  });

  const cells: Cell[] = [];
  for (const { column, text } of row ? cellsOf(row, columns, !isApart && columns.length === 1) : [])
    cells.push({
      heading: roll.columns.length > 1 ? (roll.columns[column] ?? "") : "",
      ...(await chain.filled(after, text, roll.rollsText)),
    });
  if (instead?.text && throws[0])
    cells.push({ heading: "", ...(await chain.filled(matched(throws[0], instead), instead.text, roll.rollsText)) });
  const { name = "", tone = "plain" } = instead ?? row ?? {};
  const [winner, rival] = winners;
  const leader = roll.rollers === "opposed" && winner && !rival ? throws.indexOf(winner) : undefined;
  const isHit = (line: NonNullable<typeof odds>["lines"][number]) =>
    line.row ? line.row === row && line.leader === leader : met.some((each) => each.name === line.label);
  const mayShowRows = frame.isSecret || definition.isForPlayers;
  const result =
    [name, cells.map(({ text }) => text).join(" · ")].filter(Boolean).join(": ") || String(after.words.total);
  const title = roll.name || definition.title;
  const said = phrase("builder.play.of", {
    name: title,
    text: of(roll.rollers === "each" || leader !== undefined ? (winner?.who ?? null) : null, clipped(result, 400)),
  });
  const chance =
    odds &&
    chanceOf(odds.cases, (each) =>
      instead
        ? each.met.includes(instead)
        : row
          ? each.row === row && each.leader === leader
          : each.reading === reading,
    );
  chain.add(frame, {
    kind: "roll",
    said,
    about: roll.isRemembered ? after.subjects.slice() : undefined,
    title: roll.name,
    throws: throws.map((each) => ({
      ...each.shows,
      isLeading:
        (throws.length > 1 && (roll.rollers === "passes" ? each.words.margin >= 0 : winners.includes(each))) ||
        undefined,
    })),
    verdict,
    name,
    tone,
    cells,
    chance: chance && shownChance(chance),
    odds:
      odds && mayShowRows && odds.lines.length <= ODDS_KEPT
        ? odds.lines.map((line) => ({
            range: line.range,
            label: line.label,
            tone: line.tone,
            percent: line.percent,
            fraction: line.fraction,
            isHit: isHit(line) || undefined,
          }))
        : [],
  });

  if (row) await doSteps(chain, after, [...path, "rows", roll.rows.indexOf(row)], row.steps);
  for (const each of throws)
    for (const { special } of each.met) {
      const own = matched(each, special);
      if (special !== instead) {
        const { text } = await chain.filled(own, special.text, roll.rollsText);
        const words = text ? phrase("builder.play.of", { name: special.name, text }) : special.name;
        chain.note(own, { icon: "star", tone: special.tone }, of(throws.length > 1 ? each.who : null, words));
      }
      await doSteps(chain, own, [...path, "specials", roll.specials.indexOf(special)], special.steps);
    }
  return after;
}

/** It is passed over for whoever does not meet its condition. */
export async function makeRoll(chain: Chain, from: Frame, roll: Roll, people: readonly Person[]): Promise<void> {
  const groups = roll.rollers === "each" ? orNobody(people).map((who) => [who]) : [people];
  for (const group of groups) {
    const isSecret = from.isSecret || roll.isSecret;
    const frame: Frame = { rollers: from.rollers, subjects: present(group), words: NO_WORDS, isSecret };
    const [first = null] = group;
    if (group.length < (roll.rollers === "opposed" ? 2 : 1)) refuse("builder.play.needsTwo");
    if (!chain.goesOn(from) || !group.every((who) => holds(chain.values(frame, who), roll.when))) continue;
    const values = chain.values(frame, first);
    const columns = columnsOf(roll, values);
    const isApart = columns.length > 1 && numberOf(values, roll.apart, 0) !== 0;
    let after = frame;
    for (const each of !roll.dice.trim() ? [] : isApart ? columns.map((column) => [column]) : [columns])
      after = await readOnce(chain, frame, roll, group, each, isApart);
    await doSteps(chain, after, ["rolls", chain.sitting.definition.rolls.indexOf(roll)], roll.steps);
  }
}

/** Sets a track, and sees to each threshold that it has newly reached. */
export async function moveTrack(
  chain: Chain,
  from: Frame,
  track: Track,
  holder: Holder,
  how: { by: number } | { to: number },
): Promise<void> {
  const { sitting } = chain;
  const { held, ends, value: was, since, seenAt } = trackState(sitting, track, holder);
  const value = "by" in how ? movedBy(track, ends, was, how.by) : fitted(track, ends, how.to);
  const isSecret = isKeptSecret(sitting, track, holder.who);
  const entry = { kind: "held", id: track.id, ...holder, value, since, seenAt: value, isSecret } as const;
  if (held) Object.assign(held, entry);
  else chain.keep(boardOf(sitting, track), entry);
  const frame: Frame = {
    ...from,
    subjects: holder.who ? [holder.who] : from.subjects,
    isSecret: from.isSecret || isSecret,
  };
  const words = { name: of(holder.who, track.name), from: trackText(track, was), to: trackText(track, value) };
  chain.note(
    frame,
    { icon: value === was ? "equals" : value > was ? "arrow-up" : "arrow-down" },
    phrase(value === was ? "builder.play.stays" : "builder.play.moved", words),
  );
  const path = ["tracks", sitting.definition.tracks.indexOf(track), "thresholds"];
  for (const [index, threshold] of track.thresholds.entries()) {
    const isNew =
      isReached(threshold, ends, value) && !(isReached(threshold, ends, seenAt) && isReached(threshold, ends, was));
    if (!isNew || !chain.goesOn(frame)) continue;
    const { text } = await chain.filled(frame, threshold.text);
    if (text)
      chain.note(
        frame,
        { icon: "flag", about: present([holder.who]) },
        phrase("builder.play.of", { name: words.name, text }),
      );
    await doSteps(chain, frame, [...path, index], threshold.steps);
  }
}

export function refill(chain: Chain, frame: Frame, bag: Bag, holder: Holder): void {
  const kept = keptFor(chain.sitting, "drawn", bag, holder);
  dropAll(boardOf(chain.sitting, bag), (each) => each === kept);
  chain.note(frame, { icon: "rotate" }, phrase("builder.play.refilled", { name: bag.name }));
}

async function draw(chain: Chain, frame: Frame, bag: Bag, holder: Holder): Promise<void> {
  const { sitting } = chain;
  const people = sitting.seats ?? frame.rollers;
  if (contentsOf(sitting, bag, holder, people).left === 0) refill(chain, frame, bag, holder);
  const { kinds, left } = contentsOf(sitting, bag, holder, people);
  if (left === 0) refuse("builder.play.bagEmpty", { name: bag.name });
  const key = await chain.hands.pick(kinds.flatMap((each) => Array<string>(each.left).fill(each.key)));
  const { token, who, left: own } = kinds.find((each) => each.key === key) ?? refuse("core.refused.gone");
  const kept = keptFor(sitting, "drawn", bag, holder);
  // What is left of an open bag would give a secret draw away, so from then on the bag is the GM's until it is refilled.
  const isSecret = frame.isSecret || kept?.isSecret === true || isKeptSecret(sitting, bag, holder.who);
  if (kept) Object.assign(kept, { tokens: [...kept.tokens, key], isSecret });
  else chain.keep(boardOf(sitting, bag), { kind: "drawn", id: bag.id, ...holder, tokens: [key], isSecret });
  const after: Frame = { ...frame, subjects: who ? [who] : frame.subjects };
  const { text } = await chain.filled(after, token.text);
  const chance = shownChance(fraction(BigInt(own), BigInt(left)));
  const said = phrase("builder.play.of", {
    name: bag.name,
    text: text ? phrase("builder.play.of", { name: key, text: clipped(text, 400) }) : key,
  });
  chain.add(frame, {
    kind: "token",
    look: bag.look,
    name: token.name,
    who,
    text,
    chance,
    said,
    about: bag.look === "deck" ? after.subjects.slice() : undefined,
  });
  await doSteps(
    chain,
    after,
    ["bags", sitting.definition.bags.indexOf(bag), "tokens", bag.tokens.indexOf(token)],
    token.steps,
  );
  if (token.refills) refill(chain, frame, bag, holder);
}

async function drawFromTable(chain: Chain, frame: Frame, what: string): Promise<void> {
  const tables = chain.sitting.world.rollTables();
  const table = tables.find(({ uuid }) => uuid === what) ?? tables.find(({ name }) => isSameText(name, what));
  const text = table && clipped(await chain.hands.draw(table.uuid), LIMITS.note);
  if (text) chain.note(frame, { icon: "table-list", about: frame.subjects.slice() }, text);
  else
    chain.note(
      frame,
      { icon: "triangle-exclamation", tone: "bad" },
      phrase(table ? "builder.play.emptyTable" : "builder.play.noTable", { name: table?.name ?? what }),
    );
}

const MARK_ICONS = { wound: "bandage", boon: "star", trouble: "cloud-bolt" };

/** For one person, or once for what is nobody's own. */
async function doStep(chain: Chain, frame: Frame, step: Step, who: Who): Promise<void> {
  const { sitting } = chain;
  const target = targetOf(sitting.definition, step);
  const amount = (blank: number) => chain.amount(frame, who, step.amount, blank);
  if (target && "rows" in target && step.do === "wait") {
    const [days, clock] = [Math.max(0, await amount(1)), sitting.world.clock()];
    const [roll, { rolls }] = [nameKey(target.name), sitting.definition];
    dropAll(sitting.lasting, (each) => each.kind === "timer" && each.roll === roll && isSameWho(each.who, who));
    const isSecret = frame.isSecret || !sitting.definition.isForPlayers || isUnseen(sitting.world, who);
    chain.keep(sitting.lasting, {
      kind: "timer",
      roll,
      who,
      due: clock.now + days * clock.secondsPerDay,
      isSecret,
      place: [rolls.indexOf(target), rolls.length],
      isVeiled: frame.isSecret || undefined,
    });
    chain.note(
      { ...frame, isSecret },
      { icon: "hourglass-half" },
      of(who, phrase("builder.play.inDays", { name: target.name || sitting.definition.title, count: days })),
    );
  } else if (target && "rows" in target) {
    for (let left = await amount(1); left > 0 && !chain.hasStopped; left--)
      await makeRoll(chain, frame, target, frame.subjects);
  } else if (target && "thresholds" in target) {
    const value = await amount(0);
    await moveTrack(
      chain,
      frame,
      target,
      holderOf(sitting, target, who),
      step.do === "set" ? { to: value } : { by: value },
    );
  } else if (target && step.do === "refill") refill(chain, frame, target, holderOf(sitting, target, who));
  else if (target) {
    for (let left = await amount(1); left > 0 && chain.goesOn(frame); left--)
      await draw(chain, frame, target, holderOf(sitting, target, who));
  } else if (step.do === "wound" || step.do === "boon" || step.do === "trouble") {
    const [{ text }, days] = [await chain.filled(frame, step.text || step.choice), Math.max(0, await amount(0))];
    if (who)
      chain.keep(sitting.board, {
        kind: "mark",
        result: chain.serial,
        as: step.do,
        who,
        text,
        days,
        isSecret: frame.isSecret,
      });
    const words = days > 0 ? phrase("builder.play.forDays", { text, count: days }) : text;
    chain.note(
      frame,
      { icon: entryAt(MARK_ICONS, step.do) ?? "", tone: step.do === "boon" ? "good" : "bad" },
      of(who, words),
    );
  } else if (step.do === "table") await drawFromTable(chain, frame, step.what);
  else if (step.do === "open") chain.add(frame, { kind: "open", what: step.what, said: "" });
  else if (step.do === "end") chain.hasEnded = true;
  else if (step.text) chain.note(frame, { icon: "comment" }, (await chain.filled(frame, step.text)).text);
}

/** `path` leads to the part that has these steps. Without `chosen`, those that are a choice are only offered. */
export async function doSteps(
  chain: Chain,
  from: Frame,
  path: Path,
  steps: readonly Step[],
  chosen?: string,
): Promise<void> {
  const { definition, board } = chain.sitting;
  const offered = new Set<string>();
  for (const step of steps.filter(({ choice }) => chosen === undefined || choice === chosen)) {
    const others = from.rollers.filter((each) => !from.subjects.some((one) => isSameWho(one, each)));
    const meant = { roller: from.subjects, others, all: from.rollers }[step.for];
    const able = (step.for === "others" ? meant : orNobody(meant)).filter((who) =>
      holds(chain.values(from, who), step.when),
    );
    if (able.length === 0) continue;
    if (step.choice && chosen === undefined) {
      offered.add(step.choice);
      continue;
    }
    const target = targetOf(definition, step);
    const isPersonal = target ? step.do === "wait" || ("on" in target && isOnEach(target)) : step.do in MARK_ICONS;
    const isSecret = from.isSecret || isSecretStep(definition, step);
    for (const group of isPersonal ? able.map((who) => [who]) : [able])
      await doStep(chain, { ...from, subjects: present(group), isSecret }, step, group[0] ?? null);
  }
  const { rollers, subjects, words, isSecret } = from;
  if (offered.size > 0)
    chain.keep(board, {
      kind: "choice",
      result: chain.serial,
      path,
      labels: [...offered],
      rollers: [...rollers],
      subjects: [...subjects],
      words,
      isSecret,
    });
}
