import type { Outcome } from "../../sdk";
import { fallOf } from "../../sdk/people";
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
