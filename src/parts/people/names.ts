import { refuse } from "../../engine/phrase";
import type { Viewer } from "../../engine/view/scope";
import type { World } from "../../engine/world";
import { isSameText, isUnique, type Person } from "./person";

const QUOTED = /^["“]([^"“”]+)["”]$/;
const PLAIN_NAME = /^[\p{L}\p{M}\p{N}'’. -]+$/u;

/** Quotes keep a name such as "Salt and Pepper" whole, and are no part of it. */
function unquoted(text: string): string {
  return text.replace(QUOTED, "$1");
}

export function quoted(name: string): string {
  return `“${name}”`;
}

/** For a field that takes several names. */
export function listedIn(world: World, text: string): string[] {
  if (QUOTED.test(text)) return [unquoted(text)];
  const and = world.say({ key: "core.names.and" }).toLowerCase();
  const words = text.split(/\s+/).map((word) => (word.toLowerCase() === and ? "," : word));
  return words
    .join(" ")
    .split(/[,;&]/)
    .flatMap((name) => name.trim() || []);
}

/** For a field that takes one: several only if the text is plainly a list. "Tam, the miller" is one person. */
export function namesIn(world: World, text: string): string[] {
  const names = listedIn(world, text);
  const isDescribed = names.length === text.split(/,\s*\p{Ll}/u).length;
  return !isDescribed && names.length > 1 && names.every((name) => PLAIN_NAME.test(name)) ? names : [unquoted(text)];
}

/** For a field that takes one person, where a list would otherwise go on record as somebody's name. */
export function onePerson({ world, user }: Viewer, who: Person, known: readonly Person[] = []): Person {
  const actors = world.actors().filter(({ players }) => user.isGM || players.length > 0);
  if (who.uuid !== null || [...known, ...actors].some(({ name }) => isSameText(name, who.name))) return who;
  const [name = "", ...others] = namesIn(world, who.name);
  return others.length === 0 ? { name, uuid: null } : refuse("core.names.several", { text: who.name, first: name });
}

/** Two actors of the world are told apart by who they are, and anyone else by name. */
export function isSamePerson(a: Person, b: Person): boolean {
  if (a.uuid === null || b.uuid === null) return isSameText(a.name, b.name);
  return a.uuid === b.uuid && (isUnique(a.uuid) || isSameText(a.name, b.name));
}
