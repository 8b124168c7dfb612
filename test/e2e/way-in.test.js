import { expect, test } from "vitest";
import { catalog } from "../../src/registry";
import {
  api,
  button,
  card,
  counts,
  notifications,
  ready,
  repeats,
  say,
  select,
  shows,
  showTab,
  startMorning,
  tableFor,
  uuidOf,
  windowOf,
} from "./support/tesserae.js";

const close = (page) => page.locator('.application [data-action="close"]').click();

test.each(repeats(13, 14))(
  "every way in opens the launcher on generation %i, and the GM is welcomed once",
  async (generation) => {
    const { gm, player1, host } = await tableFor(["gm", "player1"], { generation, hotbar: true });
    const ways = [
      () => button(gm.locator("#chat-log"), "Open Tesserae").click(),
      () => gm.locator('#scene-controls [data-tool="tesserae"]').click(),
      () => gm.keyboard.press("Alt+KeyT"),
      () => gm.locator('#hotbar [data-slot="1"]').click(),
      () => say(gm, "/tess"),
      () => showTab(gm, "actors").then(() => button(gm.locator("#actors"), "Tesserae").click()),
      () => showTab(gm, "settings").then(() => gm.locator('[data-menu="tesserae.launcher"]').click()),
    ];
    for (const way of ways) {
      await way();
      await shows(windowOf(gm, "launcher"), "Carousing");
      await close(gm);
      await counts(gm.locator(".application"), 0);
    }
    await gm.reload();
    await ready(gm);
    await api(gm, "start", "reaction");
    expect(host.world.messages.map(({ whisper }) => whisper.length)).toEqual([2, 0]);
    expect(await player1.locator("#chat-log").innerText()).not.toContain("Open Tesserae");

    await say(gm, "/tess chess");
    await expect.poll(() => notifications(gm)).toEqual([expect.stringMatching(/does not know “chess”/)]);
  },
);

test("the launcher lists running plays first, and off means gone", async () => {
  const { gm, player1 } = await tableFor(["gm", "player1"]);
  await startMorning(gm, { place: "the Rat" });
  await api(gm, "open");
  await api(player1, "open");
  await api(player1, "open", "relationships");
  await shows(windowOf(player1, "launcher"), /Running now\s+A night at the Rat[^]*In town/);
  await counts(card(player1, "night").getByLabel("Name the new friend"), 1);
  expect(await windowOf(player1, "launcher").getByRole("switch").count()).toBe(0);

  await gm.getByRole("switch", { name: "Relationships" }).uncheck();
  await counts(windowOf(player1, "relationships"), 0);
  await counts(card(player1, "night").getByLabel("Name the new friend"), 0);
  await gm.getByRole("switch", { name: "Carousing" }).uncheck();
  await counts(card(player1, "night"), 0);
  expect(await windowOf(player1, "launcher").innerText()).not.toMatch(/Running|Carousing|Relationships/);
  expect(await api(player1, "open", "carousing")).toBeUndefined();
  expect(await notifications(player1)).toEqual([expect.stringMatching(/^Carousing is switched off/)]);

  await gm.getByRole("switch", { name: "Carousing" }).check();
  await shows(card(player1, "night"), "The morning after");
});

test("a player who may not run scripts gets working macros from the launcher and the compendium", async () => {
  const { host, join } = await tableFor([]);
  host.setPermission("MACRO_SCRIPT", false);
  const player = await join("player1");
  const slot = (number) => player.locator(`#hotbar [data-slot="${number}"]`);
  await say(player, "/tess");
  await player.locator('[data-tes-macro="relationships"]').dragTo(slot(3));
  await button(player.locator('[data-tes-subsystem="undead"]'), "Put on the hotbar").click();
  await close(player);
  await showTab(player, "compendium");
  await player.locator('#compendium [data-entry-id="tescarousing0000"]').dragTo(slot(5));
  await expect.poll(() => host.world.macros.map(({ type }) => type)).toEqual(["chat", "chat", "chat"]);
  for (const [number, id] of [
    [3, "relationships"],
    [1, "undead"],
    [5, "carousing"],
  ]) {
    await slot(number).locator("img").waitFor();
    await slot(number).click();
    await shows(windowOf(player, id), "How this works");
  }
});

