// Two parties on the road, each to a fight and on again.
import { expect, test } from "vitest";
import {
  api,
  button,
  card,
  countClicks,
  counts,
  scriptDice,
  shows,
  stateOf,
  tableFor,
  unfold,
  uuidOf,
  windowOf,
} from "./support/tesserae.js";

const at = (page, address) => page.locator(`#chat-log [data-tes-at="${address}"]`).last();

async function prepare(gm) {
  const tables = await gm.evaluate(
    async ([goblin, wight]) => {
      const scene = game.scenes.contents[0];
      const combat = await Combat.create({ scene: scene.id, active: true });
      const heroes = scene.tokens.filter(({ name }) => ["Brannoc", "Isolde"].includes(name));
      await combat.createEmbeddedDocuments(
        "Combatant",
        heroes.map(({ id, actorId }) => ({ tokenId: id, actorId, sceneId: scene.id })),
      );
      const table = (name, row) => ({ name, formula: "1d1", results: [{ range: [1, 1], ...row }] });
      const made = await RollTable.create([
        table("Fen", { description: `[[1d1+2]] hungry @UUID[${goblin}]{goblins} in the reeds` }),
        table("Moor", {
          name: "Wight",
          documentUuid: wight,
          description: "and 2 @UUID[Actor.Gone000000000000]{Hound}s",
        }),
      ]);
      return made.map(({ uuid }) => uuid);
    },
    [uuidOf("Goblin"), uuidOf("Wight")],
  );
  const journeys = [];
  for (const [index, [region, hero]] of [
    ["Fen", "Brannoc"],
    ["Moor", "Isolde"],
  ].entries()) {
    await api(gm, "move", "regions@world", "add", { name: region, every: 1, table: tables[index] });
    await api(gm, "move", "party@world", "add", { name: `${hero}’s`, uuids: [uuidOf(hero)] });
    await api(gm, "move", "party@world", "choose", {
      party: Object.keys((await stateOf(gm, "party@world")).parties).at(-1),
    });
    journeys.push(await api(gm, "start", "journey", { region, toGo: 4 }));
  }
  return journeys;
}

test.each([
  [14, true],
  [13, true],
  [14, false],
])("on generation %i, with the canvas on: %s, two parties meet, fight and go on", async (generation, canvas) => {
  const { join, host } = await tableFor([], { generation });
  const [gm, player1, player2] = [
    await join("gm", { canvas }),
    await join("player1", { canvas }),
    await join("player2", { canvas }),
  ];
  const [fen, moor] = await prepare(gm);
  async function marked(name, text) {
    for (const page of [gm, player1]) {
      const row = page.locator("#combat .combatant", { hasText: name }).locator(".tes-on-map");
      const token = page.locator(`#board .token[data-name="${name}"] .children b`);
      for (const place of canvas ? [row, token] : [row])
        await expect.poll(() => place.allTextContents()).toEqual(text ? [text] : []);
    }
  }
  const sidebar = () => JSON.stringify(host.world.actors.find(({ name }) => name === "Goblin"));
  const goblin = sidebar();

  await button(at(player1, fen), "Search").click();
  await counts(button(at(player1, moor), "Search"), 0);
  const clicks = await countClicks(gm);
  await scriptDice(gm, [[1, 10]]);
  await button(at(gm, fen), "Search for a watch").click();
  await shows(at(gm, fen), /3 hungry goblins in the reeds[^]*3 × Goblin/);
  expect(await at(player1, fen).innerText()).not.toMatch(/goblin/i);
  await marked("Brannoc", "");
  await button(at(gm, fen), "Share").click();
  await shows(at(player1, fen), "3 hungry goblins");
  await button(at(gm, fen), "Roll how they react").click();
  await shows(card(player1, "reaction"), "Goblin");
  await scriptDice(gm, [[1, 1000]]);
  await button(card(gm, "reaction"), "Fight them: Melee").click();
  await shows(card(player1, "brawl"), /Brannoc[^]*Goblin 3/);
  expect(await clicks()).toBe(4);
  await marked("Brannoc", "▶ Turn");
  await marked("Isolde", "");

  const brawl = await card(gm, "brawl").getAttribute("data-tes-at");
  await api(gm, "move", brawl, "setStatus", { subject: "f2", status: "down" });
  await scriptDice(gm, [
    [1, 20],
    [2, 20],
  ]);
  await button(at(gm, brawl), "Roll morale for 2 foes").click();
  await button(card(gm, "morale"), "Take the 2 who broke out of the fight").click();
  await button(at(gm, brawl), /^Finish: /)
    .first()
    .click();
  await marked("Brannoc", "");
  await button(at(gm, brawl), "Back to the road").click();
  await scriptDice(gm, [[9, 10]]);
  await button(at(gm, fen), "Travel 1 watch").click();
  await shows(at(player1, fen), "3 watches to go");
  expect(sidebar()).toBe(goblin);

  await button(at(player2, moor), "Travel").click();
  await scriptDice(gm, [[2, 10]]);
  await button(at(gm, moor), "Travel 1 watch").click();
  await shows(at(gm, moor), /1 × Wight[^]*2 × Hound[^]*The actor for Hound is gone/);
  await scriptDice(gm, [[1, 1000]]);
  await button(at(gm, moor), "Fight them: Melee").click();
  for (const page of [player2, gm]) await shows(card(page, "brawl"), /Isolde[^]*Wight[^]*Hound 2/);
  await marked("Isolde", "▶ Turn");
  const second = await card(gm, "brawl").getAttribute("data-tes-at");
  await api(gm, "move", second, "setStatus", { subject: "f1", status: "fled" });
  await marked("Isolde", "Fled");
  await api(gm, "move", second, "finish");
  await button(at(gm, second), "Back to the road").click();
  await marked("Isolde", "");
  await unfold(at(player2, moor), "The party took to the road again.");
  await expect.poll(async () => (await stateOf(gm, moor)).meetings.now.check).toBe("");
});

