import type { Schema } from "../input";
import type { CheckProcedure, PlayProcedure, RecordProcedure } from "./procedure";
import type { Subsystem } from "./subsystem";

/** The state's type is the schema's, and the names of the moves are those that are given. A view can offer no other. */
type Given<Procedure extends { schema: unknown; moves: unknown }, State, Name extends string> = NoInfer<
  Omit<Procedure, "lifetime" | "schema">
> & { schema: Schema<State>; moves: Record<Name, unknown> };

/** One roll, which lives on its own chat message. */
export function defineCheck<State, Name extends string>(
  check: Given<CheckProcedure<State, Name>, State, Name>,
): CheckProcedure<State, Name> {
  return { ...check, lifetime: "check" };
}

/** What lasts, as plain flags on an actor, a user or the campaign. */
export function defineRecord<State, Name extends string>(
  record: Given<RecordProcedure<State, Name>, State, Name>,
): RecordProcedure<State, Name> {
  return { ...record, lifetime: "record" };
}

/** A game with a beginning and an end, which lives in a journal entry and leaves a chronicle there. */
export function definePlay<State, Name extends string>(
  play: Given<PlayProcedure<State, Name>, State, Name>,
): PlayProcedure<State, Name> {
  return { ...play, lifetime: "play" };
}

/** A window and some procedures, which get a place in the launcher, a switch, a macro and a word in chat. */
export function defineSubsystem(subsystem: Subsystem): Subsystem {
  return subsystem;
}