test("a window fits what it shows, until its user drags it to a size", async () => {
  const { gm } = await tableFor(["gm"]);
  await api(gm, "open", "two-torches", { tab: "recruit" });
  const window = windowOf(gm, "two-torches");
  const height = async () => Math.round((await window.boundingBox()).height);
  await expect.poll(height).toBeLessThan(480);
  await button(window, "House rules").click();
  await expect.poll(height).toBeGreaterThan(500);
  const { x, y } = await window.locator(".window-resize-handle").boundingBox();
  await gm.mouse.move(x + 6, y + 6);
  await gm.mouse.down();
  await gm.mouse.move(x + 6, y + 56);
  await gm.mouse.up();
  const dragged = await height();
  await button(window, "Back to play").click();
  await button(window, "Roll a character").waitFor();
  expect([await height(), (await window.locator(".tes-root").boundingBox()).height > dragged - 50]).toEqual([
    dragged,
    true,
  ]);
});

test("single acts have macros, and say what they lack", async () => {
  const { gm, player1, flags } = await tableFor(["gm", "player1"]);
  await say(player1, "/tess dream");
  await expect.poll(() => flags("Brannoc").wondersAtDreams).toBe(true);
  await expect(api(gm, "act", "wandering")).rejects.toThrow("has nothing to act on");
  await expect(api(gm, "act", "juggle")).rejects.toThrow(/no act called “juggle”.*rest/);
  await select(gm, "Wight", "Brannoc");
  await api(gm, "act", "split");
  expect([flags("Wight").bloodied.name, flags("Brannoc").bloodied]).toEqual(["Wight", undefined]);
});

test("the keyboard alone opens a subsystem and rolls", async () => {
  const { gm } = await tableFor(["gm"]);
  const tabTo = async (selector) => {
    for (let presses = 0; presses < 100 && !(await gm.locator(`${selector}:focus`).count()); presses++)
      await gm.keyboard.press("Tab");
  };
  await gm.keyboard.press("Alt+KeyT");
  await windowOf(gm, "launcher").locator("input:focus").waitFor();
  await gm.keyboard.type("two");
  await counts(gm.locator("[data-tes-subsystem]").first().getByText("Two torches"), 1);
  await gm.keyboard.press("Enter");
  await windowOf(gm, "two-torches").waitFor();
  await tabTo('#tesserae-two-torches [data-tes-move="start"]');
  await gm.keyboard.press("Space");
  await counts(card(gm, "reaction"), 1);
});

test("the API starts, moves, shows and undoes, and refuses in words", async () => {
  const { gm, player1, flags } = await tableFor(["gm", "player1"]);
  expect(await gm.evaluate(() => game.modules.get("tesserae").api.subsystems)).toEqual(
    catalog.listings.map(({ id }) => id),
  );
  const at = await api(gm, "start", "carousing", { place: "the Rat" });
  await card(player1, "night").waitFor();
  expect(await api(player1, "plays")).toEqual([at]);
  await api(player1, "move", at, "leave", { subject: "seat0" });
  expect(await api(player1, "view", at)).toMatchObject({
    title: "A night at the Rat",
    ended: false,
    awaited: ["Isolde"],
  });
  await api(gm, "undo", at);
  expect((await api(gm, "view", at)).awaited).toEqual(["Brannoc"]);
  expect(flags("Maren").funThreshold).toBe(10);

  await expect(api(gm, "start", "carousing", { population: -1 })).rejects.toThrow(
    "“People living here” must be at least 1.",
  );
  await expect(api(gm, "open", "undead", { plaice: 1 })).rejects.toThrow(
    "“plaice” is not something that can be set here.",
  );
  await expect(api(gm, "start", "relationships")).rejects.toThrow("is a record");
  await expect(api(gm, "view", "nonsense")).rejects.toThrow("nothing called “nonsense”");
  await expect(api(player1, "view", "graveyard@world")).rejects.toThrow("belongs to someone else");
  await expect(api(player1, "view", `circle@${uuidOf("Pip")}`)).rejects.toThrow("belongs to someone else");
});
