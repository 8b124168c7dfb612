import * as v from "valibot";
import { isTree } from "./change";
import { phrase, Refusal, refuse, type Phrase } from "./phrase";

export type Schema<T> = v.GenericSchema<unknown, T>;

/** Safe as a flag key: Foundry gives dots and a leading `-=` or `==` their own meanings. */
export const keySchema = v.pipe(
  v.string(),
  v.regex(/^[A-Za-z0-9][\w-]{0,63}$/),
  v.notValues(["constructor", "prototype"]),
);

/** A step of a path into anyone's data: all but what Foundry takes for an operator, or JavaScript for a prototype. */
export const pathKeySchema = v.pipe(
  v.string(),
  v.regex(/^(?![-=]=)[^.]{1,200}$/),
  v.notValues(["__proto__", "constructor", "prototype"]),
);

export const uuidSchema = v.pipe(v.string(), v.regex(/^[\w.-]{1,200}$/));

/** A list as it is stored: entries by random id, so that a write carries only the one that changed. */
export function keyed<Entry extends v.GenericSchema>(entry: Entry) {
  return v.optional(v.record(keySchema, entry), () => ({}));
}

export function faultOf(issue: v.BaseIssue<unknown>): Phrase {
  const limit = typeof issue.requirement === "number" ? issue.requirement : 0;
  const isList = Array.isArray(issue.input);
  if (issue.input === undefined || issue.input === null || issue.input === "") return phrase("core.input.missing");
  switch (issue.type) {
    case "min_value":
      return phrase("core.input.tooSmall", { limit });
    case "max_value":
      return phrase("core.input.tooLarge", { limit });
    case "min_length":
      return phrase("core.input.tooFew", { limit });
    case "max_length":
      return phrase(isList ? "core.input.tooMany" : "core.input.tooLong", { limit });
    case "integer":
      return phrase("core.input.notWhole");
    default:
      return phrase("core.input.wrong", { received: issue.received.slice(0, 60) });
  }
}

export function refuseIssue(issue: v.BaseIssue<unknown>, subsystem: string): never {
  const name = pathOf(issue).findLast((key) => !/^\d+$/.test(key)) ?? "payload";
  const or = phrase(`core.field.${name}`, { or: name });
  return refuse("core.input.field", { field: phrase(`${subsystem}.field.${name}`, { or }), fault: faultOf(issue) });
}

function pathOf(issue: v.BaseIssue<unknown>): string[] {
  return issue.path?.map((item) => String(item.key)) ?? [];
}

/** Checks what a user or a macro sent, and names the field at fault by its label in `subsystem`. */
export function readInput<T>(schema: Schema<T>, input: unknown, subsystem: string): T {
  const result = v.safeParse(schema, input, { abortEarly: true });
  if (!result.success) refuseIssue(result.issues[0], subsystem);
  const { output } = result;
  // A misspelt option in a macro would otherwise be dropped without a word.
  const stray = isTree(input) && isTree(output) ? Object.keys(input).find((key) => !(key in output)) : undefined;
  if (stray !== undefined) refuse("core.input.unknown", { field: stray });
  return output;
}

/** Checks stored data, and names the path at fault. */
export function readStored<T>(schema: Schema<T>, stored: unknown): T {
  const result = v.safeParse(schema, stored, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new Refusal(phrase("core.stored.damaged", { path: pathOf(issue).join(".") || "JSON", fault: faultOf(issue) }));
}

/** Checks what a move has made, so that nothing is saved that could not be read again. */
export function readMade<T>(schema: Schema<T>, made: unknown): T {
  const result = v.safeParse(schema, made, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  if (!/^(min|max)_/.test(issue.type)) return readStored(schema, made);
  return refuse("core.refused.pastLimit", { path: pathOf(issue).at(-1) ?? "", fault: faultOf(issue) });
}
