import { phrase, type Phrase } from "../../engine/phrase";
import { escape, say } from "../words";

/** What a card shows until its scripts have come. It is made without templates, since those may be what is missing. */
export function unloaded(summary: string, problem?: Phrase): string {
  const words = summary && `<p class="tes-summary">${escape(summary)}</p>`;
  if (!problem) return words;
  const again = `<button type="button" class="tes-button" data-tes-act="tryAgain" data-tes-send="{}">${escape(say(phrase("core.load.again")))}</button>`;
  return `${words}<p class="tes-problem tes-wrap"><span class="tes-grow tes-roomy">${escape(say(problem))}</span>${again}</p>`;
}
