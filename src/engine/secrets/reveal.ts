import * as v from "valibot";
import type { Target } from "../definition/procedure";
import { keySchema, readInput } from "../input";
import { commit, finish } from "../moves/commit";
import { may } from "../moves/gate";
import { make } from "../moves/make";
import type { Request } from "../moves/request";
import { refuse } from "../phrase";
import { hashSchema } from "../storage/ledger";
import { loadTarget, type Loaded } from "../storage/load";
import type { Store, User } from "../world";
import { isAllIn, opened, sealedSeats, type Opening } from "./seals";

/** Seals are kept beside the state, not in the history: an undo simply has everyone choose again. */
export async function seal(store: Store, user: User, loaded: Loaded, { id, payload }: Request): Promise<void> {
  const { hashes } = readInput(v.object({ hashes: v.record(keySchema, hashSchema) }), payload, "core");
  const seals = { ...loaded.head.seals };
  for (const [seat, hash] of Object.entries(hashes)) {
    if (!may(store, user, loaded, "seal", seat)) refuse("core.refused.notNow");
    // Openings are asked for by hash, so a copied one could spoil its original.
    if (Object.entries(seals).some(([other, each]) => other !== seat && each.hash === hash))
      refuse("core.refused.notNow");
    seals[seat] = { hash, by: user.id, isLost: false };
  }
  await commit(store, loaded, { id, head: { seals } });
}

/** The seats whose seals these openings, by hash, do not open to a legal choice. */
export function unopened(loaded: Loaded, openings: ReadonlyMap<string, Opening | undefined>): string[] {
  return sealedSeats(loaded).flatMap(({ seat, seal }) =>
    seal && openings.has(seal.hash) && opened(loaded, seat, seal, openings.get(seal.hash)) === undefined ? [seat] : [],
  );
}

/**
 * Publishes every choice together. `openings` has an entry for each hash that was asked for; if any of those
 * cannot be opened, nothing is published and only those seats choose again.
 */
export async function reveal(
  store: Store,
  user: User,
  target: Target,
  openings: ReadonlyMap<string, Opening | undefined>,
): Promise<void> {
  const loaded = loadTarget(store, target);
  const { procedure, head } = loaded;
  const sealing = procedure.lifetime === "play" ? procedure.sealing : undefined;
  if (!sealing || !isAllIn(loaded)) return;
  const id = store.newId();
  const lost = unopened(loaded, openings);
  if (lost.length > 0) {
    const seals = Object.entries(head.seals).map(
      ([seat, seal]) => [seat, { ...seal, isLost: lost.includes(seat) }] as const,
    );
    return commit(store, loaded, { id, head: { seals: Object.fromEntries(seals) } });
  }
  const choices = sealedSeats(loaded).map(
    ({ seat, seal }) => [seat, seal && opened(loaded, seat, seal, openings.get(seal.hash))] as const,
  );
  // These openings were for seals that have since been replaced.
  if (choices.some(([, choice]) => choice === undefined)) return;
  await make(store, user, loaded, { id, subject: "" }, async (turn) => {
    await sealing.reveal(turn, Object.fromEntries(choices));
    turn.nextStep();
  });
  await finish(store, user, target).catch(store.unfinished);
}
