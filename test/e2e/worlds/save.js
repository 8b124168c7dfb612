// npm run fixture: saves a world played with this build, and its backup, which every later release must open whole.
import { existsSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import manifest from "../../../module.json";
import { api, button, startNight, stateOf, uuidOf, windowOf } from "../support/play.js";
import { openTable, say, scriptDice } from "../support/table.js";
import { playEverything } from "../support/tour.js";
import { addressesIn } from "./addresses.js";

const name = `${process.argv[2] ?? manifest.version}.json`;
const [file, backup] = [name, `backups/${name}`].map((path) => fileURLToPath(new URL(path, import.meta.url)));
if (existsSync(file)) throw new Error("That release's world has been saved already, and must stay as it is.");

/** What is the GM's alone, each with a word that is nowhere else in the world. */
async function keepSecrets(gm) {
  const move = api.bind(null, gm, "move");
  const idsIn = async (at, list) => Object.keys((await stateOf(gm, at))[list]);
  await api(gm, "start", "reaction", { who: "Zanzibar", secret: true });

  const journey = await api(gm, "start", "journey", { name: "The salt road" });
  await scriptDice(
    gm,
    [2, 3, 5].map((face) => [face, 10]),
  );
  for (let count = 0; count < 3; count++) await move(journey, "check");
  const [ruled, shared] = await idsIn(journey, "checks");
  await move(journey, "rule", { subject: ruled, result: "Quixote" });
  await move(journey, "share", { subject: shared });

  const graves = "graveyard@world";
  await move(graves, "addPlace", { name: "Xanadu" });
  await move(graves, "addSouls", { place: (await idsIn(graves, "places")).at(-1), names: "Ozymandias" });

  const dreamer = `dreamer@${uuidOf("Isolde")}`;
  await move(dreamer, "dream");
  await move(dreamer, "tell", { subject: (await idsIn(dreamer, "dreams"))[0], text: "A sledge", meaning: "Rosebud" });

  const heart = `heart@${uuidOf("Wight")}`;
  await move(heart, "strike", { name: "Dulcinea" });
  await move(heart, "setConditions", { isFaithful: false });
  await move(heart, "setConditions", { isAlive: false });
  await api(gm, "undo", heart);
}

const table = await openTable();
try {
  const gm = await table.join("gm");
  const [move, brannoc] = [api.bind(null, gm, "move"), uuidOf("Brannoc")];
  const plays = await playEverything(gm, "Иван O'Neil");
  const playOf = (id) => plays.find((at) => at.startsWith(`${id}@`));
  const night = await startNight(gm);
  await move(night, "lastOrders");
  await move(night, "finish");
  await move(playOf("weeks"), "close");
  await move(playOf("skirmish"), "roll");
  await move(playOf("encounter"), "exorcise", { subject: "seat0" });
  await move(`habits@${brannoc}`, "vow", { vow: "No wine" });
  await move(`sacrament@${brannoc}`, "tick", { keptOath: true });
  await move(`veteran@${brannoc}`, "add", { foe: "Wolves", lost: true });
  await move("calendar@world", "setMoon", { moon: "full" });
  await move("party@world", "save", { uuids: [brannoc] });
  await move("own-actions@world", "add", { name: "Brew" });
  await move("own-factors@world", "add", { name: "Blessed" });
  await move("stakes@world", "add", { name: "Poets" });
  await move("vigor-lore@world", "addPlace", { name: "The Rat" });
  await move("character-tables@world", "edit", { subject: "classes", rows: "Tinker" });
  await move("wandering-table@world", "edit", { rows: [1, 2, 3, 4, 5, 6].map((to) => ({ to, text: `Goat ${to}` })) });
  await keepSecrets(gm);
  await say(gm, "/tess backup");
  const [download] = await Promise.all([
    gm.waitForEvent("download"),
    button(windowOf(gm, "backup"), "Export everything").click(),
  ]);
  await download.saveAs(backup);
  const states = {};
  for (const at of addressesIn(table.host.world)) states[at] = await stateOf(gm, at);
  // The key to the world's secrets is in the GM's browser.
  const storage = await gm.evaluate(() => Object.entries(localStorage).filter(([key]) => key.startsWith("tesserae")));
  writeFileSync(file, `${JSON.stringify({ states, storage, world: table.host.world })}\n`);
} finally {
  await table.close();
}
