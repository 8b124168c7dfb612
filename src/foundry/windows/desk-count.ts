import { deskOf } from "../../campaign/desk";
import { recordReads } from "../changes";
import { MODULE } from "../module";
import { client } from "./client";

/** On our button in the token controls, which Foundry draws anew whenever it likes. */
export function showDeskCount(): void {
  const button = document.querySelector<HTMLElement>(`#scene-controls [data-tool="${MODULE}"]`);
  if (!button) return;
  const count = recordReads(new Set(), () => deskOf(client()).due.length);
  if (count > 0) button.dataset.tesDue = String(count);
  else delete button.dataset.tesDue;
}
