import * as v from "valibot";
import { valueAt } from "../../engine/change";
import { LIMITS } from "../../engine/limits";
import { phrase, type Phrase, type Word } from "../../engine/phrase";
import type { Offer } from "../../engine/view/scope";

/*
 * A field is a schema that also knows its control. An object of fields therefore validates payloads and stored
 * state, gives its defaults through `v.getDefaults`, and is drawn by `controls`.
 */

interface Shape {
  kind: "number" | "text" | "note" | "toggle" | "choice";
  min?: number;
  max?: number;
  options?: readonly (string | number)[];
  /** Emptying it means something. A number or text without this springs back to what it held. */
  mayBeBlank?: boolean;
}

const shapes = new WeakMap<object, Shape>();

function field<S extends v.GenericSchema>(shape: Shape, schema: S): S {
  shapes.set(schema, shape);
  return schema;
}

export function wholeNumber(min: number, max: number) {
  return v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
}

export function whole(min: number, max: number, initial: number) {
  return field({ kind: "number", min, max }, v.optional(wholeNumber(min, max), initial));
}

/** A whole number that may be left blank. */
export function wholeOrBlank(min: number, max: number) {
  return field({ kind: "number", min, max, mayBeBlank: true }, v.optional(v.nullable(wholeNumber(min, max)), null));
}

/** One that is blank until it has been earned or rolled, and is not to be lost by emptying its field. */
export function wholeOnceSet(min: number, max: number) {
  return field({ kind: "number", min, max }, wholeOrBlank(min, max));
}

export function amount(min: number, max: number, initial: number) {
  return field({ kind: "number", min, max }, v.optional(v.pipe(v.number(), v.minValue(min), v.maxValue(max)), initial));
}

export function toggle(initial = false) {
  return field({ kind: "toggle" }, v.optional(v.boolean(), initial));
}

export function choice<const Options extends readonly (string | number)[]>(options: Options, initial: Options[number]) {
  return field({ kind: "choice", options }, v.optional(v.picklist(options), initial));
}

export function name() {
  return field({ kind: "text" }, v.pipe(v.string(), v.trim(), v.nonEmpty(), v.maxLength(LIMITS.name)));
}

/** A line that may be left blank. */
export function line() {
  return field(
    { kind: "text", mayBeBlank: true },
    v.optional(v.pipe(v.string(), v.trim(), v.maxLength(LIMITS.name)), ""),
  );
}

export function note(longest: number = LIMITS.note) {
  return field({ kind: "note", mayBeBlank: true }, v.optional(v.pipe(v.string(), v.trim(), v.maxLength(longest)), ""));
}

/** Where a control sends its value as soon as it changes: as a move, or to the window's own draft. */
export type Sender = Offer | { act: string; subject?: string };

export interface Control extends Omit<Shape, "options"> {
  name: string;
  label: Phrase;
  value: unknown;
  options?: { value: string | number; label: Word; selected: boolean }[];
  isNumeric: boolean;
  send?: Sender;
}

/** The controls of a form, by name. Labels are `<subsystem>.field.<name>`, options `<subsystem>.option.<name>.<value>`. */
export function controls(
  subsystem: string,
  form: { entries: v.ObjectEntries },
  values?: object,
  send?: Sender,
): Record<string, Control> {
  const drawn = Object.entries(form.entries).flatMap(([name, schema]): [string, Control][] => {
    const shape = shapes.get(schema);
    if (!shape) return [];
    const value: unknown = valueAt(values, [name]) ?? v.getDefault(schema);
    const options = shape.options?.map((option) => ({
      value: option,
      label: phrase(`${subsystem}.option.${name}.${option}`),
      selected: option === value,
    }));
    const isNumeric = typeof shape.options?.[0] === "number";
    return [[name, { ...shape, name, label: phrase(`${subsystem}.field.${name}`), value, options, isNumeric, send }]];
  });
  return Object.fromEntries(drawn);
}

/** A choice among things that exist only in play, such as seats or places. */
export function listControl(
  subsystem: string,
  name: string,
  choices: readonly { value: string; label: Word }[],
  value?: string,
  send?: Sender,
): Control {
  const options = choices.map((option) => ({ ...option, selected: option.value === value }));
  return { kind: "choice", name, label: phrase(`${subsystem}.field.${name}`), value, options, isNumeric: false, send };
}

/** The same, where what is chosen is sent as a number. */
export function numberControl(...list: Parameters<typeof listControl>): Control {
  return { ...listControl(...list), isNumeric: true };
}
