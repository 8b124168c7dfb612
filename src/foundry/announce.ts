import { valueAt } from "../engine/change";
import { readHead } from "../engine/ledger";
import { attempt } from "../engine/load";
import { address } from "../engine/procedure";
import { onChanges, PLAYS } from "./changes";
import { flagsOf } from "./documents";
import { world } from "./world";

/*
 * The hooks for other modules. Each browser fires them from what it sees of a play's journal entry.
 */

const seen = new Map<string, { move: string | undefined; ended: boolean }>();
/** Made, and not yet listed. Until then a play takes no move, so it is not announced. */
const unlisted = new Set<string>();

function playOn(entry: JournalEntry.Implementation) {
  const flags = flagsOf(entry);
  const play = world.catalog.procedures.find(
    ({ id, lifetime }) => lifetime === "play" && valueAt(flags, ["ledgers", id]),
  );
  const head = play && world.playerHand(entry.uuid) !== "wrote" && attempt(() => readHead(flags, play.id)).value;
  if (!play || !head) return undefined;
  const at = address({ procedure: play.id, uuid: entry.uuid });
  return { at, about: { subsystem: play.subsystem, procedure: play.id }, move: head.seen.at(-1), ended: head.ended };
}

export function playCreated(entry: JournalEntry.Implementation): void {
  const play = playOn(entry);
  if (!play) return;
  seen.set(play.at, play);
  unlisted.add(entry.uuid);
}

export function playUpdated(entry: JournalEntry.Implementation, changes: object): void {
  const play = "flags" in changes ? playOn(entry) : undefined;
  if (!play) return;
  const before = seen.get(play.at) ?? { move: undefined, ended: true };
  seen.set(play.at, play);
  if (play.move !== before.move) Hooks.callAll("tesserae.playMoved", play.at, play.about);
  if (play.ended && !before.ended) Hooks.callAll("tesserae.playEnded", play.at, play.about);
}

const livePlays = () => world.livePlays().flatMap(({ uuid }) => game.journal.get(uuid.split(".")[1] ?? "") ?? []);

export function startAnnouncing(): void {
  for (const play of livePlays().flatMap((entry) => playOn(entry) ?? [])) seen.set(play.at, play);
  onChanges((keys) => {
    for (const entry of keys.has(PLAYS) ? livePlays() : []) {
      const play = unlisted.delete(entry.uuid) && playOn(entry);
      if (play) Hooks.callAll("tesserae.playStarted", play.at, play.about);
    }
  });
}
