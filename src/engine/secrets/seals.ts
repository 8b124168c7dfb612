import * as v from "valibot";
import { entryAt } from "../change";
import { address, type SealedSeat } from "../definition/procedure";
import { hashOf } from "../hash";
import { readInput } from "../input";
import { attempt } from "../phrase";
import type { Seal } from "../storage/ledger";
import { type Loaded } from "../storage/load";
import { actsFor, type User, type World } from "../world";

/** What a chooser's browser keeps under the hash, and shows the referee once every seat has chosen. */
export const openingSchema = v.object({ text: v.string(), salt: v.string() });
export type Opening = v.InferOutput<typeof openingSchema>;

/** Bound to its play, step and seat, so that a hash copied from an opponent cannot be opened. */
export function sealHash({ target, head }: Loaded, seat: string, { text, salt }: Opening): string {
  return hashOf(JSON.stringify([address(target), head.step, seat, text, salt]));
}

function sealingOf({ procedure, head }: Loaded) {
  return procedure.lifetime === "play" && !head.ended ? procedure.sealing : undefined;
}

/** The seats that choose in secret at this step, each with its seal if it has one. */
export function sealedSeats(loaded: Loaded): (SealedSeat & { seal: Seal | undefined })[] {
  const seats = sealingOf(loaded)?.seats(loaded.state) ?? [];
  return seats.map((each) => ({ ...each, seal: entryAt(loaded.head.seals, each.seat) }));
}

export function isIn(seal: Seal | undefined): seal is Seal & { isLost: false } {
  return seal !== undefined && !seal.isLost;
}

export function isAllIn(loaded: Loaded): boolean {
  const seats = sealedSeats(loaded);
  return seats.length > 0 && seats.every(({ seal }) => isIn(seal));
}

export function speaksFor(world: World, user: User, { uuid, userId }: Omit<SealedSeat, "seat" | "name">): boolean {
  return userId === undefined ? actsFor(world, user, uuid) : user.isGM || user.id === userId;
}

/** A choice can be changed until the last one is in. After that, openings may already be with the referee. */
export function maySeal(world: World, user: User, loaded: Loaded, seat: string): boolean {
  const seats = sealedSeats(loaded);
  const chooser = seats.find((each) => each.seat === seat);
  if (!chooser || !speaksFor(world, user, chooser)) return false;
  const isOpening = seats.every(({ seal }) => seal !== undefined);
  return !isOpening || !isIn(chooser.seal);
}

/** Refuses an illegal choice: in the chooser's browser before it is sealed, and at the referee's when it is opened. */
export function readChoice(loaded: Loaded, seat: string, input: unknown): unknown {
  const sealing = sealingOf(loaded);
  if (!sealing) return undefined;
  const choice = readInput(sealing.choice, input, loaded.procedure.subsystem);
  sealing.check?.(loaded.state, seat, choice);
  return choice;
}

/** The choice behind a seal, or undefined if the opening is missing, false or illegal. */
export function opened(loaded: Loaded, seat: string, seal: Seal, opening: Opening | undefined): unknown {
  if (!opening || sealHash(loaded, seat, opening) !== seal.hash) return undefined;
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson()), opening.text);
  return parsed.success ? attempt(() => readChoice(loaded, seat, parsed.output)).value : undefined;
}
