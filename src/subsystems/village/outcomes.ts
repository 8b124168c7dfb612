import type { Outcome, Scope } from "../../sdk";
import type { Village } from "./state";

/** The ties of those who are being played, in both directions. */
export function tiesOf({ world, state }: Scope<Village>): Outcome[] {
  const all = Object.entries(state.villagers);
  const personOf = ({ name, actor }: Village["villagers"][string]) => ({
    name,
    uuid: actor && world.actor(actor) ? actor : null,
  });
  return all.flatMap(([id, villager]) =>
    (personOf(villager).uuid ? all : [])
      .filter(([key, each]) => key === villager.other || each.other === id)
      .map(([key, each]): Outcome => ({
        kind: "met",
        who: personOf(villager),
        other: personOf(each),
        note: key === villager.other ? villager.tie : each.tie,
        occasion: `${id} ${key}`,
      })),
  );
}
