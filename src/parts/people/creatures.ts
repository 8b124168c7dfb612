// Who is meant by "3 goblins and their ogre".
import { LIMITS } from "../../engine/limits";
import { phrase } from "../../engine/phrase";
import { isPerson, LIKENESS, modelOf, type Link, type World } from "../../engine/world";
import * as v from "../../sdk/schemas";
import { wholeNumber } from "../forms/field";
import { listedIn } from "./names";
import { isSameText, isUnique, peopleIn, personFrom, personSchema, type Person } from "./person";

/** So many of one kind. With `isMissing`, their actor is gone and they are only a name. */
export const bandSchema = v.object({
  ...personSchema.entries,
  number: wholeNumber(1, LIMITS.roster),
  isMissing: v.optional(v.boolean()),
});
export type Band = v.InferOutput<typeof bandSchema>;

/** Those of a row's words that may stand between a number and its creature: "4 very hungry wolves". */
const ADJECTIVES = 2;
const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{M}]+|\d+|[,;.]/gu) ?? [];
const listed = (world: World, key: string) => world.say(phrase(`core.creatures.${key}`)).split(/,\s*/);

/** A word as it is, and in each plural that the language may give it. */
function formsOf(endings: readonly string[], word: string): string[] {
  const plurals = endings.flatMap((rule) => {
    const [one = "", many = ""] = rule.split("→");
    return word.endsWith(one) ? word.slice(0, word.length - one.length) + many : [];
  });
  return [word, ...plurals];
}

/** Each place at which a name begins among some words. */
function placesOf(world: World, words: readonly string[], name: string): number[] {
  const endings = listed(world, "plurals");
  const parts = wordsOf(name).map((word) => formsOf(endings, word));
  return [...words.keys()].filter(
    (at) => parts.length > 0 && parts.every((forms, index) => forms.includes(words[at + index] ?? "")),
  );
}

function numberAround(world: World, words: readonly string[], from: number, to: number): number | undefined {
  const spelt = listed(world, "numbers");
  const valueOf = (word = "") =>
    /^\d+$/.test(word) ? Number(word) : spelt.findIndex((forms) => forms.split("/").includes(word)) + 1 || undefined;
  const and = world.say(phrase("core.names.and"));
  for (const word of words.slice(Math.max(0, from - ADJECTIVES - 1), from).reverse()) {
    if (valueOf(word) !== undefined) return valueOf(word);
    if (word === and || !/\p{L}/u.test(word)) break;
  }
  // "Goblin: 4" and "Goblin ×4", but not "a goblin 4 miles off".
  const [next, then = ","] = words.slice(words[to] === "x" ? to + 1 : to);
  return (/^\d+$/.test(next ?? "") && (then === and || /^[,;.]$/.test(then)) && Number(next)) || undefined;
}

function bandOf(world: World, { name, uuid }: Link, number: number): Band[] {
  const actor = world.actor(uuid);
  if (actor?.members) return peopleIn(world, uuid).flatMap((each) => bandOf(world, { name: "", uuid: each }, number));
  // A sidebar monster is a pattern for its tokens, so what befalls these must not be written to it.
  const own = actor && !actor.players.length && !actor.token ? LIKENESS + uuid : uuid;
  const face = world.creature(own) ?? actor;
  // A link under another name, such as "a pedlar", may be a disguise.
  const isPlain =
    !name || [face?.name, actor?.trueName].some((each) => each && placesOf(world, wordsOf(name), each).length > 0);
  const band = {
    name: ((isPlain && face?.name) || name || world.say(phrase("core.creatures.unknown"))).slice(0, LIMITS.name),
    uuid: face ? own : null,
    number: face && isUnique(own) ? 1 : Math.min(number, LIMITS.roster),
    isMissing: face ? undefined : true,
  };
  return number > 0 ? [band] : [];
}

const isSameKind = (a: Person, b: Person) => a.uuid === b.uuid && (a.uuid !== null || isSameText(a.name, b.name));

function npcsIn(world: World): Link[] {
  const npcs = world.actors().filter((actor) => isPerson(actor) && actor.players.length === 0);
  return npcs.map(({ trueName, uuid }) => ({ name: trueName, uuid }));
}

