// Macros that are dragged to the hotbar.
import * as v from "valibot";
import { macrosOf, MODULE } from "../module";
import { pin } from "../windows/open";
import { explain, notify } from "../words";
import { world } from "../world";

let dragged: string | undefined;

/** A prepared thing is dragged as its journal link, of which the hotbar is told nothing. */
export function noteDragged(id: string | undefined): void {
  dragged = id;
}

/** Our launcher's icons, and our compendium's macros when their script could not run for this user. */
function droppedMacro(data: unknown): string | undefined {
  if (v.is(v.object({ type: v.literal("Tesserae"), macro: v.string() }), data)) return data.macro;
  if (!v.is(v.object({ uuid: v.string() }), data) || game.user.can("MACRO_SCRIPT")) return undefined;
  return macrosOf(world.catalog).find(({ id }) => data.uuid === `Compendium.${MODULE}.macros.Macro.${id}`)?.name;
}

/** Must answer at once: false claims the drop. */
export function onHotbarDrop(data: unknown, slot: number): false | undefined {
  const macro = droppedMacro(data) ?? dragged;
  if (macro === undefined) return undefined;
  pin(macro, Number(slot)).catch((error: unknown) => notify(explain(error)));
  return false;
}
