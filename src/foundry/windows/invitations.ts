import { targetAt } from "../../engine/definition/procedure";
import { attempt } from "../../engine/phrase";
import { loadTarget } from "../../engine/storage/load";
import type { Panel } from "../../engine/view/panel";
import { takesPart } from "../../engine/view/participants";
import { changed } from "../changes";
import { loadProcedure } from "../loading";
import { explain } from "../words";
import { viewer, world } from "../world";
import { runningPanels } from "./panels";
import { isChatShown } from "./sidebar";

const INVITATIONS = "invitations";

/** The plays that began with this player in them while their chat was out of sight, and that they have not seen since. */
const open = new Set<string>();

async function invite(at: string): Promise<void> {
  if (game.user.isGM || isChatShown()) return;
  await loadProcedure(targetAt(at).procedure);
  if (attempt(() => takesPart(viewer(), loadTarget(world, targetAt(at)))).value) open.add(at);
  changed(INVITATIONS);
}

export function startInviting(): void {
  Hooks.on("tesserae.playStarted", (at) => void invite(at).catch(explain));
}

export function dropInvitation(at: string): void {
  open.delete(at);
}

export function invitations(): Panel[] {
  if (isChatShown()) open.clear();
  return open.size > 0 ? runningPanels().filter(({ at }) => open.has(at)) : [];
}
