import * as v from "valibot";
import { diff, isTree, valueAt, type Change } from "../change";
import { keyed, keySchema, pathKeySchema, readStored, uuidSchema } from "../input";
import { LIMITS } from "../limits";
import { memo } from "../memo";
import { phrase, phraseSchema, refuse, type Phrase } from "../phrase";
import { audienceSchema, isGmsAlone, TABLE, type Audience } from "../secrets/audience";
import { chunksOf, stateIn } from "./chunks";

/*
 * The engine's bookkeeping for one procedure on one document, under `flags.tesserae.ledgers.<procedure>`.
 * Each entry is its own JSON string: Foundry cannot merge into it, and a move rewrites no older entry.
 */

/** Format 3 added audiences and shortened changes, both optional, so the schemas read format 2 as it is. */
const LEDGER_FORMAT = 3;

const changeSchema = v.object({
  path: v.pipe(v.array(pathKeySchema), v.minLength(1)),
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
  format: v.picklist([2, LEDGER_FORMAT]),
  /** What a play's moves must answer. Never reused, not even by an undo. */
  step: v.string(),
  /** Counts every write, and keys the log. */
  serial: count,
  /** How many moves stand, and how many of the newest can still be undone. */
  height: count,
  undoable: count,
  /** Recent move ids, so that a retry does nothing. */
  seen: v.array(v.string()),
  /** A play's or check's state, which is stored beside the head. A record's is in plain flags instead. */
  state: v.optional(v.unknown()),
  ended: v.boolean(),
  /** Whom a check was rolled for, or that a check or record has been shared. */
  audience: v.optional(audienceSchema),
  /** The hashes of this step's sealed choices, by seat. */
  seals: keyed(sealSchema),
  pending: v.array(effectSchema),
  /** Effects that the GM must decide on. */
  doubts: v.array(effectSchema),
});
export type Head = v.InferOutput<typeof headSchema>;

const storedChangeSchema = v.object({
  ...changeSchema.entries,
  /** With this, each side is a stretch of the value's JSON, between so many characters that are the same. */
  within: v.optional(v.object({ head: count, tail: count })),
});
export type StoredChange = v.InferOutput<typeof storedChangeSchema>;

