// A half-filled set-up, carried whole across closing and reloading.
import * as v from "valibot";
import { WITH_HIDDEN, type Screen } from "../../engine/definition/screen";
import { browserStore } from "../browser-store";
import { MODULE } from "../module";
import { client } from "./client";
import { TesseraeWindow } from "./window";

const store = browserStore("set-up");
const keptSchema = v.object({ version: v.string(), selected: v.string(), draft: v.record(v.string(), v.unknown()) });

const version = () => game.modules.get(MODULE).version;
const selection = () => JSON.stringify(client().selected(WITH_HIDDEN));

/** A set-up is whatever can be saved for later, which holds for another module's too. */
export const showsSetUp = ({ element }: TesseraeWindow) => !!element?.querySelector('[data-tes-act="saveForLater"]');

export const keepSetUp = (id: string, draft: object) =>
  store.keep(id, { version: version(), selected: selection(), draft });
export const dropSetUp = (id: string) => store.drop(id);

/** Whoever has selected other tokens since means to set up something else. */
export function keptSetUp(id: string, screen: Screen): object | undefined {
  const kept = store.read(keptSchema, id)[0]?.[1];
  if (kept?.version !== version() || ![kept.selected, "[]"].includes(selection())) return undefined;
  try {
    screen.view(client(), kept.draft);
    return kept.draft;
  } catch {
    // Another module's window may have changed its shape since.
    return undefined;
  }
}
