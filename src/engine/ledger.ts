import * as v from "valibot";
import { isTree, valueAt, type Change } from "./change";
import { keyed, keySchema, readStored, uuidSchema } from "./input";
import { LIMITS } from "./limits";
import { phraseSchema, refuse, type Phrase } from "./phrase";

/*
 * The engine's bookkeeping for one procedure on one document, under `flags.tesserae.ledgers.<procedure>`.
 * Each entry is its own JSON string: Foundry cannot merge into it, and a move rewrites no older entry.
 */

const LEDGER_FORMAT = 1;

const changeSchema = v.object({
  path: v.pipe(v.array(keySchema), v.minLength(1)),
  before: v.optional(v.unknown()),
  after: v.optional(v.unknown()),
});

const effectSchema = v.object({ id: keySchema, uuid: uuidSchema, changes: v.array(changeSchema) });
export type Effect = v.InferOutput<typeof effectSchema>;

const count = v.pipe(v.number(), v.integer(), v.minValue(0));

export const hashSchema = v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/));

const sealSchema = v.object({ hash: hashSchema, by: v.string(), isLost: v.boolean() });
export type Seal = v.InferOutput<typeof sealSchema>;

const headSchema = v.object({
  format: v.literal(LEDGER_FORMAT),
  /** What a play's moves must answer. Never reused, not even by an undo. */
  step: v.string(),
  /** Counts every write, and keys the log. */
  serial: count,
  /** How many moves stand, and how many of the newest can still be undone. */
  height: count,
  undoable: count,
  /** Recent move ids, so that a retry does nothing. */
  seen: v.array(v.string()),
  /** A play's or check's state. A record's is in plain flags instead. */
  state: v.optional(v.unknown()),
  ended: v.boolean(),
  /** The hashes of this step's sealed choices, by seat. */
  seals: keyed(sealSchema),
  pending: v.array(effectSchema),
  /** Effects that the GM must decide on. */
  doubts: v.array(effectSchema),
});
export type Head = v.InferOutput<typeof headSchema>;

const entrySchema = v.object({
  id: v.string(),
  serial: count,
  lines: v.array(phraseSchema),
  changes: v.array(changeSchema),
  effects: v.array(effectSchema),
});
/** One move as undo needs it. */
export type Entry = v.InferOutput<typeof entrySchema>;

export const FIRST_HEAD: Head = {
  format: LEDGER_FORMAT,
  step: "",
  serial: 0,
  height: 0,
  undoable: 0,
  seen: [],
  ended: false,
  seals: {},
  pending: [],
  doubts: [],
};

const json = v.pipe(v.string(), v.parseJson());

/** An older format is read by the present schema, which is where a migration is written. */
export function mustBeKnownFormat(stored: unknown, known: number): void {
  if (typeof stored === "number" && stored > known) refuse("core.stored.newer", { stored, known });
  readStored(v.object({ format: v.optional(v.pipe(count, v.minValue(1))) }), { format: stored });
}

export function readHead(flags: unknown, procedure: string): Head | undefined {
  const stored = valueAt(flags, ["ledgers", procedure, "head"]);
  if (stored === undefined) return undefined;
  const parsed = readStored(json, stored);
  mustBeKnownFormat(valueAt(parsed, ["format"]), LEDGER_FORMAT);
  return readStored(headSchema, parsed);
}

function slot(procedure: string, height: number): string[] {
  return ["ledgers", procedure, "history", `h${height % LIMITS.undoDepth}`];
}

/** The newest move, unless there is none or its entry is unreadable. */
export function newestEntry(flags: unknown, procedure: string, head: Head): Entry | undefined {
  if (head.undoable === 0) return undefined;
  const result = v.safeParse(v.pipe(json, entrySchema), valueAt(flags, slot(procedure, head.height)));
  return result.success ? result.output : undefined;
}

const linesSchema = v.pipe(json, v.array(phraseSchema));

/** The lines of the last `moves` moves that logged any, oldest first. */
export function readLog(flags: unknown, procedure: string, moves = Infinity): Phrase[] {
  const log = valueAt(flags, ["ledgers", procedure, "log"]);
  if (!isTree(log)) return [];
  return Object.keys(log)
    .sort((a, b) => Number(a.slice(1)) - Number(b.slice(1)))
    .slice(-moves)
    .flatMap((key) => {
      const result = v.safeParse(linesSchema, log[key]);
      return result.success ? result.output : [{ key: "core.stored.lineDamaged" }];
    });
}

export function headChange(procedure: string, head: Head): Change {
  return { path: ["ledgers", procedure, "head"], after: JSON.stringify(head) };
}

export function entryChange(procedure: string, height: number, entry: Entry): Change {
  return { path: slot(procedure, height), after: JSON.stringify(entry) };
}

/** With no lines, strikes that move from the log. */
export function logChange(procedure: string, serial: number, lines?: Phrase[]): Change {
  return { path: ["ledgers", procedure, "log", `s${serial}`], after: lines && JSON.stringify(lines) };
}

/** Marks what is about to be written as being in the present format, if it is not yet. */
export function stamp(flags: unknown, { id, format }: { id: string; format: number }): Change[] {
  const path = ["formats", id];
  const before = valueAt(flags, path);
  return before === format ? [] : [{ path, before, after: format }];
}
