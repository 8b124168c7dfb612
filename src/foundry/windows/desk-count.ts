import { deskOf } from "../../campaign/desk";
import { CATALOG, onChanges, recordReads } from "../changes";
import { MODULE } from "../module";
import { client } from "./client";

let counted: { count: number; reads: Set<string> } | undefined;
onChanges((keys) => {
  if ([...keys].some((key) => counted?.reads.has(key))) counted = undefined;
});

/** On our button in the token controls, which Foundry draws anew whenever it likes. */
export function showDeskCount(): void {
  const button = document.querySelector<HTMLElement>(`#scene-controls [data-tool="${MODULE}"]`);
  if (!button) return;
  const reads = new Set([CATALOG]);
  const { count } = (counted ??= { reads, count: recordReads(reads, () => deskOf(client()).due.length) });
  if (count > 0) button.dataset.tesDue = String(count);
  else delete button.dataset.tesDue;
}
