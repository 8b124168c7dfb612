// Domain, dreams, worldbuilding, true love and exploration, each as GM and as player.
import { expect, test } from "vitest";
import {
  api,
  button,
  card,
  counts,
  pressMacro,
  ready,
  repeats,
  scriptDice,
  select,
  shows,
  showTab,
  tableFor,
  unfold,
  uuidOf,
  windowOf,
} from "./support/tesserae.js";

const d = (faces, ...rolled) => rolled.map((face) => [face, faces]);

test("a ruler spends and appoints from the card, and is told less than the GM", async () => {
  const { gm, player1, player2, flags } = await tableFor(["gm", "player1", "player2"], { hotbar: true });
  await select(gm, "Brannoc");
  await pressMacro(gm, "Domain");
  const pane = windowOf(gm, "domain");
  await pane.getByLabel("New holding").fill("The Vale");
  await pane.getByLabel("Producers").fill("5000");
  await button(pane, "Add this holding").click();
  await shows(pane, /100\s+Surplus[^]*0 of 1 needed/);
  await button(pane, "Show in chat").click();

  const ruler = card(player1, "domain");
  await unfold(ruler, "Spending");
  await ruler.getByLabel("Soldiers").fill("60");
  await player1.keyboard.press("Enter");
  await unfold(ruler, "Intermediaries");
  await ruler.getByLabel("Name", { exact: true }).fill("Reeve Alda");
  await ruler.getByLabel("How they got the post").selectOption("elected");
  await button(ruler, "Add this intermediary").click();
  await shows(pane, /60 soldiers[^]*1 of 1 needed/);

  await scriptDice(gm, d(6, 2, 3));
  await button(pane, "Hold an accounting").click();
  await shows(pane, "Only 50 of the 100 exist");
  await unfold(pane, "The Vale");
  await button(pane, "Roll their reaction").click();
  await button(pane, "The ruler mends it").click();
  await shows(pane, "They love this rule");
  await shows(ruler, /Reported\s+100/);
  expect(await ruler.innerHTML()).not.toMatch(/Only 50|Patriots|tes-hollow|tes-secret/);
  await button(pane, "Tell the players").click();
  await button(pane, "Show everyone the truth about Reeve Alda").click();
  await shows(card(player2, "domain"), /Only 50 of the 100 exist[^]*Patriots/);
  await counts(card(player2, "domain").locator("[data-tes-move]"), 0);
  expect(flags("Brannoc").domain.soldiers).toBe(60);
});

test("a dream is asked for, told together and interpreted", async () => {
  const { gm, player1, player2, player3 } = await tableFor(["gm", "player1", "player2", "player3"]);
  await api(player1, "open", "dreams");
  await button(windowOf(player1, "dreams"), "Ask the GM for a dream").click();
  await player1.locator('.application [data-action="close"]').click();
  const [gms, dreamer] = [card(gm, "dreamer"), card(player1, "dreamer")];
  await scriptDice(gm, d(6, 3, 4));
  await button(gms, "Roll for a dream").click();
  await dreamer.getByLabel("The dreamer’s answer").fill("Deep water");
  await player1.keyboard.press("Enter");
  await shows(gms, "Meaningless");
  await expect.poll(() => gms.getByLabel("The dreamer’s answer").inputValue()).toBe("Deep water");
  await gms.getByLabel("What it points to").fill("The drowned miller");
  await gms.getByLabel("The dream, as").fill("A wheel turns under the lake.");
  await gm.keyboard.press("Enter");
  await counts(player3.locator("#chat-log .message"), 0);
  // The chat is flushed, and the card shown again: what was typed is still there.
  await gm.evaluate(() => ChatMessage.deleteDocuments(game.messages.map(({ id }) => id)).then(() => {}));
  await api(gm, "move", `dreamer@${uuidOf("Brannoc")}`, "show");
  await expect.poll(() => gms.getByLabel("The dream, as").inputValue()).toBe("A wheel turns under the lake.\n");
  await gms.getByLabel("The place is haunted").check();
  await button(gms, "Tell the dream").click();
  await shows(gms, "A message from outside. The drowned miller");

  await unfold(dreamer, "Ask someone");
  await button(dreamer, "Tell Isolde").click();
  await scriptDice(gm, d(6, 5, 5));
  await button(gms, "Roll").click();
  await shows(gms, "Accurate");
  await gms.getByLabel("What they make of it").fill("Someone died at a mill.");
  await button(gms, "Tell the interpretation").click();
  for (const page of [player1, player2]) {
    await shows(card(page, "dreamer"), /A wheel turns[^]*Someone died at a mill/);
    expect(await card(page, "dreamer").innerHTML()).not.toMatch(/miller|intrusion|from outside|Accurate|tes-die/i);
  }
  // It was shared before it was told, and the telling made it private again.
  await shows(player3.locator("#chat-log .message-content"), /^Brannoc’s dreams$/);
  await api(gm, "move", `dreamer@${uuidOf("Brannoc")}`, "dream");
  await shows(card(player2, "dreamer"), "Brannoc stirs");
});

