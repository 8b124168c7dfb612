// Whoever and whatever a real world holds: groups, wild shapes, compendiums, linked tokens and RollTables.
import { expect, test } from "vitest";
import {
  api,
  button,
  card,
  counts,
  notifications,
  say,
  scriptDice,
  select,
  shows,
  stateOf,
  tableFor,
  uuidOf,
  windowOf,
} from "./support/tesserae.js";

const KING = "Compendium.world.bestiary.Actor.BarrowKing000000";
const pick = (scope) => scope.locator("[data-tes-pick]").last().click();
const picked = (page, name) => windowOf(page, "picker").locator(".tes-picked", { hasText: name }).click();

test("people are picked from a list, are found behind groups and shapes, and outlast a token's linking", async () => {
  const { gm, player1, flags } = await tableFor(["gm", "player1"]);

  await api(player1, "open", "relationships");
  await pick(windowOf(player1, "relationships").locator(".tes-add-bond"));
  await shows(windowOf(player1, "picker"), /Isolde/);
  expect(await windowOf(player1, "picker").innerText()).not.toMatch(/Goblin|Wight|Ghost/);
  await picked(player1, "Pip");
  await windowOf(player1, "picker").getByLabel("Search by name").fill("witch");
  await picked(player1, "Hedge Witch");
  await expect
    .poll(() => Object.values(flags("Brannoc").relationships ?? {}).map(({ name }) => name))
    .toEqual(["Pip", "Hedge Witch"]);
  await counts(windowOf(player1, "relationships").locator('img[src$="odile.svg"]'), 1);

  // Escape closes the list alone and hands the keyboard back, and the list does not outlast the place that it adds to.
  await api(gm, "open", "relationships");
  const bonds = windowOf(gm, "relationships");
  await bonds.locator(".tes-add-bond [data-tes-pick]").press("Enter");
  await counts(windowOf(gm, "picker").locator("input:focus"), 1);
  await gm.keyboard.press("Escape");
  await counts(windowOf(gm, "picker"), 0);
  await counts(bonds.locator("[data-tes-pick]:focus"), 1);
  for (const name of ["Isolde", "Close window"]) {
    await pick(bonds.locator(".tes-add-bond"));
    await counts(windowOf(gm, "picker"), 1);
    await button(bonds, name).dispatchEvent("click");
    await counts(windowOf(gm, "picker"), 0);
  }

  // As dnd5e does it: a copy with the same flags takes over the token.
  const bear = await gm.evaluate(async () => {
    const [pip, maren, isolde] = ["Pip", "Maren", "Isolde"].map((name) => game.actors.getName(name));
    const members = [maren, isolde].map(({ id }) => ({ actor: id }));
    const group = await Actor.create({ name: "Band", type: "group", system: { members } });
    await canvas.scene.createEmbeddedDocuments("Token", [
      { name: "Band", actorId: group.id, actorLink: true, x: 200, y: 100 },
    ]);
    const dnd5e = { originalActor: pip.id, isPolymorphed: true, previousActorIds: [pip.id] };
    const copy = await pip.clone({ name: "Pip (Bear)", flags: { dnd5e } }, { save: true });
    await canvas.scene.tokens.getName("Pip").update({ actorId: copy.id, name: copy.name });
    return copy.uuid;
  });
  await select(gm, "Band", "Pip (Bear)");
  const night = await api(gm, "start", "carousing");
  expect((await stateOf(gm, night)).revellers.map(({ name }) => name).sort()).toEqual(["Isolde", "Maren", "Pip"]);
  await api(gm, "move", `habits@${bear}`, "set", { threshold: 17 });
  expect([flags("Pip").funThreshold, flags("Pip (Bear)").funThreshold]).toEqual([17, undefined]);

  // Isolde's token was left at Foundry's default, and Maren's was turned hostile.
  await gm.evaluate(async () => {
    await game.actors.getName("Isolde").update({ "prototypeToken.disposition": -1 });
    for (const name of ["Isolde", "Maren"]) await canvas.scene.tokens.getName(name).update({ disposition: -1 });
  });
  await select(gm, "Isolde", "Maren");
  await api(gm, "open", "quick-combat");
  await shows(windowOf(gm, "quick-combat"), /1 attacking, 1 defending/);
  await button(windowOf(gm, "quick-combat"), "Close window").click();

  await select(gm, "Brannoc", "Goblin", "Goblin", "Goblin");
  const fight = await api(gm, "start", "quicker-combat");
  expect(await notifications(gm)).toContain("Left out: Goblin (hidden).");
  await api(gm, "move", fight, "join", { uuid: KING });
  const fighters = Object.entries((await stateOf(gm, fight)).fighters);
  expect(fighters.at(-1)[1]).toMatchObject({ name: "Barrow King", grade: "elite" });

  const [subject, goblin] = fighters.find(([, { name }]) => name === "Goblin");
  const lookUp = await gm.evaluate(async (uuid) => {
    await fromUuidSync(uuid).token.update({ actorLink: true });
    return fromUuid(uuid).then(
      () => "found",
      () => "threw",
    );
  }, goblin.uuid);
  expect(lookUp).toBe("threw");
  await api(gm, "move", fight, "setStatus", { subject, status: "down" });
  for (const page of [gm, player1]) {
    await shows(card(page, "skirmish"), /Goblin/);
    await counts(card(page, "skirmish").locator(".tes-problem, .tes-face-missing"), 0);
  }
  await counts(card(gm, "skirmish").locator('[data-tes-move="undo"]'), 1);
});

