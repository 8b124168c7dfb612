import { CORE } from "../engine/catalog";
import type { Clock } from "../engine/clock";
import { targetAt } from "../engine/procedure";
import type { Viewer } from "../engine/sight";
import { BOOK, TIME, type ActorInfo, type User as TableUser, type World } from "../engine/world";
import { catalog } from "../registry";
import { isCharacter, readFacts } from "../systems";
import { ACTORS, noteRead, PLAYS, TOKENS, USERS } from "./changes";
import { flagsOf, homeAt, type Home } from "./documents";
import { isOn, listed, span } from "./settings";
import { kept } from "./vault";

function read(uuid: string): Home | undefined {
  noteRead(uuid);
  if (uuid.startsWith("Scene.")) noteRead(TOKENS);
  return homeAt(uuid);
}

export function tableUser(user: User.Stored): TableUser {
  return { id: user.id, name: user.name, isGM: user.isGM, online: user.active };
}

function playersOwning(home: Home): string[] {
  return game.users.filter((user) => !user.isGM && home.testUserPermission(user, "OWNER")).map(({ id }) => id);
}

function actorInfo(actor: Actor.Implementation): ActorInfo {
  const players = playersOwning(actor);
  return {
    uuid: actor.uuid,
    name: actor.name,
    img: actor.img && actor.img !== CONST.DEFAULT_TOKEN ? actor.img : null,
    isCharacter: isCharacter(game.system.id, actor.type, players.length > 0),
    players,
  };
}

function clock(): Clock {
  noteRead(TIME);
  const { daysPerYear, hoursPerDay, minutesPerHour, secondsPerMinute } = game.time.calendar.days;
  return {
    now: game.time.worldTime,
    secondsPerDay: (hoursPerDay ?? 24) * (minutesPerHour ?? 60) * (secondsPerMinute ?? 60),
    daysPerWeek: span("daysPerWeek"),
    weeksPerMoon: span("weeksPerMoon"),
    daysPerYear: daysPerYear ?? 365,
  };
}

export const world: World = {
  catalog,
  clock,
  serverTime: () => game.time.serverTime,
  keptChoice: (hash) => kept(hash)?.text,
  users() {
    noteRead(USERS);
    return game.users.map(tableUser);
  },
  isOn: (subsystem) => subsystem === CORE || isOn(subsystem),
  flags(uuid) {
    if (uuid === TIME) return { worldTime: clock().now };
    const home = read(uuid);
    if (home) return flagsOf(home);
    return uuid === BOOK ? {} : undefined;
  },
  nameOf(uuid) {
    const home = read(uuid);
    return home instanceof ChatMessage ? undefined : home?.name;
  },
  owns({ id, isGM }, uuid) {
    const user = game.users.get(id);
    // Whatever its permissions say, the book is only the GM's.
    return isGM || (user !== undefined && uuid !== BOOK && (read(uuid)?.testUserPermission(user, "OWNER") ?? false));
  },
  actor(uuid) {
    const home = read(uuid);
    return home instanceof Actor ? actorInfo(home) : undefined;
  },
  actors() {
    noteRead(ACTORS);
    return game.actors.map(actorInfo);
  },
  facts(uuid) {
    const home = read(uuid);
    if (!(home instanceof Actor)) return {};
    return readFacts(game.system.id, {
      type: home.type,
      system: home.system,
      items: home.items.contents,
      statuses: [...home.statuses],
    });
  },
  livePlays() {
    noteRead(PLAYS);
    return listed("livePlays").map(targetAt);
  },
  playerHand(uuid) {
    const home = read(uuid);
    if (!(home instanceof JournalEntry)) return "may";
    if (game.users.get(home._stats.lastModifiedBy ?? "")?.isGM === false) return "wrote";
    return playersOwning(home).length > 0 ? "may" : "none";
  },
};

export function viewer(): Viewer {
  return { world, user: tableUser(game.user) };
}
