// A carousing draw at a table of four, against the least that any shared move could cost.
import { TAROT } from "../../src/parts/dice/tarot";
import { api, stackDeck, startNight, uuidOf } from "../e2e/support/play.js";
import { atTable, FOUR } from "./table.js";
import { medianOf, timed } from "./timing.js";

const ROUNDS = 30;

/** One socket message and one document update, with no module code. */
async function floor(pages) {
  const [gm, player] = pages;
  await gm.evaluate(async () => {
    const entry = await JournalEntry.create({ name: "Floor" });
    game.socket.on("module.tesserae", ({ floor }) => floor && entry.update({ name: floor }));
  });
  for (const page of pages) {
    await page.evaluate(() => {
      const probe = document.body.appendChild(Object.assign(document.createElement("p"), { id: "floor" }));
      Hooks.on("updateJournalEntry", ({ name }) => name.startsWith("Floor") && (probe.textContent = name));
    });
  }
  const send = (round) => {
    game.socket.emit("module.tesserae", { floor: `Floor ${round}` }, { recipients: [game.users.activeGM.id] });
    return performance.timeOrigin + performance.now();
  };
  const times = [];
  for (let round = 0; round < ROUNDS; round++)
    times.push(await timed(pages, "#floor", () => player.evaluate(send, round)));
  return times;
}

const drawsAt = (users, who) =>
  atTable(users, async (pages) => {
    const [gm, ...players] = pages;
    const least = await floor(pages);
    const revellers = ["Brannoc", "Isolde", "Pip"]
      .slice(0, players.length)
      .map((name) => ({ uuid: uuidOf(name), threshold: 900 }));
    const at = await startNight(gm, { revellers, override: 999 });
    await stackDeck(gm, TAROT.slice(0, ROUNDS));
    await Promise.all(pages.map((page) => page.locator("#chat-log .tes-stage").waitFor()));
    const click = () => {
      const began = performance.timeOrigin + performance.now();
      document.querySelector('#chat-log [data-tes-move="draw"]').click();
      return began;
    };
    const times = [];
    for (let round = 0; round < ROUNDS; round++)
      times.push(await timed(pages, "#chat-log .tes-stage", () => players[round % players.length].evaluate(click)));
    if ((await api(gm, "view", at)).state.pile.length !== ROUNDS) throw new Error("Some draws were not made.");
    const against = (key) => {
      const [ours, bare] = [times, least].map((all) => medianOf(all, key));
      return `${ours.toFixed(0)} ms, ${(ours / bare).toFixed(1)} times the floor of ${bare.toFixed(0)} ms`;
    };
    return {
      [`Click to ${who} painted, median`]: against("painted"),
      [`Click to ${who} changed, before their frames, median`]: against("changed"),
    };
  });

/** With two pages, each has about a core of its own on a machine with two. */
export const measureMoves = async () => ({
  ...(await drawsAt(FOUR, "all four")),
  ...(await drawsAt(FOUR.slice(0, 2), "the GM and one player")),
});
