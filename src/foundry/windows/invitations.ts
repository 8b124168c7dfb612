import { targetAt } from "../../engine/definition/procedure";
import { attempt } from "../../engine/phrase";
import { isLive, loadTarget } from "../../engine/storage/load";
import type { Panel } from "../../engine/view/panel";
import { takesPart } from "../../engine/view/participants";
import { changed } from "../changes";
import { loadProcedure } from "../loading";
import { explain } from "../words";
import { viewer, world } from "../world";
import { runningPanels } from "./panels";
import { isChatShown } from "./sidebar";

const INVITATIONS = "invitations";

/** The plays that began with this player in them. */
const open = new Set<string>();
/** By play, once its card has been painted: whether they have had it in sight. */
const seen = new Map<string, boolean>();

async function invite(at: string): Promise<void> {
  if (game.user.isGM) return;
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

/** Only such cards need watching, out of all that a long chat holds. */
export function mayBeMissed(at: string): boolean {
  return !game.user.isGM && !seen.get(at) && isLive(world, targetAt(at));
}

/** A card that only passes by beside a closed sidebar does not count. */
export function noteSight(at: string, isInSight: boolean): void {
  seen.set(at, seen.get(at) === true || (isInSight && isChatShown()));
}

/** An open chat is given time to show a card, which it does not do while its reader has scrolled away. */
export function invitations(): Panel[] {
  const missed = [...open].filter((at) => !(seen.get(at) ?? isChatShown()));
  return missed.length > 0 ? runningPanels().filter(({ at }) => missed.includes(at)) : [];
}
