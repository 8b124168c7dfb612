import { valueAt } from "../engine/change";
import { CORE } from "../engine/definition/catalog";
import { targetAt } from "../engine/definition/procedure";
import type { Facts } from "../engine/facts";
import { EFFECT_KINDS, effectAt } from "../engine/moves/effect-kinds";
import type { Keys } from "../engine/secrets/box";
import { SECRETS, withSecrets } from "../engine/secrets/secret-flags";
import { EVENTS, storedEvents } from "../engine/storage/events";
import type { Viewer } from "../engine/view/scope";
import { CAMPAIGN, LIKENESS, modelOf, USER, type ActorInfo, type User as TableUser, type World } from "../engine/world";
import { editsFor, gearOf, isCharacter, readFacts } from "../systems";
import { pathsIn } from "../systems/mapping";
import { BODILY_FACTS, membersOf, systemPartyIn } from "../systems/people";
import { catalog } from "./catalog";
import { ACTORS, HISTORY, MAPPING, noteRead, PLAYS, recordReads, steady, TARGETS, TOKENS, USERS } from "./changes";
import { listedAs, packed } from "./documents/compendiums";
import { EFFECTS } from "./documents/effects";
import { facesOf, pictureAt, prototypeFace } from "./documents/faces";
import { campaignEntry, flagsOf, holders, homeAt, isActor, type Home } from "./documents/homes";
import { rollTables, rowsOfTable } from "./documents/roll-tables";
import { originalOf, shapeOf } from "./documents/shapes";
import { dataOf } from "./documents/sheets";
import { isByGm, playerHandOn } from "./documents/trust";
import { uuidOf } from "./documents/uuid";
import { clock, date, moduleDate, sighting } from "./integrations/clock";
import { keys } from "./secrets/keyring";
import { kept } from "./secrets/vault";
import { isOn, listed } from "./settings";
import { say } from "./words";

const read = steady("home", (uuid: string): Home | undefined => {
  noteRead(uuid);
  if (uuid.startsWith("Scene.")) noteRead(TOKENS);
  return homeAt(uuid);
});

export function tableUser(user: User.Stored): TableUser {
  const colour = /^#[0-9a-f]{6}$/i.exec(String(user.color))?.[0];
  const character = user.character && (originalOf(user.character) ?? user.character).uuid;
  return {
    id: user.id,
    name: user.name,
    isGM: user.isGM,
    online: user.active,
    colour,
    character: character ?? undefined,
  };
}

function playersOwning(home: Home): string[] {
  return game.users.filter((user) => !user.isGM && home.testUserPermission(user, "OWNER")).map(({ id }) => id);
}

function actorInfo(actor: Actor.Implementation): ActorInfo {
  const players = playersOwning(actor);
  return {
    uuid: uuidOf(actor),
    ...facesOf(actor, players.length > 0),
    trueName: actor.name,
    isCharacter: isCharacter(game.system.id, actor, players.length > 0),
    players,
    token: actor.token?.baseActor ? { base: actor.token.baseActor.uuid } : undefined,
    members: membersOf(game.system.id, actor._source),
    original: originalOf(actor)?.uuid ?? undefined,
  };
}

/** Every actor's facts depend on these, and must not therefore depend on all of the campaign's records. */
export const mappedPaths = steady("paths", () => {
  noteRead(MAPPING);
  return recordReads(new Set(), () => pathsIn(world));
});

function factsOf(uuid: string): Facts {
  const read = (actor: Actor.Implementation) => readFacts(game.system.id, dataOf(actor), mappedPaths());
  const actor = actorAt(modelOf(uuid)) ?? packed(uuid);
  if (!isActor(actor)) return {};
  const shape = presentShape(uuid);
  if (!shape || shape === actor) return read(actor);
  const worn = read(shape);
  return { ...read(actor), ...Object.fromEntries(BODILY_FACTS.map((fact) => [fact, worn[fact]])) };
}

const presentShape = steady("shape", (uuid: string) => {
  const actor = actorAt(uuid);
  return actor && actorAt(uuidOf(shapeOf(actor)));
});

function actorAt(uuid: string): Actor.Implementation | undefined {
  const home = read(uuid);
  return home instanceof Actor ? home : undefined;
}

/** None for a document that a player could have written, or the referee could be made to open a box copied there. */
export function keysFor(uuid: string): Keys {
  const home = read(uuid);
  const isOurs =
    home instanceof ChatMessage
      ? isByGm(home)
      : uuid === CAMPAIGN || world.playerHand(uuid) === "none" || world.livePlays().some((play) => play.uuid === uuid);
  return isOurs ? world.keys() : { current: null, held: [] };
}

