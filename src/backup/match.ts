import { USER, type World } from "../engine/world";
import { isSameText } from "../parts/people/person";
import type { Backup, Holder } from "./file";

export interface Match {
  from: Holder;
  /** Undefined while the GM has to say, and null for nobody. */
  to: string | null | undefined;
  by: "uuid" | "name" | "gm" | "none";
  namesakes: string[];
}

/** The GM's answers, by the file's UUID. "" is nobody. */
export type Answers = Record<string, string>;

const isToken = (uuid: string) => uuid.startsWith("Scene.");
export const hasData = ({ flags }: Holder) => Object.keys(flags).length > 0;

/** A token that has since been linked leads to its sidebar actor, whose records are not the token's. */
export function isHome(world: World, uuid: string): boolean {
  return world.flags(uuid) !== undefined && (world.actor(uuid)?.uuid ?? uuid) === uuid;
}

/** Those in this world who could stand for someone in a file. Nobody stands for a token. */
export function candidatesFor(world: World, uuid: string): { uuid: string; name: string }[] {
  if (isToken(uuid)) return [];
  return uuid.startsWith(USER)
    ? world.users().map(({ id, name }) => ({ uuid: USER + id, name }))
    : world.actors().flatMap(({ uuid, trueName, original }) => (original ? [] : { uuid, name: trueName }));
}

/** By UUID, then by a name that only one has on each side. Nobody here stands for two. */
export function matchesIn(world: World, { holders }: Backup, answers: Answers): Match[] {
  const isHere = (uuid: string) => isHome(world, uuid);
  const strangers = holders.filter(({ uuid }) => !isHere(uuid));
  const taken = new Set([...holders.map(({ uuid }) => uuid), ...Object.values(answers)]);
  return holders.map((from): Match => {
    if (isHere(from.uuid)) return { from, to: from.uuid, by: "uuid", namesakes: [] };
    const namesakes = candidatesFor(world, from.uuid)
      .filter(({ name, uuid }) => isSameText(name, from.name) && !taken.has(uuid))
      .map(({ uuid }) => uuid);
    const answer = answers[from.uuid];
    if (answer !== undefined) return { from, to: answer && isHere(answer) ? answer : null, by: "gm", namesakes };
    const isRival = ({ uuid, name }: Holder) =>
      uuid !== from.uuid && answers[uuid] === undefined && uuid[0] === from.uuid[0] && isSameText(name, from.name);
    if (namesakes.length === 1 && !strangers.some(isRival)) return { from, to: namesakes[0], by: "name", namesakes };
    return { from, to: namesakes.length > 0 ? undefined : null, by: "none", namesakes };
  });
}

/** Ids stand in JSON within JSON too, so it is done on the text. */
export function renamed(backup: Backup, matches: readonly Match[]): Backup {
  const idOf = (uuid: string) => uuid.slice(uuid.indexOf(".") + 1);
  const ids = new Map(matches.flatMap(({ from, to }) => (to && to !== from.uuid ? [[idOf(from.uuid), idOf(to)]] : [])));
  const text = JSON.stringify(backup).replace(
    /(?<![A-Za-z0-9+/])[A-Za-z0-9]{16}(?![A-Za-z0-9+/])/g,
    (id) => ids.get(id) ?? id,
  );
  return JSON.parse(text) as Backup;
}
