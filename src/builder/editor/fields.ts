// Which fields the form has for each part of a definition, and when.
import { phrase, valueAt, type Word, type World } from "../../sdk";
import { rollTableChoices } from "../../sdk/tables";
import {
  DOINGS,
  FACTS,
  HOLDERS,
  INPUT_KINDS,
  LOOKS,
  OCCASIONS,
  PICTURES,
  READINGS,
  ROLLERS,
  TONES,
  TRACK_KINDS,
  WHOM,
  type Definition,
  type PartName,
} from "../definition/schema";
import { LEADS_TO, TAKES_AMOUNT, TAKES_TEXT } from "../definition/walk";
import { doorsIn } from "../play/result-view";

export interface Setting {
  world: World;
  definition: Definition;
  /** The part that the field belongs to. */
  part: unknown;
}

export interface Field {
  key: string;
  /** What refers to a `name` is renamed with it. `numbers` and `words` are lists in one line. */
  type: "name" | "line" | "note" | "formula" | "number" | "bound" | "toggle" | "choice" | "numbers" | "words" | "list";
  /** The key of its label and hint, if not its own. */
  as?: string | ((part: unknown) => string);
  options?: (setting: Setting) => { value: string; label: Word }[];
  when?: (part: unknown) => boolean;
  /** It is folded away until it is wanted. */
  isRare?: boolean;
}

const is =
  (key: string, ...values: readonly unknown[]) =>
  (part: unknown) =>
    values.includes(valueAt(part, [key]));
const has =
  (key: string, least = 1) =>
  (part: unknown) => {
    const value = valueAt(part, [key]);
    return Array.isArray(value) ? value.length >= least : Boolean(value);
  };

const field = (key: string, type: Field["type"], more?: Partial<Field>): Field => ({ key, type, ...more });
const rare = (...fields: Field[]) => fields.map((each) => ({ ...each, isRare: true }));
const list = (key: PartName, more?: Partial<Field>) => field(key, "list", more);
const choice = (key: string, values: readonly string[], more?: Partial<Field>) =>
  field(key, "choice", {
    options: () => values.map((value) => ({ value, label: phrase(`builder.option.${value || "never"}`) })),
    ...more,
  });

function targets({ world, definition, part }: Setting) {
  const doing = DOINGS.find((each) => each === valueAt(part, ["do"])) ?? "say";
  const parts = LEADS_TO[doing];
  if (parts) return definition[parts].map(({ name }) => ({ value: name, label: name || definition.title }));
  if (doing === "open") return doorsIn(world).map(({ id, label }) => ({ value: id, label }));
  // By name, which is all that another world can know it by.
  const labels = rollTableChoices(world);
  return world.rollTables().map(({ uuid, name }, index, all) => ({
    value: all.findIndex((each) => each.name === name) === index ? name : uuid,
    label: labels[index]?.label ?? name,
  }));
}

const AMOUNTS: Record<string, string> = { roll: "times", draw: "times", move: "moveBy", set: "setTo", wait: "days" };

const THROWING = [
  field("dice", "formula"),
  choice("read", READINGS, { when: has("dice") }),
  field("keep", "formula", { when: is("read", "highest", "lowest") }),
  field("counts", "formula", { when: is("read", "count") }),
];

export const FORMS: Record<PartName | "definition", Field[]> = {
  definition: [
    field("title", "line"),
    choice("picture", PICTURES),
    field("isForPlayers", "toggle"),
    list("rolls"),
    list("inputs"),
    list("tracks"),
    list("bags"),
    ...rare(field("summary", "line"), field("help", "note"), field("author", "line"), field("licence", "line")),
  ],
  inputs: [
    field("name", "name"),
    choice("kind", INPUT_KINDS),
    field("worth", "number", { when: is("kind", "tick") }),
    field("fact", "choice", {
      when: is("kind", "actor"),
      options: () => FACTS.map((value) => ({ value, label: phrase(`core.field.${value}`) })),
    }),
    field("path", "line", { when: is("kind", "actor") }),
    field("value", "number", { when: is("kind", "number", "actor", "choice") }),
    field("min", "bound", { when: is("kind", "number") }),
    field("max", "bound", { when: is("kind", "number") }),
    list("options", { when: is("kind", "choice") }),
    field("isShared", "toggle"),
    field("isSecret", "toggle", { as: "secretInput" }),
  ],
  options: [field("name", "name"), field("value", "number", { as: "optionValue" })],
  rolls: [
    field("name", "name", { as: "rollName" }),
    ...THROWING,
    field("against", "formula", { when: has("dice") }),
    choice("rollers", ROLLERS, { when: has("dice") }),
    field("needed", "formula", { when: is("rollers", "passes") }),
    list("rows", { when: (part) => has("dice")(part) || has("rows")(part) }),
    ...rare(
      field("columns", "words"),
      field("column", "formula", { when: has("columns", 2) }),
      field("apart", "formula", { when: has("columns", 2) }),
      list("specials"),
      list("exceptions"),
      list("steps", { as: "always" }),
      field("when", "formula", { as: "rollWhen" }),
      choice("offeredAfter", OCCASIONS),
      field("isSecret", "toggle", { as: "secretRoll" }),
      field("hasButton", "toggle"),
      field("rollsText", "toggle"),
      field("isRemembered", "toggle"),
    ),
  ],
  exceptions: [field("when", "formula"), ...THROWING],
  rows: [
    field("from", "bound"),
    field("to", "bound"),
    ...rare(field("name", "name", { as: "rowName" })),
    field("text", "note"),
    ...rare(choice("tone", TONES), list("steps")),
  ],
  specials: [
    field("name", "line"),
    field("faces", "formula"),
    field("atLeast", "number"),
    field("text", "note"),
    field("shift", "number"),
    choice("tone", TONES),
    field("when", "formula"),
    field("replacesRow", "toggle"),
    field("isKeptOnly", "toggle"),
    list("steps"),
  ],
  steps: [
    choice("do", DOINGS),
    field("what", "choice", { options: targets, when: is("do", ...Object.keys(LEADS_TO), "table", "open") }),
    field("text", "note", { when: is("do", ...TAKES_TEXT) }),
    field("amount", "formula", {
      as: (part) => AMOUNTS[String(valueAt(part, ["do"]))] ?? "lastsDays",
      when: is("do", ...TAKES_AMOUNT),
    }),
    ...rare(field("when", "formula"), choice("for", WHOM), field("choice", "line")),
  ],
  tracks: [
    field("name", "name"),
    choice("kind", TRACK_KINDS),
    choice("on", HOLDERS),
    field("rungs", "numbers", { when: is("kind", "ladder") }),
    field("min", "bound", { when: is("kind", "counter") }),
    field("max", "formula", {
      as: (part) => (is("kind", "clock")(part) ? "segments" : "max"),
      when: is("kind", "clock", "counter"),
    }),
    field("start", "formula"),
    list("thresholds"),
    ...rare(
      field("everyDays", "number"),
      field("by", "number", { when: has("everyDays") }),
      field("playersMove", "toggle"),
      field("isSecret", "toggle", { as: "secretTrack" }),
    ),
  ],
  thresholds: [field("at", "bound"), field("text", "note"), field("isFalling", "toggle"), ...rare(list("steps"))],
  bags: [field("name", "name"), choice("look", LOOKS), choice("on", HOLDERS), list("tokens")],
  tokens: [
    field("name", "line"),
    field("count", "formula"),
    ...rare(field("text", "note"), field("isEach", "toggle"), field("refills", "toggle"), list("steps")),
  ],
};