test.each(repeats(13, 14))("players build a world with no GM online, on generation %i", async (generation) => {
  const { gm, player1, player2, host, join } = await tableFor(["gm", "player1", "player2"], { generation });
  await api(gm, "open", "worldbuilding");
  await gm.getByLabel("The map’s link").fill("https://example.org/map?seed=7");
  await gm.getByLabel("Turns").selectOption("online");
  for (const name of ["Player 3", "Player 4"]) await gm.getByRole("checkbox", { name }).uncheck();
  await button(windowOf(gm, "worldbuilding"), "Begin worldbuilding").click();
  await card(player1, "lore").getByLabel("Starting area").fill("The Fens");
  await player1.keyboard.press("Enter");
  await shows(card(player2, "lore"), "The Fens");
  await gm.close();
  await player1.waitForFunction(() => !game.users.activeGM);

  const post = async (page, text) => {
    await card(page, "lore").getByLabel("Everybody knows that").fill(text);
    await button(card(page, "lore"), "Post").click();
    await shows(card(page, "lore"), "You may post again once one more player has");
  };
  await post(player1, "<b>Geese</b> choose kings [[/r 1d6]]");
  await post(player2, "Salt is holy");
  await player1.reload();
  await ready(player1);
  await post(player1, "The moon is hollow");

  const back = await join("gm");
  await api(back, "open", "worldbuilding");
  const pane = windowOf(back, "worldbuilding");
  const belief = (text) => pane.locator(".tes-belief", { hasText: text });
  for (const [text, truth] of [
    ["Salt", "It is ground bone"],
    ["moon", "It is an egg"],
  ]) {
    await belief(text).getByLabel("What is really true").fill(truth);
    await back.keyboard.press("Enter");
    await button(belief(text), "Reveal").waitFor();
  }
  await button(belief("moon"), "Reveal").click();
  await shows(card(player2, "lore"), /It is an egg/);
  await button(pane, "Export to a journal").click();
  await showTab(player2, "journal");
  await player2.locator('#journal [data-name="What everybody knows"] .entry-name').click();
  await shows(
    player2.locator(".journal-sheet"),
    /The Fens[^]*<b>Geese<\/b> choose kings \[\[\/r 1d6\]\][^]*It is an egg/,
  );
  expect(await player2.content()).not.toContain("ground bone");
  await button(pane, "Copy with the secret truths").click();
  await expect.poll(() => back.evaluate(() => globalThis.standIn.clipboard)).toContain("ground bone");
  await button(pane, /^Undo: The lore was exported/).click();
  await expect.poll(() => host.world.journal.map(({ name }) => name)).toEqual(["Tesserae: campaign records"]);
});

