// What is stored, when actors vanish, data is bad or the page starts again.
import { expect, test } from "vitest";
import {
  api,
  button,
  card,
  counts,
  fillCampaign,
  markupOf,
  prepareCrypt,
  press,
  pressMacro,
  ready,
  repeats,
  shows,
  showTab,
  stackDeck,
  startDuel,
  startMorning,
  startNight,
  stateOf,
  tableFor,
  unfold,
  uuidOf,
  windowOf,
} from "../support/tesserae.js";

test("deleted actors keep their names, marked missing, and the GM can finish", async () => {
  const { gm, player1 } = await tableFor(["gm", "player1"]);
  await api(gm, "move", `circle@${uuidOf("Brannoc")}`, "add", { uuid: uuidOf("Odile") });
  await api(gm, "start", "undead", { place: await prepareCrypt(gm) });
  await startNight(gm, { first: 1 });
  await api(player1, "open", "relationships");
  await gm.evaluate(() =>
    Actor.deleteDocuments(["Odile", "Isolde", "Wight"].map((name) => game.actors.getName(name).id)),
  );

  await shows(windowOf(player1, "relationships"), /Odile\s+missing/);
  await button(windowOf(player1, "relationships"), "Web").click();
  await shows(windowOf(player1, "relationships").locator(".tes-web"), /Odile\s+missing/);
  await shows(card(player1, "encounter"), /Wight\s+missing/);
  await stackDeck(gm, ["major-15"]);
  await button(card(gm, "night"), "Draw a card").click();
  await shows(card(player1, "night"), /Isolde\s+missing/);
  await button(card(gm, "night"), /^Finish/).click();
  await unfold(card(gm, "encounter"), "Exorcise all the same");
  await press(button(card(gm, "encounter"), "Exorcise"));
  await button(card(gm, "encounter"), "End the encounter").click();
  await expect.poll(() => api(gm, "plays")).toEqual([]);
});

test("the campaign's records cannot be deleted, alone or with a folder, while they hold anything", async () => {
  const { gm, host } = await tableFor(["gm"]);
  const place = await prepareCrypt(gm);
  await gm.evaluate(async () => {
    const book = game.journal.get(game.settings.get("tesserae", "book"));
    const outer = await Folder.create({ name: "Old", type: "JournalEntry" });
    const inner = await Folder.create({ name: "Older", type: "JournalEntry", folder: outer.id });
    await book.update({ folder: inner.id });
    await book.delete();
    await outer.delete({ deleteSubfolders: true, deleteContents: true });
    await (await JournalEntry.create({ name: "Scrap" })).delete();
    await (await Folder.create({ name: "Scrap", type: "JournalEntry" })).delete({ deleteContents: true });
  });
  await shows(gm.locator("#notifications"), /Nothing was deleted: “Tesserae: campaign records”/);
  const names = () => [...host.world.journal, ...host.world.folders].map(({ name }) => name);
  expect(names()).toEqual(["Tesserae: campaign records", "Old", "Older"]);
  expect((await stateOf(gm, "graveyard@world")).places).toHaveProperty(place);
});

test("damaged and newer data is named and left alone, and the rest works", async () => {
  const { gm, host, flags } = await tableFor(["gm"]);
  const at = await startNight(gm, { place: "the Rat" });
  await gm.evaluate(async (at) => {
    await fromUuidSync(at.split("@")[1]).update({ "flags.tesserae.formats.night": 9 });
    await game.actors.getName("Pip").update({ "flags.tesserae.relationships": { a: { name: 5 } } });
  }, at);
  const [journal, pip] = structuredClone([host.world.journal[0], flags("Pip")]);
  await gm.reload();
  await ready(gm);

  await shows(
    gm.locator("#chat-log"),
    /“A night at the Rat \(.+\)” was left as it is, because a newer Tesserae wrote it/,
  );
  await api(gm, "open", "relationships", { actor: uuidOf("Pip") });
  await shows(
    windowOf(gm, "relationships"),
    /“Pip” was left as it is, because it is damaged \(relationships.a.name cannot be 5\)/,
  );
  await expect(api(gm, "move", `circle@${uuidOf("Pip")}`, "add", { name: "Tam" })).rejects.toThrow("left as it is");
  await startMorning(gm);
  await shows(card(gm, "night"), "The morning after");
  expect([host.world.journal[0], flags("Pip")]).toEqual([journal, pip]);
});

