import { entryAt } from "../../engine/change";
import type { Move, Scope, Tools, Turn } from "../../engine/definition/procedure";
import type { Schema } from "../../engine/input";
import { LIMITS } from "../../engine/limits";
import { refuse } from "../../engine/phrase";

/** Makes moves on one entry of an editable list. The subject is the entry's id, and the gate holds only while it exists. */
export function entryMoves<State, Entry>(subject: string, listOf: (state: State) => Record<string, Entry>) {
  return <Payload>(
    payload: Schema<Payload>,
    may: (scope: Scope<State>, entry: Entry) => boolean,
    make: (entry: Entry, payload: Payload, turn: Turn<State>) => void | Promise<void>,
  ): Move<State> => {
    const move: Move<State, Payload> & { mayOnEntry: typeof may } = {
      payload,
      subject,
      // For the reference, which has no entry to look up.
      mayOnEntry: may,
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

/** Adds an entry under a new id, which it gives back. */
export function addEntry<Entry>(
  { newId }: Pick<Tools, "newId">,
  list: Record<string, Entry>,
  entry: NoInfer<Entry>,
  limit: number = LIMITS.roster,
): string {
  if (Object.keys(list).length >= limit) refuse("core.refused.listFull", { limit });
  const id = newId();
  list[id] = entry;
  return id;
}

/** A list whose order matters carries it in its entries, since an undo puts a removed one back at the end. */
export function inOrder<Entry extends { serial: number }>(list: Record<string, Entry>): [string, Entry][] {
  return Object.entries(list).sort(([idA, a], [idB, b]) => a.serial - b.serial || (idA < idB ? -1 : 1));
}

export function nextSerial(list: Record<string, { serial: number }>): number {
  return (inOrder(list).at(-1)?.[1].serial ?? 0) + 1;
}

export function keepNewest(list: Record<string, { serial: number }>, count: number): void {
  for (const [id] of inOrder(list).slice(0, -count)) delete list[id];
}
