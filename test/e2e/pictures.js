// npm run pictures: plays a little of everything and saves the pictures in docs/pictures/. Scenes can be named.
import { playMonth } from "./support/month.js";
import { api, button, card, stackDeck, stateOf, uuidOf, windowOf } from "./support/play.js";
import { openTable, ready, scriptDice, select, userIdOf } from "./support/table.js";

let table, gm, player;

async function freshTable() {
  await table?.close();
  table = await openTable({ hotbar: true });
  gm = await table.join("gm");
  await gm.locator("#chat-log .tes-kind").first().waitFor();
  await gm.evaluate(() => game.settings.set("tesserae", "asking", false));
  // Tall, so that the chat shows a whole card.
  player = await table.join("player2", { viewport: { width: 1366, height: 1000 } });
}
await freshTable();

async function save(name, subject) {
  await gm.waitForTimeout(900);
  await subject.screenshot({ path: `docs/pictures/${name}.jpg`, quality: 85 });
}

async function clear() {
  for (const at of await api(gm, "plays")) await api(gm, "move", at, "abandon");
  await gm.evaluate(() => Promise.all([...foundry.applications.instances.values()].map((window) => window.close())));
}

async function memory() {
  await freshTable();
  await playMonth(gm);
  await api(gm, "open");
  await button(windowOf(gm, "launcher"), "A week").click();
  await save("desk", windowOf(gm, "launcher"));
  for (const tab of ["timeline", "cast"]) {
    await api(gm, "open", "campaign", { tab });
    await save(tab, windowOf(gm, "campaign"));
  }
}

