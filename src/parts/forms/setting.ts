import { movesOf, type Move, type Scope } from "../../engine/definition/procedure";
import type { Schema } from "../../engine/input";

/** A move that does no more than set some fields of one part of the state, and say so. */
export function settingMove<State, Fields extends object>(
  payload: Schema<Fields>,
  may: (scope: Scope<State>) => boolean,
  partOf: (state: State) => Partial<NoInfer<Fields>>,
  logged: string,
): Move<State> {
  return movesOf<State>()({
    payload,
    may,
    make({ state, log }, fields) {
      Object.assign(partOf(state), fields);
      log(logged);
    },
  });
}
