import * as v from "valibot";
import type { Procedure, Target } from "../definition/procedure";
import type { Head } from "../storage/ledger";
import { CAMPAIGN, USER, type User, type World } from "../world";

/** Who is shown something: the whole table, or the GMs and these players. */
export type Audience = typeof TABLE | readonly string[];

export const TABLE = "table";
export const GMS: Audience = [];

export const audienceSchema: v.GenericSchema<Audience> = v.union([v.literal(TABLE), v.array(v.string())]);

export const isGmsAlone = (audience: Audience) => audience !== TABLE && audience.length === 0;

export function isAmong(user: User, audience: Audience): boolean {
  return user.isGM || audience === TABLE || audience.includes(user.id);
}

/** Those who are in both. */
export function narrowed(audience: Audience, other: Audience): Audience {
  if (audience === TABLE || other === TABLE) return audience === TABLE ? other : audience;
  return audience.filter((id) => other.includes(id));
}

export function covers(audience: Audience, other: Audience): boolean {
  return audience === TABLE || (other !== TABLE && other.every((id) => audience.includes(id)));
}

/** Of an actor, or of a user's own document. */
export function ownersOf(world: World, uuid: string | null): readonly string[] {
  if (!uuid?.startsWith(USER)) return (uuid && world.actor(uuid)?.players) || [];
  return world.users().flatMap(({ id, isGM }) => (!isGM && USER + id === uuid ? id : []));
}

/** For what some players must not see, though the rest may. */
export function allBut(world: World, barred: readonly string[]): Audience {
  return world.users().flatMap(({ id, isGM }) => (isGM || barred.includes(id) ? [] : id));
}

/** Foundry's roll modes, as far as they differ here: the referee rolls, so a GM sees every roll. */
export const ROLL_MODES = ["public", "private", "blind"] as const;
export type RollMode = (typeof ROLL_MODES)[number];

/** For a check that is about to be rolled, by this user and for these actors. */
export function audienceOfRoll(world: World, roller: User, mode: RollMode, about: readonly string[]): Audience {
  const asked = mode === "public" ? TABLE : mode === "blind" || roller.isGM ? GMS : [roller.id];
  return about
    .filter((uuid) => world.actor(uuid)?.isHidden)
    .map((uuid) => ownersOf(world, uuid))
    .reduce(narrowed, asked);
}

export interface Shown<State = object> {
  procedure: Procedure<State>;
  target: Target;
  head: Pick<Head, "audience">;
  state: State;
}

/**
 * Who may see a check, record or play. Its card, window, prompt, notices, dice and moves all go by this answer.
 * Whatever concerns a hidden token, or an actor that no player owns, is the GMs' until it is shared.
 */
export function audienceOf<State>(world: World, { procedure, target, head, state }: Shown<State>): Audience {
  if (procedure.lifetime === "play") return TABLE;
  if (procedure.lifetime === "check") return head.audience ?? (procedure.isSecret?.(state) ? GMS : TABLE);
  if (target.uuid === CAMPAIGN) return procedure.private ? GMS : TABLE;
  const [owners, actor] = [ownersOf(world, target.uuid), world.actor(target.uuid)];
  if (procedure.private) return owners;
  if (head.audience) return head.audience;
  const isOpen = procedure.shownTo ? procedure.shownTo === TABLE : !isGmsAlone(owners);
  if (isOpen && !actor?.isHidden) return TABLE;
  return [...new Set([...owners, ...(procedure.confidants?.(state) ?? []).flatMap((uuid) => ownersOf(world, uuid))])];
}
