// What a user goes on to do while their last click is still on its way.
import { expect, test } from "vitest";
import { choose, openBackup, saved } from "../support/backup.js";
import { api, button, notifications, shows, tableFor, uuidOf, windowOf } from "../support/tesserae.js";

/** In one go, so that no answer can come between them. */
const clickAll = (locator) => locator.evaluateAll((all) => all.forEach((each) => each.click()));

test("two macros that are pinned at once get a slot each", async () => {
  const { gm } = await tableFor(["gm"]);
  await api(gm, "open");
  await clickAll(button(gm.locator('[data-tes-subsystem="undead"], [data-tes-subsystem="duel"]'), "Put on the hotbar"));
  await expect.poll(() => gm.evaluate(() => Object.keys(game.user.hotbar))).toEqual(["1", "2"]);
});

test("a switch that is flipped off, on and off again ends off", async () => {
  const { gm } = await tableFor(["gm"]);
  await api(gm, "open");
  await gm.getByRole("switch", { name: "Carousing" }).evaluate((input) => [1, 2, 3].forEach(() => input.click()));
  // Switches take turns, so this one is written last.
  await gm.getByRole("switch", { name: "Dreams" }).uncheck();
  await expect.poll(() => gm.evaluate(() => game.settings.get("tesserae", "off"))).toEqual(["carousing", "dreams"]);
});

test("the launcher stays open for a search that was begun after a shortcut", async () => {
  const { gm } = await tableFor(["gm"]);
  await api(gm, "open");
  const launcher = windowOf(gm, "launcher");
  await launcher.locator('[data-tes-act="perform"][data-tes-for="reaction"]').evaluate((shortcut) => {
    const search = shortcut.closest(".tes-root").querySelector('[name="search"]');
    shortcut.click();
    search.value = "tavern";
    search.dispatchEvent(new Event("input", { bubbles: true }));
  });
  await gm.locator('#chat-log [data-tes-at^="reaction@"]').waitFor();
  await button(launcher, "Open Carousing").click();
  await windowOf(gm, "carousing").waitFor();
});

test("saving one player's plans leaves alone the reply of the next", async () => {
  const { gm, flags } = await tableFor(["gm"]);
  await api(gm, "open", "downtime");
  const pane = windowOf(gm, "downtime");
  await button(pane, "Begin downtime").click();
  await button(pane, "Email").click();
  const reply = pane.getByLabel("Paste the reply");
  for (const [name, text] of Object.entries({ Maren: "wk 1: pray", Pip: "wk 1: work" })) {
    await button(pane, name).click();
    await reply.and(pane.locator(":placeholder-shown")).fill(text);
  }
  const next = await button(pane, "Maren").elementHandle();
  await button(pane, "Save these plans").evaluate((save, next) => [save, next].forEach((each) => each.click()), next);
  await expect.poll(() => flags("Pip").plans).toBeDefined();
  await expect.poll(() => pane.locator("[aria-busy]").count()).toBe(0);
  expect(await reply.inputValue()).toBe("wk 1: pray");
  await button(pane, "Pip").click();
  await expect.poll(() => reply.inputValue()).toBe("");
});

test("what an import could not restore is said, and is still there when its window is opened again", async () => {
  const { gm, host } = await tableFor(["gm"]);
  const habits = `habits@${uuidOf("Brannoc")}`;
  await api(gm, "move", habits, "vow", { vow: "Sober" });
  const pane = await openBackup(gm);
  const file = await saved(gm, button(pane, "Export everything"));
  await api(gm, "move", habits, "vow", { vow: "Silent" });
  await choose(pane, file);
  host.failWrite(({ type }) => type === "Actor");
  await button(pane, /^Import/).click();
  await expect.poll(() => notifications(gm)).toContainEqual(expect.stringContaining("could not be imported"));
  await shows(await openBackup(gm), "Brannoc was not restored");
});
