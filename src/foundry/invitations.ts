import { attempt, loadTarget } from "../engine/load";
import type { Panel } from "../engine/panel";
import { takesPart } from "../engine/participants";
import { targetAt } from "../engine/procedure";
import { runningPanels } from "./panels";
import { isChatShown } from "./sidebar";
import { viewer, world } from "./world";

/** The plays that began with this player in them while their chat was out of sight, and that they have not seen since. */
const open = new Set<string>();

export function invite(at: string): void {
  if (game.user.isGM || isChatShown()) return;
  if (attempt(() => takesPart(viewer(), loadTarget(world, targetAt(at)))).value) open.add(at);
}

export function dropInvitation(at: string): void {
  open.delete(at);
}

export function invitations(): Panel[] {
  if (isChatShown()) open.clear();
  return open.size > 0 ? runningPanels().filter(({ at }) => open.has(at)) : [];
}