const entrySchema = v.object({
  id: v.string(),
  serial: count,
  lines: v.array(phraseSchema),
  /** Who saw the move, and so is told of its undo. */
  audience: v.optional(audienceSchema),
  changes: v.array(storedChangeSchema),
  effects: v.array(v.object({ ...effectSchema.entries, changes: v.array(storedChangeSchema) })),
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

const formatSchema = v.object({ format: v.pipe(count, v.minValue(1)) });

/** An older format is read by the present schema, which is where a migration is written. */
export function mustBeKnownFormat(stored: unknown, known: number): void {
  if (typeof stored === "number" && stored > known) refuse("core.stored.newer", { stored, known });
  if (stored !== undefined && stored !== known) readStored(formatSchema, { format: stored });
}

export const storedChunks = (flags: unknown, procedure: string) => valueAt(flags, ["ledgers", procedure, "state"]);

/** Without reading the head, for going through thousands of plays. */
export function seemsEnded(flags: unknown, procedure: string): boolean {
  return String(valueAt(flags, ["ledgers", procedure, "head"])).includes('"ended":true');
}

export function readHead(flags: unknown, procedure: string): Head | undefined {
  const stored = valueAt(flags, ["ledgers", procedure, "head"]);
  if (stored === undefined) return undefined;
  const parsed = readStored(json, stored);
  mustBeKnownFormat(valueAt(parsed, ["format"]), LEDGER_FORMAT);
  const [head, chunks] = [readStored(headSchema, parsed), storedChunks(flags, procedure)];
  return chunks === undefined ? head : { ...head, state: stateIn(chunks) };
}

export function historyPath(procedure: string, height: number): string[] {
  return ["ledgers", procedure, "history", `h${height % LIMITS.undoDepth}`];
}

const storedEntry = v.fallback(v.optional(v.pipe(json, entrySchema)), undefined);
const entryRead = memo<Entry | undefined>(100);

export const readEntry = (text: unknown) => v.parse(storedEntry, text);

/** The newest move, unless there is none or its entry is unreadable. */
export function newestEntry(flags: unknown, procedure: string, head: Head): Entry | undefined {
  if (head.undoable === 0) return undefined;
  return entryRead(procedure, String(valueAt(flags, historyPath(procedure, head.height))), readEntry);
}

/** A line of the log, with its audience unless that is the table. */
export type Line = Phrase & { to?: Audience };

const lineSchema = v.intersect([phraseSchema, v.object({ to: v.optional(audienceSchema) })]);
const linesSchema = v.fallback(v.pipe(json, v.array(lineSchema)), () => [{ key: "core.stored.lineDamaged" }]);
const linesRead = memo<Line[]>(400);

function linesIn(text: unknown): Line[] {
  return typeof text === "string" ? linesRead(text, text, () => v.parse(linesSchema, text)) : [];
}

/** A move's lines for the GMs alone have a key of their own, so that they can be encrypted. */
export const isGmLog = (key: string) => key.startsWith("g");
const logPath = (procedure: string, kind: "s" | "g", serial: number) => ["ledgers", procedure, "log", kind + serial];

/** The lines that `isShown` lets through, of the last `moves` moves that have any, oldest first. */
export function readLog(
  flags: unknown,
  procedure: string,
  isShown: (audience: Audience) => boolean,
  moves = Infinity,
): Line[] {
  const log = valueAt(flags, ["ledgers", procedure, "log"]);
  const serials = new Set(Object.keys(isTree(log) ? log : {}).map((key) => Number(key.slice(1))));
  const shown: Line[][] = [];
  for (const serial of [...serials].sort((a, b) => b - a)) {
    if (shown.length >= moves) break;
    const all = (["s", "g"] as const).flatMap((kind) => linesIn(valueAt(flags, logPath(procedure, kind, serial))));
    const lines = all.filter(({ to = TABLE }) => isShown(to));
    if (lines.length > 0) shown.push(lines);
  }
  return shown.reverse().flat();
}

/** What a move was, in words. Those for the GMs alone are not in the history, which is seldom encrypted. */
export function wordsOf(flags: unknown, procedure: string, { lines, serial }: Entry): Phrase {
  return lines[0] ?? linesIn(valueAt(flags, logPath(procedure, "g", serial)))[0] ?? phrase("core.undo.aStep");
}

/** What to write over `flags`, so that they hold this head. */
export function headChanges(flags: unknown, procedure: string, { state, ...head }: Head): Change[] {
  const chunks = state === undefined ? undefined : chunksOf(state);
  return [
    ...diff(storedChunks(flags, procedure), chunks, ["ledgers", procedure, "state"]),
    { path: ["ledgers", procedure, "head"], after: JSON.stringify({ ...head, format: LEDGER_FORMAT }) },
  ];
}

export function entryChange(procedure: string, height: number, entry: Entry): Change {
  return { path: historyPath(procedure, height), after: JSON.stringify(entry) };
}

/** With no lines, strikes that move from the log. */
export function logChanges(procedure: string, serial: number, lines: readonly Line[] = []): Change[] {
  return (["s", "g"] as const).map((kind) => {
    const own = lines.filter(({ to = TABLE }) => isGmsAlone(to) === isGmLog(kind));
    return { path: logPath(procedure, kind, serial), after: own.length > 0 ? JSON.stringify(own) : undefined };
  });
}

export function lineFor(audience: Audience, words: Phrase): Line {
  return audience === TABLE ? words : { ...words, to: audience };
}

/** Marks what is about to be written as being in the present format, if it is not yet. */
export function stamp(flags: unknown, { id, format }: { id: string; format: number }): Change[] {
  const path = ["formats", id];
  const before = valueAt(flags, path);
  return before === format ? [] : [{ path, before, after: format }];
}
