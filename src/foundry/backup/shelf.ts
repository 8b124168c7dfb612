// The copies' files in the private folder, and the index that spares reading them all.
import * as v from "valibot";
import { backupSchema, type Backup } from "../../backup/file";
import { goneSchema, NOTHING } from "../../backup/gone";
import { copySchema, spareAmong, withCopy, type Copy } from "../../backup/ring";
import { listFiles, readFile, unguessable, writeFile } from "../files";

const [COPY, INDEX] = ["copy", "copies"];

/** `gone` is what the GM has yet to decide on. It is kept here, so that no run of later copies can push it out. */
const indexSchema = v.object({ format: v.literal(1), copies: v.array(copySchema), gone: goneSchema });
export type Shelf = v.InferOutput<typeof indexSchema> & { name: string };

async function readAs<Schema extends v.GenericSchema>(schema: Schema, name: string) {
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), await readFile(name));
  return result.success ? result.output : undefined;
}

/** Undefined if it is damaged. */
export const readCopy = (name: string): Promise<Backup | undefined> => readAs(backupSchema, name);

function entryFor(name: string, copy: Backup | undefined): Copy {
  const { savedAt = "", holders = [], entries = [] } = copy ?? {};
  const size = JSON.stringify(copy ?? "").length;
  return { name, savedAt, size, holders: holders.length, plays: entries.length, isLandmark: false };
}

/** The files have the last word: those that the index lacks are read, and those that it only names are dropped. */
export async function openShelf(): Promise<Shelf> {
  const files = (await listFiles()).sort();
  const name = files.find((file) => file.startsWith(`${INDEX}-`));
  const index = name === undefined ? undefined : await readAs(indexSchema, name);
  const known = index?.copies.filter((copy) => files.includes(copy.name)) ?? [];
  const found: Copy[] = [];
  for (const file of files) {
    if (file.startsWith(`${COPY}-`) && !known.some((copy) => copy.name === file))
      found.push(entryFor(file, await readCopy(file)));
  }
  const copies = [...known, ...found.sort((a, b) => b.savedAt.localeCompare(a.savedAt))];
  return { format: 1, name: name ?? unguessable(INDEX), copies, gone: index?.gone ?? NOTHING };
}

export function saveIndex({ name, ...index }: Shelf): Promise<void> {
  return writeFile(name, JSON.stringify(index));
}

/** A new file's name is kept until it has been read back, so that a host that keeps failing gets only one. */
let nextName: string | undefined;

export async function addCopy(copies: readonly Copy[], copy: Backup): Promise<Copy[]> {
  const name = spareAmong(copies)?.name ?? (nextName ??= unguessable(COPY));
  await writeFile(name, JSON.stringify(copy));
  if (name === nextName) nextName = undefined;
  return withCopy(copies, entryFor(name, copy));
}

/** The newest copy that can be read, unless the world has since been changed on purpose or a loss was dealt with. */
export async function standingCopy({ copies }: Shelf): Promise<Backup | undefined> {
  for (const { name, isLandmark } of copies) {
    if (isLandmark) break;
    const copy = await readCopy(name);
    if (copy) return copy;
  }
  return undefined;
}
