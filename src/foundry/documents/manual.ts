// The manual's compendium, which the build makes from the pages in docs/.
import { entryAt } from "../../engine/change";
import { BUILDER, isBuilt, moduleOf } from "../../engine/definition/catalog";
import { refuse } from "../../engine/phrase";
import { manualUuid } from "../module";
import { showEntry } from "./journal";

const FIRST_PAGE = "first-ten-minutes";

/** The windows that are not named as their pages are. */
const PAGES: Record<string, string> = {
  core: FIRST_PAGE,
  campaign: "memory",
  character: "campaign",
  backup: "campaign",
  system: "systems",
};

/** By the id of a subsystem or a window. Another module's gets the first page. */
export async function openManual(id: string): Promise<void> {
  const page = isBuilt(id) ? BUILDER : moduleOf(id) ? FIRST_PAGE : (entryAt(PAGES, id) ?? id);
  const entry: unknown = (await fromUuid(manualUuid(page))) ?? (await fromUuid(manualUuid(FIRST_PAGE)));
  showEntry(entry ?? refuse("core.manualMissing"));
}
