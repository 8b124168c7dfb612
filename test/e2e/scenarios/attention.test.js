// What a user is doing and seeing while others act.
import { AxeBuilder } from "@axe-core/playwright";
import { expect, test } from "vitest";
import {
  api,
  button,
  card,
  counts,
  fillCampaign,
  notifications,
  prepareCrypt,
  say,
  select,
  showTab,
  shows,
  startDuel,
  startMorning,
  startNight,
  stateOf,
  tableFor,
  unfold,
  uuidOf,
  windowOf,
} from "../support/tesserae.js";

const caretIn = (field) =>
  field.evaluate((input) => [input.value, input.selectionStart, input === document.activeElement]);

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
  const name = windowOf(player1, "relationships").getByLabel("Name, or drop");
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
  const prompt = (page) => page.locator(".tes-prompt");
  const at = await startNight(gm);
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
  expect([(await stateOf(gm, at)).turn, await player1.locator(".application").count()]).toEqual(["seat1", 0]);

  await button(card(player2, "night"), "Draw a card").scrollIntoViewIfNeeded();
  await counts(prompt(player2), 0);
  await showTab(player2, "actors");
  await counts(prompt(player2), 1);
});

function checksOn(gm) {
  async function check(selector) {
    await gm.locator(`${selector} details`).evaluateAll((all) => all.forEach((details) => (details.open = true)));
    const { violations } = await new AxeBuilder({ page: gm }).include(selector).analyze();
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    const html = (await gm.locator(selector).evaluateAll((all) => all.map((root) => root.innerHTML))).join();
    expect(
      html
        .match(
          /\b(core|backup|character|origins|village|legacy|advancement|success-safety|fray|melee|vigor|turbo-tag|quicker-combat|bloodied|secrets|domain|dreams|worldbuilding|true-love|exploration|downtime|carousing|relationships|undead|two-torches|duel|quick-combat|mass-combat|links)\.[a-z][\w.]+|\{[a-z]+\}|did not go through/gi,
        )
        ?.filter((key) => !key.endsWith(".svg")) ?? [],
    ).toEqual([]);
  }
  async function checkWindow(id, options) {
    await api(gm, "open", id, options);
    await check(".tes-root-window");
    await gm.locator('.application [data-action="close"]').click();
    await counts(gm.locator(".application"), 0);
  }
  return { check, checkWindow };
}

test.each(["light", "dark"])(
  "in the %s theme no window or card has a serious accessibility fault or a missing word",
  async (theme) => {
    const { join } = await tableFor([]);
    const gm = await join("gm", { theme });
    await gm.emulateMedia({ reducedMotion: "reduce" });
    const brannoc = uuidOf("Brannoc");
    const { check, checkWindow } = checksOn(gm);
    for (const id of ["downtime", "carousing", "duel", "quick-combat", "mass-combat"]) await checkWindow(id);
    await checkWindow("undead");
    for (const kind of ["friend", "bullied", "enemy", "debt", "favour", "obligation"])
      await api(gm, "move", `circle@${brannoc}`, "add", { kind, name: kind });
    await api(gm, "move", "calendar@world", "advance", { days: 28 });
    const party = await api(gm, "start", "downtime", { members: [brannoc, uuidOf("Maren")] });
    await api(gm, "move", party, "close");
    await api(gm, "move", party, "fill");
    const campaign = ["domain", "dreams", "worldbuilding", "true-love", "exploration"];
    for (const id of campaign) await checkWindow(id);
    await fillCampaign(gm);
    for (const id of campaign) await checkWindow(id);
    await checkWindow("exploration", { tab: "packs" });
    await startMorning(gm);
    await startNight(gm);
    const place = await prepareCrypt(gm);
    await checkWindow("undead");
    await api(gm, "start", "undead", { place });
    await say(gm, "/tess reaction");
    await counts(card(gm, "reaction"), 1);
    for (const [id, options] of [
      [],
      ...["weeks", "characters", "post"].map((tab) => ["downtime", { tab }]),
      ["carousing"],
      ["carousing", { tab: "habits" }],
      ["relationships"],
      ["relationships", { tab: "web" }],
      ["undead"],
      ["undead", { tab: "power" }],
      ["two-torches"],
    ]) {
      await checkWindow(id, options);
    }
    await check("#chat-log .tes-root");

    const fights = {
      duel: [await startDuel(gm), { A: { card: 1 }, B: { card: 2 } }],
      "quick-combat": [
        await api(gm, "start", "fight", { combatants: [{ uuid: brannoc, side: "attackers" }, { name: "Ogre" }] }),
        { seat0: { morale: 12 }, seat1: { morale: 5 } },
      ],
      "mass-combat": [
        await api(gm, "start", "battle", { black: { unready: true }, white: { pawn: 0 }, pcs: [brannoc] }),
        { white: { squares: { w0: "d4" } } },
      ],
    };
    for (const [id, [at, choices]] of Object.entries(fights)) {
      await checkWindow(id);
      const { state } = await api(gm, "view", at);
      for (const [subject, choice] of Object.entries(choices))
        await api(gm, "move", at, "seal", { subject, ...choice });
      await expect.poll(() => stateOf(gm, at)).not.toEqual(state);
      await checkWindow(id);
    }
    await check("#chat-log .tes-root");
  },
);

test("text whose box is taken away by another's move is handed back", async () => {
  const { gm, player1 } = await tableFor(["gm", "player1"]);
  const at = await api(gm, "start", "downtime", { members: [uuidOf("Brannoc")] });
  await button(card(player1, "weeks").locator(".tes-palette:visible"), "Study").click();
  await card(player1, "weeks").getByLabel("What do they do?").pressSequentially("the barrow kings");
  await api(gm, "move", at, "close");
  await expect.poll(() => notifications(player1)).toEqual([expect.stringContaining("“the barrow kings”")]);
});

test.each(["light", "dark"])("in the %s theme the quick fights have no such fault either", async (theme) => {
  const { join } = await tableFor([]);
  const gm = await join("gm", { theme });
  await gm.emulateMedia({ reducedMotion: "reduce" });
  const { check, checkWindow } = checksOn(gm);
  const fighters = ["Brannoc", "Isolde", "Wight", "Odile"].map(uuidOf);
  const openings = {
    melee: [],
    vigor: [
      ["take", { subject: "f1" }],
      ["declare", { targets: ["f3"] }],
    ],
    "turbo-tag": [["roll"]],
    "quicker-combat": [["roll"]],
  };
  for (const [id, moves] of Object.entries(openings)) {
    await checkWindow(id);
    const at = await api(gm, "start", id, { fighters });
    for (const move of moves) await api(gm, "move", at, ...move);
    await api(gm, "move", at, "setStatus", { subject: "f4", status: "down" });
    await checkWindow(id);
  }
  await api(gm, "move", `body@${fighters[0]}`, "indulge", { vice: "religion" });
  await api(gm, "move", "vigor-lore@world", "addPlace", { name: "The Rat" });
  for (const tab of ["recovery", "lore"]) await checkWindow("vigor", { tab });
  await select(gm, "Wight", "Goblin");
  await api(gm, "move", "bloodied-rules@world", "split", { uuids: [fighters[2]] });
  await gm.evaluate(async (uuid) => void (await fromUuidSync(uuid).applyDamage(30)), fighters[2]);
  await checkWindow("bloodied");
  for (const tab of ["morale", "recruit", "gold"]) await checkWindow("two-torches", { tab });
  for (const id of ["morale", "recruit"]) await api(gm, "start", id);
  await check("#chat-log .tes-root");
});
