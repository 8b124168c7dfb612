import * as v from "valibot";
import type { Tools } from "../../engine/definition/procedure";
import type { Side } from "../../engine/definition/screen";
import { uuidSchema } from "../../engine/input";
import { LIMITS } from "../../engine/limits";
import { refuse } from "../../engine/phrase";
import type { Viewer } from "../../engine/view/scope";
import { actsFor, isPerson, LIKENESS, type ActorInfo, type World } from "../../engine/world";
import { line, name } from "../forms/field";

/** An actor with its last known name, or just a name. */
export const personSchema = v.object({ name: name(), uuid: v.optional(v.nullable(uuidSchema), null) });
export type Person = v.InferOutput<typeof personSchema>;

/** A person as a payload gives one: by name, by actor, or both. */
export const whoEntries = { name: line(), uuid: v.optional(v.nullable(uuidSchema), null) };

/** Lets a macro give an actor's UUID where a whole entry is expected. */
export function orUuid<Entry extends v.GenericSchema>(entry: Entry) {
  return v.pipe(
    v.unknown(),
    v.transform((given): unknown => (v.is(uuidSchema, given) ? { uuid: given } : given)),
    entry,
  );
}

/** Whom an actor stands for: a group's members, a transformed actor's original, or else itself. */
export function peopleIn(world: World, uuid: string): string[] {
  const own = (each: string) => world.actor(each)?.original ?? each;
  const members = world.actor(uuid)?.members;
  const isThere = (each: string) => world.creature(each) ?? (world.actor(each) && !world.actor(each)?.members);
  return members ? [...new Set(members.filter(isThere).map(own))] : [own(uuid)];
}

/** For a list: each group gives way to its members, who take what was said of it but for its name. */
export function spread<Entry extends Person>(world: World, entries: readonly Entry[]): Entry[] {
  const listed = new Set(entries.map(({ uuid }) => uuid && (world.actor(uuid)?.original ?? uuid)).filter(isUnique));
  return entries.flatMap((entry) => {
    const actor = entry.uuid === null ? undefined : world.actor(entry.uuid);
    if (!actor || isPerson(actor)) return entry;
    const people = peopleIn(world, actor.uuid);
    if (people.length === 0) refuse("core.refused.noMembers", { name: actor.name });
    if (!actor.members) return { ...entry, uuid: actor.original };
    const fresh = people.filter((uuid) => !listed.has(uuid));
    for (const uuid of fresh.filter(isUnique)) listed.add(uuid);
    return fresh.map((uuid) => ({ ...entry, name: "", uuid }));
  });
}

/** Of this world, and so able to hold records. */
export function actorFrom(world: World, uuid: string): ActorInfo {
  const [given, listed] = [world.actor(uuid), world.creature(uuid)];
  if (listed) refuse("core.refused.inCompendium", { name: listed.name });
  if (given?.members) refuse("core.refused.group", { name: given.name });
  return world.actor(given?.original ?? uuid) ?? refuse("core.refused.noActor", { uuid });
}

/** One person. */
export function personFrom(world: World, who: Person): Person {
  if (who.uuid === null) return who.name ? { name: who.name, uuid: null } : refuse("core.refused.noName");
  const { name, uuid } = { uuid: who.uuid, ...(world.creature(who.uuid) ?? actorFrom(world, who.uuid)) };
  return { name: (who.name || name).slice(0, LIMITS.name), uuid };
}

/** One whose actor has been deleted since is only a name, which a start accepts. */
export function orJustName(world: World, { name, uuid }: Person): Person {
  return { name, uuid: uuid && (world.actor(uuid) ?? world.creature(uuid)) ? uuid : null };
}

/** A compendium's actor or a likeness is a kind of creature, of which there may be many. */
export const isUnique = (uuid: string | null): uuid is string =>
  uuid !== null && !uuid.startsWith("Compendium.") && !uuid.startsWith(LIKENESS);

function personAmong(world: World, actors: readonly ActorInfo[], name: string, except?: string): Person {
  const [only, other] = actors.filter(
    (actor) => isPerson(actor) && actor.uuid !== except && isSameText(actor.name, name),
  );
  return personFrom(world, only && !other ? { name: "", uuid: only.uuid } : { name, uuid: null });
}

/** A name in a player's words, whoever makes the move. Their guess must not uncover the GM's cast. */
export function personNamedByPlayer(world: World, name: string, except?: string): Person {
  const characters = world.actors().filter(({ players }) => players.length > 0);
  return personAmong(world, characters, name, except);
}

export function isKnownTo({ world, user }: Viewer, uuid: string): boolean {
  return (
    user.isGM ||
    !!world.actor(uuid)?.players.length ||
    world.sees(user, uuid) ||
    (!uuid.startsWith(LIKENESS) && !!world.creature(uuid))
  );
}

/** Links a typed name to the one actor who is known by it. To a player, an actor that they cannot see is not there. */
export function personNamed({ world, user }: Viewer, { name, uuid }: Person, except?: string): Person {
  if (uuid === null)
    return user.isGM ? personAmong(world, world.actors(), name, except) : personNamedByPlayer(world, name, except);
  if (isKnownTo({ world, user }, uuid)) return personFrom(world, { name, uuid });
  return name ? { name, uuid: null } : refuse("core.refused.noActor", { uuid });
}

