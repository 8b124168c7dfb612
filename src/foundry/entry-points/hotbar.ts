import * as v from "valibot";
import { phrase, refuse } from "../../engine/phrase";
import { BUILDER, CORE, moduleOf, OWN } from "../../engine/definition/catalog";
import { loadSubsystems } from "../loading";
import { macrosOf, MODULE } from "../module";
import { preparing } from "../windows/open";
import { explain, notify, say } from "../words";
import { world } from "../world";
import { isPrepared } from "./shortcuts";

const SLOTS = 50;

function firstFreeSlot(): number {
  const taken = (slot: number) => game.macros.has(game.user.hotbar[slot] ?? "");
  return (
    Array.from({ length: SLOTS }, (_, index) => index + 1).find((slot) => !taken(slot)) ??
    refuse("core.refused.hotbarFull")
  );
}

async function macroNamed(which: string) {
  if (isPrepared(which)) return (await preparing()).macroFor(which);
  await loadSubsystems([moduleOf(which) === OWN ? BUILDER : CORE]);
  const listed = macrosOf(world.catalog).find(({ name }) => name === which) ?? refuse("core.refused.gone");
  return { ...listed, name: say({ key: listed.title }) };
}

/** A player gets a chat macro, which goes on working if the GM takes script macros away. */
export async function addToHotbar(which: string, slot = firstFreeSlot()): Promise<void> {
  const { name, img, script, chat } = await macroNamed(which);
  const data = game.user.isGM
    ? ({ type: "script", command: script } as const)
    : ({ type: "chat", command: chat } as const);
  const macro =
    game.macros.find((each) => each.isOwner && each.command === data.command) ??
    (await Macro.create({ name, img, ...data }));
  await game.user.assignHotbarMacro(macro ?? refuse("core.refused.vetoed"), slot);
  notify(phrase("core.launcher.pinned", { name, slot }), "info");
}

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
  addToHotbar(macro, Number(slot)).catch((error: unknown) => notify(explain(error)));
  return false;
}
