// The shape of a GM's own procedure. Its parts refer to one another by name.
import * as v from "valibot";
import { LIMITS } from "../../sdk";

export const FORMAT = 1;

export const MOST = {
  procedures: 200,
  /** Of one definition, as JSON. */
  characters: 500_000,
  inputs: 40,
  options: 100,
  rolls: 100,
  rows: 1000,
  columns: 12,
  steps: 20,
  tracks: 20,
  tokens: 200,
  formula: 500,
  text: 2000,
  brackets: 12,
  dice: 100,
  sides: 10_000,
  segments: 60,
  /** Rolls, draws and moves of a track that one click can set off. */
  chain: 200,
  rollers: 30,
  number: 1_000_000_000,
} as const;

export const PICTURES = ["die", "table", "clock", "ladder", "bag", "contest", "secret"] as const;
export const INPUT_KINDS = ["tick", "number", "choice", "actor"] as const;
export const FACTS = [
  ...["level", "hp", "maxHp", "hitDice", "xp", "str", "dex", "con", "int", "wis", "cha"],
  ...["strMod", "intMod", "wisMod", "chaMod", "armourClass", "attackBonus", "will", "stealth", "investigation"],
  ...["saveSpell", "savePoison"],
] as const;
export const READINGS = ["sum", "highest", "lowest", "count"] as const;
export const ROLLERS = ["each", "best", "worst", "passes", "opposed"] as const;
export const TONES = ["plain", "good", "bad"] as const;
export const DOINGS = [
  ...["roll", "table", "move", "set", "draw", "refill"],
  ...["wound", "boon", "trouble", "wait", "open", "say", "end"],
] as const;
export const WHOM = ["roller", "others", "all"] as const;
export const TRACK_KINDS = ["clock", "counter", "ladder"] as const;
/** The last two are kept for one scene. */
export const HOLDERS = ["person", "party", "world", "side", "scene"] as const;
export const LOOKS = ["bag", "deck"] as const;
export const OCCASIONS = ["", "rested", "camped", "downed"] as const;

const text = (most: number = MOST.text) => v.optional(v.pipe(v.string(), v.maxLength(most)), "");
const label = text(LIMITS.name);
const formula = (initial = "") => v.optional(v.pipe(v.string(), v.maxLength(MOST.formula)), initial);
const between = (min: number, max: number) => v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
const integer = between(-MOST.number, MOST.number);
const bound = v.optional(v.nullable(integer), null);
const flag = (initial = false) => v.optional(v.boolean(), initial);
const oneOf = <const All extends readonly [string, ...string[]]>(all: All, initial: All[number] = all[0]) =>
  v.optional(v.picklist(all), initial);
const listOf = <Item extends v.GenericSchema>(item: Item, most: number) =>
  v.optional(v.pipe(v.array(item), v.maxLength(most)), () => []);

/** With single hyphens only, since two join it to the names of its parts. */
export const slugSchema = v.pipe(v.string(), v.maxLength(32), v.regex(/^([a-z0-9]+(-[a-z0-9]+)*)?$/));

const step = v.strictObject({
  do: oneOf(DOINGS),
  what: label,
  amount: formula(),
  text: text(),
  for: oneOf(WHOM),
  when: formula(),
  choice: label,
});
const steps = listOf(step, MOST.steps);

const option = v.strictObject({ name: label, value: v.optional(integer, 0) });

const input = v.strictObject({
  name: label,
  kind: oneOf(INPUT_KINDS),
  worth: v.optional(integer, 1),
  value: v.optional(integer, 0),
  min: bound,
  max: bound,
  options: listOf(option, MOST.options),
  fact: oneOf(FACTS),
  path: label,
  isShared: flag(),
  isSecret: flag(),
});

const row = v.strictObject({
  from: bound,
  to: bound,
  name: label,
  text: text(),
  cells: listOf(v.pipe(v.string(), v.maxLength(MOST.text)), MOST.columns - 1),
  tone: oneOf(TONES),
  steps,
});