test.each([
  ["another game system", { system: "worldbuilding" }, 3],
  ["a dnd5e that has moved a value", {}, 1],
])("in %s a field asks for what is missing, and the actor remembers it", async (_, options, missing) => {
  const { gm, player2, flags } = await tableFor(["gm", "player2"], options);
  if (!options.system)
    await gm.evaluate(() => game.actors.getName("Isolde").update({ "system.skills.itm.value": "trained" }));
  await api(player2, "open", "relationships");
  const circle = windowOf(player2, "relationships");
  await counts(circle.locator('[data-tes-move="type"]'), missing);
  await circle.getByLabel("Intimidation proficiency").fill("3");
  await player2.keyboard.press("Enter");
  await shows(circle, options.system ? /afraid at once\s+3/ : /afraid at once\s+5/);
  expect(flags("Isolde").facts).toEqual({ intimidationBonus: 3 });
  await startMorning(gm);
  await shows(card(player2, "night"), "The morning after");
  expect(await markupOf(player2)).not.toMatch(/NaN|undefined/);
});

test("after a reload with 50 cards nothing opens or rolls again; live buttons work and old ones are inert", async () => {
  const { gm, player1, host } = await tableFor(["gm", "player1"]);
  await api(gm, "move", await startMorning(gm), "finish");
  for (let rolls = 0; rolls < 48; rolls++) await api(gm, "start", "reaction");
  const at = await startNight(gm);
  await counts(player1.locator("#chat-log .tes-root"), 50);
  await api(player1, "move", at, "boast", { subject: "seat0", deed: "Swam the moat" });
  const writes = host.writes.length;
  await shows(card(player1, "night"), "Swam the moat");
  const cards = await player1.locator("#chat-log .tes-root").allInnerTexts();

  await host.restart();
  for (const page of [gm, player1]) {
    await page.reload();
    await ready(page);
  }
  await counts(player1.locator("#chat-log .tes-root"), 50);
  await expect.poll(() => player1.locator("#chat-log .tes-root").allInnerTexts()).toEqual(cards);
  expect([await gm.locator(".application").count(), await player1.locator(".application").count()]).toEqual([0, 0]);
  expect(await player1.locator('#chat-log [data-tes-at^="night@"]').first().locator("[data-tes-move]").count()).toBe(0);
  await expect.poll(() => host.writes.slice(writes).map(({ type }) => type)).toEqual(["User"]);
  await button(card(player1, "night"), "Draw a card").click();
  await expect
    .poll(() => stateOf(gm, at))
    .toMatchObject({ pile: [expect.any(String)], boasts: [{ deed: "Swam the moat" }] });
});

test("when the chat is flushed each running play gets one new card and goes on", async () => {
  const { gm, player1, host } = await tableFor(["gm", "player1"]);
  await api(gm, "move", await startMorning(gm), "finish");
  await api(gm, "start", "undead", { place: await prepareCrypt(gm) });
  const at = await startNight(gm);
  const old = host.world.messages.map(({ _id }) => _id);
  gm.once("dialog", (dialog) => dialog.accept());
  await gm.locator("#chat-flush").click();
  await expect.poll(() => host.world.messages.map(({ _id }) => old.includes(_id))).toEqual([false, false]);
  await button(card(player1, "night"), "Go to bed").click();
  await expect.poll(async () => (await stateOf(gm, at)).turn).toBe("seat1");

  await api(gm, "open");
  await unfold(windowOf(gm, "launcher"), "Ended lately");
  await button(windowOf(gm, "launcher"), "Show in chat").click();
  await shows(card(player1, "night"), "Ended");
});

