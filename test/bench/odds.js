// How soon a card with 30 dice shows its odds.
import { api, card } from "../e2e/support/play.js";
import { openTable } from "../e2e/support/table.js";
import { median } from "./stats.js";

const ROUNDS = 9;
/** Lets both pages finish with the last move. */
const SETTLING = 400;
const bands = (cut) => [
  { to: cut - 1, name: "Low" },
  { from: cut, to: cut + 2, name: "Middling" },
  { from: cut + 3, name: "High" },
];
const CRITICAL = [{ name: "Critical", faces: "face = 6", atLeast: 2 }];

const ROLLS = {
  "30d6, summed": { dice: "30d6 + Bonus", rows: bands(104) },
  "30d100, summed": { dice: "30d100 + Bonus", rows: bands(1500) },
  "30d6, counted, with a special face": {
    dice: "30d6 + Bonus",
    read: "count",
    counts: "face >= 5",
    rows: bands(10),
    specials: CRITICAL,
  },
  "30d10, the best five": { dice: "30d10 + Bonus", read: "highest", keep: "5", rows: bands(45) },
  "30d6, exploding": { dice: "30d6! + Bonus", rows: bands(125) },
};

/** In a player's page: from the new input arriving there until the frame after the card has its odds. */
function timeNext() {
  globalThis.timed = new Promise((resolve) =>
    Hooks.once("updateChatMessage", () => {
      const began = performance.now();
      const watcher = new MutationObserver(() => {
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
      });
      watcher.observe([...document.querySelectorAll("#chat-log .tes-chances")].at(-1), {
        subtree: true,
        characterData: true,
        childList: true,
        attributes: true,
      });
    }),
  );
}

export async function measureOdds() {
  const table = await openTable({ motion: false });
  const figures = {};
  try {
    const [gm, player] = [await table.join("gm"), await table.join("player1")];
    for (const [title, roll] of Object.entries(ROLLS)) {
      const inputs = [{ name: "Bonus", kind: "number", isShared: true }];
      const id = await api(gm, "importProcedure", { format: 1, title, isForPlayers: true, inputs, rolls: [roll] });
      const at = await api(gm, "start", id, { ask: true });
      await card(player, `${id}--card`).locator(".tes-chances").waitFor();
      const times = [];
      for (let round = 1; round <= ROUNDS; round++) {
        await player.waitForTimeout(SETTLING);
        await player.evaluate(timeNext);
        await api(gm, "move", at, "set", { input: "Bonus", value: round % 2 ? round : 0 });
        times.push(await player.evaluate(() => globalThis.timed));
      }
      figures[`The odds of ${title}, median`] = `${median(times).toFixed(0)} ms`;
    }
  } finally {
    await table.close();
  }
  return figures;
}
