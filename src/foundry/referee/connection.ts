import pLimit from "p-limit";
import { phrase, refuse } from "../../engine/phrase";
import { changed, CONNECTION } from "../changes";
import { pause } from "../wait";
import { notify } from "../words";
import { checksum } from "./checksum";
import { transport } from "./socket";

/*
 * Foundry reconnects by itself, but never sends what a page missed meanwhile. A move made on such a page would write old
 * state over new. So a page that comes back compares what it has with the others, and if it differs asks for a reload.
 */

const PATIENCE = 2000;
/** A write that lands between a question and its answer makes two sound pages differ. */
const ROUNDS = 4;
/** How long the others have, once a sound page has disagreed. */
const SECOND_OPINION = 400;

interface Witness {
  agrees: boolean;
  /** It has not just come back itself. */
  isSound: boolean;
}

let standing: "sound" | "lost" | "back" | "behind" = "sound";
const inTurn = pLimit(1);
const questions = new Map<string, (witness: Witness) => void>();
const unansweredWrites = new Set<Promise<unknown>>();

export const isSound = () => standing === "sound";
export const isBehind = () => standing === "behind";

function become(next: typeof standing): void {
  if (isBehind() || next === standing) return;
  standing = next;
  changed(CONNECTION);
  if (isBehind()) notify(phrase("core.connection.mustReload"));
}

/** The server may have saved a write whose answer was lost, and no other page need have been there to see it. */
export function noteWrite(write: Promise<unknown>): void {
  unansweredWrites.add(write);
  void Promise.allSettled([write]).then(() => unansweredWrites.delete(write));
}

async function witnesses(): Promise<Witness[]> {
  const id = foundry.utils.randomID();
  const heard: Witness[] = [];
  const decided = new Promise<void>((resolve) => {
    questions.set(id, (witness) => {
      heard.push(witness);
      if (witness.isSound && witness.agrees) resolve();
      else if (witness.isSound) setTimeout(resolve, SECOND_OPINION);
    });
  });
  transport.tellAll({ kind: "compare", id });
  await Promise.race([decided, pause(PATIENCE)]);
  questions.delete(id);
  return heard;
}

async function hasMissedNothing(): Promise<boolean> {
  for (let round = 0; round < ROUNDS; round++) {
    const all = await witnesses();
    const sound = all.filter((each) => each.isSound);
    if (sound.some(({ agrees }) => agrees)) return true;
    if (sound.length === 0 && all.every(({ agrees }) => agrees)) return isSound() || unansweredWrites.size === 0;
  }
  return false;
}

/** Also for a page that has reason to doubt itself, though it noticed no disconnection. */
export function compare(): Promise<void> {
  return inTurn(async () => {
    const { id } = game.socket;
    const verdict = (await hasMissedNothing()) ? "sound" : "behind";
    // If the line dropped again meanwhile, silence meant nothing.
    if (!game.socket.connected || id !== game.socket.id) return;
    if (standing === "back") unansweredWrites.clear();
    become(verdict);
  });
}

export async function mustBeSound(): Promise<void> {
  // After the comparison that is under way.
  if (standing === "back") await inTurn(() => undefined);
  if (!isSound()) refuse(isBehind() ? "core.connection.mustReload" : "core.connection.lost");
}

export function watchConnection(): void {
  game.socket.on("disconnect", () => become("lost"));
  game.socket.on("connect", () => {
    become("back");
    if (!isBehind()) void compare();
  });
  transport.onSignal((signal) => {
    if (signal.kind === "compare" && !isBehind())
      transport.tellAll({ kind: "checksum", id: signal.id, checksum: checksum(), isSound: isSound() });
    if (signal.kind === "checksum")
      questions.get(signal.id)?.({ agrees: signal.checksum === checksum(), isSound: signal.isSound });
  });
}