test("users' text stays text in windows, cards, chronicles and notices", async () => {
  const RISKY = `<img src=x onerror="globalThis.hit=1"><b>"q" 'a' {{x}} {name} [[/r 1d6]] [[1d6]] @UUID[${uuidOf("Pip")}] =1+1 &amp; $&`;
  const LONG = `${RISKY}\n`.padEnd(10_000, "w");
  const { gm, player1, flags } = await tableFor(["gm", "player1"]);
  await gm.evaluate((name) => game.actors.getName("Brannoc").update({ name }), RISKY);
  const at = await startMorning(gm, { place: RISKY });
  const boon = (page) => card(page, "night").locator('[data-tes-fortune="seat0-boon1"]');
  await boon(player1).getByLabel("What do you think").fill(RISKY);
  await button(boon(player1), "Guess").click();
  await boon(gm).getByLabel("What really happened").fill(LONG);
  await button(boon(gm), "Tell").click();
  await expect.poll(() => boon(player1).locator(".tes-meaning").textContent()).toBe(LONG);
  await boon(gm).getByLabel("Name the new friend").fill(RISKY);
  await button(boon(gm), "Add to relationships").click();
  await expect.poll(() => Object.values(flags(RISKY).relationships ?? {})).toMatchObject([{ name: RISKY, note: LONG }]);
  await expect(api(gm, "move", at, "tell", { subject: "card0", meaning: `${LONG}w` })).rejects.toThrow(
    "10,000 characters at most",
  );
  await api(gm, "move", at, "finish");
  await api(gm, "start", "undead", { place: await prepareCrypt(gm, RISKY) });
  await api(gm, "start", "reaction", { who: RISKY });
  await startDuel(gm);
  await api(gm, "start", "fight", {
    terrain: RISKY,
    combatants: [{ uuid: uuidOf("Brannoc"), side: "attackers" }, { name: RISKY }],
  });
  await api(gm, "start", "battle", { white: { name: RISKY }, black: { name: "w".repeat(200) } });
  await api(gm, "move", `habits@${uuidOf("Brannoc")}`, "vow", { vow: RISKY });
  await api(gm, "undo", `habits@${uuidOf("Brannoc")}`);
  await api(gm, "move", `circle@${uuidOf("Brannoc")}`, "show");

  await button(card(player1, "night"), "Read the chronicle").click();
  await shows(player1.locator(".journal-page-content"), RISKY);
  for (const id of ["relationships", "undead", "carousing", "duel", "quick-combat", "mass-combat"]) {
    await api(gm, "open", id);
    await shows(windowOf(gm, id), RISKY);
  }
  await fillCampaign(gm, RISKY.replace("q", "r"));
  for (const id of ["domain", "dreams", "worldbuilding", "true-love", "exploration"]) {
    await api(gm, "open", id);
    await shows(windowOf(gm, id), RISKY.replace("q", "r"));
  }
  for (const tab of ["timeline", "parties", "cast"]) {
    await api(gm, "open", "campaign", { tab });
    await shows(windowOf(gm, "campaign"), RISKY);
  }
  await showTab(gm, "chat");
  for (const page of [gm, player1]) {
    expect(await page.evaluate(() => globalThis.hit)).toBeUndefined();
    expect(await page.locator('img[src="x"], .inline-roll, .content-link').count()).toBe(0);
    expect(await page.locator("#chat-log .message-content", { hasText: RISKY }).count()).toBe(12);
    const overflowing = await page
      .locator(".tes-root, .tes-page")
      .evaluateAll((roots) => roots.filter((root) => root.scrollWidth > root.clientWidth).length);
    expect(overflowing).toBe(0);
  }
});

test.each([
  ...repeats(13, 14).map((generation) => [`no scene on ${generation}`, { scene: false, generation }, {}]),
  ...repeats(14, 13).map((generation) => [`the canvas off on ${generation}`, { generation }, { canvas: false }]),
])("with %s every macro works", async (_, options, how) => {
  const { join } = await tableFor([], { ...options, hotbar: true });
  const gm = await join("gm", how);
  const opens = await gm.evaluate(() => {
    const ids = game.modules
      .get("tesserae")
      .api.subsystems.toSorted((a, b) => (a === "carousing") - (b === "carousing"));
    return {
      Tesserae: "launcher",
      ...Object.fromEntries(ids.map((id) => [game.i18n.localize(`TESSERAE.${id}.title`), id])),
    };
  });
  for (const [macro, id] of Object.entries(opens)) {
    await pressMacro(gm, macro);
    await counts(windowOf(gm, id).locator(".tes-help"), 1);
  }
  await button(windowOf(gm, "carousing"), "Begin the night").click();
  await shows(card(gm, "night"), "4 of 4 still partying");
  await pressMacro(gm, "Roll a reaction");
  await counts(card(gm, "reaction"), 1);
  await api(gm, "start", "undead", { place: await prepareCrypt(gm) });
  await shows(card(gm, "encounter"), "walks +2");
});