test("on a narrow card, supplies can be typed, a watch is chosen in one row, and a meeting stands by its next steps", async () => {
  const { gm, player1 } = await tableFor(["gm", "player1"]);
  await api(gm, "move", "regions@world", "add", { name: "Fen", every: 1, rows: "2 goblins and a wight" });
  await api(gm, "start", "journey", { region: "Fen", toGo: 2 });
  const [led, own] = [card(gm, "journey"), card(player1, "journey")];
  const lit = () => led.locator(".tes-primary").allInnerTexts();
  const tops = (all) => all.evaluateAll((each) => each.map((one) => one.getBoundingClientRect().top));

  await button(own, "Search").click();
  expect(new Set(await tops(own.locator(".tes-chip"))).size).toBe(1);
  await shows(led, /Brannoc\s+Search/);
  await unfold(led, "Distance and supplies");
  expect((await led.getByLabel("Supply").boundingBox()).width).toBeGreaterThan(150);
  await led.getByLabel("Supply").fill("Oil");
  await led.getByLabel("Days it lasts").fill("0");
  await button(led, "Add").click();
  await shows(own, "Oil: none left");

  await scriptDice(gm, [[1, 10]]);
  await button(led, "Travel 1 watch").click();
  await shows(led, /2 × Goblin\s+1 × Wight\s+Change who is there\s+\d things could follow/);
  expect(await lit()).toEqual([]);
  await counts(button(led, "Up to a day"), 0);
  await scriptDice(gm, [[9, 10]]);
  await button(led, "Travel 1 watch").click();
  await expect.poll(lit).toEqual(["Arrive"]);
});

test("regions are on the shelf, where the first can be made", async () => {
  const { gm } = await tableFor(["gm"]);
  await api(gm, "open", "campaign", { tab: "shelf" });
  const shelf = windowOf(gm, "campaign");
  await unfold(shelf, "Regions");
  await shelf.getByLabel("Name of a new region").fill("Fen");
  await button(shelf, "Add").click();
  await counts(button(shelf, "Remove Fen"), 1);
  await shows(shelf, "No set-up is waiting here");
});

test("at 260 px, a reaction's title, morale's rows and what down meant are not clipped", async () => {
  const { gm } = await tableFor(["gm"]);
  await gm.addStyleTag({ content: "#chat-log [data-tes-at] { width: 260px }" });
  const name = "Bog lantern bearer";
  await api(gm, "start", "reaction", { who: `3 × Goblin, Wight, and 2 × ${name}` });
  await api(gm, "start", "morale", { monsters: [{ name }] });
  const brawl = await api(gm, "start", "brawl", { fighters: [uuidOf("Brannoc"), { name }] });
  await api(gm, "move", brawl, "setStatus", { subject: "f1", status: "down" });
  await api(gm, "move", brawl, "aftermath", { subject: "f1", row: "battered" });
  await shows(card(gm, "brawl").locator(".tes-out"), "Battered");
  for (const [id, parts] of [
    ["reaction", "h3"],
    ["morale", ".tes-name, .tes-line"],
    ["brawl", ".tes-out small"],
  ]) {
    const spills = card(gm, id).locator(parts);
    await expect.poll(() => spills.count()).toBeGreaterThan(0);
    const isClipped = await spills.evaluateAll((all) =>
      all.some((each) => each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight + 2),
    );
    expect(isClipped, id).toBe(false);
  }
});
