import { phrase, type Outcome } from "../../sdk";
import { fallOf, someone } from "../../sdk/people";
import type { Battle } from "./state";

export function heroesOf({ pieces, turn }: Battle) {
  return Object.values(pieces).flatMap(({ pc, side, fate, square }) =>
    pc ? { ...pc, side, fate, isTaken: turn !== null && square === null } : [],
  );
}

/** A hero falls to an army, and not to anyone in it. */
export function deathsIn(battle: Battle): Outcome[] {
  const heroes = heroesOf(battle);
  const living = heroes.filter(({ fate }) => fate?.is !== "killed");
  return heroes
    .filter((each) => !living.includes(each))
    .map((dead) => ({
      ...fallOf(dead, living),
      kind: "died",
      by: [],
      foe: battle[dead.side === "white" ? "black" : "white"].name,
    }));
}

/** The rules give no lengths of time, so each lasts until the GM says. */
export function hurtsIn(battle: Battle): Outcome[] {
  return heroesOf(battle).flatMap(({ fate, ...hero }): Outcome | [] => {
    if (!fate || fate.is === "killed" || fate.is === "fled") return [];
    const [who, what] = [someone(hero), phrase(`mass-combat.option.fate.${fate.is}`)];
    if (fate.is === "captured") return { kind: "gotIntoTrouble", who, what };
    const marks: Outcome<"wounded">["marks"] = fate.is === "shaken" ? [] : ["injured"];
    return { kind: "wounded", who, wound: what, marks, term: { end: fate.is === "dying" ? "kills" : "heals" } };
  });
}
