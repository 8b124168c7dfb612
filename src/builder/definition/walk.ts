// Every formula and every step of a definition, each with its place.
import { isTree } from "../../engine/change";
import { READ_WORDS } from "./formula";
import { BRACES, meaningIn, named, namesUsed } from "./names";
import type { Bag, Definition, Path, Roll, Step, Track } from "./schema";

export type Owner = Roll | Track | Bag;

export interface Spot {
  path: Path;
  text: string;
  /** The reserved words that have a value there. */
  words: readonly string[];
  dice?: "thrown" | "any";
  /** It stands in braces in a text, where what is no formula stays as it was typed. */
  isInText?: boolean;
  step?: Step;
}

export interface PlacedStep {
  path: Path;
  step: Step;
}

const BEFORE = ["rollers"];
const FACE = [...BEFORE, "face"];
const AFTER = [...BEFORE, ...READ_WORDS];

export function partAt(root: unknown, path: Path): unknown {
  const within = (node: unknown, key: string | number): unknown =>
    Array.isArray(node) ? node[Number(key)] : isTree(node) && Object.hasOwn(node, key) ? node[key] : undefined;
  return path.reduce(within, root);
}

/** The parts of a roll, track or bag that have a text and steps. */
function leavesOf(owner: Owner): { path: Path; texts: [Path, string][]; steps: Step[] }[] {
  const each = (key: string, list: { text: string; steps: Step[]; cells?: string[] }[]) =>
    list.map(({ text, steps, cells = [] }, index) => ({
      path: [key, index],
      texts: [text, ...cells].map((cell, at): [Path, string] => [at ? ["cells", at - 1] : ["text"], cell]),
      steps,
    }));
  if ("tokens" in owner) return each("tokens", owner.tokens);
  if ("thresholds" in owner) return each("thresholds", owner.thresholds);
  return [
    ...each("rows", owner.rows),
    ...each("specials", owner.specials),
    { path: [], texts: [], steps: owner.steps },
  ];
}

export const stepsOf = (owner: Owner): PlacedStep[] =>
  leavesOf(owner).flatMap(({ path, steps }) => steps.map((step, index) => ({ path: [...path, "steps", index], step })));

export const TAKES_AMOUNT: Step["do"][] = ["roll", "move", "set", "draw", "wound", "boon", "trouble", "wait"];
export const TAKES_TEXT: Step["do"][] = ["wound", "boon", "trouble", "say"];

/** The list in which a step's `what` is found. */
export const LEADS_TO: Partial<Record<Step["do"], "rolls" | "tracks" | "bags">> = {
  roll: "rolls",
  wait: "rolls",
  move: "tracks",
  set: "tracks",
  draw: "bags",
  refill: "bags",
};

export function targetOf(definition: Definition, step: Step): Owner | undefined {
  const list = LEADS_TO[step.do];
  return list && named<Owner>(definition[list], step.what);
}

function ownSpots(owner: Owner): Spot[] {
  const spot = (path: Path, text: string, words = BEFORE): Spot => ({ path, text, words });
  if ("tokens" in owner) return owner.tokens.map(({ count }, index) => spot(["tokens", index, "count"], count));
  if ("thresholds" in owner)
    return [spot(["start"], owner.start), ...(owner.kind === "ladder" ? [] : [spot(["max"], owner.max)])];
  const thrown = (path: Path, { dice, read, keep, counts }: Roll["exceptions"][number]): Spot[] => [
    { ...spot([...path, "dice"], dice), dice: "thrown" },
    ...(read === "sum"
      ? []
      : read === "count"
        ? [spot([...path, "counts"], counts, FACE)]
        : [spot([...path, "keep"], keep)]),
    spot([...path, "when"], path.length > 0 ? String(partAt(owner, [...path, "when"])) : owner.when),
  ];
  return [
    ...thrown([], owner),
    ...owner.exceptions.flatMap((each, index) => thrown(["exceptions", index], each)),
    spot(["against"], owner.against),
    ...(owner.rollers === "passes" ? [spot(["needed"], owner.needed)] : []),
    ...(owner.columns.length > 1 ? [spot(["column"], owner.column), spot(["apart"], owner.apart)] : []),
    ...owner.specials.flatMap(({ faces, when }, index) => [
      spot(["specials", index, "faces"], faces, [...FACE, "alike"]),
      spot(["specials", index, "when"], when),
    ]),
  ];
}

