// Changes to a draft. Each gives a new definition, whose shape is right even while it has faults.
import * as v from "valibot";
import { isTree, same, treeOf } from "../../engine/change";
import { clipped, LIMITS, refuse, valueAt } from "../../sdk";
import { faultWords, isPartName, shapeFault } from "../definition/file";
import { isUsableName, nameKey } from "../definition/formula";
import { BRACES, readerFor } from "../definition/names";
import { byRange } from "../definition/rows";
import { definitionFrom, definitionSchema, DOINGS, FORMAT, type Definition, type Path } from "../definition/schema";
import { LEADS_TO, ownersIn, partAt, spotsOf, stepsOf } from "../definition/walk";
import { linesOf } from "../paste/lines";
import { readTable } from "../paste/table";
import { FORMS } from "./fields";

export const pathIn = (text: string): Path =>
  text ? text.split("/").map((key) => (/^\d+$/.test(key) ? Number(key) : key)) : [];
export const pathText = (path: Path) => path.join("/");

function withValue(node: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const inner = withValue(partAt(node, [key]), rest, value);
  if (isTree(node)) return Object.hasOwn(node, key) ? { ...node, [key]: inner } : refuse("core.refused.gone");
  if (!Array.isArray(node) || typeof key !== "number" || key >= node.length) refuse("core.refused.gone");
  return listIn(node).with(key, inner);
}

const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : refuse("core.refused.gone"));

function reshaped(tree: unknown): Definition {
  const { success, output, issues } = v.safeParse(definitionSchema, tree, { abortEarly: true });
  return success ? output : refuse("builder.play.line", { text: faultWords(tree, shapeFault(issues[0])) });
}

/** Whatever refers to a part follows it to its new name. */
function renamed(definition: Definition, list: unknown, from: string, to: string): unknown {
  let tree: unknown = definition;
  const isInFormulas = ["inputs", "options", "tracks"].includes(String(list)) && isUsableName(from) && isUsableName(to);
  const inFormula = (text: string) =>
    text.replace(readerFor(definition).pattern, (word) => (nameKey(word) === nameKey(from) ? to : word));
  for (const { path, owner } of ownersIn(definition)) {
    for (const { path: place, step } of stepsOf(owner))
      if (LEADS_TO[step.do] === list && nameKey(step.what) === nameKey(from))
        tree = withValue(tree, [...path, ...place, "what"], to);
    for (const spot of isInFormulas ? spotsOf(owner) : []) {
      const text = String(partAt(definition, [...path, ...spot.path]));
      const next = spot.isInText
        ? text.replace(BRACES, (_, inner: string) => `{${inFormula(inner)}}`)
        : inFormula(text);
      if (next !== text) tree = withValue(tree, [...path, ...spot.path], next);
    }
  }
  return tree;
}

/** What a part of that kind usually has, where its field is still blank. */
const USUAL: Record<string, object> = {
  ladder: { rungs: [4, 6, 8, 10, 12, 20] },
  clock: { max: "6" },
  move: { amount: "1" },
  count: { counts: "face >= 5" },
};

const numberIn = (text: string) => (text.trim() ? Number(text) : null);

/** A step that changes its kind keeps its track, bag or roll if it can, and takes the only one that there is. */
function targetFor(definition: Definition, doing: unknown, was: unknown): string {
  const list = LEADS_TO[DOINGS.find((each) => each === doing) ?? "say"];
  const names = list ? definition[list].map(({ name }) => name) : [];
  return names.find((name) => name === was) ?? (names.length === 1 && list !== "rolls" ? names.join() : "");
}

