import * as v from "valibot";
import { hashSchema } from "../engine/ledger";
import { phraseSchema } from "../engine/phrase";
import { requestSchema } from "../engine/request";
import { openingSchema } from "../engine/seals";
import { MODULE } from "./module";

const CHANNEL = `module.${MODULE}`;

/** Tells this tab from the same user's others. */
export const TAB = crypto.getRandomValues(new Uint32Array(2)).join("-");

const signalSchema = v.variant("kind", [
  v.object({ kind: v.literal("move"), request: requestSchema }),
  v.object({
    kind: v.literal("answer"),
    id: v.string(),
    at: v.optional(v.string()),
    refusal: v.optional(phraseSchema),
  }),
  v.object({
    kind: v.literal("dice"),
    tab: v.string(),
    uuid: v.string(),
    roller: v.string(),
    rolls: v.array(v.string()),
  }),
  v.object({ kind: v.literal("nudge"), at: v.string() }),
  // Without `toOpen`, the question is only whether the choice is still held, and the answer carries no opening.
  v.object({ kind: v.literal("ask"), at: v.string(), hash: hashSchema, toOpen: v.boolean() }),
  v.object({ kind: v.literal("held"), hash: hashSchema, opening: v.optional(openingSchema) }),
  // Between the tabs of one GM: is the referee still there, and has it heard the move with this id?
  v.object({ kind: v.literal("ping"), id: v.string() }),
  v.object({ kind: v.literal("pong"), id: v.string() }),
  v.object({ kind: v.literal("resign") }),
  // From a page that may have missed something, and the others' answers.
  v.object({ kind: v.literal("compare"), id: v.string() }),
  v.object({ kind: v.literal("checksum"), id: v.string(), checksum: v.string(), isSound: v.boolean() }),
]);
type Signal = v.InferOutput<typeof signalSchema>;

export function emit(signal: Signal, recipients: string[]): void {
  if (recipients.length > 0) game.socket.emit(CHANNEL, signal, { recipients });
}

/** These hold only ids and hashes, so anyone may hear them. */
type Harmless =
  | Extract<Signal, { kind: "ping" | "pong" | "resign" | "ask" | "compare" | "checksum" }>
  | { kind: "answer"; id: string; at: string | undefined };

export function tellAll(signal: Harmless): void {
  game.socket.emit(CHANNEL, signal);
}

/** Whether a message addressed to a user reaches that user's other tabs is not known, so one to oneself goes to all. */
export function hail(signal: Harmless, recipient: string): void {
  if (recipient === game.user.id) tellAll(signal);
  else emit(signal, [recipient]);
}

/** The sender is the one that the server names; nothing inside a signal is trusted to say who sent it. */
export function onSignal(listener: (signal: Signal, sender: User.Stored) => void): void {
  game.socket.on(CHANNEL, (data: unknown, senderId: unknown) => {
    const signal = v.safeParse(signalSchema, data);
    const sender = typeof senderId === "string" ? game.users.get(senderId) : undefined;
    if (signal.success && sender) listener(signal.output, sender);
  });
}
