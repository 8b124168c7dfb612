// The form of a draft, for the `builder/part` template.
import { clipped, phrase, valueAt, type Phrase, type Word, type World } from "../../sdk";
import type { Fault } from "../definition/faults";
import { isPartName } from "../definition/file";
import type { Definition, PartName, Path } from "../definition/schema";
import { partAt } from "../definition/walk";
import { pathText } from "./edits";
import { FORMS, type Field } from "./fields";

interface Editing {
  world: World;
  definition: Definition;
  faults: readonly Fault[];
  /** The parts and folds that are open, by their paths. */
  opened: readonly string[];
  sought?: string | undefined;
}

/** These are a line each until they are opened. The others always show their main fields. */
const FOLDED: string[] = ["rolls", "inputs", "tracks", "bags", "specials", "exceptions"];

export const moreOf = (path: Path) => `${pathText(path)}+`;

/** So that whatever is at this path can be seen. */
export const waysTo = (path: Path) => [
  pathText(path),
  ...path.flatMap((key, index) => {
    const [part, list] = [path.slice(0, index), path[index - 2]];
    const isRare = FORMS[isPartName(list) ? list : "definition"].some((each) => each.key === key && each.isRare);
    return isRare ? [pathText(part), moreOf(part)] : pathText(part);
  }),
];

const reasonsAt = ({ faults }: Editing, path: Path) =>
  faults.flatMap((each) => (pathText(each.path) === pathText(path) ? each.reason : []));
const hasFaultIn = ({ faults }: Editing, path: Path) =>
  faults.some((each) => path.every((key, index) => each.path[index] === key));

function controlView(editing: Editing, path: Path, { key, type, as = key, options }: Field, label?: Word) {
  const part = partAt(editing.definition, path.slice(0, -1));
  const [value, name] = [partAt(editing.definition, path) ?? "", typeof as === "string" ? as : as(part)];
  const known = options?.({ ...editing, part });
  const isLost = known && !known.some((each) => each.value === value);
  return {
    path: pathText(path),
    type,
    isSought: editing.sought === pathText(path),
    label: label ?? phrase(`builder.field.${name}`),
    hint: phrase(`builder.hint.${name}`, { or: "" }),
    value: Array.isArray(value) ? value.join(", ") : value,
    options:
      known &&
      [...(isLost ? [{ value, label: value || "…" }] : []), ...known].map((each) => ({
        ...each,
        isChosen: each.value === value,
      })),
    faults: reasonsAt(editing, path),
  };
}

function listView(editing: Editing, path: Path, name: PartName, as: Field["as"]): object {
  const parts = partAt(editing.definition, path);
  const subject = pathText(path);
  return {
    type: "list",
    isSought: editing.sought === subject,
    path: subject,
    name,
    label: as ? phrase(`builder.field.${String(as)}`) : phrase(`builder.parts.${name}.title`),
    hint: phrase(`builder.parts.${name}.hint`),
    parts: (Array.isArray(parts) ? parts : []).map((_, index) => partView(editing, [...path, index], name)),
    add: { act: "add", subject },
    paste: (name === "rows" || name === "tokens") && { act: "pasteInto", subject },
    faults: reasonsAt(editing, path),
  };
}

function fieldViews(editing: Editing, path: Path, field: Field): object[] {
  const { key, type, as } = field;
  if (type === "list" && isPartName(key)) return [listView(editing, [...path, key], key, as)];
  const columns =
    path.at(-2) === "rows" && key === "text" ? (editing.definition.rolls[Number(path[1])]?.columns ?? []) : [];
  const cells = partAt(editing.definition, [...path, "cells"]);
  const width = Math.max(
    columns.length,
    key === "text" && Array.isArray(cells) ? cells.findLastIndex(Boolean) + 2 : 1,
    1,
  );
  return Array.from({ length: width }, (_, at) =>
    controlView(
      editing,
      at === 0 ? [...path, key] : [...path, "cells", at - 1],
      field,
      width > 1 ? columns[at] || undefined : undefined,
    ),
  );
}

function glanceAt(part: unknown, name: PartName, number: number): { title: Word; aside: Word } {
  const textAt = (key: string) => [valueAt(part, [key])].find((each) => typeof each === "string") ?? "";
  const kind = textAt("kind") || textAt("look");
  return {
    title:
      clipped(textAt("name") || textAt("when"), 60) ||
      phrase("builder.place.numbered", { part: phrase(`builder.parts.${name}.one`), number }),
    aside: kind ? phrase(`builder.option.${kind}`) : clipped(textAt("dice") || textAt("faces"), 40),
  };
}

export function partView(editing: Editing, path: Path, name: PartName | "definition") {
  const [part, subject, index] = [partAt(editing.definition, path), pathText(path), Number(path.at(-1))];
  const fields = FORMS[name].filter(({ key, when }) => (when?.(part) ?? true) || hasFaultIn(editing, [...path, key]));
  const [isFolded, showsRare] = [FOLDED.includes(name), editing.opened.includes(moreOf(path))];
  const isOpen = !isFolded || editing.opened.includes(subject);
  const hasHeadings = name === "rows" && editing.definition.rolls[Number(path[1])]?.rows.some((row) => row.name);
  const views = (isRare: boolean) =>
    fields
      .filter((each) => (each.isRare === true && !(hasHeadings && each.key === "name")) === isRare)
      .flatMap((each) => fieldViews(editing, path, each));
  const steps = valueAt(part, ["steps"]);
  const faults: Phrase[] = path.length > 0 ? reasonsAt(editing, path) : [];
  return {
    path: subject,
    name,
    heading: isFolded &&
      name !== "definition" && { ...glanceAt(part, name, index + 1), fold: { act: "fold", subject } },
    isOpen,
    isSought: editing.sought === subject,
    hasFault: path.length > 0 && hasFaultIn(editing, path),
    faults,
    fields: isOpen ? views(false) : [],
    more: fields.some(({ isRare }) => isRare) && isOpen && { act: "fold", subject: moreOf(path) },
    showsRare,
    stepCount: Array.isArray(steps) && !isFolded && steps.length,
    rare: isOpen && showsRare ? views(true) : [],
    raise: index > 0 && name !== "rows" && { act: "raise", subject },
    remove: path.length > 0 && { act: "takeOut", subject },
  };
}
