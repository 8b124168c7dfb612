// A table that has the GM's own procedures on it.
import { checked } from "../../src/builder/definition/file";
import { fraction, NEVER, plus, times } from "../../src/builder/odds/fraction";
import { ACTIONS } from "../../src/builder/play/actions";
import { resultsIn } from "../../src/builder/play/board";
import { readInput } from "../../src/engine/input";
import { admitBrought } from "../../src/foundry/brought";
import { freshCatalog } from "../support/guests";
import { render } from "../support/paint";
import { gm, Table } from "../support/table";

export const LIBRARY = "own-procedures@world";

/** Gives the id of the last. */
export async function install(table, written, replace = true) {
  if (!table.isOwn) Object.assign(table, { catalog: freshCatalog(), isOwn: true });
  await table.move(gm, LIBRARY, "save", { json: JSON.stringify(written), replace });
  admitBrought(table);
  return `tesserae_${Object.keys(table.state(LIBRARY).ownProcedures).at(-1)}`;
}

export const textOf = (html) =>
  html
    .replace(/<[^>]+>/g, " ")
    .replace(/\s+/g, " ")
    .trim();
export const cardText = (table, user, at) => textOf(render("card", table.panel(user, at)));

/** Outside any world's storage. */
export function sittingOf(written, seats = [], board = {}) {
  return {
    world: new Table(),
    user: gm,
    definition: checked(written),
    board,
    lasting: board,
    seats: seats.map((name) => ({ name, uuid: null })),
  };
}

let ids = 0;
const scripted = (next) => ({
  newId: () => `e${++ids}`,
  throwDice: async (count, sides) => Array.from({ length: count }, () => next(sides) + 1),
  pick: async (items) => items[next(items.length)],
  draw: async () => "",
});

export const act = (sitting, name, payload, next = () => 0) =>
  ACTIONS[name].run(sitting, scripted(next), readInput(ACTIONS[name].payload, payload, "builder"));

/**
 * Really makes a roll in every way that its dice can fall, which checks the odds against the rules that throw them.
 * `keyOf` sorts the results. Dice past `deepest` show 1, which ends an explosion.
 */
export async function everyWay(sitting, payload, keyOf, deepest = Infinity) {
  const chances = new Map();
  for (let path = []; path;) {
    const board = structuredClone(sitting.board);
    const own = { ...sitting, board, lasting: board };
    const taken = [];
    await act(own, "roll", payload, (sides) => {
      if (taken.length >= deepest) return 0;
      taken.push({ sides, face: path[taken.length]?.face ?? 0 });
      return taken.at(-1).face;
    });
    const key = keyOf(resultsIn(board).at(-1).parts, own);
    const chance = taken.reduce((all, { sides }) => times(all, fraction(1n, BigInt(sides))), fraction(1n, 1n));
    chances.set(key, plus(chances.get(key) ?? NEVER, chance));
    const last = taken.findLastIndex(({ sides, face }) => face < sides - 1);
    path = last < 0 ? undefined : [...taken.slice(0, last), { face: taken[last].face + 1 }];
  }
  return chances;
}

export const text = ({ ways, outOf }) => `${ways}/${outOf}`;
