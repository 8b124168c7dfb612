import { attempt, phrase, type Word, type World } from "../../sdk";
import {
  currentName,
  isSameText,
  listedIn,
  namesIn,
  personNamedByPlayer,
  type Remark,
  type Visit,
  type Visitor,
} from "../../sdk/people";
import { weekOf, type Clock } from "../../sdk/time";
import { circle } from "./circle";
import { addBond, capacitiesOf } from "./moves";
import { ageByAWeek, holding, renew, standingOf } from "./rules";
import type { Bond, Circle } from "./state";

type Tended = "friend" | "bullied";

/** One character's friendship actions, as they are worked into their circle. */
interface Visiting extends Visitor {
  uuid: string;
  circle: Circle;
  clock: Clock;
  /** Those who have been seen this week already. */
  seen: Set<Bond>;
  remarks: Remark[];
}

function note({ remarks }: Pick<Visiting, "remarks">, tone: Remark["tone"], key: string, data: Record<string, Word>) {
  remarks.push({ tone, text: phrase(`links.tend.${key}`, data) });
}

/** A party that is catching up lives its weeks in the past, which must not make a bond older. */
function see(bond: Bond, clock: Clock): void {
  renew(bond, { ...clock, now: Math.max(clock.now, bond.tendedAt) });
}

/** By the whole name, or by one word of it that fits nobody else. */
function bondNamed(
  { world, circle }: Pick<Visiting, "world" | "circle">,
  kind: Tended,
  name: string,
): Bond | undefined {
  const bonds = Object.values(circle.relationships).filter((bond) => bond.kind === kind);
  const nearly = bonds.filter((bond) =>
    currentName(world, bond)
      .split(" ")
      .some((word) => isSameText(word, name)),
  );
  return (
    bonds.find((bond) => isSameText(currentName(world, bond), name)) ?? (nearly.length === 1 ? nearly[0] : undefined)
  );
}

function listIn(visiting: Visiting, kind: Tended, who: string): string[] {
  return bondNamed(visiting, kind, who) ? [who] : listedIn(visiting.world, who);
}

/** Whom Build friendship could mean. It takes one. */
export function candidatesIn(world: World, circle: Circle | undefined, who: string): string[] {
  const isKnown = circle && bondNamed({ world, circle }, "friend", who);
  return isKnown || personNamedByPlayer(world, who).uuid ? [who] : namesIn(world, who);
}

function befriend(visiting: Visiting, who: string, about: string): void {
  const names = who ? candidatesIn(visiting.world, visiting.circle, who) : [];
  if (names.length > 1) note(visiting, "bad", "which", { names });
  else if (names[0]) build(visiting, "friend", names[0], about);
  else note(visiting, "bad", "unnamed", {});
}

/** Builds a bond, or builds it again. A refusal costs only this one. */
function build(visiting: Visiting, kind: Tended, name: string, about: string): void {
  const { world, uuid, circle, clock } = visiting;
  const known = bondNamed(visiting, kind, name);
  if (known?.protector) return note(visiting, "bad", "protected", { name: known.name });
  const isHeld = known !== undefined && standingOf(known, clock) === "holds";
  const limit = capacitiesOf(world, uuid, circle).bullied.total;
  if (kind === "bullied" && !isHeld && holding(circle, kind, clock).length >= limit)
    return note(visiting, "bad", "tooManyBullied", { name, limit });
  if (known) {
    see(known, clock);
    if (!isHeld || kind === "friend") note(visiting, "good", `again.${kind}`, { name: currentName(world, known) });
    return;
  }
  const then = { ...visiting, world: { ...world, clock: () => clock }, log: () => undefined };
  const { problem } = attempt(() => {
    // A plan is its player's words, though the GM may have pasted or repeated it, and closes the week.
    const person = personNamedByPlayer(world, name, uuid);
    addBond(then, uuid, circle, { ...person, kind, note: about, origins: [] });
  });
  if (problem) visiting.remarks.push({ tone: "bad", text: problem });
  else note(visiting, "good", `new.${kind}`, { name });
}

/** Those who are named come first, and the most neglected fill what room is left. */
function tend(visiting: Visiting, kind: Tended, names: readonly string[]): void {
  const { world, uuid, circle, clock, seen } = visiting;
  const limit = capacitiesOf(world, uuid, circle)[kind === "friend" ? "friends" : kind].total;
  const held = holding(circle, kind, clock).map(([, bond]) => bond);
  const named = names.flatMap((name) => {
    const bond = bondNamed(visiting, kind, name);
    if (bond && held.includes(bond)) return [bond];
    if (kind === "friend") note(visiting, "bad", bond ? "lapsed" : "stranger", { name });
    return [];
  });
  const chosen = [...new Set([...named, ...held])].filter((bond) => !seen.has(bond)).slice(0, limit);
  for (const bond of chosen) {
    see(bond, clock);
    seen.add(bond);
  }
  const namesOf = (bonds: Bond[]) => bonds.map((bond) => currentName(world, bond));
  const missed = named.filter((bond) => !seen.has(bond));
  if (missed.length > 0) note(visiting, "bad", "noTime", { names: namesOf(missed), limit });
  if (chosen.length > 0) note(visiting, "good", `tended.${kind}`, { names: namesOf(chosen) });
  else note(visiting, "bad", `nobody.${kind}`, {});
}

function visit(visiting: Visiting, { kind, who, note: about }: Visit): void {
  if (kind === "maintain") tend(visiting, "friend", listIn(visiting, "friend", who));
  if (kind === "befriend") befriend(visiting, who, about);
  if (kind === "bully") {
    const names = listIn(visiting, "bullied", who);
    for (const name of names) build(visiting, "bullied", name, about);
    tend(visiting, "bullied", names);
  }
}

/** Build friendship, Maintain and Bully tend a character's relationships when a week closes. */
export function spend(
  { world, user, edit, newId }: Visitor,
  uuid: string,
  visits: readonly Visit[],
  { during, after }: { during: Clock; after: Clock },
): Remark[] {
  const record = edit(circle, uuid);
  if (!record) return [];
  const visiting: Visiting = {
    world,
    user,
    edit,
    newId,
    uuid,
    circle: record,
    clock: during,
    seen: new Set(),
    remarks: [],
  };
  for (const each of visits) visit(visiting, each);
  const held = { friend: holding(record, "friend", during), bullied: holding(record, "bullied", during) };
  if (weekOf(after) === weekOf(during)) ageByAWeek(record, after);
  for (const kind of ["friend", "bullied"] as const) {
    const lapsing = held[kind].filter(([, bond]) => standingOf(bond, after) === "lapsed");
    const names = lapsing.map(([, bond]) => currentName(world, bond));
    if (names.length > 0) note(visiting, "bad", `lapses.${kind}`, { names });
  }
  return visiting.remarks;
}