export function withField(definition: Definition, path: Path, given: unknown): Definition {
  const [key, place] = [path.at(-1), path.slice(0, -1)];
  if (path.at(-2) === "cells") {
    const cells = listIn(partAt(definition, place));
    const all = Array.from({ length: Math.max(cells.length, Math.min(Number(key) + 1, LIMITS.roster)) }, (_, at) =>
      at === key ? given : (cells[at] ?? ""),
    );
    return reshaped(withValue(definition, place, all));
  }
  const list = path.at(-3);
  const { type } =
    FORMS[isPartName(list) ? list : "definition"].find((each) => each.key === key) ?? refuse("core.refused.gone");
  const items = String(given)
    .split(type === "numbers" ? /[\s,;]+/ : /[,;]/)
    .map((each) => each.trim());
  const value =
    type === "numbers"
      ? items.filter(Boolean).map((each) => (/^[dw]?\d+$/i.test(each) ? Number(each.replace(/\D/, "")) : each))
      : type === "words"
        ? items.filter(() => String(given).trim())
        : type === "name" && typeof given === "string"
          ? given.trim()
          : (type === "number" || type === "bound") && typeof given === "string"
            ? numberIn(given)
            : given;
  const before = partAt(definition, path);
  let tree =
    type === "name" && typeof before === "string" && typeof value === "string"
      ? renamed(definition, list, before, value)
      : definition;
  tree = withValue(tree, path, value);
  if (key === "do")
    tree = withValue(tree, [...place, "what"], targetFor(definition, value, partAt(tree, [...place, "what"])));
  for (const [other, usual] of Object.entries(
    type === "choice" && key !== "picture" && key !== "what" ? treeOf(valueAt(USUAL, [String(value)])) : {},
  ))
    if (["", []].some((blank) => same(partAt(tree, [...place, other]), blank)))
      tree = withValue(tree, [...place, other], usual);
  return reshaped(tree);
}

function newPart(definition: Definition, path: Path): object {
  if (path.at(-1) === "rolls") return { dice: "1d6" };
  if (path.at(-1) === "tracks") return USUAL.clock ?? {};
  if (path.at(-1) === "options") return { value: listIn(partAt(definition, path)).length + 1 };
  if (path.at(-1) !== "rows") return {};
  const last = byRange(definition.rolls[Number(path[1])]?.rows ?? []).at(-1);
  const next = (last?.to ?? last?.from ?? 0) + 1;
  return { from: next, to: next };
}

export function withPart(definition: Definition, path: Path): Definition {
  if (!isPartName(path.at(-1))) refuse("core.refused.gone");
  return reshaped(withValue(definition, path, [...listIn(partAt(definition, path)), newPart(definition, path)]));
}

/** Takes a part out of its list, or moves it up by one. */
export function withoutPart(definition: Definition, path: Path, isRaised = false): Definition {
  const [index, list] = [Number(path.at(-1)), listIn(partAt(definition, path.slice(0, -1)))];
  const rest = list.toSpliced(index, 1);
  return reshaped(
    withValue(
      definition,
      path.slice(0, -1),
      isRaised ? rest.toSpliced(Math.max(0, index - 1), 0, list[index] ?? {}) : rest,
    ),
  );
}

function rollFrom(text: string) {
  const { title, help, dice, columns, rows } = readTable(text);
  return {
    title,
    help,
    dice,
    columns,
    rows: rows.map(({ cells: [first = "", ...cells], from, to }) => ({ from, to, text: first, cells })),
  };
}

export function fromPaste(text: string, untitled: string): Definition {
  const { title, help, ...roll } = rollFrom(text);
  return definitionFrom({ format: FORMAT, title: title || untitled, help, picture: "table", rolls: [roll] });
}

/** A roll's rows in place of those that it has, or more tokens for a bag. `path` leads to that list. */
export function withPasted(definition: Definition, path: Path, text: string): Definition {
  if (path.at(-1) === "tokens") {
    const tokens = linesOf(text).map(({ cells: [name = "", ...rest] }) => ({
      name: clipped(name, LIMITS.name),
      text: rest.join(" "),
    }));
    return reshaped(withValue(definition, path, [...listIn(partAt(definition, path)), ...tokens]));
  }
  const { dice, columns, rows } = rollFrom(text);
  const roll = definition.rolls[Number(path[1])] ?? refuse("core.refused.gone");
  // Dice that read inputs are the GM's own work.
  const isPlain = /^[\d\sdwF%+-]*$/i.test(roll.dice);
  return reshaped(
    withValue(definition, path.slice(0, 2), { ...roll, dice: isPlain ? dice : roll.dice, columns, rows }),
  );
}
