import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import * as v from "valibot";
import { address, targetAt } from "../../engine/definition/procedure";
import { keySchema, readInput } from "../../engine/input";
import { may } from "../../engine/moves/gate";
import { STALE } from "../../engine/moves/request";
import { attempt, refuse } from "../../engine/phrase";
import { unopened } from "../../engine/secrets/reveal";
import { isAllIn, readChoice, sealedSeats, sealHash, type Opening } from "../../engine/secrets/seals";
import { readHead, type Seal } from "../../engine/storage/ledger";
import { loadTarget, type Loaded } from "../../engine/storage/load";
import type { Offer } from "../../engine/view/scope";
import type { User } from "../../engine/world";
import { transport } from "../referee/socket";
import { pause } from "../wait";
import { viewer, world } from "../world";
import { keep, kept, sweep } from "./vault";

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

interface Held {
  opening?: Opening;
}

/** By hash: who must answer, and how. Openings stay in the referee's memory, and are written nowhere. */
const expected = new Map<string, { by: string; toOpen: boolean; arrive: (held: Held) => void }>();

async function askFor(at: string, { hash, by }: Seal, toOpen: boolean): Promise<Held | undefined> {
  const own = by === game.user.id ? kept(hash) : undefined;
  if (own) return { opening: own };
  const arrived = new Promise<Held>((arrive) => expected.set(hash, { by, toOpen, arrive }));
  try {
    for (let asks = 0; asks < ASKS; asks++) {
      transport.hail({ kind: "ask", at, hash, toOpen }, by);
      const held = await Promise.race([arrived, pause(ASK_PATIENCE)]);
      if (held) return held;
    }
    return undefined;
  } finally {
    expected.delete(hash);
  }
}

/**
 * Whoever has to choose again, or chooses for them, must not have seen another's choice. So nothing is fetched
 * until every browser says that it holds its own, and then the GMs' are checked before the players' are sent.
 */
export async function collectOpenings(loaded: Loaded): Promise<Map<string, Opening | undefined>> {
  const at = address(loaded.target);
  const seals = sealedSeats(loaded).flatMap(({ seal }) => seal ?? []);
  const held = await Promise.all(seals.map((seal) => askFor(at, seal, false)));
  const openings = new Map<string, Opening | undefined>(
    seals.flatMap(({ hash }, index) => (held[index] ? [] : [[hash, undefined]])),
  );
  for (const isGM of [true, false]) {
    if (unopened(loaded, openings).length > 0) break;
    const group = seals.filter(({ by }) => (game.users.get(by)?.isGM ?? false) === isGM);
    await Promise.all(group.map(async (seal) => openings.set(seal.hash, (await askFor(at, seal, true))?.opening)));
  }
  return openings;
}

/** This browser answers only the active GM, and only once it sees for itself that every seat is in. */
function answer(asker: User, at: string, hash: string, toOpen: boolean): void {
  const loaded = attempt(() => loadTarget(world, targetAt(at))).value;
  const opening = kept(hash);
  if (!loaded || !opening || asker.id !== game.users.activeGM?.id || !isAllIn(loaded)) return;
  if (!sealedSeats(loaded).some(({ seal }) => seal?.hash === hash)) return;
  transport.emit({ kind: "held", hash, opening: toOpen ? opening : undefined }, [asker.id]);
}

export function startSealing(): void {
  transport.onSignal((signal, sender) => {
    if (signal.kind === "ask") answer(sender, signal.at, signal.hash, signal.toOpen);
    if (signal.kind !== "held") return;
    const waiting = expected.get(signal.hash);
    if (waiting?.by === sender.id && (signal.opening || !waiting.toOpen)) waiting.arrive(signal);
  });
  const heads = world
    .livePlays()
    .flatMap(({ uuid, procedure }) => attempt(() => readHead(world.flags(uuid), procedure)).value ?? []);
  sweep(new Set(heads.flatMap(({ seals }) => Object.values(seals).map(({ hash }) => hash))));
}
