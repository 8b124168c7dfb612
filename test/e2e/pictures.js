// npm run pictures: plays a little of everything and saves the pictures in docs/pictures/. Scenes can be named.
import { api, card, stackDeck, stateOf, uuidOf, windowOf } from "./support/play.js";
import { openTable, scriptDice } from "./support/table.js";

const table = await openTable({ hotbar: true });
const gm = await table.join("gm");
const player = await table.join("player2");

async function save(name, subject) {
  await gm.waitForTimeout(900);
  await subject.screenshot({ path: `docs/pictures/${name}.jpg`, quality: 85 });
}

async function clear() {
  for (const at of await api(gm, "plays")) await api(gm, "move", at, "abandon");
  await gm.evaluate(() => Promise.all([...foundry.applications.instances.values()].map((window) => window.close())));
}

async function downtime() {
  const plans = {
    Brannoc: ["work", "train", "rest", { kind: "befriend", who: "Old Tam", note: "over a game of dice" }],
    Isolde: ["work", "prayer", "rest"],
    Pip: ["work", { kind: "stalk", note: "the tollkeeper" }, "carouse", "train"],
    Maren: ["errand", "research", "rest"],
  };
  const at = await api(gm, "start", "downtime", { members: Object.keys(plans).map(uuidOf) });
  for (const [name, plan] of Object.entries(plans)) {
    const actions = plan.map((action) => (action.kind ? action : { kind: action }));
    await api(gm, "move", `routine@${uuidOf(name)}`, "plan", { week: 1, actions });
  }
  await api(gm, "move", at, "close");
  await api(gm, "move", at, "adventure", { week: 4 });
  await api(gm, "move", at, "fill");
  await api(gm, "open", "downtime");
  await save("downtime", windowOf(gm, "downtime"));
}

async function carousing() {
  const revellers = Object.entries({ Pip: 12, Isolde: 10, Brannoc: 10, Maren: 6 }).map(([name, threshold]) => ({
    uuid: uuidOf(name),
    threshold,
  }));
  const at = await api(gm, "start", "carousing", {
    place: "the Drowned Rat",
    step: 3,
    holiday: true,
    iniquity: true,
    revellers,
  });
  await stackDeck(gm, ["wands-2", "major-1", "cups-4", "pentacles-1", "major-6"]);
  const draw = (seat) => api(gm, "move", at, "draw", { subject: `seat${seat}` });
  for (const seat of [0, 1, 2, 3]) await draw(seat);
  await api(gm, "open", "carousing");
  await save("table", gm);
  await draw(0);
  await api(gm, "move", at, "leave", { subject: "seat0" });
  await api(gm, "move", at, "tell", { subject: "seat0-boon4", meaning: "You won a goat at dice." });
  await save("carousing", windowOf(gm, "carousing"));
  await api(gm, "move", at, "finish");
}

async function relationships() {
  const add = (who, kind, name) => api(gm, "move", `circle@${uuidOf(who)}`, "add", { kind, name });
  await add("Isolde", "friend", "Odile");
  await add("Pip", "bullied", "Goblin");
  await api(gm, "move", "calendar@world", "advance", { days: 21 });
  const bonds = [
    ["Isolde", "enemy", "Wight"],
    ["Isolde", "friend", "Sister Anwen"],
    ["Pip", "friend", "Odile"],
    ["Pip", "debt", "Salt Guild"],
    ["Brannoc", "favour", "Sister Anwen"],
    ["Maren", "obligation", "Ghost"],
    ["Maren", "enemy", "Salt Guild"],
  ];
  for (const bond of bonds) await add(...bond);
  await api(gm, "open", "relationships", { tab: "web" });
  await save("relationships", windowOf(gm, "relationships"));
}

async function undead() {
  const graves = (move, options) => api(gm, "move", "graveyard@world", move, options);
  await graves("addPlace", { name: "The Old Crypt", desecrated: true });
  const [place] = Object.keys((await stateOf(gm, "graveyard@world")).places);
  await graves("addSouls", { place, names: "Wight, Ghost, The abbot" });
  const [wight, ghost, abbot] = Object.keys((await stateOf(gm, "graveyard@world")).souls);
  const grim = { kinslaying: true, tragicDeath: true, unfinishedBusiness: true };
  await graves("editSoul", { subject: wight, ...grim, knewRituals: true, cannibal: true });
  await graves("editSoul", { subject: ghost, ...grim });
  await graves("editSoul", { subject: abbot, strongOpinions: true });
  await api(player, "move", `sacrament@${uuidOf("Isolde")}`, "tick", {
    vestments: true,
    keptOath: true,
    neverKilled: true,
  });
  await api(gm, "start", "undead", { place });
  await api(gm, "open", "undead");
  await save("undead", windowOf(gm, "undead"));
}

async function duel() {
  await scriptDice(gm, [
    [6, 26],
    [7, 25],
  ]);
  const at = await api(gm, "start", "duel", { duellists: ["Isolde", "Wight"].map(uuidOf) });
  await api(player, "move", at, "seal", { subject: "A", card: 5 });
  await api(gm, "move", at, "seal", { subject: "B", card: 4 });
  await card(player, "duel").locator('[data-tes-move="turnPrize"]').click();
  await card(player, "duel").locator('[value="11"]').check();
  await save("duel", card(player, "duel"));
}

async function quickCombat() {
  const attackers = ["Brannoc", "Isolde", "Pip"].map((name) => ({ uuid: uuidOf(name), side: "attackers" }));
  const defenders = ["Wight", "Goblin", "Ghost"].map((name) => ({ uuid: uuidOf(name) }));
  await api(gm, "start", "quick-combat", { terrain: "the barrows", combatants: [...attackers, ...defenders] });
  await api(gm, "open", "quick-combat");
  await save("quick-combat", windowOf(gm, "quick-combat"));
}

async function massCombat() {
  const army = { siege: true, champions: 2, wizards: 1, weaklings: 3000 };
  const pcs = [{ uuid: uuidOf("Isolde") }, { uuid: uuidOf("Brannoc"), role: "knight" }];
  await scriptDice(gm, [[1, 2]]);
  await api(gm, "start", "mass-combat", {
    pcs,
    first: "white",
    white: { ...army, name: "The Free Towns" },
    black: { ...army, name: "The Barrow Host", terror: true, commander: "automatic" },
  });
  await api(gm, "open", "mass-combat");
  const board = windowOf(gm, "mass-combat");
  await board.locator('[data-tes-move="seal"]').click();
  for (let moves = 0; moves < 7; moves++) {
    await board.locator('[data-tes-act="suggest"]').click();
    if (moves < 6) await board.locator(".tes-cell-hint.tes-cell-target").click();
    await gm.waitForTimeout(400);
  }
  await save("mass-combat", board);
}

async function twoTorches() {
  await scriptDice(gm, [
    [4, 6],
    [5, 6],
  ]);
  await api(gm, "start", "reaction", { who: "Odile" });
  await save("two-torches", card(gm, "reaction"));
}

try {
  await gm.evaluate(() => Promise.all(game.messages.map((message) => message.delete())));
  const scenes = [carousing, relationships, undead, duel, quickCombat, massCombat, twoTorches, downtime];
  const asked = process.argv.slice(2);
  for (const scene of scenes.filter(({ name }) => asked.length === 0 || asked.includes(name))) {
    await scene();
    await clear();
  }
} finally {
  await table.close();
}
