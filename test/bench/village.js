// The largest village, with the GM's window open and a player's.
import { LIMITS } from "../../src/engine/limits";
import { api, windowOf } from "../e2e/support/play.js";
import { openTable } from "../e2e/support/table.js";
import { crowd, csvFile } from "./crowd.js";
import { median } from "./stats.js";

const IMPORTS = 3;
const ROUNDS = 9;

/** From `act` until each of these pages shows that villager's card. */
async function timed(pages, name, act) {
  const began = performance.now();
  await act();
  const isShown = (name) => document.querySelector(`#tesserae-village [data-tes-villager="${name}"]`);
  await Promise.all(pages.map((page) => page.waitForFunction(isShown, name, { polling: 5, timeout: 120_000 })));
  return performance.now() - began;
}

async function inNewWorld(times) {
  const table = await openTable();
  try {
    const pages = [await table.join("gm"), await table.join("player1")];
    const [gm, player] = pages;
    for (const page of pages) await api(page, "open", "village");
    const [file, last] = [csvFile(crowd(LIMITS.villagers)), `Folk ${LIMITS.villagers}`];
    const input = windowOf(gm, "village").getByLabel("Import CSV");
    const confirm = windowOf(gm, "village").locator('[data-tes-act="import"]');
    const importing = () => input.setInputFiles(file, { timeout: 120_000 }).then(() => confirm.click());
    times.imports.push(await timed(pages, last, importing));
    const subject = await gm.locator("#tesserae-village .tes-index").first().getAttribute("data-tes-key");
    for (let round = 1; round <= ROUNDS; round++) {
      const name = `Renamed ${round}`;
      times.edits.push(await timed(pages, name, () => api(gm, "move", "village@world", "edit", { subject, name })));
    }
    const search = windowOf(player, "village").getByLabel("Search the village");
    for (let round = 1; round <= ROUNDS; round++) {
      const name = `Folk ${1000 + 111 * round}`;
      times.searches.push(await timed([player], name, () => search.fill(name)));
    }
  } finally {
    await table.close();
  }
}

export async function measureVillage() {
  const times = { imports: [], edits: [], searches: [] };
  for (let round = 0; round < IMPORTS; round++) await inNewWorld(times);
  const figure = (all) => `${median(all).toFixed(0)} ms`;
  return {
    [`A file of ${LIMITS.villagers} villagers to both painted, median`]: figure(times.imports),
    "An edit among them to both painted, median": figure(times.edits),
    "A search among them, median": figure(times.searches),
  };
}
