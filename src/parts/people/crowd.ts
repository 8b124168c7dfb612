import { phrase, type Word } from "../../engine/phrase";
import { unnumbered } from "./person";

/** "Brannoc and 3 × Goblin". */
export function crowdWords(people: readonly { name: string }[]): Word[] {
  const kinds = new Map<string, string[]>();
  for (const { name } of people) kinds.set(unnumbered(name), [...(kinds.get(unnumbered(name)) ?? []), name]);
  return [...kinds].map(([name, all]) => (all.length > 1 ? phrase("core.crowd", { name, number: all.length }) : all));
}
