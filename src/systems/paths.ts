import { isTree } from "../engine/change";
import { ABILITIES, type Facts } from "../engine/facts";
import { at, numberAt, textAt } from "./read";
import { hitDiceIn } from "./scales";

const TRUTHS = ["cunningAction", "warlock"] as const;

/** The facts that can be given as a path, by the headings of the GM's form. */
export const MAPPED_UNDER = {
  standing: ["level", "xp", "hp", "maxHp", "hitDice"],
  scores: ABILITIES,
  bonuses: ["strMod", "intMod", "wisMod", "chaMod", "intimidationBonus", "stealth", "investigation"],
  fighting: ["armourClass", "attackBonus", "extraAttacks", "will", "saveSpell", "savePoison", ...TRUTHS],
} as const;
export const MAPPED = Object.values(MAPPED_UNDER).flat();
export type Mapped = (typeof MAPPED)[number];

/** Under an actor's `system`. */
export type Paths = Partial<Record<Mapped, string>>;

const isAbility = (fact: Mapped) => ABILITIES.some((each) => each === fact);

/** Simple Worldbuilding, among others, keeps each number in the `value` of an object. */
export function leafOf(system: unknown, path: string): string {
  return isTree(at(system, path)) ? `${path}.value` : path;
}

/** For each fact, the first of its paths that this actor has. */
export function pathsOn(system: unknown, choices: Partial<Record<Mapped, string | readonly string[]>>): Paths {
  return Object.fromEntries(
    MAPPED.flatMap((fact) => {
      const leaves = [choices[fact] || []].flat().map((path) => leafOf(system, path));
      const found = leaves.find((leaf) => at(system, leaf) !== undefined);
      return found ? [[fact, found]] : [];
    }),
  );
}

export function readPath(system: unknown, fact: Mapped, path: string): number | boolean | undefined {
  const leaf = leafOf(system, path);
  const value = at(system, leaf);
  const isTruth = TRUTHS.some((each) => each === fact);
  if (typeof value === "boolean" || value === "true" || value === "false") {
    const truth = String(value) === "true";
    return isTruth ? truth : Number(truth);
  }
  const number = numberAt(system, leaf);
  if (fact === "hitDice") return number ?? hitDiceIn(textAt(system, leaf) ?? "");
  // A score of 0 was never filled in.
  if (isAbility(fact)) return number || undefined;
  return isTruth && number !== undefined ? number > 0 : number;
}

/** These facts, with what the paths give in their place. */
export function readPaths(system: unknown, paths: Paths, facts: Facts = {}): Facts {
  const found = MAPPED.flatMap((fact) => {
    const value = paths[fact] ? readPath(system, fact, paths[fact]) : undefined;
    return value === undefined ? [] : [[fact, value] as const];
  });
  const scores = found.filter(([fact]) => isAbility(fact));
  return {
    ...facts,
    ...Object.fromEntries(found.filter(([fact]) => !isAbility(fact))),
    ...(scores.length > 0 && { abilities: { ...facts.abilities, ...Object.fromEntries(scores) } }),
  };
}

export function mappedIn({ abilities, ...facts }: Facts, fact: Mapped): number | boolean | undefined {
  return { ...facts, ...abilities }[fact];
}
