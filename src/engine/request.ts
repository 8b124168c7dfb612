import * as v from "valibot";
import { LIMITS } from "./limits";
import { refuse } from "./phrase";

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
});
export type Request = v.InferOutput<typeof requestSchema>;

export function mustFit(request: Request): void {
  if (new TextEncoder().encode(JSON.stringify(request)).length > LIMITS.moveBytes) {
    refuse("core.refused.tooBig", { limit: LIMITS.moveBytes / 1024 });
  }
}
