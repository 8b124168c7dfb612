// Advancement, and success and safety, by clicking.
import { expect, test } from "vitest";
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
  select,
  shows,
  tableFor,
  unfold,
  uuidOf,
  windowOf,
} from "./support/tesserae.js";

const MARKUP = "<img src=x> & <b>";
const d20s = (...faces) => faces.map((face) => [face, 20]);
const pool = (page, name) => card(page, "attempt").locator(`[data-tes-pool="${name}"]`);
const tick = (page, name) => button(card(page, "attempt"), name).click();

/** How far a pool is from the nearer edge of the visible chat; negative once it is cut off. */
const clearance = (page) =>
  pool(page, "success").evaluate((box) => {
    let log = box.closest("#chat-log");
    while (getComputedStyle(log).overflowY === "visible") log = log.parentElement;
    const [own, room] = [box, log].map((each) => each.getBoundingClientRect());
    return Math.min(own.top - room.top, room.bottom - own.bottom);
  });

test("a player marks in one click and spends; the GM corrects, calls for coins and undoes", async () => {
  const { gm, player1, player2, flags } = await tableFor(["gm", "player1", "player2"], { hotbar: true });
  await api(player1, "open", "advancement");
  const own = windowOf(player1, "advancement");
  const stealth = button(own, "Stealth");
  const [place, clicks] = [await stealth.boundingBox(), await countClicks(player1)];
  await stealth.click();
  await shows(own, "1 mark");
  expect([await clicks(), await stealth.boundingBox()]).toEqual([1, place]);
  await own.getByLabel("Something else").fill(MARKUP);
  await player1.keyboard.press("Enter");
  await shows(own, "2 marks");

  await own.getByLabel("How much").fill("50");
  await own.getByLabel("On what").fill("a feast");
  await button(own, "Spend it").click();
  await shows(card(player2, "marks"), /Wasted 50 on a feast[^]*Stealth\s+\+1\s+<img src=x> & <b>\s+\+1[^]*Make these/);
  await counts(card(player2, "marks").locator("[data-tes-move]"), 0);
  await own.getByLabel("How much").fill("50");
  await button(own, "Spend it").click();
  await expect.poll(() => notifications(player1)).toEqual([expect.stringContaining("does not beat the record of 50")]);

  await select(gm, "Brannoc");
  await pressMacro(gm, "Advancement");
  const pane = windowOf(gm, "advancement");
  await pane.getByLabel("flip a coin").check();
  await pane.getByLabel("Correct the spending record").fill("80");
  await gm.keyboard.press("Tab");
  await expect.poll(() => own.getByLabel("How much").inputValue()).toBe("81");
  await button(pane, "Arcana").click();
  await shows(own, /1 mark[^]*1 in 2/);
  await unfold(card(player1, "marks"), "What failed");
  await button(card(player1, "marks"), "Stealth").click();
  await shows(pane, "2 marks");
  await scriptDice(gm, [
    [2, 2],
    [1, 2],
  ]);
  await button(pane, "Spend it").click();
  await shows(card(player1, "marks"), /Stealth\s+\+1\s+Arcana\s+no change/);
  await button(pane, /^Undo: Brannoc wasted 81/).click();
  await shows(own, "2 marks");
  expect(flags("Brannoc").spendingRecord).toBe(80);
});

test("a plain roll is two clicks, for the GM and for a player", async () => {
  const { gm, player1 } = await tableFor(["gm", "player1"], { hotbar: true });
  await select(gm, "Isolde");
  await player1.evaluate(() =>
    game.user.assignHotbarMacro(game.macros.getName("Success and safety"), 1).then(() => {}),
  );
  while (!(await gm.locator('#hotbar [data-slot] img[src*="success-safety"]').count()))
    await gm.locator("#hotbar-next").click();
  for (const [page, name] of [
    [gm, "Isolde"],
    [player1, "Brannoc"],
  ]) {
    for (const each of [gm, player1]) await scriptDice(each, d20s(20, 4));
    const clicks = await countClicks(page);
    await pressMacro(page, "Success and safety");
    await button(windowOf(page, "success-safety"), "Roll now, one d20 each").click();
    await shows(
      player1.locator("#chat-log"),
      new RegExp(`${name} takes a risk[^]*not go better[^]*Worse than expected`),
    );
    expect(await clicks()).toBe(2);
  }
});

