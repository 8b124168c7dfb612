// Dice for trying a draft. They are the browser's own, and nothing that they do leaves the window.
import { refuse, type World } from "../../sdk";
import type { Hands } from "./chain";

const below = (limit: number) => Math.floor(Math.random() * limit);

export const trialId = () => `t${below(36 ** 9).toString(36)}`;

export function trialHands(world: World): Hands {
  return {
    newId: trialId,
    throwDice: (count, sides) => Promise.resolve(Array.from({ length: count }, () => 1 + below(sides))),
    pick: (items) => Promise.resolve(items[below(items.length)] ?? refuse("core.refused.notNow")),
    draw(table) {
      const rows = world.rowsOfTable(table);
      return Promise.resolve(rows[below(rows.length)]?.text ?? "");
    },
  };
}