test("a character falls in love, marries, is bereaved, and alone can consent to the cure", async () => {
  const { gm, player1, host, flags } = await tableFor(["gm", "player1"]);
  await api(gm, "move", "calendar@world", "setMoon", { moon: "full" });
  await api(gm, "open", "true-love", { actor: uuidOf("Brannoc") });
  const [pane, lover] = [windowOf(gm, "true-love"), card(player1, "heart")];
  const typeSave = async (label) => {
    await lover.getByLabel(label).fill("15");
    await player1.keyboard.press("Enter");
  };
  await pane.getByLabel("Whom do they see").fill("Odile");
  await button(pane, "Call for the save").click();
  await typeSave("Save against spells (d20");
  await shows(lover, /Falls in love, if both dice are under 15\s+196 in 400 49%/);
  await scriptDice(gm, d(20, 4, 14));
  await button(lover, "Roll to resist falling in love").click();
  await shows(lover, "has fallen for Odile");

  const xp = () => host.world.actors.find(({ name }) => name === "Brannoc").system.details.xp.value;
  const before = xp();
  await pane.getByLabel("Is it returned").selectOption("yes");
  await shows(lover, "The love is returned");
  await button(pane, "They marry").click();
  await shows(lover, "1,000 gp");
  await api(gm, "move", "calendar@world", "advance", { days: 365 });
  await shows(lover, "2,000 gp");
  await button(pane, "Award the XP").click();
  await expect.poll(xp).toBe(before + 2000);

  await pane.getByLabel("Alive").uncheck();
  await typeSave("Save against poison (d20");
  await api(gm, "move", "calendar@world", "advance", { days: 28 });
  await scriptDice(gm, [[3, 20], ...d(12, 6, 6)]);
  await button(lover, "Save against poison").click();
  await shows(lover, "Despair in 11 days");
  await button(pane, "Offer to end the love with a spell").click();
  await shows(pane, "only if the lover lets it");
  await counts(button(pane, "Let it end"), 0);
  await unfold(lover, "Accept the spell…");
  await button(lover, "Let it end").click();
  await expect.poll(() => flags("Brannoc").trueLove).toBe(null);
});

test("a journey rolls on a RollTable as the clock runs, and a player packs", async () => {
  const { gm, player1 } = await tableFor(["gm", "player1"], { hotbar: true });
  await pressMacro(gm, "Exploration");
  const pane = windowOf(gm, "exploration");
  const results = [{ name: "Wolves", description: "<p>Six, and <em>hungry</em></p>", range: [1, 4] }];
  // One table leads to another, which has no formula.
  await gm.evaluate(async (results) => {
    const { uuid: documentUuid } = await RollTable.create({ name: "Beasts", results });
    await RollTable.create({
      name: "Moors",
      formula: "1d4",
      results: [{ name: "Beasts", documentUuid, range: [1, 4] }],
    });
  }, results);
  await button(pane, "House rules").click();
  await pane.getByRole("combobox", { name: "Overland", exact: true }).selectOption({ label: "Moors" });
  await button(pane, "Back to play").click();
  await button(pane, "Set out").click();
  await scriptDice(gm, d(10, 2));
  await button(pane, "Travel 2 watches").click();
  await shows(pane, "Wolves: Six, and hungry");
  await shows(card(player1, "journey"), "forenoon watch");
  expect([await card(player1, "journey").innerText(), await gm.evaluate(() => game.time.worldTime)]).toEqual([
    expect.not.stringContaining("Wolves"),
    8 * 3600,
  ]);
  await button(pane, "Share").click();
  await shows(card(player1, "journey"), "Wolves");

  await api(player1, "open", "exploration");
  const pack = windowOf(player1, "exploration");
  await pack.getByPlaceholder("Other gear").fill("An anvil");
  await pack.getByLabel("Slots", { exact: true }).fill("12");
  await button(pack, "Add").click();
  await shows(pack, /of 10 slots\s+\d+ slots? too many/);
});
