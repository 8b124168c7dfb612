import { phrase, type Outcome, type Scope, type Word } from "../../sdk";
import { someone } from "../../sdk/people";
import { todayIn } from "../../sdk/time";
import { fortuneName, fortunesOf } from "./morning-moves";
import type { Night } from "./state";

/** The drink and the bill are for the morning after, until the night is put away. */
export function outcomesOf({ world, state, ended }: Scope<Night> & { ended: boolean }, night: Word): Outcome[] {
  return state.revellers.flatMap((reveller): Outcome[] => {
    const who = someone(reveller);
    const fortunes = fortunesOf(state, reveller.seat).map(([id, fortune]): Outcome => {
      const what = state.tales[id]?.meaning || fortuneName(fortune);
      const told =
        typeof what === "string"
          ? undefined
          : phrase(`carousing.recalled.${fortune.kind}.${fortune.suit ?? "open"}`, { name: who.name });
      return { told, kind: fortune.kind === "boon" ? "gainedBoon" : "gotIntoTrouble", who, what, occasion: id };
    });
    if (ended) return fortunes;
    if (state.turn !== null) return [{ kind: "drunk", who }];
    const on = phrase("carousing.spree", { night, date: todayIn(world) });
    return [...fortunes, { kind: "drunk", who }, { kind: "drank", who }, { kind: "spent", who, on }];
  });
}
