import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import * as v from "valibot";
import { may } from "../engine/gate";
import { keySchema, readInput } from "../engine/input";
import { attempt, loadTarget, type Loaded } from "../engine/load";
import { refuse } from "../engine/phrase";
import { address, targetAt } from "../engine/procedure";
import { unopened } from "../engine/reveal";
import { STALE } from "../engine/run";
import { isAllIn, readChoice, sealedSeats, sealHash, type Opening } from "../engine/seals";
import type { Offer } from "../engine/sight";
import { confide, emit, onSignal } from "./socket";
import { pause } from "./wait";
import { keep, kept, sweep } from "./vault";
import { viewer, world } from "./world";

const SALT_BYTES = 16;
/** Long enough for a page that was reloading to come back. */
const ASKS = 5;
const ASK_PATIENCE = 2000;

/** Turns a choice into the move that publishes only its hash. With `seats` in the payload, it is for each of those. */
export function sealOffer(offer: Offer): Offer {
  const loaded = loadTarget(world, targetAt(offer.at));
  if (offer.step !== loaded.head.step) refuse(STALE);
  const { seats: named = [offer.subject], ...input } = offer.payload ?? {};
  const seats = readInput(v.array(keySchema), named, "core");
  const [subject = refuse("core.seal.noSeats")] = seats;
  const hashes = seats.map((seat) => {
    if (!may(world, viewer().user, loaded, "seal", seat)) refuse("core.refused.notNow");
    const opening = {
      text: JSON.stringify(readChoice(loaded, seat, input)),
      salt: bytesToHex(randomBytes(SALT_BYTES)),
    };
    const hash = sealHash(loaded, seat, opening);
    keep(hash, opening);
    return [seat, hash] as const;
  });
  return { ...offer, subject, payload: { hashes: Object.fromEntries(hashes) } };
}

/** By hash: who must answer, and how. Openings stay in the referee's memory, and are written nowhere. */
const expected = new Map<string, { by: string; arrive: (opening: Opening) => void }>();

async function askFor(at: string, hash: string, by: string): Promise<Opening | undefined> {
  const own = by === game.user.id ? kept(hash) : undefined;
  if (own) return own;
  const arrived = new Promise<Opening>((arrive) => expected.set(hash, { by, arrive }));
  try {
    for (let asks = 0; asks < ASKS; asks++) {
      emit({ kind: "ask", at, hash }, [by]);
      const opening = await Promise.race([arrived, pause(ASK_PATIENCE)]);
      if (opening) return opening;
    }
    return undefined;
  } finally {
    expected.delete(hash);
  }
}

/** GMs' seals first: a GM who had to choose again must not have seen a player's choice by then. */
export async function collectOpenings(loaded: Loaded): Promise<Map<string, Opening | undefined>> {
  const seals = sealedSeats(loaded).flatMap(({ seal }) => seal ?? []);
  const openings = new Map<string, Opening | undefined>();
  for (const isGM of [true, false]) {
    const group = seals.filter(({ by }) => (game.users.get(by)?.isGM ?? false) === isGM);
    await Promise.all(
      group.map(async ({ hash, by }) => openings.set(hash, await askFor(address(loaded.target), hash, by))),
    );
    if (unopened(loaded, openings).length > 0) break;
  }
  return openings;
}

/** This browser opens a choice only to the active GM, and only once it sees for itself that every seat is in. */
function answer(at: string, hash: string, asker: User.Stored): void {
  const loaded = attempt(() => loadTarget(world, targetAt(at))).value;
  const opening = kept(hash);
  if (!loaded || !opening || asker !== game.users.activeGM || !isAllIn(loaded)) return;
  if (sealedSeats(loaded).some(({ seal }) => seal?.hash === hash))
    confide({ kind: "opening", hash, opening }, asker.id);
}

export function startSealing(): void {
  onSignal((signal, sender) => {
    if (signal.kind === "ask") answer(signal.at, signal.hash, sender);
    const waiting = signal.kind === "opening" ? expected.get(signal.hash) : undefined;
    if (signal.kind === "opening" && waiting?.by === sender.id) waiting.arrive(signal.opening);
  });
  const heads = world.livePlays().flatMap((target) => attempt(() => loadTarget(world, target)).value?.head ?? []);
  sweep(new Set(heads.flatMap(({ seals }) => Object.values(seals).map(({ hash }) => hash))));
}