/** Without what two spellings of one name may differ in. */
export function plainText(text: string): string {
  const plain = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{P}]+/gu, " ");
  return plain.trim() || text;
}

export const isSameText = (a: string, b: string) => plainText(a) === plainText(b);

/** Without accents either, for a search. */
export const searchText = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

function initials(text: string): string {
  const words = text.match(/[\p{L}\p{N}][\p{L}\p{N}'’]*/gu) ?? ["?"];
  return words
    .slice(0, 2)
    .map((word) => [...word][0]?.toUpperCase())
    .join("");
}

/** The picture that goes with a name. One that the actor no longer wears has none, since it may have been a disguise. */
function pictureOf(actor: ActorInfo, name: string): string | null {
  const [face] = [name, unnumbered(name)].flatMap((each) => actor.faces.filter((face) => face.name === each));
  return (face ?? (actor.players.length > 0 ? actor : undefined))?.img ?? null;
}

/** For the `face` and `name` templates: the name that the table met them by, and its picture. */
export function personView(world: World, person: Person) {
  const actor = person.uuid === null ? undefined : world.actor(person.uuid);
  const listed = person.uuid === null ? undefined : world.creature(person.uuid);
  const isPlain = !actor || person.name.includes(actor.trueName) || actor.trueName.includes(unnumbered(person.name));
  const isDisguised = !isPlain && actsFor(world, world.self(), actor.uuid);
  return {
    name: person.name,
    trueName: isDisguised ? actor.trueName : undefined,
    uuid: person.uuid,
    img: actor
      ? pictureOf(actor, person.name)
      : listed && (!person.uuid?.startsWith(LIKENESS) || listed.name === unnumbered(person.name))
        ? listed.img
        : null,
    isMissing: !actor && isUnique(person.uuid),
    isNumbered: unnumbered(person.name) !== person.name,
    initials: initials(person.name),
    hue: [...person.name].reduce((hash, letter) => (hash * 31 + (letter.codePointAt(0) ?? 0)) % 360, 7),
  };
}
export type PersonView = ReturnType<typeof personView>;

/** Tells a second "Goblin" from the first. */
export function numbered(name: string, taken: readonly string[]): string {
  let copy = 1;
  const nth = () => (copy === 1 ? name : `${name.slice(0, LIMITS.name - 4)} ${copy}`);
  while (taken.includes(nth())) copy += 1;
  return nth();
}

export function unnumbered(name: string): string {
  return name.replace(/ \d+$/, "");
}

/** On a lasting record, a player's actor goes by its present name. Any other keeps the one that the table knows. */
export function currentName(world: World, person: Person): string {
  const actor = person.uuid === null ? undefined : world.actor(person.uuid);
  const live = actor?.players.length ? actor.name.trim().slice(0, LIMITS.name) : undefined;
  return !live || unnumbered(person.name) === live ? person.name : live;
}

/** For someone whom the GM prepared under their true name, and the table is only now to see. */
export function presentName(world: World, person: Person): string {
  const actor = person.uuid === null ? undefined : world.actor(person.uuid);
  const isUnmasked =
    actor && actor.name !== actor.trueName && [person.name, unnumbered(person.name)].includes(actor.trueName);
  return isUnmasked ? actor.name.slice(0, LIMITS.name) : currentName(world, person);
}

export function knownView(world: World, person: Person): PersonView {
  return personView(world, { uuid: person.uuid, name: currentName(world, person) });
}

export function actorView(world: World, uuid: string): PersonView {
  return personView(world, { uuid, name: world.nameOf(uuid) ?? "?" });
}

export function isPcActor(world: World, uuid: string | null): boolean {
  return uuid !== null && world.actor(uuid)?.isCharacter === true;
}

/** The name of the actor whose record this is. */
export function ownName({ world, target }: Pick<Tools, "world" | "target">): string {
  return world.nameOf(target.uuid) ?? "?";
}

/** The actor whose record this is. */
export function owner(scope: Pick<Tools, "world" | "target">): Person {
  return { name: ownName(scope), uuid: scope.target.uuid };
}

/** One actor, or two names that are spelt alike. */
export function isSameOne(a: Person, b: Person): boolean {
  return a.uuid === b.uuid && (isUnique(a.uuid) || isSameText(a.name, b.name));
}

/** The player characters among these, each once. */
export function charactersIn(world: World, people: readonly Person[]): { name: string; uuid: string }[] {
  const found = people.flatMap(({ name, uuid }) =>
    uuid && isPcActor(world, uuid) ? [[uuid, { name, uuid }] as const] : [],
  );
  return [...new Map(found).values()];
}

export function mustBeDistinct(people: readonly { uuid: string | null }[]): void {
  const uuids = people.map(({ uuid }) => uuid).filter(isUnique);
  if (new Set(uuids).size < uuids.length) refuse("core.roster.twice");
}

/** On the party's side: a friendly token, or a character whose token does not say. */
export function isFriend(world: World, { uuid, side }: { uuid: string | null; side: Side }): boolean {
  return side === "friendly" || (side === "neutral" && isPcActor(world, uuid));
}
