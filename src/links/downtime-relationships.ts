import type { Lead } from "../engine/catalog";
import { weekOf, type Clock } from "../engine/clock";
import { attempt, recordOf } from "../engine/load";
import { phrase, type Word } from "../engine/phrase";
import { offerOn, type Sight } from "../engine/sight";
import type { World } from "../engine/world";
import { listControl } from "../parts/field";
import { listedIn, namesIn } from "../parts/names";
import { currentName, isSameText, personNamedByPlayer } from "../parts/person";
import { weeks } from "../subsystems/downtime/party";
import { society, type Hands } from "../subsystems/downtime/society";
import type { Action, Party, Remark } from "../subsystems/downtime/state";
import { circle } from "../subsystems/relationships/circle";
import { addBond, capacitiesOf, NEEDED_FACTS } from "../subsystems/relationships/moves";
import { ageByAWeek, holding, isAboutToLapse, renew, standingOf } from "../subsystems/relationships/rules";
import { ID, type Bond, type Circle } from "../subsystems/relationships/state";
import { timeLeft } from "../subsystems/relationships/view";

type Tended = "friend" | "bullied";

/** One character's friendship actions, as they are worked into their circle. */
interface Visiting extends Hands {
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
function candidatesIn(world: World, circle: Circle | undefined, who: string): string[] {
  const isKnown = circle && bondNamed({ world, circle }, "friend", who);
  return isKnown || personNamedByPlayer(world, who).uuid ? [who] : namesIn(world, who);
}

function befriend(visiting: Visiting, who: string, about: string): void {
  const names = who ? candidatesIn(visiting.world, visiting.circle, who) : [];
  if (names.length > 1) note(visiting, "bad", "which", { names });
  else if (names[0]) build(visiting, "friend", names[0], about);
  else note(visiting, "bad", "unnamed", {});
}

/** A week may be closed before its question is answered. */
function whichFriend(sight: Sight<Party>): Lead[] {
  const { world, state, ended } = sight;
  return Object.values(ended ? {} : state.reports).flatMap(({ uuid, name, actions, remarks }) => {
    const action = actions.find(({ kind }) => kind === "befriend");
    if (!action || !remarks.some(({ text }) => text.key === "links.tend.which")) return [];
    const choices = namesIn(world, action.who).map((value) => ({ value, label: value }));
    const bond = { kind: "friend", note: action.note, byPlayer: true, isNamesake: false };
    return {
      id: `${uuid} ${state.week}`,
      label: phrase("links.lead.friend", { name }),
      offers: [offerOn(sight, circle, uuid, "add", "", bond)],
      field: listControl(ID, "name", choices),
    };
  });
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

function visit(visiting: Visiting, { kind, who, note: about }: Action): void {
  if (kind === "maintain") tend(visiting, "friend", listIn(visiting, "friend", who));
  if (kind === "befriend") befriend(visiting, who, about);
  if (kind === "bully") {
    const names = listIn(visiting, "bullied", who);
    for (const name of names) build(visiting, "bullied", name, about);
    tend(visiting, "bullied", names);
  }
}

/** Build friendship, Maintain and Bully tend the character's relationships when the week closes. */
export const downtimeRelationships = society.fit(
  { id: "downtime-relationships", from: weeks, to: ID, leads: whichFriend },
  {
    needs: NEEDED_FACTS,

    known(world, uuid) {
      const bonds = Object.values(recordOf(world, circle, uuid)?.relationships ?? {});
      const tended = bonds.filter(({ kind }) => kind === "friend" || kind === "bullied");
      return [...new Set(tended.map((bond) => currentName(world, bond)))];
    },

    candidates: (world, uuid, who) => candidatesIn(world, recordOf(world, circle, uuid), who),

    neglected: (world, uuid) =>
      Object.values(recordOf(world, circle, uuid)?.relationships ?? {})
        .filter((bond) => isAboutToLapse(bond, world.clock()))
        .map((bond) => {
          const data = { name: currentName(world, bond), when: timeLeft(bond, world.clock()) };
          return { tone: "bad", text: phrase(`links.tend.due.${bond.kind}`, data) };
        }),

    spend(hands, uuid, actions, { during, after }) {
      const record = hands.edit(circle, uuid);
      if (!record) return [];
      const { world, user, edit, newId } = hands;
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
      for (const action of actions) visit(visiting, action);
      const held = { friend: holding(record, "friend", during), bullied: holding(record, "bullied", during) };
      if (weekOf(after) === weekOf(during)) ageByAWeek(record, after);
      for (const kind of ["friend", "bullied"] as const) {
        const lapsing = held[kind].filter(([, bond]) => standingOf(bond, after) === "lapsed");
        const names = lapsing.map(([, bond]) => currentName(world, bond));
        if (names.length > 0) note(visiting, "bad", `lapses.${kind}`, { names });
      }
      return visiting.remarks;
    },
  },
);
