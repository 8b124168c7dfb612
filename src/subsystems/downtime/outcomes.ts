import type { Outcome, Scope } from "../../sdk";
import { bonds, someone } from "../../sdk/people";
import type { Party } from "./state";

/** Of the week that was closed last. */
export function outcomesOf({ world, state, ended }: Scope<Party> & { ended: boolean }): Outcome[] {
  return Object.values(ended ? {} : state.reports).flatMap((report) => {
    const common = { who: someone(report), occasion: state.week };
    const actionOf = (wanted: string) => report.actions.find(({ kind }) => kind === wanted);
    const friendship = actionOf("befriend");
    const names = (friendship?.who && bonds.in(world)?.candidates(world, report.uuid, friendship.who)) || [];
    const outcomes: (Outcome | false | undefined)[] = [
      actionOf("carouse") && { ...common, kind: "wentOut" },
      actionOf("prayer") && { ...common, kind: "prayed" },
      friendship && names.length > 1 && { ...common, kind: "metOneOf", names, note: friendship.note },
    ];
    return outcomes.flatMap((each) => each || []);
  });
}
