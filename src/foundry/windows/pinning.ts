// Putting a macro on the hotbar.
import pLimit from "p-limit";
import { BUILDER, CORE, isBuilt } from "../../engine/definition/catalog";
import { phrase, refuse } from "../../engine/phrase";
import { isPrepared } from "../entry-points/shortcuts";
import { loadSubsystems } from "../loading";
import { macrosOf } from "../module";
import { answered } from "../wait";
import { notify, say } from "../words";
import { world } from "../world";
import { preparing } from "./open";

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
  await loadSubsystems([isBuilt(which) ? BUILDER : CORE]);
  const listed = macrosOf(world.catalog).find(({ name }) => name === which) ?? refuse("core.refused.gone");
  return { ...listed, name: say({ key: listed.title }) };
}

/** A player gets a chat macro, which goes on working if the GM takes script macros away. */
async function place(which: string, slot = firstFreeSlot()): Promise<void> {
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

const inTurn = pLimit(1);

/** In turn, or two that are pinned quickly would find the same slot free. */
export const addToHotbar = (which: string, slot?: number) => inTurn(() => answered(place(which, slot)));