const throwing = { dice: formula(), read: oneOf(READINGS), keep: formula("1"), counts: formula() };
const exception = v.strictObject({ when: formula(), ...throwing });

const special = v.strictObject({
  name: label,
  faces: formula(),
  atLeast: v.optional(between(1, MOST.dice), 1),
  isKeptOnly: flag(),
  when: formula(),
  shift: v.optional(between(-MOST.rows, MOST.rows), 0),
  replacesRow: flag(),
  text: text(),
  tone: oneOf(TONES),
  steps,
});

const roll = v.strictObject({
  name: label,
  ...throwing,
  exceptions: listOf(exception, 10),
  against: formula(),
  rollers: oneOf(ROLLERS),
  needed: formula(),
  columns: listOf(v.pipe(v.string(), v.maxLength(LIMITS.name)), MOST.columns),
  column: formula(),
  apart: formula(),
  rows: listOf(row, MOST.rows),
  specials: listOf(special, 6),
  steps,
  when: formula(),
  hasButton: flag(true),
  offeredAfter: oneOf(OCCASIONS),
  isSecret: flag(),
  rollsText: flag(true),
  isRemembered: flag(true),
});

const threshold = v.strictObject({ at: bound, isFalling: flag(), text: text(), steps });

const track = v.strictObject({
  name: label,
  /** What its values are stored under, so that it can be renamed. */
  id: v.optional(slugSchema, ""),
  kind: oneOf(TRACK_KINDS),
  on: oneOf(HOLDERS),
  start: formula(),
  min: bound,
  max: formula(),
  rungs: listOf(between(2, MOST.sides), 20),
  everyDays: v.optional(between(0, 10_000), 0),
  by: v.optional(integer, 1),
  thresholds: listOf(threshold, 30),
  isSecret: flag(),
  playersMove: flag(),
});

const token = v.strictObject({
  name: label,
  count: formula("1"),
  isEach: flag(),
  text: text(),
  refills: flag(),
  steps,
});

const bag = v.strictObject({
  name: label,
  id: v.optional(slugSchema, ""),
  look: oneOf(LOOKS),
  on: oneOf(HOLDERS, "world"),
  tokens: listOf(token, MOST.tokens),
});

export const definitionSchema = v.strictObject({
  $schema: v.optional(v.string()),
  format: v.literal(FORMAT),
  id: v.optional(slugSchema, ""),
  title: text(80),
  summary: text(300),
  help: text(),
  author: label,
  licence: label,
  picture: oneOf(PICTURES),
  isForPlayers: flag(),
  inputs: listOf(input, MOST.inputs),
  rolls: listOf(roll, MOST.rolls),
  tracks: listOf(track, MOST.tracks),
  bags: listOf(bag, MOST.tracks),
});

export type Definition = v.InferOutput<typeof definitionSchema>;
/** As it is written, with what is usual left out. */
export type Written = v.InferInput<typeof definitionSchema>;
export type Input = v.InferOutput<typeof input>;
export type Roll = v.InferOutput<typeof roll>;
export type Row = v.InferOutput<typeof row>;
export type Special = v.InferOutput<typeof special>;
export type Step = v.InferOutput<typeof step>;
export type Track = v.InferOutput<typeof track>;
export type Threshold = v.InferOutput<typeof threshold>;
export type Bag = v.InferOutput<typeof bag>;
export type Token = v.InferOutput<typeof token>;

/** The parts, by the key of the list that holds them. */
export const PARTS = {
  inputs: input,
  options: option,
  rolls: roll,
  exceptions: exception,
  rows: row,
  specials: special,
  steps: step,
  tracks: track,
  thresholds: threshold,
  bags: bag,
  tokens: token,
};
export type PartName = keyof typeof PARTS;

/** The way to one value of a definition. */
export type Path = (string | number)[];

export const definitionFrom = (written: Written): Definition => v.parse(definitionSchema, written);
