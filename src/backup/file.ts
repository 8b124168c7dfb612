import * as v from "valibot";
import { isTree, valueAt, type Tree } from "../engine/change";
import { address, type Procedure } from "../engine/definition/procedure";
import { readStored, uuidSchema } from "../engine/input";
import { attempt, phrase, refuse, type Phrase } from "../engine/phrase";
import { lockSchema } from "../engine/secrets/lock";
import { load } from "../engine/storage/load";
import { CAMPAIGN, USER, type World } from "../engine/world";

export const KIND = "tesserae-backup";
export const FORMAT = 1;
/** A user's flag that belongs to a browser's tab, and so to no backup. */
export const TAB_FLAG = "referee";
const DEEPEST = 40;

/** Foundry would take other keys for paths or for orders. */
export function hasPlainKeys(value: unknown, depth = 0): boolean {
  if (depth > DEEPEST) return false;
  if (Array.isArray(value)) return value.every((each) => hasPlainKeys(each, depth + 1));
  const isPlain = (key: string) => !/^(-=|==|(__proto__|constructor|prototype)?$)|\./.test(key);
  return !isTree(value) || Object.entries(value).every(([key, each]) => isPlain(key) && hasPlainKeys(each, depth + 1));
}

const id = v.pipe(v.string(), v.regex(/^[A-Za-z0-9]{16}$/));
const flags = v.custom<Tree>((value) => isTree(value) && hasPlainKeys(value));
const name = v.pipe(v.string(), v.nonEmpty());
const span = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(20));
const list = <Entry extends v.GenericSchema>(entry: Entry) => v.optional(v.array(entry), () => []);

export const holderSchema = v.object({ uuid: v.pipe(uuidSchema, v.regex(/^(Actor|Scene|User)\./)), name, flags });
export type Holder = v.InferOutput<typeof holderSchema>;

export const ownershipSchema = v.record(v.pipe(v.string(), v.regex(/^\w+$/)), v.picklist([-1, 0, 1, 2, 3]));
const pageSchema = v.object({ id, name, ownership: ownershipSchema, sort: v.number(), content: v.string(), flags });
const entrySchema = v.object({ id, name, ownership: ownershipSchema, flags, pages: v.array(pageSchema) });
export type Entry = v.InferOutput<typeof entrySchema>;

const checkSchema = v.object({ id, summary: v.string(), alias: v.string(), secret: v.boolean(), flags });
export type Check = v.InferOutput<typeof checkSchema>;

export const backupSchema = v.object({
  kind: v.literal(KIND),
  format: v.literal(FORMAT),
  scope: v.picklist(["all", "rules", "plays"]),
  /** The module's, and the moment of the export. Neither is acted on. */
  version: v.string(),
  savedAt: v.string(),
  worldTime: v.optional(v.number()),
  settings: v.optional(v.object({ off: v.array(v.string()), daysPerWeek: span, weeksPerMoon: span })),
  lock: v.optional(lockSchema),
  livePlays: list(v.string()),
  /** The campaign's own records. */
  book: v.optional(flags),
  /** Actors, unlinked tokens and users: those that hold data, and those that the data only names. */
  holders: list(holderSchema),
  entries: list(entrySchema),
  /** Rolls that live on their own chat message. */
  checks: list(checkSchema),
  /** The documents that held nothing: actors, tokens and users, and the plays and rolls that an import was about to add. */
  empty: list(uuidSchema),
  /** What was already damaged at the export. It is carried along, so that it cannot keep the rest from being restored. */
  unreadable: list(v.string()),
});
export type Backup = v.InferOutput<typeof backupSchema>;

export const entryUuid = (entry: Pick<Entry, "id">) => `JournalEntry.${entry.id}`;
export const checkUuid = (check: Pick<Check, "id">) => `ChatMessage.${check.id}`;

function isKeptIn(procedure: Procedure, uuid: string, stored: Tree): boolean {
  if (procedure.lifetime !== "record") return valueAt(stored, ["ledgers", procedure.id]) !== undefined;
  const home =
    uuid === CAMPAIGN ? "world" : uuid.startsWith(USER) ? "user" : /^(Journal|Chat)/.test(uuid) ? "" : "actor";
  return procedure.home === home;
}

/** Reads each record and play of a file as the module would once it is imported. */
export function faultsIn(world: World, { book, holders, entries, checks }: Backup): { at: string; problem: Phrase }[] {
  const documents = [
    ...(book ? [{ uuid: CAMPAIGN, name: world.say(phrase("core.book.name")), flags: book }] : []),
    ...holders,
    ...entries.map((entry) => ({ ...entry, uuid: entryUuid(entry) })),
    ...checks.map((check) => ({ ...check, name: check.summary, uuid: checkUuid(check) })),
  ];
  return documents.flatMap(({ uuid, name, flags }) => {
    const asImported: World = {
      ...world,
      flags: () => flags,
      nameOf: () => name,
      actor: () => ({
        uuid,
        name,
        trueName: name,
        img: null,
        faces: [],
        isHidden: false,
        isCharacter: false,
        players: [],
      }),
      livePlays: () => [],
      playerHand: () => "none",
    };
    return world.catalog.procedures
      .filter((procedure) => Object.keys(flags).length > 0 && isKeptIn(procedure, uuid, flags))
      .flatMap((procedure) => {
        const { problem } = attempt(() => load(asImported, procedure, uuid));
        return problem ? [{ at: address({ procedure: procedure.id, uuid }), problem }] : [];
      });
  });
}

/** Refuses a bad file whole, and names its first fault. */
export function readBackup(world: World, text: string): Backup {
  const json = v.safeParse(v.pipe(v.string(), v.trim(), v.parseJson()), text);
  if (!json.success) refuse(text.includes(KIND) ? "backup.refused.cut" : "backup.refused.notOurs");
  if (valueAt(json.output, ["kind"]) !== KIND) refuse("backup.refused.notOurs");
  const stored = valueAt(json.output, ["format"]);
  if (typeof stored === "number" && stored > FORMAT) refuse("backup.refused.newer", { stored, known: FORMAT });
  const { value: backup, problem } = attempt(() => readStored(backupSchema, json.output));
  if (problem) refuse("backup.refused.damaged", { reason: problem });
  const fault = faultsIn(world, backup).find(({ at }) => !backup.unreadable.includes(at));
  return fault ? refuse("backup.refused.record", { reason: fault.problem }) : backup;
}
