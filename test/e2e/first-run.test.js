// A GM's first minutes: the question, the example and the manual.
import { expect, test } from "vitest";
import { api, button, counts, shows, startNight, tableFor, unfold, windowOf } from "./support/tesserae.js";

const offIn = (page) => page.evaluate(() => game.settings.get("tesserae", "off"));

test("all are on until the first run is answered, and what is in use stays on", async () => {
  const { gm } = await tableFor(["gm"]);
  const welcome = gm.locator("#chat-log .tes-root").first();
  await shows(welcome, "What kind of campaign is this?");
  const [{ height }, chat] = [await welcome.boundingBox(), await gm.locator(".chat-scroll").first().boundingBox()];
  expect(height).toBeLessThan(chat.height);
  expect(await offIn(gm)).toEqual([]);
  await startNight(gm);
  await button(welcome, /^Dungeons and danger/).click();
  await counts(welcome.locator(".tes-kind"), 0);
  const off = await offIn(gm);
  expect([off.length, ["carousing", "undead", "domain"].map((id) => off.includes(id))]).toEqual([
    16,
    [false, false, true],
  ]);

  await api(gm, "open");
  const launcher = windowOf(gm, "launcher");
  await shows(launcher, /Melee[^]*Switched off[^]*Domain/);
  await unfold(launcher, "Which fight should I use?");
  await button(launcher, "Switch on Card duel").click();
  await button(launcher, "Open Card duel").click();
  await counts(windowOf(gm, "duel"), 1);
  await counts(launcher, 0);
});

test("the example is played to its end and leaves nothing behind, and the manual opens from it", async () => {
  const { gm, player1, host } = await tableFor(["gm", "player1"]);
  await gm.evaluate(() => game.settings.set("tesserae", "off", ["carousing"]));
  const example = windowOf(gm, "example");
  await button(gm.locator("#chat-log"), "Try a two-minute example").click();
  await shows(example, "What a player sees");
  const before = JSON.stringify(host.world);
  const finish = example.locator('[data-tes-move="finish"]');
  while ((await finish.count()) === 0) {
    await example
      .locator('[data-tes-move="draw"]')
      .last()
      .click({ timeout: 500 })
      .catch(() => undefined);
  }
  await shows(example, "The night is over.");
  await finish.click();
  await shows(example, "Nothing of this example is kept.");
  expect(JSON.stringify(host.world)).toBe(before);

  await api(player1, "open", "duel");
  await button(windowOf(player1, "duel"), "Open the manual").click();
  const page = player1.locator(".journal-sheet");
  await shows(page, /The rules[^]*A dashing scar[^]*An example/);
  await page.getByText("consequences", { exact: true }).click();
  await shows(player1.locator(".journal-sheet").last(), "The desk");
});
