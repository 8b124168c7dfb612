import { entryAt } from "../engine/change";
import type { Schema } from "../engine/input";
import { refuse } from "../engine/phrase";
import type { Move, Scope, Turn } from "../engine/procedure";

/** Makes moves on one entry of an editable list. The subject is the entry's id, and the gate holds only while it exists. */
export function entryMoves<State, Entry>(listOf: (state: State) => Record<string, Entry>) {
  return <Payload>(
    payload: Schema<Payload>,
    may: (scope: Scope<State>, entry: Entry) => boolean,
    make: (entry: Entry, payload: Payload, turn: Turn<State>) => void | Promise<void>,
  ): Move<State> => {
    const move: Move<State, Payload> = {
      payload,
      may(scope, id) {
        const entry = entryAt(listOf(scope.state), id);
        return entry !== undefined && may(scope, entry);
      },
      make: (turn, given) =>
        make(entryAt(listOf(turn.state), turn.subject) ?? refuse("core.refused.notNow"), given, turn),
    };
    return move;
  };
}