const spots = new WeakMap<Owner, Spot[]>();

export function spotsOf(owner: Owner): Spot[] {
  const known = spots.get(owner);
  if (known) return known;
  const words = "rows" in owner ? AFTER : BEFORE;
  const inText = (path: Path, text: string, step?: Step): Spot[] =>
    [...text.matchAll(BRACES)].map(([, inner = ""]) => ({
      path,
      text: inner,
      words,
      dice: "any",
      isInText: true,
      step,
    }));
  const all: Spot[] = [
    ...ownSpots(owner),
    ...leavesOf(owner).flatMap(({ path, texts }) => texts.flatMap(([at, text]) => inText([...path, ...at], text))),
    ...stepsOf(owner).flatMap(({ path, step }): Spot[] => [
      { path: [...path, "when"], text: step.when, words, step },
      ...(TAKES_AMOUNT.includes(step.do)
        ? [{ path: [...path, "amount"], text: step.amount, words, dice: "any" as const, step }]
        : []),
      ...(TAKES_TEXT.includes(step.do) ? inText([...path, "text"], step.text, step) : []),
    ]),
  ].filter(({ text }) => text.trim());
  spots.set(owner, all);
  return all;
}

export function ownersIn(definition: Definition): { path: Path; owner: Owner }[] {
  return (["rolls", "tracks", "bags"] as const).flatMap((list) =>
    definition[list].map((owner, index) => ({ path: [list, index], owner })),
  );
}

/** These, with all that they lead to or read. */
export function reachedFrom(definition: Definition, first: readonly Owner[]): Owner[] {
  const all = new Set(first);
  for (const owner of all) {
    const read = spotsOf(owner).flatMap(({ text }) => namesUsed(definition, text));
    for (const name of read) all.add(meaningIn(definition, name).track ?? owner);
    for (const { step } of stepsOf(owner)) all.add(targetOf(definition, step) ?? owner);
  }
  return [...all];
}

/** In the definition's order. */
export function inputsOf(definition: Definition, owners: readonly Owner[]) {
  const names = owners.flatMap(spotsOf).flatMap(({ text }) => namesUsed(definition, text));
  const used = new Set(names.map((name) => meaningIn(definition, name).input));
  return definition.inputs.filter((input) => used.has(input));
}

export const isForScene = ({ on }: Track | Bag) => on === "side" || on === "scene";
export const isOnEach = ({ on }: Track | Bag) => on === "side" || on === "person";

/** A card for each roll, one card that lasts, or a scene with an end. */
export function lifetimeOf(definition: Definition): "check" | "record" | "play" {
  const kept = [...definition.tracks, ...definition.bags];
  const steps = ownersIn(definition).flatMap(({ owner }) => stepsOf(owner));
  if (kept.some(isForScene) || steps.some(({ step }) => step.do === "end")) return "play";
  return kept.length > 0 || steps.some(({ step }) => step.do === "wait") ? "record" : "check";
}

/** Whether it cannot be made for nobody in particular. */
export function needsSomeone(definition: Definition, owners: readonly Owner[]): boolean {
  return owners.some((owner) => {
    if ("rows" in owner) return owner.rollers !== "each";
    return isOnEach(owner) || ("tokens" in owner && owner.tokens.some(({ isEach }) => isEach));
  });
}

/** Whether it matters who rolls. */
export function isPersonal(definition: Definition): boolean {
  const owners = ownersIn(definition).map(({ owner }) => owner);
  return (
    needsSomeone(definition, owners) ||
    definition.inputs.some(({ kind, isShared }) => kind === "actor" || (definition.isForPlayers && !isShared)) ||
    owners.some((owner) => spotsOf(owner).some(({ text, isInText }) => isInText && text.trim() === "name")) ||
    owners.some((owner) => stepsOf(owner).some(({ step }) => ["wound", "boon", "trouble"].includes(step.do)))
  );
}
