// What a user goes on to do while their last click is still on its way.
import { expect, test } from "vitest";
import { choose, openBackup, saved } from "../support/backup.js";
import { api, button, idle, notifications, shows, tableFor, uuidOf, windowOf } from "../support/tesserae.js";

/** In one go, so that no answer can come between them. */
const clickAll = (locator) => locator.evaluateAll((all) => all.forEach((each) => each.click()));

/** Gives the way to ask whether these words have stood in a window at any time since. */
async function watchFor(window, words) {
  const seen = await window.evaluateHandle((element, words) => {
    const seen = { isSo: false };
    const look = () => (seen.isSo ||= element.textContent.includes(words));
    new MutationObserver(look).observe(element, { subtree: true, childList: true, characterData: true });
    return seen;
  }, words);
  return () => seen.evaluate(({ isSo }) => isSo);
}

/** Moves take turns, so one more is answered only after those before it. */
const answered = (gm) => api(gm, "move", `habits@${uuidOf("Brannoc")}`, "vow", { vow: "Sober" });

/** With its copying begun, which goes on until `finish` is called in the page. */
async function recapBeingCopied(gm) {
  await gm.evaluate(() => (game.clipboard.copyPlainText = () => new Promise((done) => (globalThis.finish = done))));
  await api(gm, "open", "campaign", { tab: "recap" });
  const pages = windowOf(gm, "campaign");
  await pages.locator("textarea").fill("It rained.");
  await button(pages, "Copy for Discord").click();
  await gm.waitForFunction(() => !!globalThis.finish);
  return pages;
}

test("a window that is opened anew during a slow act keeps both: the page asked for, and what the act did", async () => {
  const { gm } = await tableFor(["gm"]);
  const pages = await recapBeingCopied(gm);
  await api(gm, "open", "campaign", { tab: "parties" });
  await gm.evaluate(() => globalThis.finish());
  await pages.getByLabel("Name of a new party").waitFor();
  // A text that has been used is not kept for the next recap, as one that was only edited would be.
  await button(pages, /^Recap$/).click();
  expect(await pages.locator("textarea").inputValue()).toBe("");
});

test("whoever is typing in a window that was opened anew types on when the slow act ends", async () => {
  const { gm } = await tableFor(["gm"]);
  const pages = await recapBeingCopied(gm);
  await api(gm, "open", "campaign", { tab: "recap" });
  await pages.locator("textarea").fill("Then it");
  await gm.evaluate(() => globalThis.finish());
  await idle(pages);
  await answered(gm);
  await gm.keyboard.type(" snowed.");
  expect(await pages.locator("textarea").inputValue()).toBe("Then it snowed.");
});

test.each(["carousing", "mass-combat"])("%s never says of a play that is being begun that it is gone", async (id) => {
  const { gm, host } = await tableFor(["gm"]);
  await api(gm, "open");
  await api(gm, "open", id);
  const watches = [
    await watchFor(windowOf(gm, id), "no longer"),
    await watchFor(windowOf(gm, "launcher"), "no longer"),
  ];
  host.lag(300);
  await windowOf(gm, id).locator('[data-tes-move="start"]').click();
  await shows(windowOf(gm, "launcher"), "Resume");
  expect(await Promise.all(watches.map((each) => each()))).toEqual([false, false]);
});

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

test("saving a player's plans leaves alone the reply of the next, and what is added to their own", async () => {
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
  await answered(gm);
  expect(await reply.inputValue()).toBe("wk 1: pray");
  await button(pane, "Pip").click();
  await expect.poll(() => reply.inputValue()).toBe("");

  await reply.fill("wk 2: rest");
  await button(pane, "Save these plans").evaluate((save) => {
    const box = save.closest(".tes-root").querySelector("textarea");
    save.click();
    box.value += "\nwk 3: pray";
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });
  await expect.poll(() => Object.keys(flags("Pip").plans)).toHaveLength(2);
  await answered(gm);
  expect(await reply.inputValue()).toBe("wk 2: rest\nwk 3: pray");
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
  const wasShown = await watchFor(pane, "cannot be stopped");
  host.lag(100);
  await button(pane, /^Import/).click();
  await expect.poll(() => notifications(gm)).toContainEqual(expect.stringContaining("could not be imported"));
  await shows(await openBackup(gm), "Brannoc was not restored");
  expect(await wasShown()).toBe(true);
});

test("a pick that is answered late does not close the list that another place has opened since", async () => {
  const { gm, host, flags } = await tableFor(["gm"]);
  await api(gm, "open", "relationships");
  await api(gm, "open", "true-love");
  const picker = windowOf(gm, "picker");
  const [heart, bonds] = ["true-love", "relationships"].map((id) => windowOf(gm, id).locator("[data-tes-pick]").last());
  await heart.dispatchEvent("click");
  const other = await bonds.elementHandle();
  host.lag(600);
  await picker
    .locator(".tes-picked", { hasText: "Pip" })
    .evaluate((pip, other) => [pip, other].forEach((each) => each.click()), other);
  await expect.poll(() => flags("Brannoc").formats?.heart).toBeDefined();
  host.lag(0);
  await answered(gm);
  await picker.locator(".tes-picked", { hasText: "Maren" }).click();
  await shows(windowOf(gm, "relationships").locator(".tes-bond"), "Maren");
});

test("a switch whose write is never answered says so, and does not hold up the next", async () => {
  const { gm } = await tableFor(["gm"]);
  await api(gm, "open");
  await gm.evaluate(() => {
    const [{ set }, { setTimeout }] = [game.settings, globalThis];
    game.settings.set = (scope, key, value) => {
      if (key !== "off") return set.call(game.settings, scope, key, value);
      game.settings.set = set;
      // The next timer is the write's time limit, which need not be waited out.
      globalThis.setTimeout = (giveUp) => (globalThis.setTimeout = setTimeout)(giveUp);
      return new Promise(() => {});
    };
  });
  await gm.getByRole("switch", { name: "Carousing" }).click();
  await expect.poll(() => notifications(gm)).toContainEqual(expect.stringContaining("the server did not answer"));
  await gm.getByRole("switch", { name: "Dreams" }).uncheck();
  await expect.poll(() => gm.evaluate(() => game.settings.get("tesserae", "off"))).toEqual(["dreams"]);
});