test("the player and the GM tick factors on one card, and the pools and odds move for all", async () => {
  const { gm, player1, player2 } = await tableFor(["gm", "player1", "player2"]);
  await api(player1, "open", "success-safety");
  await windowOf(player1, "success-safety").getByLabel("What do they try?").fill("leap the burning bridge");
  await button(windowOf(player1, "success-safety"), "Weigh it up in chat").click();
  await shows(pool(gm, "success"), /one d20\s+Perfect\s+5%\s+Better\s+45%/);

  await tick(player1, "Success: It is routine for you");
  await shows(
    pool(gm, "success"),
    /best of 2\s+Perfect\s+10%\s+Better\s+65%\s+Worse\s+25%\s+Disaster\s+<1%[^]*Routine/,
  );
  await tick(player1, "Success: A clever approach (each counts)");
  await counts(pool(player2, "success").locator(".tes-polyhedron"), 3);
  await tick(gm, "Success: Time is short");
  await counts(pool(player2, "success").locator(".tes-polyhedron"), 2);
  await tick(gm, "Safety: Time is short");
  await card(gm, "attempt").getByRole("textbox", { name: "Another disadvantage" }).fill(MARKUP);
  await tick(gm, "Safety: Another disadvantage");
  await shows(pool(player1, "safety"), /worst of 3[^]*Disaster\s+14%[^]*Short of time[^]*<img src=x> & <b>/);
  await tick(player1, "Success: You prepared for just this");
  await shows(pool(gm, "success"), "best of 4");
  for (const page of [gm, player1]) expect(await clearance(page)).toBeGreaterThanOrEqual(0);
  await counts(button(card(player1, "attempt"), /Time is short|Withdraw: <img/), 0);
  await counts(card(player2, "attempt").locator("[data-tes-move]"), 0);
  await tick(player1, "Withdraw: Clever");
  await shows(pool(gm, "success"), "best of 3");

  await scriptDice(gm, d20s(3, 17, 9, 20, 1, 12));
  await tick(player1, "Roll success and safety");
  await shows(pool(player2, "success"), "Better than expected");
  await shows(pool(player2, "safety"), "It could not go worse");
  await button(pool(gm, "safety"), "Worse").click();
  await shows(pool(player1, "safety"), /Worse than expected\s+GM/);
});

test.each(repeats("dark", "light"))(
  "in the %s theme neither has a serious accessibility fault or a missing word",
  async (theme) => {
    const { join } = await tableFor([]);
    const gm = await join("gm", { theme });
    const marks = `marks@${uuidOf("Brannoc")}`;
    await api(gm, "move", "advancement-rule@world", "set", { improvesByCoin: true });
    await api(gm, "move", marks, "mark", { name: "Stealth" });
    await scriptDice(gm, [[2, 2]]);
    await api(gm, "move", marks, "spend", { amount: 5 });
    await api(gm, "move", marks, "mark", { name: "Arcana" });
    await api(gm, "start", "attempt", { isPlain: true });
    const at = await api(gm, "start", "attempt");
    await api(gm, "move", at, "assign", { subject: "clever", pool: "success" });
    await api(gm, "move", at, "assign", { subject: "hurry", pool: "safety" });

    async function check(selector) {
      expect(await seriousFaults(gm, selector)).toEqual([]);
      const html = (await gm.locator(selector).evaluateAll((all) => all.map((root) => root.innerHTML))).join();
      expect(html).not.toMatch(/\b(core|advancement|success-safety)\.(?!svg)[a-z]|\{[a-z]+\}|\[object/i);
    }
    for (const [id, text] of Object.entries({ advancement: "Improved so far", "success-safety": "one d20" })) {
      await api(gm, "open", id, { actor: uuidOf("Brannoc") });
      await shows(windowOf(gm, id), text);
      await check(".tes-root-window");
      await gm.locator('.application [data-action="close"]').click();
      await counts(gm.locator(".application"), 0);
    }
    await check("#chat-log .tes-root");
  },
);
