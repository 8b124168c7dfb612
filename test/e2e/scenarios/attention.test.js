// What a user is doing and seeing while others act.
import { expect, test } from "vitest";
import {
  api,
  button,
  card,
  counts,
  holdTimers,
  notifications,
  shows,
  showTab,
  startDuel,
  startMorning,
  startNight,
  stateOf,
  tableFor,
  unfold,
  unfoldAll,
  uuidOf,
  windowOf,
} from "../support/tesserae.js";

const caretIn = (field) =>
  field.evaluate((input) => [input.value, input.selectionStart, input === document.activeElement]);

const prompt = (page) => page.locator(".tes-prompt");

test("text, caret, scroll and open details survive others' moves, and a closed window stays closed", async () => {
  const { gm, player1, player2 } = await tableFor(["gm", "player1", "player2"]);
  const at = await startMorning(gm);
  await api(player1, "open", "carousing");
  await player1.locator('.application [data-action="close"]').click();
  await unfold(card(player1, "night"), "card by card");
  const guess = card(player1, "night").locator('[data-tes-fortune="seat0-trouble1"]').getByLabel("What do you think");
  await guess.pressSequentially("I lost boots");
  for (let presses = 0; presses < 5; presses++) await guess.press("ArrowLeft");
  await api(gm, "open", "carousing");
  const page = windowOf(gm, "carousing").locator(".tes-page");
  await page.evaluate((box) => (box.scrollTop = 60));

  await api(player2, "move", at, "guess", { subject: "card0/seat1", guess: "A goat" });
  // A new row above the one being typed in, then one taken away.
  await api(gm, "move", at, "grant", { seat: "seat0", kind: "boon", suit: "wands" });
  await api(gm, "move", at, "strike", { subject: "seat0-boon1" });
  await shows(card(player1, "night"), /A goat[^]*A new hobby skill/);
  await counts(card(player1, "night").locator('[data-tes-fortune="seat0-boon1"]'), 0);
  expect(await caretIn(guess)).toEqual(["I lost boots", 7, true]);
  expect([await page.evaluate((box) => box.scrollTop), await player1.locator(".application").count()]).toEqual([60, 0]);

  await player1.keyboard.type("my ");
  await player1.keyboard.press("Enter");
  await expect.poll(async () => (await stateOf(gm, at)).tales["seat0-trouble1"]?.guesses.seat0).toBe("I lost my boots");
});

test("names typed quickly under lag stay apart, and a refused one comes back", async () => {
  const { player1, host, flags } = await tableFor(["gm", "player1"]);
  await api(player1, "open", "relationships");
  const name = windowOf(player1, "relationships").getByRole("textbox", { name: "Name", exact: true });
  host.lag(300);
  await name.pressSequentially("Anna\nBertram\n");
  await expect
    .poll(() => Object.values(flags("Brannoc").relationships ?? {}).map((bond) => bond.name))
    .toEqual(["Anna", "Bertram"]);
  await name.fill("x".repeat(201));
  await name.press("Enter");
  await expect.poll(() => notifications(player1)).toEqual(["“Name” may have 200 characters at most."]);
  expect(await name.inputValue()).toBe("x".repeat(201));
});

test("a player whose card is buried learns that it is their move, and makes it", async () => {
  const { gm, player1, player2 } = await tableFor(["gm", "player1", "player2"]);
  const at = await startNight(gm);
  // Whoever has not seen the card yet is told of it too.
  await card(player2, "night").evaluate(
    (night) =>
      new Promise((seen) =>
        new IntersectionObserver((all) => all.some((each) => each.isIntersecting) && seen()).observe(night),
      ),
  );
  await gm.evaluate(async () => {
    for (let line = 1; line <= 30; line++) await ChatMessage.create({ content: `Chatter ${line}` });
  });
  await shows(prompt(player1), /Your move\s+A night out/);
  expect([await prompt(player2).count(), await prompt(gm).count()]).toEqual([0, 0]);

  await button(prompt(player1), "Not now").click();
  await counts(prompt(player1), 0);
  await button(card(gm, "night"), "Nudge Brannoc").click();
  await button(prompt(player1), "Show the card").click();
  const unfolded = player1.locator(".tes-unfolded");
  expect(await unfolded.evaluate((box) => box.getBoundingClientRect().top)).toBeGreaterThanOrEqual(0);
  await button(unfolded, "Go to bed").click();
  await shows(prompt(player2), "Your move");
  await expect
    .poll(async () => [(await stateOf(gm, at)).turn, await player1.locator(".application").count()])
    .toEqual(["seat1", 0]);

  await button(card(player2, "night"), "Draw a card").scrollIntoViewIfNeeded();
  await counts(prompt(player2), 0);
  await showTab(player2, "actors");
  await counts(prompt(player2), 1);
});

test("a card that is unfolded above other prompts stays on the screen", async () => {
  const { gm, player1 } = await tableFor(["gm", "player1"], { sidebar: "collapsed" });
  await showTab(player1, "actors");
  await startDuel(gm);
  await api(gm, "start", "downtime", { members: [uuidOf("Brannoc")] });
  await startNight(gm);
  await counts(prompt(player1), 3);
  await button(prompt(player1).filter({ hasText: "A night out" }), "Show the card").click();
  await counts(prompt(player1), 2);
  const unfolded = player1.locator(".tes-unfolded");
  await unfoldAll(unfolded);
  const [{ y, height }, below] = [await unfolded.boundingBox(), await prompt(player1).first().boundingBox()];
  expect(y).toBeGreaterThanOrEqual(0);
  expect(y + height).toBeLessThanOrEqual(below.y);
  await button(unfolded, "Put the card away").click();
  await counts(prompt(player1), 3);
});

test("text whose box is taken away by another's move is handed back", async () => {
  const { gm, player1 } = await tableFor(["gm", "player1"]);
  const at = await api(gm, "start", "downtime", { members: [uuidOf("Brannoc")] });
  await button(card(player1, "weeks").locator(".tes-palette:visible"), "Study").click();
  await card(player1, "weeks").getByLabel("What do they do?").pressSequentially("the barrow kings");
  await api(gm, "move", at, "close");
  await expect.poll(() => notifications(player1)).toEqual([expect.stringContaining("“the barrow kings”")]);
});

test("a button stays where it is from its press to its click, whatever others do to the card meanwhile", async () => {
  const { gm, player1, flags } = await tableFor(["gm", "player1"]);
  const habits = `habits@${uuidOf("Brannoc")}`;
  await api(player1, "open", "carousing", { tab: "habits" });
  const ours = windowOf(player1, "carousing");
  await ours.getByRole("textbox").fill("Sober");
  // A press holds the picture for three seconds, which a slow machine can use up.
  await holdTimers(player1, 3000);
  await button(ours, /^Take the vow/).hover();
  await player1.mouse.down();
  await api(gm, "move", habits, "vow", { vow: "To carry the urn to the sea. ".repeat(6) });
  await player1.waitForFunction(() => JSON.stringify(game.user.character.flags).includes("the urn"));
  await player1.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await player1.mouse.up();
  await expect.poll(() => JSON.stringify(flags("Brannoc").vows)).toContain("Sober");
  await shows(ours, "the urn");
});
