// A village rolled, played, imported and exported, with the player on the card wherever they can be.
import { createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";
import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { crowd, csvFile, HEADER } from "../bench/crowd.js";
import { seriousFaults } from "./support/accessibility.js";
import {
  api,
  button,
  card,
  countClicks,
  counts,
  notifications,
  pressMacro,
  repeats,
  scriptDice,
  shows,
  stateOf,
  tableFor,
  unfold,
  userIdOf,
  windowOf,
} from "./support/tesserae.js";

const AT = "village@world";
const indexCard = (scope, name) => scope.locator(`[data-tes-villager="${name}"]`);
const choose = (pane, file) => pane.getByLabel("Import CSV").setInputFiles(csvFile(file), { timeout: 120_000 });

async function importInto(pane, file) {
  await choose(pane, file);
  await button(pane, /^Import [\d,]+ villager/).click({ timeout: 120_000 });
}

async function open(page, options) {
  await api(page, "open", "village", options);
  return windowOf(page, "village");
}

async function exported(page) {
  const download = page.waitForEvent("download");
  await button(windowOf(page, "village"), "Export CSV").click();
  return readFile(await (await download).path(), "utf8");
}

test("the table rolls an adult and a minor, who grows up, and a player takes them as a character", async () => {
  const { gm, player1, host } = await tableFor(["gm", "player1"], { hotbar: true });
  await pressMacro(gm, "Village");
  const [pane, mine] = [windowOf(gm, "village"), card(player1, "village")];
  await pane.getByLabel("Generations").check();
  await shows(pane, "Undo");
  await button(pane, "Start rolling villagers").click();
  await shows(mine, "Gamemaster rolls the next villager");
  await counts(button(mine, "Roll the scores"), 0);
  await button(pane, "Roll the scores").click();
  await pane.getByLabel("Name", { exact: true }).fill("Old Tam");
  await button(pane, "Add to the village").click();

  await shows(mine, /Old Tam[^]*Player 1 rolls the next villager\s+child/);
  await scriptDice(gm, Array(12).fill([4, 6]));
  const clicks = await countClicks(player1);
  await button(mine, "Roll the scores").click();
  await mine.getByLabel("Name", { exact: true }).fill("Wren");
  await mine.getByLabel("Tie, such as").fill("ward of");
  await button(mine, "Add to the village").click();
  await shows(indexCard(pane, "Wren"), /child[^]*STR\s+8[^]*ward of Old Tam/);
  expect(await clicks()).toBe(2);

  await button(pane, "Stop the rolling").click();
  await scriptDice(gm, Array(6).fill([5, 6]));
  await button(indexCard(pane, "Wren"), "Grow up: +1d6 each").click();
  await shows(indexCard(mine, "Wren"), /STR\s+13/);
  await button(indexCard(mine, "Wren"), "Make into a character").click();
  await shows(indexCard(pane, "Wren"), "played by Player 1");
  await indexCard(pane, "Old Tam").getByRole("combobox").selectOption("Player 2");
  await button(indexCard(pane, "Old Tam"), "Make into a character").click();
  await shows(indexCard(pane, "Old Tam"), "played by Player 2");
  expect(host.world.actors.slice(-2)).toMatchObject([
    { name: "Wren", ownership: { [userIdOf("player1")]: 3 }, system: { abilities: { str: { value: 13 } } } },
    { name: "Old Tam", ownership: { [userIdOf("player2")]: 3 } },
  ]);
  await counts(player1.locator(".application"), 0);

  await pane.getByLabel("Edit Old Tam").click();
  await indexCard(pane, "Old Tam").getByLabel("Cha", { exact: true }).fill("22");
  await gm.keyboard.press("Enter");
  await unfold(mine, "2 villagers");
  await shows(indexCard(mine, "Old Tam"), /CHA\s+22[^]*GM/i);
});

test("a file is previewed, a bad one imports nothing, and awkward text stays text through import, cards and export", async () => {
  const { gm, player1 } = await tableFor(["gm", "player1"]);
  const pane = await open(gm);
  await choose(pane, crowd(3).replace("Folk 3,5", "Folk 3,strong"));
  await shows(pane, "Row 4: Strength is “strong”");
  await button(pane, "Cancel").click();
  await choose(pane, createSinglebyteEncoder("windows-1251")(`${HEADER}\nИван,9,9,9,9,9,9,кузнец,увидеть море`));
  await shows(pane.locator(".tes-folk"), "Иван");
  expect(await seriousFaults(gm, ".tes-root-window")).toEqual([]);
  await pane.getByLabel("Encoding").selectOption("cp1252");
  await shows(pane.locator(".tes-folk"), "Èâàí");
  await button(pane, "Cancel").click();
  expect((await stateOf(gm, AT)).villagers).toEqual({});

  const texts = ['<img src=x onerror="alert(1)">', `"Tam" d'Arc`, "{{x}}", "[[/r 1d6]]", "=1+1"];
  const folk = texts.map((text) => ({ name: text, occupation: text, want: "w".repeat(10_000), tie: text }));
  const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
  const rows = folk.map(({ name, want }) => [name, ..."999999", name, want, name, "{{x}}", ""].map(quoted).join());
  folk[2].tie = "{{x}} {{x}}";
  await importInto(pane, [HEADER, ...rows].join("\n"));
  await counts(pane.locator(".tes-index"), 5);
  await button(pane, "Show in chat").click();
  await unfold(card(player1, "village"), "5 villagers");
  for (const scope of [pane, card(player1, "village")]) {
    await expect.poll(() => scope.locator(".tes-index h4").allTextContents()).toEqual(texts.toReversed());
    await counts(scope.locator('img[src="x"], .inline-roll'), 0);
    const fits = (all) => all.every((each) => each.scrollWidth <= each.clientWidth && each.clientHeight < 300);
    expect(await scope.locator(".tes-index").evaluateAll(fits)).toBe(true);
  }
  const web = await open(player1, { tab: "web" });
  for (const text of texts) await shows(web, text);

  const file = await exported(gm);
  expect(file).toContain(`\r\n"'=1+1",9`);
  await unfold(pane, "Start again");
  await button(pane, "Remove all 5 villagers").click();
  await shows(pane, "Nobody lives here yet");
  await importInto(pane, file);
  await counts(pane.locator(".tes-index"), 5);
  expect(Object.values((await stateOf(gm, AT)).villagers)).toMatchObject(folk);
  expect(await exported(gm)).toBe(file);
});

test("a village of 5,000 imports, and a player pages, searches, follows its web and picks from it", async () => {
  const { gm, player1, host } = await tableFor(["gm", "player1"]);
  await importInto(await open(gm), crowd(5000));
  const box = await open(player1);
  await indexCard(box, "Folk 5000").waitFor({ timeout: 120_000 });
  await counts(box.getByLabel("Import CSV"), 0);
  await button(box, "Next page").click();
  await shows(box, /5,000 villagers\s+2 of 417\s+Folk 4988/);
  await counts(box.locator(".tes-index"), 12);
  await box.getByLabel("Search the village").pressSequentially("4321");
  await counts(box.locator(".tes-index"), 1);
  await button(box, "Show Folk 4321 in the web").click();
  await shows(box, "the nearest 20 of 5,000");
  await button(box, /Folk 1080/).click();
  await button(indexCard(box, "Folk 1080"), "Make into a character").click();
  await shows(box, "played by Player 1");
  expect(host.world.actors.at(-1)).toMatchObject({ name: "Folk 1080", ownership: { [userIdOf("player1")]: 3 } });
  expect((await exported(gm)).trim().split("\r\n")).toHaveLength(5001);
});

test.each(repeats("dark", "light"))("the %s theme has no accessibility fault or missing word", async (theme) => {
  const { join } = await tableFor([]);
  const gm = await join("gm", { theme });
  async function check(selector) {
    expect(await seriousFaults(gm, selector)).toEqual([]);
    expect(await gm.locator(selector).innerHTML()).not.toMatch(/\b(core|village)\.(?!svg)[a-z]|\{[a-z]+\}/);
  }
  const pane = await open(gm);
  await check(".tes-root-window");
  await importInto(pane, `${crowd(3)}yes`);
  await counts(pane.locator(".tes-index"), 3);
  await button(pane, "Start rolling villagers").click();
  await button(pane, "Roll the scores").click();
  await shows(card(gm, "village"), "says who this is");
  await check(".tes-root-window");
  await check('#chat-log [data-tes-at^="village@"]');
  await open(gm, { tab: "web" });
  await counts(pane.locator(".tes-node"), 3);
  await check(".tes-root-window");
});

test("a file of over 10 MB is refused at once", async () => {
  const { gm, host } = await tableFor(["gm"]);
  await api(gm, "open", "village");
  const writes = host.writes.length;
  await windowOf(gm, "village")
    .getByLabel("Import CSV")
    .setInputFiles(csvFile(crowd(1).padEnd(10 * 2 ** 20 + 1)));
  await expect.poll(() => notifications(gm)).toEqual([expect.stringContaining("10 MB")]);
  expect(host.writes.slice(writes).filter(({ type }) => type === "JournalEntry")).toEqual([]);
});
