import * as v from "valibot";
import { phraseSchema } from "../phrase";
import { openingSchema } from "../secrets/seals";
import { hashSchema } from "../storage/ledger";
import type { User } from "../world";
import { requestSchema } from "./request";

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

/** These hold only ids and hashes, so anyone may hear them. */
type Harmless =
  | Extract<Signal, { kind: "ping" | "pong" | "resign" | "ask" | "compare" | "checksum" }>
  | { kind: "answer"; id: string; at: string | undefined };

/** The socket, as far as we use it. */
export interface Wire {
  self(): string;
  /** With no recipients, to every other tab. */
  send(data: unknown, recipients?: string[]): void;
  /** The sender is the one that the server names. */
  listen(listener: (data: unknown, sender: User) => void): void;
}

/** What the browsers at a table say to one another. */
export class Transport {
  readonly #wire: Wire;

  /** `tab` tells this one from the same user's others. */
  constructor(
    wire: Wire,
    readonly tab: string,
  ) {
    this.#wire = wire;
  }

  emit(signal: Signal, recipients: string[]): void {
    if (recipients.length > 0) this.#wire.send(signal, recipients);
  }

  tellAll(signal: Harmless): void {
    this.#wire.send(signal);
  }

  /** Whether a message addressed to a user reaches that user's other tabs is not known, so one to oneself goes to all. */
  hail(signal: Harmless, recipient: string): void {
    if (recipient === this.#wire.self()) this.tellAll(signal);
    else this.emit(signal, [recipient]);
  }

  /** Nothing inside a signal is trusted to say who sent it. */
  onSignal(listener: (signal: Signal, sender: User) => void): void {
    this.#wire.listen((data, sender) => {
      const signal = v.safeParse(signalSchema, data);
      if (signal.success) listener(signal.output, sender);
    });
  }
}
