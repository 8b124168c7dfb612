import type { Keys } from "../engine/box";
import { CORE } from "../engine/catalog";
import { targetAt } from "../engine/procedure";
import { withSecrets } from "../engine/secret-flags";
import type { Viewer } from "../engine/sight";
import {
  BOOK,
  PAGE,
  SHEET,
  STATUS,
  TIME,
  USER,
  type ActorInfo,
  type User as TableUser,
  type World,
} from "../engine/world";
import { catalog } from "../registry";
import { editsFor, gearOf, isCharacter, readFacts } from "../systems";

import { pathsIn } from "../systems/mapping";
import { ACTORS, noteRead, PLAYS, steady, TOKENS, USERS } from "./changes";
import { clock, date, moduleDate, sighting } from "./clock";
import { flagsOf, homeAt, type Home } from "./documents";
import { facesOf } from "./faces";
import { keys } from "./keyring";
import { storedPage } from "./pages";
import { rollTables, rowsOfTable } from "./roll-tables";
import { isOn, listed } from "./settings";
import { dataOf, storedSheet } from "./sheets";
import { storedStatus } from "./statuses";
import { isByGm, playerHandOn } from "./trust";
import { kept } from "./vault";
import { say } from "./words";

const read = steady("home", (uuid: string): Home | undefined => {
  noteRead(uuid);
  if (uuid.startsWith("Scene.")) noteRead(TOKENS);
  return homeAt(uuid);
});

export function tableUser(user: User.Stored): TableUser {
  const colour = /^#[0-9a-f]{6}$/i.exec(String(user.color))?.[0];
  return { id: user.id, name: user.name, isGM: user.isGM, online: user.active, colour };
}

function playersOwning(home: Home): string[] {
  return game.users.filter((user) => !user.isGM && home.testUserPermission(user, "OWNER")).map(({ id }) => id);
}

function actorInfo(actor: Actor.Implementation): ActorInfo {
  const players = playersOwning(actor);
  return {
    uuid: actor.uuid,
    ...facesOf(actor, players.length > 0),
    trueName: actor.name,
    isCharacter: isCharacter(game.system.id, actor, players.length > 0),
    players,
    token: actor.token?.baseActor ? { base: actor.token.baseActor.uuid } : undefined,
  };
}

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
      : uuid === BOOK || world.playerHand(uuid) === "none" || world.livePlays().some((play) => play.uuid === uuid);
  return isOurs ? world.keys() : { current: null, held: [] };
}

const flagsAt = steady("flags", (uuid: string) => {
  const home = read(uuid);
  if (home) return withSecrets(() => keysFor(uuid), flagsOf(home));
  return uuid === BOOK ? {} : undefined;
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
  keptChoice: (hash) => kept(hash)?.text,
  keys: steady("keys", keys),
  users: steady("users", () => {
    noteRead(USERS);
    return game.users.map(tableUser);
  }),
  self: () => tableUser(game.user),
  isOn: steady("on", (subsystem: string) => subsystem === CORE || isOn(subsystem)),
  flags(uuid) {
    if (uuid === TIME) return { worldTime: clock().now };
    if (uuid.startsWith(SHEET)) return storedSheet(uuid);
    if (uuid.startsWith(STATUS)) return storedStatus(uuid);
    if (uuid.startsWith(PAGE)) return storedPage(uuid);
    return flagsAt(uuid);
  },
  nameOf(uuid) {
    const home = read(uuid);
    return home instanceof ChatMessage ? undefined : (world.actor(uuid) ?? home)?.name;
  },
  sees({ id }, uuid) {
    const user = game.users.get(id);
    return user !== undefined && (actorAt(uuid)?.testUserPermission(user, "LIMITED") ?? false);
  },
  owns({ id, isGM }, uuid) {
    const user = game.users.get(id);
    if (uuid.startsWith(USER)) return isGM || uuid === USER + id;
    // Whatever its permissions say, the book is only the GM's.
    return isGM || (user !== undefined && uuid !== BOOK && (read(uuid)?.testUserPermission(user, "OWNER") ?? false));
  },
  actor: steady("actor", (uuid: string) => {
    const actor = actorAt(uuid);
    return actor && actorInfo(actor);
  }),
  actors: steady("actors", () => {
    noteRead(ACTORS);
    return game.actors.map(actorInfo);
  }),
  facts: steady("facts", (uuid: string) => {
    const actor = actorAt(uuid);
    return actor ? readFacts(game.system.id, dataOf(actor), pathsIn(world)) : {};
  }),
  gear(uuid) {
    const actor = actorAt(uuid);
    return actor ? gearOf(game.system.id, dataOf(actor)) : [];
  },
  liveActor: actorAt,
  edits(uuid, deed) {
    const actor = actorAt(uuid);
    return actor ? editsFor(game.system.id, dataOf(actor), deed, pathsIn(world)) : [];
  },
  rollTables,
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
