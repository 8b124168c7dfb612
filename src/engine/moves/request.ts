import * as v from "valibot";
import { procedureNamed } from "../definition/catalog";
import { moveNamed, targetAt, type Move } from "../definition/procedure";
import { LIMITS } from "../limits";
import { refuse } from "../phrase";
import { ROLL_MODES } from "../secrets/audience";
import type { World } from "../world";

/** Where a check or play that is yet to start is addressed. */
export const NEW = "new";

export const requestSchema = v.object({
  /** Also the id of any document that the move creates, so that a retry cannot create a second. */
  id: v.pipe(v.string(), v.regex(/^[A-Za-z0-9]{16}$/)),
  version: v.string(),
  /** `procedure@uuid`. */
  at: v.string(),
  step: v.string(),
  move: v.string(),
  subject: v.string(),
  payload: v.unknown(),
  cause: v.optional(v.pipe(v.string(), v.maxLength(1000))),
  /** The sender's, which a check follows. */
  rollMode: v.optional(v.picklist(ROLL_MODES)),
});
export type Request = v.InferOutput<typeof requestSchema>;

function moveFor(world: World, { at, move }: Request): Move<object> | undefined {
  return moveNamed(procedureNamed(world, targetAt(at).procedure), move);
}

export function mustFit(world: World, request: Request): void {
  // A file's rows are larger as JSON, where each carries the names of its columns.
  const limit = moveFor(world, request)?.isImport ? 2 * LIMITS.importBytes : LIMITS.moveBytes;
  if (new TextEncoder().encode(JSON.stringify(request)).length > limit)
    refuse("core.refused.tooBig", { limit: limit / 1024 });
}

/** A click on a step that has passed. It changes nothing, and is nobody's mistake. */
export const STALE = "core.refused.stale";