test("RollTables roll their rolls once, name their links, nest, come from compendiums and use up their rows", async () => {
  const { gm } = await tableFor(["gm"]);
  const choose = (subject, rollTable) => api(gm, "move", "roll-tables@world", "choose", { subject, rollTable });
  const react = async (...dice) => {
    await scriptDice(gm, [[1, 6], [1, 6], ...dice]);
    return (await stateOf(gm, await api(gm, "start", "reaction"))).drawn;
  };

  await api(gm, "open", "two-torches");
  await button(windowOf(gm, "two-torches"), /House rules/).click();
  await windowOf(gm, "two-torches").locator('[name="rollTable"]').first().selectOption({ label: "Moor (Tables)" });
  await expect.poll(async () => (await stateOf(gm, "roll-tables@world")).rollTables).not.toEqual({});
  expect(await react([1, 3], [3, 4])).toBe("4 barrow kings");
  expect(await react([2, 3])).toBe("A Hedge Witch");
  expect(await react([3, 3], [1, 2])).toBe("Fog for 1d6 hours");

  const [own, wounds] = await gm.evaluate(async (goblin) => {
    const rows = [
      `<p>[[1d4+10]] @UUID[${goblin}]{goblins}</p><p>asleep</p><section class="secret">a trap</section>`,
      "A hart",
    ];
    const results = (texts) => texts.map((description, index) => ({ description, range: [index + 1, index + 1] }));
    const tables = await RollTable.create([
      { name: "Woods", formula: "1d2", replacement: false, results: results(rows) },
      { name: "Wounds", results: results(Array(10).fill("Lame for [[1d1+1]] days")) },
    ]);
    return tables.map(({ uuid }) => uuid);
  }, uuidOf("Goblin"));
  const left = () => gm.evaluate((uuid) => fromUuidSync(uuid).results.map(({ drawn }) => !drawn), own);
  await choose("reaction-table", own);
  expect(await react([1, 2], [2, 4])).toBe("12 goblins asleep");
  await say(gm, "Again");
  await shows(card(gm, "reaction"), /12 goblins asleep/);
  expect(await left()).toEqual([false, true]);

  await choose("dream-table", own);
  await api(gm, "move", `dreamer@${uuidOf("Pip")}`, "dream");
  expect(await left()).toEqual([false, false]);
  await api(gm, "undo", `dreamer@${uuidOf("Pip")}`);
  expect(await left()).toEqual([false, true]);

  const duel = await api(gm, "start", "duel", { duellists: ["Brannoc", "Pip"].map(uuidOf), stakes: wounds });
  expect((await stateOf(gm, duel)).A.stakes.rows[0].text).toBe("Lame for 2 days");
});
