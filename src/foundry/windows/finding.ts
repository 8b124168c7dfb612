// Finds subsystems by the words that GMs use.
import { shortcutsOf, type Listing } from "../../engine/definition/listing";
import { searchText } from "../../parts/people/person";
import { say } from "../words";

const wordsIn = (text: string): string[] => searchText(text).match(/[\p{L}\p{N}]+/gu) ?? [];
const textAt = (key: string) => say({ key, data: { or: "" } });

/** A word is found by its beginning, and also with a short ending of its own, as in "taverns". */
const fits = (known: string, typed: string) =>
  known.startsWith(typed) || (known.length >= 4 && typed.length <= known.length + 3 && typed.startsWith(known));

/** 0 if it is not found. Its title counts most, then its search words in their order, then what else is said of it. */
function scoreOf(listing: Listing, typed: string): number {
  const { id, group = "own" } = listing;
  const acts = shortcutsOf(listing).map((each) => `${id}.shortcut.${each}`);
  const places = [[`${id}.when`, `core.launcher.group.${group}`], [`${id}.search`, ...acts], [`${id}.title`]];
  const scores = places.map((keys, place) => {
    const index = wordsIn(keys.map(textAt).join(" ")).findIndex((known) => fits(known, typed));
    return index < 0 ? 0 : 3 ** place + (place === 1 ? 1 / (index + 2) : 0);
  });
  return Math.max(...scores);
}

/** Best first. Those that have every word, or else any of the longer ones, since people type "a trip to the tavern". */
export function found(listings: readonly Listing[], search: string): Listing[] {
  const typed = wordsIn(search);
  const scored = listings.map((listing) => ({ listing, scores: typed.map((each) => scoreOf(listing, each)) }));
  const whole = scored.filter(({ scores }) => scores.every(Boolean));
  const some = scored
    .map(({ listing, scores }) => ({ listing, scores: scores.filter((_, index) => (typed[index] ?? "").length > 3) }))
    .filter(({ scores }) => scores.some((score) => score > 1));
  const totalOf = ({ listing, scores }: (typeof scored)[number]) =>
    scores.reduce(
      (all, each) => all + each,
      Number(searchText(textAt(`${listing.id}.title`)).startsWith(searchText(search))),
    );
  return (whole.length > 0 ? whole : some).sort((a, b) => totalOf(b) - totalOf(a)).map(({ listing }) => listing);
}