/** Those of `sought` that a text names, in its order and with its numbers. With `areAllThere`, the others come last. */
function mentionsIn<Sought extends Person>(world: World, text: string, sought: readonly Sought[], areAllThere = false) {
  const unread = wordsOf(text);
  // "Goblin Boss" before "Goblin".
  const found = sought
    .map((link) => ({ link, length: wordsOf(link.name).length }))
    .sort((a, b) => b.length - a.length)
    .flatMap(({ link, length }) => {
      const places = placesOf(world, unread, link.name);
      const mentions = places.map((at) => ({ at, link, number: numberAround(world, unread, at, at + length) }));
      const counted = mentions.find(({ number }) => number !== undefined);
      // Another with a number is left for a second link to the same actor.
      for (const each of mentions)
        if (each === counted || each.number === undefined) unread.fill(",", each.at, each.at + length);
      return counted ?? mentions[0] ?? (areAllThere ? { at: unread.length, link, number: undefined } : []);
    });
  // A row may name its creature in its title and again in its text: "Goblin: 5 goblins".
  const isEcho = (one: (typeof found)[number], index: number) =>
    one.number === undefined &&
    found.some(({ link, number }, other) => isSameKind(link, one.link) && (number !== undefined || other < index));
  return found.filter((each, index) => !isEcho(each, index)).sort((a, b) => a.at - b.at);
}

/** The actors that a text links to or, with no links, the sidebar's NPCs that it names. Its dice have been rolled. */
export function bandsIn(world: World, text: string, links: readonly Link[] = []): Band[] {
  const found = links.length > 0 ? mentionsIn(world, text, links, true) : mentionsIn(world, text, npcsIn(world));
  return found.flatMap(({ link, number = 1 }) => bandOf(world, link, number));
}

/** For a text that is written anew: those of `earlier` whom it still names keep their actors, wherever those are. */
export function bandsStillIn(world: World, text: string, earlier: readonly Band[]): Band[] {
  const fresh = npcsIn(world).filter(({ name }) => !earlier.some((each) => isSameText(each.name, name)));
  return mentionsIn<Band | Link>(world, text, [...earlier, ...fresh]).flatMap(({ link, number = 1 }) => {
    if (!("number" in link)) return bandOf(world, link, number);
    return number > 0 ? { ...link, number: isUnique(link.uuid) ? 1 : Math.min(number, LIMITS.roster) } : [];
  });
}

/** As much of these as a text gives away: those that it names, and their number only where it has that too. */
export function bandsTold(world: World, text: string, bands: readonly Band[]): Band[] {
  return mentionsIn(world, text, bands).map(({ link, number }) =>
    number === link.number ? link : { ...link, number: 1 },
  );
}

/** What a text lists with a number or an article, such as "a wolf", that is none of these. It may be no creature at all. */
export function leftOutOf(world: World, text: string, bands: readonly Band[]): string[] {
  const counting = [...listed(world, "numbers").flatMap((forms) => forms.split("/")), ...listed(world, "articles")];
  const names = bands.flatMap(({ name, uuid }) => [name, world.actor(modelOf(uuid ?? ""))?.trueName ?? name]);
  const parts = text.split(/[.:!?\n]/).flatMap((sentence) => listedIn(world, sentence.trim()));
  return parts.filter((part) => {
    const words = wordsOf(part);
    const [first = "", second] = words;
    const isCounted = !!second && (Number(first) > 0 || counting.includes(first));
    return isCounted && !names.some((name) => placesOf(world, words, name).length > 0);
  });
}

/** For a field that asks who is there, and so takes those who have no actor too. `earlier` were there before. */
export function bandsListed(world: World, text: string, earlier: readonly Band[] = []): Band[] {
  const lines = text.split("\n").flatMap((line) => listedIn(world, line.trim()));
  return lines.flatMap((part): Band[] => {
    const [, count = "1", name = ""] = /^(?:(\d+)\s*(?:×\s*|x\s+)?)?(.*)$/su.exec(part) ?? [];
    const number = Math.min(Number(count), LIMITS.roster);
    if (!name || number === 0) return [];
    const same = earlier.find((each) => isSameText(each.name, name));
    if (same) return [{ ...same, number: isUnique(same.uuid) ? 1 : number }];
    const known = bandsStillIn(world, part, earlier);
    return known.length > 0 ? known : [{ name: name.slice(0, LIMITS.name), uuid: null, number }];
  });
}

/** As `bandsListed` reads them. */
export const bandsText = (bands: readonly Band[]) => bands.map(({ number, name }) => `${number} ${name}`).join(", ");

export function withOneMore(world: World, bands: readonly Band[], uuid: string): Band[] {
  const { name } = personFrom(world, { name: "", uuid });
  const [added] = bandOf(world, { name, uuid }, 1);
  if (!added || !bands.some((each) => each.uuid === added.uuid)) return [...bands, ...(added ? [added] : [])];
  const more = isUnique(added.uuid) ? 0 : 1;
  return bands.map((each) => (each.uuid === added.uuid ? { ...each, number: each.number + more } : each));
}

export function membersOfBands(bands: readonly Band[]): Person[] {
  return bands.flatMap(({ name, uuid, number }) => Array.from({ length: number }, () => ({ name, uuid })));
}
