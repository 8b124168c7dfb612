// A carousing draw at a table of four, against the least that any shared move could cost.
import { api, stackDeck, startNight, uuidOf } from "../e2e/support/play.js";
import { openTable } from "../e2e/support/table.js";
import { TAROT } from "../../src/parts/tarot";
import { median } from "./stats.js";

const ROUNDS = 40;

/** From `act` in one page until the last page's element changes, on the clock that all the pages share. */
async function timed(pages, selector, act) {
  for (const page of pages) {
    await page.evaluate((selector) => {
      globalThis.painted = new Promise((resolve) => {
        const watcher = new MutationObserver(
          () => (watcher.disconnect(), resolve(performance.timeOrigin + performance.now())),
        );
        watcher.observe(document.querySelector(selector), { subtree: true, childList: true, characterData: true });
      });
    }, selector);
  }
  const began = await act();
  const painted = await Promise.all(pages.map((page) => page.evaluate(() => globalThis.painted)));
  await pages[0].waitForTimeout(600);
  return Math.max(...painted) - began;
}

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
  return median(times);
}

export async function measureMoves() {
  const table = await openTable();
  try {
    const pages = [];
    for (const user of ["gm", "player1", "player2", "player3"]) pages.push(await table.join(user));
    const [gm, ...players] = pages;
    const least = await floor(pages);

    const revellers = ["Brannoc", "Isolde", "Pip"].map((name) => ({ uuid: uuidOf(name), threshold: 900 }));
    const at = await startNight(gm, { revellers, override: 999 });
    await stackDeck(gm, TAROT.slice(0, ROUNDS));
    await Promise.all(pages.map((page) => page.locator("#chat-log .tes-stage").waitFor()));
    const click = () => {
      const began = performance.timeOrigin + performance.now();
      document.querySelector('#chat-log [data-tes-move="draw"]').click();
      return began;
    };
    const [times, bytes] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      const written = table.host.writes.length;
      times.push(await timed(pages, "#chat-log .tes-stage", () => players[round % 3].evaluate(click)));
      bytes.push(table.host.writes.slice(written).reduce((total, write) => total + write.bytes, 0));
    }
    if ((await api(gm, "view", at)).state.pile.length !== ROUNDS) throw new Error("Some draws were not made.");
    return {
      "Click to all four painted, median": `${median(times).toFixed(0)} ms`,
      "The floor, median": `${least.toFixed(0)} ms`,
      [`Bytes written for a draw, 2nd and ${ROUNDS}th`]: `${bytes[1]} and ${bytes.at(-1)}`,
    };
  } finally {
    await table.close();
  }
}
