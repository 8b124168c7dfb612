// What a page fetches of our scripts, and how soon a subsystem's first card follows its script.
import { readdirSync, statSync } from "node:fs";
import { card, uuidOf } from "../e2e/support/play.js";
import { openTable, ready } from "../e2e/support/table.js";
import { medianOf, watchFrames } from "./timing.js";

const kb = (bytes) => `${(bytes / 1000).toFixed(0)} KB`;
const sizeOf = (files) => files.reduce((total, file) => total + statSync(`dist/${file}`).size, 0);
const SETTLING = 5000;
const RUNS = 3;
const FIRST_CARDS = {
  night: { revellers: ["Brannoc", "Isolde"].map(uuidOf) },
  duel: { duellists: ["Brannoc", "Isolde"].map(uuidOf) },
  brawl: { fighters: ["Brannoc", "Wight"].map(uuidOf) },
  weeks: { members: ["Brannoc", "Isolde"].map(uuidOf) },
  reaction: {},
};

const scriptsOf = (page) =>
  page.evaluate(() => [
    ...new Set(
      performance
        .getEntriesByType("resource")
        .flatMap(({ name }) => /modules\/tesserae\/(.*\.js)$/.exec(name)?.[1] ?? []),
    ),
  ]);

/** In a player's page that has loaded nothing yet: from the last of its scripts arriving until the frame after the card. */
async function firstCard(procedure, options) {
  const table = await openTable({ motion: false });
  try {
    const [gm, player] = [await table.join("gm"), await table.join("player1")];
    await player.evaluate(watchFrames);
    await player.evaluate((procedure) => {
      globalThis.firstCard = new Promise((resolve) => {
        const watcher = new MutationObserver(() => {
          if (!document.querySelector(`#chat-log [data-tes-at^="${procedure}@"]`)) return;
          watcher.disconnect();
          const ours = performance
            .getEntriesByType("resource")
            .filter(({ name }) => /modules\/tesserae\/.*\.js$/.test(name));
          const arrived = Math.max(...ours.map(({ responseEnd }) => responseEnd));
          globalThis.afterFrame(() => resolve(performance.now() - arrived));
        });
        watcher.observe(document.body, { childList: true, subtree: true });
      });
    }, procedure);
    await gm.evaluate((args) => game.modules.get("tesserae").api.start(...args), [procedure, options]);
    await card(player, procedure).waitFor();
    return { time: await player.evaluate(() => globalThis.firstCard), bytes: sizeOf(await scriptsOf(player)) };
  } finally {
    await table.close();
  }
}

async function atStartUp() {
  const table = await openTable({ motion: false });
  try {
    const gm = await table.join("gm");
    await gm.locator("#chat-log .tes-root").waitFor();
    await gm.evaluate(() => Promise.all(game.messages.map((message) => message.delete())));
    await gm.reload();
    await ready(gm);
    await gm.waitForTimeout(SETTLING);
    return sizeOf(await scriptsOf(gm));
  } finally {
    await table.close();
  }
}

export async function measureSize() {
  const scripts = readdirSync("dist/scripts").flatMap((name) => (name.endsWith(".js") ? `scripts/${name}` : []));
  const isDetector = (name) => name.includes("chardet");
  const figures = {
    "Script that a GM's page loads at start-up, with none of our cards in chat": kb(await atStartUp()),
    "All scripts but the detector of encodings": kb(
      sizeOf(["tesserae.js", ...scripts.filter((name) => !isDetector(name))]),
    ),
    "The detector": kb(sizeOf(scripts.filter(isDetector))),
  };
  for (const [procedure, options] of Object.entries(FIRST_CARDS)) {
    const runs = [];
    while (runs.length < RUNS) runs.push(await firstCard(procedure, options));
    const [time, bytes] = [medianOf(runs, "time"), runs[0].bytes];
    figures[`A first card, ${procedure}`] = `${time.toFixed(0)} ms after its scripts, ${kb(bytes)} loaded in all`;
  }
  return figures;
}
