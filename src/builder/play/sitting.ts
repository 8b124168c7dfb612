// A definition in use: the values of its inputs and tracks, and who may touch them.
import { currentParty } from "../../parts/people/party";
import { actsFor, refuse, valueAt, type Viewer, type World } from "../../sdk";
import { isSameOne, type Person } from "../../sdk/people";
import { nameKey } from "../definition/formula";
import { meaningIn, named, type Values } from "../definition/names";
import type { Bag, Definition, Input, Roll, Track } from "../definition/schema";
import { endsOf, fitted, movedBy, startOf } from "../definition/tracks";
import { isForScene, isOnEach } from "../definition/walk";
import { allOf, type Board, type Entry } from "./board";

export interface Sitting extends Viewer {
  definition: Definition;
  board: Board;
  /** Where the tracks, bags and timers are that outlast a scene. */
  lasting: Board;
  /** Who is in it, on a card or in a scene. Elsewhere anyone may roll. */
  seats?: Person[];
  /** On a card whose seats empty as people roll: all who were asked. */
  company?: Person[];
}

export type Who = Person | null;

export const isSameWho = (a: Who, b: Who) => (a && b ? isSameOne(a, b) : a === b);

/** An actor that no player owns is the GM's business. */
export const isUnseen = (world: World, who: Who) => world.actor(who?.uuid ?? "")?.players.length === 0;

/** Whether players' browsers are kept from what is stored of it. */
export function isKeptSecret({ world, definition }: Sitting, part: Track | Bag, who: Who): boolean {
  return ("tokens" in part ? !definition.isForPlayers : part.isSecret) || (!isForScene(part) && isUnseen(world, who));
}

/** Anyone may act for what is only a name, such as a project, except in a scene, where it is the GM's side. */
export function actsAs({ world, user, seats }: Sitting, who: Who): boolean {
  return user.isGM || !who || (who.uuid === null ? !seats : actsFor(world, user, who.uuid));
}

export function mayRoll(sitting: Sitting, roll: Roll, rollers: readonly Person[]): boolean {
  if (!roll.hasButton || !(sitting.user.isGM || sitting.definition.isForPlayers)) return false;
  const isMine = (who: Who) => actsAs(sitting, who);
  // Whoever is seated rolls along, unless the GM leaves them out.
  if (roll.rollers !== "each" && !sitting.user.isGM && rollers.length < (sitting.seats?.length ?? 0)) return false;
  return roll.rollers === "each" || rollers.length === 0 ? rollers.every(isMine) : rollers.some(isMine);
}

export function maySet(sitting: Sitting, input: Input, who: Who): boolean {
  if (sitting.user.isGM) return true;
  return (
    sitting.definition.isForPlayers && !input.isSecret && actsAs(sitting, who) && !(input.isShared && sitting.seats)
  );
}

export function mayMove(sitting: Sitting, track: Track, who: Who): boolean {
  return sitting.user.isGM || (track.playersMove && !track.isSecret && actsAs(sitting, who));
}

/** Undefined where the sheet does not say. */
export function readOnSheet(world: World, { fact, path }: Input, who: Who): number | undefined {
  if (!who?.uuid) return undefined;
  const facts = world.facts(who.uuid);
  const found = path
    ? valueAt(world.liveActor(who.uuid), ["system", ...path.replace(/^system\./, "").split(".")])
    : valueAt({ ...facts, ...facts.abilities }, [fact]);
  const value = valueAt(found, ["value"]) ?? found;
  const isNumeric = ["number", "boolean"].includes(typeof value) || (typeof value === "string" && value.trim() !== "");
  return isNumeric && Number.isFinite(Number(value)) ? Math.floor(Number(value)) : undefined;
}

export const ownerOf = ({ isShared }: Input, who: Who) => (isShared ? null : who);

export function givenFor({ board, lasting }: Sitting, input: Input, who: Who): Entry<"given"> | undefined {
  const all = [board, lasting]
    .flatMap((each) => allOf(each, "given"))
    .filter((each) => each.input === nameKey(input.name));
  return all.find((each) => isSameWho(each.who, ownerOf(input, who)));
}

/** A value that the definition has since ruled out gives way to the usual one. */
export function inputValue(sitting: Sitting, input: Input, who: Who): number {
  const given = givenFor(sitting, input, who)?.value;
  const { kind, options, value, min, max, worth } = input;
  if (kind === "tick") return (given ?? value) === 0 ? 0 : worth;
  if (kind === "actor") return given ?? readOnSheet(sitting.world, input, who) ?? value;
  if (kind === "number") return Math.max(min ?? -Infinity, Math.min(max ?? Infinity, given ?? value));
  const [chosen] = [given, value].flatMap((each) => options.find((option) => option.value === each) ?? []);
  return (chosen ?? options[0])?.value ?? value;
}

/** The name that a timer's roll goes by now. */
export function awaitedBy({ rolls }: Definition, { roll, place: [index, among] = [0, 0] }: Entry<"timer">): string {
  const renamed = !named(rolls, roll) && rolls.length === among ? rolls[index] : undefined;
  return renamed ? nameKey(renamed.name) : roll;
}

export const boardOf = (sitting: Sitting, part: Track | Bag) => (isForScene(part) ? sitting.board : sitting.lasting);

export function holderOf({ world }: Sitting, part: Track | Bag, who: Who) {
  return { who: isOnEach(part) ? who : null, party: part.on === "party" ? currentParty(world) : null };
}

export type Holder = ReturnType<typeof holderOf>;

export function keptFor<Kind extends "held" | "drawn">(
  sitting: Sitting,
  kind: Kind,
  part: Track | Bag,
  { who, party }: Holder,
) {
  const isMeant = (each: Entry) =>
    "party" in each && each.id === part.id && each.party === party && isSameWho(each.who, who);
  return allOf(boardOf(sitting, part), kind).find(isMeant);
}

/** The clock's part is worked out and not stored, so a clock that is set back takes it back. */
export function trackState(sitting: Sitting, track: Track, holder: Holder) {
  const values = valuesFor(sitting, holder.who);
  const [held, ends, clock] = [keptFor(sitting, "held", track, holder), endsOf(track, values), sitting.world.clock()];
  const period = track.everyDays * clock.secondsPerDay;
  const ticks = held && period ? Math.max(0, Math.floor((clock.now - held.since) / period)) : 0;
  const value = held ? movedBy(track, ends, fitted(track, ends, held.value), ticks * track.by) : startOf(track, values);
  return {
    held,
    ends,
    value,
    since: held && period ? held.since + ticks * period : clock.now,
    seenAt: held?.seenAt ?? value,
  };
}

/** On a card or in a scene, `rollers` is all who are in it, whoever rolls now. */
export function valuesFor(sitting: Sitting, who: Who, unseated = 1): Values {
  const rollers = (sitting.company ?? sitting.seats)?.length || unseated;
  const { definition } = sitting;
  const known = new Map<string, number>();
  function find(name: string): number {
    const { input, track, constant } = meaningIn(definition, name);
    if (input) return inputValue(sitting, input, who);
    if (track) return trackState(sitting, track, holderOf(sitting, track, who)).value;
    return constant ?? (name === "rollers" ? rollers : refuse("builder.formula.notHere", { word: name }));
  }
  return { definition, lookup: (name) => known.get(name) ?? known.set(name, find(name)).get(name) ?? 0 };
}

/** A roll that is made for nobody in particular still has one roller. */
export const orNobody = (people: readonly Person[]): readonly Who[] => (people.length > 0 ? people : [null]);
export const present = (people: readonly Who[]) => people.filter((who) => who !== null);