async function builder() {
  await api(gm, "open", "builder");
  await button(windowOf(gm, "builder"), /^Usage die/).click();
  await save("builder", windowOf(gm, "builder"));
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

async function origins() {
  const at = `sketch@User.${userIdOf("player2")}`;
  await api(player, "move", at, "choose", { name: "Wren", body: "scarred", equipment: "a lantern and a stolen oar" });
  await api(player, "move", at, "suggest");
  await api(player, "open", "origins");
  await save("origins", windowOf(player, "origins"));
  await windowOf(player, "origins").locator('[data-action="close"]').click();
}

async function legacy() {
  const at = "legacy@world";
  await api(gm, "move", at, "depart", { uuid: uuidOf("Isolde"), fates: ["cursed"], boon: "A crow knows your name" });
  const [subject] = Object.keys((await stateOf(gm, at)).departures);
  await scriptDice(gm, [
    [6, 6],
    [5, 6],
    [3, 6],
  ]);
  await api(gm, "move", at, "take", { subject, ability: "str", way: "roll" });
  await api(gm, "move", at, "take", { subject, ability: "dex", way: "mirror" });
  await api(gm, "open", "legacy", { actor: uuidOf("Isolde") });
  await save("legacy", windowOf(gm, "legacy"));
  await api(gm, "move", at, "shelve", { subject });
}

async function advancement() {
  const move = (name, options) => api(gm, "move", `marks@${uuidOf("Isolde")}`, name, options);
  for (const name of ["Stealth", "Persuasion"]) await move("mark", { name });
  await move("spend", { amount: 120, on: "a feast for the ferrymen" });
  for (const name of ["Arcana", "Athletics"]) await move("mark", { name });
  await api(gm, "open", "advancement", { actor: uuidOf("Isolde") });
  await save("advancement", windowOf(gm, "advancement"));
}

async function successSafety() {
  const at = await api(gm, "start", "attempt", { uuid: uuidOf("Isolde"), deed: "leap the burning bridge" });
  const factors = { routine: "success", clever: "success", hurry: "safety", chaos: "safety" };
  for (const [subject, pool] of Object.entries(factors)) await api(gm, "move", at, "assign", { subject, pool });
  await save("success-safety", card(player, "attempt"));
}

async function character() {
  const move = (record, name, options) => api(gm, "move", `${record}@${uuidOf("Pip")}`, name, options);
  await move("circle", "add", { kind: "friend", name: "Old Tam" });
  await move("circle", "add", { kind: "debt", name: "The tollkeeper", note: "nine silver" });
  await move("marks", "mark", { name: "Stealth" });
  await move("purse", "earn", { gold: 180 });
  await api(gm, "character", uuidOf("Pip"));
  await save("character", windowOf(gm, "character"));
}

async function houseRules() {
  await api(gm, "open", "quick-combat");
  await windowOf(gm, "quick-combat").locator('[data-tes-act="rules"]').click();
  await save("house-rules", windowOf(gm, "quick-combat"));
}

async function launcher() {
  await api(gm, "open");
  await save("launcher", windowOf(gm, "launcher"));
}

async function backup() {
  await gm.evaluate(() => ui.chat.processMessage("/tess backup"));
  await save("backup", windowOf(gm, "backup"));
}

async function village() {
  const folk = `name,str,dex,con,int,wis,cha,occupation,want,relationship,minor
Old Tam,8,13,15,9,7,6,miller,a horse,,
Edda,11,9,12,14,16,10,midwife,to see the sea,sister of Old Tam,
Hob,15,10,13,6,9,11,carter,out of debt,in debt to Old Tam,
Wren,6,9,7,8,10,5,goose minder,to learn to read,ward of Edda,yes
Fulk,13,7,14,10,8,9,gravedigger,to be believed,rival of Hob,
Nesta,9,16,10,12,11,13,eel catcher,an apology,spouse of Hob,
Odo,7,8,5,9,6,10,crow scarer,to be feared,child of Nesta,yes
Ysolt,10,12,9,13,11,17,brewer,the old well opened,cousin of Edda,
Perrin,12,15,11,10,5,13,bell ringer,to know what is under the hill,afraid of Ysolt,`;
  await api(gm, "open", "village");
  const pane = windowOf(gm, "village");
  await pane
    .getByLabel("Import CSV")
    .setInputFiles({ name: "folk.csv", mimeType: "text/csv", buffer: Buffer.from(folk) });
  await pane.locator('[data-tes-act="import"]').click();
  await pane.getByLabel("Show Edda in the web").click();
  await save("village", pane);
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

async function domain() {
  const at = `domain@${uuidOf("Isolde")}`;
  const move = (name, options) => api(gm, "move", at, name, options);
  await move("addHolding", { name: "Wendle Vale", producers: 3200, land: "fair" });
  await move("addHolding", { name: "The tin mines", producers: 400, land: "rare", oppressed: true });
  await move("addHolding", { name: "Gull Rock", producers: 1900, land: "marginal" });
  await move("appoint", { name: "Odile" });
  await move("set", { soldiers: 60, servants: 25, isAway: true });
  await move("addEnd", { purpose: "Copyists", people: 20 });
  await scriptDice(gm, [
    [2, 6],
    [4, 6],
  ]);
  await move("account");
  await move("react", { subject: Object.keys((await stateOf(gm, at)).holdings)[0] });
  await api(gm, "open", "domain", { actor: uuidOf("Isolde") });
  await save("domain", windowOf(gm, "domain"));
}

async function dreams() {
  const at = `dreamer@${uuidOf("Isolde")}`;
  const dream = async (first, second) => {
    await scriptDice(gm, [
      [first, 6],
      [second, 6],
    ]);
    await api(gm, "move", at, "dream");
    return Object.entries((await stateOf(gm, at)).dreams).at(-1);
  };
  await api(gm, "move", at, "tell", {
    subject: (await dream(1, 3))[0],
    text: "You are counting geese, and one of them is counting you.",
  });
  const [subject, { questions }] = await dream(4, 5);
  await api(player, "move", at, "answer", { subject: Object.keys(questions)[0], answer: "The bell tower at Wendle." });
  const text = "You climb the bell tower, and the stairs are wet bread. At the top a heron offers you its key.";
  await api(gm, "move", at, "tell", { subject, text, meaning: "The abbot has the crypt’s key." });
  await api(player, "move", at, "share", { subject, uuid: uuidOf("Maren") });
  await api(gm, "move", at, "interpret", {
    subject: Object.keys((await stateOf(gm, at)).dreams[subject].interpretations)[0],
  });
  await api(gm, "open", "dreams", { actor: uuidOf("Isolde") });
  await save("dreams", windowOf(gm, "dreams"));
  await api(gm, "move", at, "forget", { subject });
}

async function worldbuilding() {
  const at = "lore@world";
  await api(gm, "move", at, "begin", { map: "https://example.org/map", area: "The Salt Fens" });
  const said = [
    "The old king sleeps under the lake, and will wake when he is needed.",
    "Iron will not rust in a house where nobody lies.",
    "There is nothing north of the Teeth.",
  ];
  for (const [index, text] of said.entries())
    await api(gm, "move", `voice@User.${userIdOf(`player${index + 1}`)}`, "post", { text });
  await gm.waitForTimeout(500);
  const [king, , north] = Object.keys((await stateOf(gm, at)).beliefs);
  await api(gm, "move", at, "decide", { subject: king, verdict: "partly", truth: "He is awake already." });
  await api(gm, "move", at, "reveal", { subject: king });
  await api(gm, "move", at, "decide", { subject: north, verdict: "false", truth: "The elves’ capital is there." });
  await api(gm, "open", "worldbuilding");
  await save("worldbuilding", windowOf(gm, "worldbuilding"));
  await api(gm, "move", at, "close");
}

async function trueLove() {
  const heart = (name, move, options) => api(gm, "move", `heart@${uuidOf(name)}`, move, options);
  await heart("Pip", "strike", { name: "Maren" });
  await heart("Maren", "strike", { name: "Ghost" });
  await heart("Maren", "setConditions", { isAlive: false });
  await heart("Brannoc", "strike", { name: "Odile" });
  await heart("Brannoc", "setConditions", { lovesBack: "yes" });
  await heart("Brannoc", "marry");
  await heart("Brannoc", "setYears", { goodYears: 2 });
  await api(gm, "open", "true-love", { actor: uuidOf("Brannoc") });
  await save("true-love", windowOf(gm, "true-love"));
}

async function exploration() {
  const at = await api(gm, "start", "exploration", { name: "over the Teeth" });
  await scriptDice(gm, [
    [8, 10],
    [5, 10],
    [9, 10],
    [2, 10],
  ]);
  for (const watches of [4, 4]) await api(gm, "move", at, "travel", { watches });
  await api(gm, "move", at, "share", { subject: Object.keys((await stateOf(gm, at)).checks)[1] });
  await api(gm, "open", "exploration");
  await save("exploration", windowOf(gm, "exploration"));
}

const BRAWLERS = [...["Brannoc", "Isolde", "Pip", "Maren", "Wight"].map(uuidOf), ...Array(5).fill({ name: "Thug" })];

async function combat(id, options, dice, play) {
  await scriptDice(gm, dice);
  await play?.(await api(gm, "start", id, { fighters: BRAWLERS, ...options }));
  await api(gm, "open", id);
  await save(id, windowOf(gm, id));
}

const melee = () =>
  combat(
    "melee",
    {},
    [
      [1, 100],
      [60, 100],
      [18, 100],
    ],
    async (at) => {
      await api(gm, "move", at, "attack", { target: "f7" });
      await api(gm, "move", at, "attack", { target: "f1" });
    },
  );

const vigor = () =>
  combat("vigor", { first: "foes" }, [], async (at) => {
    await scriptDice(gm, [[3, 6]]);
    await api(gm, "move", at, "take", { subject: "f5" });
    await api(gm, "move", at, "declare", { kind: "condition", condition: "prone", targets: ["f1", "f2"] });
  });

const turboTag = () =>
  combat(
    "turbo-tag",
    {},
    [5, 3, 2, 4, 1, 3, 2, 1, 2, 1].map((face) => [face, 6]),
    (at) => api(gm, "move", at, "roll"),
  );

const quickerCombat = () =>
  combat(
    "quicker-combat",
    {},
    [9, 14, 7, 12, 15, 3, 2, 4, 8, 17, 3, 6, 10, 2, 5, 15, 1, 9, 7, 13].map((face) => [face, 20]),
    (at) => api(gm, "move", at, "roll"),
  );

async function bloodied() {
  await api(gm, "move", "bloodied-rules@world", "split", { uuids: [uuidOf("Wight")] });
  await gm.evaluate(
    (uuid) =>
      fromUuidSync(uuid)
        .applyDamage(28)
        .then(() => {}),
    uuidOf("Wight"),
  );
  await save("bloodied", card(player, "tracks"));
  await api(gm, "move", "bloodied-rules@world", "restore", { uuids: [uuidOf("Wight")] });
}

async function picker() {
  await select(gm, "Brannoc", "Goblin", "Goblin", "Goblin");
  await api(gm, "open", "quicker-combat");
  await windowOf(gm, "quicker-combat").locator("[data-tes-pick]").click();
  await windowOf(gm, "picker").locator(".tes-picked", { hasText: "Pip" }).click();
  await save("picker", gm);
}

/** Last, since no other picture should show it. */
async function smugglers() {
  await table.host.setModules("examples/smugglers");
  for (const page of [gm, player]) await page.reload().then(() => ready(page));
  const at = await api(gm, "start", "smugglers_run", { runners: ["Brannoc", "Isolde", "Pip"].map(uuidOf) });
  await scriptDice(
    gm,
    [3, 2, 4, 1].map((face) => [face, 6]),
  );
  for (const move of ["carry", "carry", "carry", "slip", "carry"]) await api(gm, "move", at, move);
  await save("smugglers", card(gm, "smugglers_run"));
}

try {
  await gm.evaluate(() => Promise.all(game.messages.map((message) => message.delete())));
  const scenes = [
    downtime,
    carousing,
    relationships,
    undead,
    duel,
    quickCombat,
    massCombat,
    twoTorches,
    domain,
    dreams,
    worldbuilding,
    trueLove,
    exploration,
    melee,
    vigor,
    turboTag,
    quickerCombat,
    bloodied,
    origins,
    village,
    legacy,
    advancement,
    successSafety,
    character,
    backup,
    houseRules,
    launcher,
    picker,
    smugglers,
    memory,
    builder,
  ];
  const asked = process.argv.slice(2);
  for (const scene of scenes.filter(({ name }) => asked.length === 0 || asked.includes(name))) {
    await scene();
    await clear();
  }
} finally {
  await table.close();
}
