// Rolls, steps, tracks and bags, each of which can lead to the others.
import { clipped, entryAt, LIMITS, phrase, refuse } from "../../sdk";
import { isSameText, type Person } from "../../sdk/people";
import { nameKey } from "../definition/formula";
import { holds, numberOf } from "../definition/names";
import type { Bag, Path, Roll, Step, Track } from "../definition/schema";
import { isSecretStep } from "../definition/secrecy";
import { fitted, isReached, movedBy } from "../definition/tracks";
import { isOnEach, targetOf } from "../definition/walk";
import { fraction, shownChance } from "../odds/fraction";
import { contentsOf } from "./bags";
import { dropAll } from "./board";
import type { Chain, Frame } from "./chain";
import { columnsOf } from "./odds-lines";
import { NO_WORDS, readOnce } from "./reading";
import {
  boardOf,
  holderOf,
  isKeptSecret,
  isSameWho,
  isUnseen,
  keptFor,
  orNobody,
  present,
  trackState,
  type Holder,
  type Who,
} from "./sitting";
import { titled, trackText } from "./words";

/** The steps of the row and of the specials that a throw has come to. */
async function follow(chain: Chain, roll: Roll, path: Path, read: Awaited<ReturnType<typeof readOnce>>): Promise<void> {
  const { after, row, specials } = read;
  if (row) await doSteps(chain, after, [...path, "rows", roll.rows.indexOf(row)], row.steps);
  for (const { special, frame, isSaid, whose } of specials) {
    if (!isSaid) {
      const { text } = await chain.filled(frame, special.text, roll.rollsText);
      const words = text ? titled(special.name, text) : special.name;
      chain.note(frame, { icon: "star", tone: special.tone }, titled(whose, words));
    }
    await doSteps(chain, frame, [...path, "specials", roll.specials.indexOf(special)], special.steps);
  }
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
    const path = ["rolls", chain.sitting.definition.rolls.indexOf(roll)];
    let after = frame;
    for (const each of !roll.dice.trim() ? [] : isApart ? columns.map((column) => [column]) : [columns]) {
      const read = await readOnce(chain, frame, roll, group, each, isApart);
      await follow(chain, roll, path, read);
      after = read.after;
    }
    await doSteps(chain, after, path, roll.steps);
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
  const words = {
    name: titled(holder.who?.name, track.name),
    from: trackText(track, was),
    to: trackText(track, value),
  };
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
    if (text) chain.note(frame, { icon: "flag", about: present([holder.who]) }, titled(words.name, text));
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
  const said = titled(bag.name, text ? titled(key, clipped(text, 400)) : key);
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
      titled(who?.name, phrase("builder.play.inDays", { name: target.name || sitting.definition.title, count: days })),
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
      titled(who?.name, words),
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
