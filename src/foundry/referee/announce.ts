import { address, targetAt } from "../../engine/definition/procedure";
import { attempt } from "../../engine/phrase";
import { readHead } from "../../engine/storage/ledger";
import { isLive } from "../../engine/storage/load";
import { flagsOf } from "../documents/homes";
import { playIn } from "../documents/journal";
import { uuidOf } from "../documents/uuid";
import { world } from "../world";

/*
 * The hooks for other modules. Each browser fires them from what it sees of a play's journal entry.
 */

const seen = new Map<string, { move: string | undefined; ended: boolean }>();

function playOn(entry: JournalEntry.Implementation) {
  const [flags, target] = [flagsOf(entry), playIn(entry)];
  const play = target && world.catalog.listed(target.procedure);
  const head = play && world.playerHand(uuidOf(entry)) !== "wrote" && attempt(() => readHead(flags, play.id)).value;
  if (!play || !head) return undefined;
  const at = address({ procedure: play.id, uuid: uuidOf(entry) });
  return { at, about: { subsystem: play.subsystem, procedure: play.id }, move: head.seen.at(-1), ended: head.ended };
}

export function playCreated(entry: JournalEntry.Implementation): void {
  const play = playOn(entry);
  if (!play) return;
  seen.set(play.at, play);
  // An imported play is not listed yet, and has not just begun.
  if (isLive(world, targetAt(play.at))) Hooks.callAll("tesserae.playStarted", play.at, play.about);
}

export function playUpdated(entry: JournalEntry.Implementation, changes: object): void {
  const play = "flags" in changes ? playOn(entry) : undefined;
  if (!play) return;
  const before = seen.get(play.at) ?? { move: undefined, ended: true };
  seen.set(play.at, play);
  if (play.move !== before.move) Hooks.callAll("tesserae.playMoved", play.at, play.about);
  if (play.ended && !before.ended) Hooks.callAll("tesserae.playEnded", play.at, play.about);
}

export function startAnnouncing(): void {
  // By their heads alone, since other modules have yet to add their subsystems.
  for (const target of world.livePlays()) {
    const head = attempt(() => readHead(world.flags(target.uuid), target.procedure)).value;
    if (head) seen.set(address(target), { move: head.seen.at(-1), ended: head.ended });
  }
}
