import * as v from "valibot";
import { isTree, patched } from "../change";
import { keySchema, readStored } from "../input";

/*
 * A play's or check's state is stored in pieces of JSON, so that a move writes only those that it changed. Each of the
 * state's keys has one. A long list has one more for each entry, `<key>~<id>`, and keeps only their order itself.
 */

const LONG = 300;

export function chunksOf(state: unknown): Record<string, string> {
  const chunks: Record<string, string> = {};
  for (const [key, value] of Object.entries(state ?? {})) {
    if (value === undefined) continue;
    const text = (chunks[key] = JSON.stringify(value));
    if (text.length < LONG || !isTree(value) || !Object.keys(value).every((id) => v.is(keySchema, id))) continue;
    const entries = Object.entries(value).filter(([, entry]) => entry !== undefined);
    chunks[key] = JSON.stringify(Object.fromEntries(entries.map(([id]) => [id, "~"])));
    for (const [id, entry] of entries) chunks[`${key}~${id}`] = JSON.stringify(entry);
  }
  return chunks;
}

const piecesSchema = v.record(v.string(), v.pipe(v.string(), v.parseJson()));

export function stateIn(stored: unknown): unknown {
  const chunks = Object.entries(readStored(piecesSchema, stored));
  const changes = chunks.map(([key, after]) => ({ path: key.split("~"), after }));
  return patched(
    {},
    changes.sort((a, b) => a.path.length - b.path.length),
  );
}