const flagsAt = steady("flags", (uuid: string) => {
  const home = read(uuid);
  if (home) return withSecrets(() => keysFor(uuid), flagsOf(home), catalog);
  return uuid === CAMPAIGN ? {} : undefined;
});

export const world: World = {
  catalog,
  system: () => game.system.id,
  say,
  clock: steady("clock", clock),
  date,
  moduleDate,
  sighting,
  serverTime: () => game.time.serverTime,
  realTime: Date.now,
  keptChoice: (hash) => kept(hash)?.text,
  keys: steady("keys", keys),
  users: steady("users", () => {
    noteRead(USERS);
    return game.users.map(tableUser);
  }),
  self: () => tableUser(game.user),
  isOn: steady("on", (subsystem: string) => subsystem === CORE || isOn(subsystem)),
  flags(uuid) {
    const effect = effectAt(uuid);
    if (!effect) return flagsAt(uuid);
    // So that a painting follows the actor, and the shape that it wears.
    if (EFFECT_KINDS[effect.kind].isOnActor) presentShape(effect.uuid);
    return EFFECTS[effect.kind].read(effect.uuid);
  },
  nameOf(uuid) {
    const home = read(uuid);
    return home instanceof ChatMessage ? undefined : (world.actor(uuid) ?? home ?? world.creature(uuid))?.name;
  },
  sees({ id }, uuid) {
    const user = game.users.get(id);
    return user !== undefined && (actorAt(uuid)?.testUserPermission(user, "LIMITED") ?? false);
  },
  owns({ id, isGM }, uuid) {
    const user = game.users.get(id);
    if (uuid.startsWith(USER)) return isGM || uuid === USER + id;
    // Whatever its permissions say, the campaign's entry is only the GM's.
    return (
      isGM || (user !== undefined && uuid !== CAMPAIGN && (read(uuid)?.testUserPermission(user, "OWNER") ?? false))
    );
  },
  actor: steady("actor", (uuid: string) => {
    const actor = actorAt(uuid);
    return actor && actorInfo(actor);
  }),
  actors: steady("actors", (kind?: "played" | "groups") => {
    noteRead(ACTORS);
    const fits = (actor: Actor.Implementation) =>
      !kind || (kind === "played" ? playersOwning(actor).length > 0 : !!membersOf(game.system.id, actor._source));
    return game.actors.filter(fits).map(actorInfo);
  }),
  targets() {
    noteRead(TARGETS);
    return [...game.user.targets].flatMap(({ actor }) => actor?.uuid ?? []);
  },
  systemParty() {
    noteRead(ACTORS);
    return systemPartyIn(game.system.id, game.actors);
  },
  holders: steady("holders", () => {
    noteRead(ACTORS);
    return holders().map(uuidOf);
  }),
  events() {
    for (const key of [ACTORS, HISTORY]) noteRead(key);
    const records = campaignEntry();
    return [...game.journal, ...holders(), ...game.messages].flatMap((home) => {
      const stored = flagsOf(home);
      const hasSecrets = valueAt(stored, [SECRETS]) !== undefined;
      if (!hasSecrets && valueAt(stored, [EVENTS]) === undefined) return [];
      const uuid = home === records ? CAMPAIGN : uuidOf(home);
      return { uuid, events: storedEvents(hasSecrets ? flagsAt(uuid) : stored) };
    });
  },
  creature(uuid) {
    if (uuid.startsWith(LIKENESS)) {
      const model = actorAt(modelOf(uuid));
      return model && prototypeFace(model);
    }
    const listed = uuid.includes(".Actor.") ? listedAs(uuid) : undefined;
    return listed && { name: listed.name, img: pictureAt(listed.img) };
  },
  facts: steady("facts", factsOf),
  gear(uuid) {
    const actor = actorAt(uuid);
    return actor ? gearOf(game.system.id, dataOf(actor)) : [];
  },
  liveActor: actorAt,
  edits(uuid, sheetChange) {
    const actor = actorAt(uuid);
    return actor ? editsFor(game.system.id, dataOf(actor), sheetChange, mappedPaths()) : [];
  },
  rollTables: steady("tables", rollTables),
  rowsOfTable,
  livePlays: steady("livePlays", () => {
    noteRead(PLAYS);
    return listed("livePlays").map(targetAt);
  }),
  playerHand(uuid) {
    const home = read(uuid);
    return home instanceof JournalEntry ? playerHandOn(home) : "may";
  },
};

export function viewer(): Viewer {
  return { world, user: world.self() };
}
