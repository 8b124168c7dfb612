import { valueAt } from "../engine/change";
import { isIn, type Fray } from "../parts/fray/state";
import { unnumbered, type Person } from "../parts/person";
import { isLethal, opponentOf } from "../subsystems/duel/rules";
import { SEATS, type Duel } from "../subsystems/duel/state";
import { injuriesOf } from "../subsystems/duel/story";
import type { Battle } from "../subsystems/mass-combat/state";
import type { Fight } from "../subsystems/quick-combat/state";

/** Someone who has died in a fight that is over, or may have: whether those who are down are dead is the GM's word. */
export interface Death extends Person {
  comrades: Person[];
  killers: Person[];
  /** What kind of foe it was to. */
  foe: string;
}

type Sided = Person & { side: unknown };

function deathOf({ name, uuid, side }: Sided, living: readonly Sided[]): Death {
  const killers = living.filter((each) => each.side !== side);
  const comrades = living.filter((each) => each.side === side);
  return { name, uuid, comrades, killers, foe: unnumbered(killers[0]?.name ?? "") };
}

export function deathsInFray({ ending, fighters }: Fray): Death[] {
  const all = ending ? Object.values(fighters) : [];
  const living = all.filter(({ status }) => status !== "down");
  return all
    .filter(({ status }) => status === "down")
    .map((dead) => {
      const death = deathOf(dead, living);
      const named = all.filter(({ name }) => name === valueAt(dead.fate, ["data", "name"]));
      const foe = unnumbered((named[0] ?? all.find(({ side }) => side !== dead.side))?.name ?? "");
      return {
        ...death,
        foe,
        killers: named.length > 0 ? named : living.filter((each) => isIn(each) && each.side !== dead.side),
      };
    });
}

export function deathsInFight({ combatants }: Fight): Death[] {
  const all = Object.values(combatants);
  const living = all.filter(({ outcome }) => outcome?.fate !== "dead");
  // Quick combat notes its own lessons, so it names no comrades.
  return all.flatMap((each) => (living.includes(each) ? [] : { ...deathOf(each, living), comrades: [] }));
}

export function deathsInDuel(duel: Duel): Death[] {
  const isSlain = (seat: (typeof SEATS)[number]) =>
    injuriesOf(duel, seat).some(([, { prize }]) => isLethal(duel, prize));
  return SEATS.filter((seat) => duel.ending && isSlain(seat)).map((seat) => {
    const [{ name, uuid }, killer] = [duel[seat], duel[opponentOf(seat)]];
    return { name, uuid, comrades: [], killers: [killer], foe: killer.name };
  });
}

export function deathsInBattle(battle: Battle): Death[] {
  const heroes = Object.values(battle.pieces).flatMap(({ pc, side, fate }) => (pc ? { ...pc, side, fate } : []));
  const living = heroes.filter(({ fate }) => fate?.is !== "killed");
  return heroes
    .filter((each) => !living.includes(each))
    .map((dead) => ({
      ...deathOf(dead, living),
      killers: [],
      foe: battle[dead.side === "white" ? "black" : "white"].name,
    }));
}
