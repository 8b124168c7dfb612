import { expect, test } from "vitest";
import {
  api,
  button,
  card,
  countClicks,
  counts,
  markupOf,
  notifications,
  pressMacro,
  ready,
  repeats,
  scriptDice,
  shows,
  showTab,
  stateOf,
  tableFor,
  unfold,
  uuidOf,
  windowOf,
} from "./support/tesserae.js";

const FIVE = ["Brannoc", "Isolde", "Pip", "Maren", "Odile"].map(uuidOf);
const update = (page, name, changes) =>
  page.evaluate(
    ([uuid, changes]) =>
      fromUuidSync(uuid)
        .update(changes)
        .then(() => {}),
    [uuidOf(name), changes],
  );
const systemOf = (host, name) => host.world.actors.find((actor) => actor.name === name).system;
const slotsOf = (host, name) => [1, 2, 3].map((level) => systemOf(host, name).spells[`spell${level}`].value);
const worldDays = (page) => page.evaluate(() => game.time.worldTime / 86_400);
const closeWindows = (page) =>
  page.evaluate(() =>
    Promise.all([...foundry.applications.instances.values()].map((each) => each.close())).then(() => {}),
  );

async function add(scope, ...actions) {
  for (const action of actions) {
    const rows = await scope.locator(".tes-action:visible").count();
    await button(scope.locator(".tes-palette:visible"), action).click();
    await counts(scope.locator(".tes-action:visible"), rows + 1);
  }
}

test.each(repeats(14, 13))("five characters play a month on generation %i, two by email", async (generation) => {
  const { gm, player1, player2, host, flags } = await tableFor(["gm", "player1", "player2"], {
    generation,
    hotbar: true,
  });
  await update(gm, "Isolde", {
    "system.attributes.hp.value": 5,
    "system.spells": { spell1: { value: 0 }, spell2: { value: 0 }, spell3: { value: 0 } },
  });
  await pressMacro(gm, "Downtime");
  const pane = windowOf(gm, "downtime");
  await pane.getByLabel(/^Type names/).fill("Odile");
  await button(pane, "Begin downtime").click();

  const [brannoc, isolde] = [player1, player2].map((page) => card(page, "weeks"));
  await shows(brannoc, "Your move");
  await add(brannoc, "Work", "Train", "Befriend");
  await brannoc.getByLabel("Whom?").first().fill("Tam");
  await player1.keyboard.press("Enter");
  await add(isolde, "Work", "Rest");

  await button(pane, "Email").click();
  await button(pane, "Pip").click();
  await button(pane, "Copy for chat or email").click();
  await expect
    .poll(() => gm.evaluate(() => globalThis.standIn.clipboard))
    .toMatch(/^Downtime for Pip, week 1[^]*4 actions/);
  const reply = pane.getByLabel("Paste the reply");
  await reply.fill(
    "Hi!\n• Wk 1: Work, REST, stalk “the miller”, juggle geese\n• wks 2-4: work, carouse\n\n> Week 1: no plan yet",
  );
  await shows(pane.locator(".tes-unread"), /left out\s+juggle geese/);
  const [unread, filing] = await Promise.all(
    [pane.locator(".tes-unread"), button(pane, "Save these plans")].map((each) => each.boundingBox()),
  );
  expect(unread.y + unread.height).toBeLessThanOrEqual(filing.y);
  expect(flags("Pip").plans).toBeUndefined();
  await button(pane.locator(".tes-unread"), "Take as Something else").last().click();
  await shows(pane.locator(".tes-drafted").first(), "Something else (juggle geese)");
  await button(pane, "Save these plans").click();
  await expect.poll(() => reply.inputValue()).toBe("");
  await button(pane, "Maren").click();
  await reply.fill("wk 1: work, rest, research the lich\nevery week: \nwk 2: pray, errand");
  await button(pane, "Save these plans").click();

  await button(pane, "Weeks").click();
  await shows(pane.locator(".tes-forecasts"), /Level 6: 4 more weeks[^]*Tam becomes a friend[^]*favour is lost/);
  await scriptDice(gm, [
    [10, 20],
    [3, 20],
  ]);
  await button(pane, "Close week 1, advance 7 days").click();
  await unfold(brannoc, "How week 1 went");
  await shows(brannoc, /Stealth 17 \(10 \+ 7\)/);
  await expect
    .poll(() => [slotsOf(host, "Isolde"), systemOf(host, "Isolde").attributes.hp.value])
    .toEqual([[4, 3, 0], 38]);
  await shows(isolde, "How week 1 went");
  await add(isolde, "Work", "Prayer");

  for (const week of [2, 3, 4]) {
    await closeWindows(gm);
    const clicks = await countClicks(gm);
    await pressMacro(gm, "Downtime");
    await button(pane.locator('[data-tes-key="orders"]'), "Same as last week").click();
    await button(pane, `Close week ${week}, advance 7 days`).click();
    await expect.poll(() => worldDays(gm)).toBe(7 * week);
    expect(await clicks()).toBe(3);
  }
  const entry = () => host.world.journal.find(({ name }) => name.startsWith("The party’s weeks ("));
  await expect
    .poll(() => entry().pages.map(({ name }) => name))
    .toEqual(["Chronicle", "Week 1", "Week 2", "Week 3", "Week 4"]);
  expect(entry().pages[1].text.content).toMatch(/Odile[^]*No plan was sent, so: Work and Rest/);
  expect([
    flags("Brannoc").training.weeks,
    flags("Isolde").downtime.prayer,
    slotsOf(host, "Isolde"),
    flags("Maren").downtime.isOutOfFavour,
  ]).toEqual([4, 3, [4, 3, 2], false]);
  await counts(player1.locator('#chat-log [data-tes-at^="weeks@"]'), 1);

  await button(pane, /^Undo: Week 4 closed/).click();
  await expect.poll(() => [entry().pages.length, flags("Brannoc").training.weeks]).toEqual([4, 3]);
  await shows(brannoc, /Week 4\s+3 of 4 actions/);
  expect(await worldDays(gm)).toBe(21);
});

test("a plan made with no GM online outlasts a reload, and a week cannot be closed", async () => {
  const { gm, player1, join, flags } = await tableFor(["gm", "player1"]);
  const at = await api(gm, "start", "downtime", { members: FIVE });
  await gm.close();
  await player1.waitForFunction(() => !game.users.activeGM);
  await add(card(player1, "weeks"), "Study");
  await card(player1, "weeks").getByLabel("What do they do?").fill("<b>[[/r 1d6]]</b> {{x}}");
  await player1.keyboard.press("Enter");
  await expect.poll(() => flags("Brannoc").plans.w1.actions[0].note).toContain("1d6");
  await player1.reload();
  await ready(player1);
  await api(player1, "open", "downtime");
  await button(windowOf(player1, "downtime"), "Copy this plan to later empty weeks").click();
  await expect.poll(() => Object.keys(flags("Brannoc").plans)).toEqual(["w1", "w2", "w3", "w4"]);
  await expect(api(player1, "move", at, "close")).rejects.toThrow("needs a GM to be online");

  const back = await join("gm");
  await button(card(back, "weeks"), /^Close week 1, leaving/).click();
  await shows(card(player1, "weeks"), "How week 1 went");
  await button(windowOf(player1, "downtime"), "Read the chronicle").click();
  await shows(player1.locator(".journal-sheet"), "Study (<b>[[/r 1d6]]</b> {{x}})");
  expect([await worldDays(back), await player1.locator(".inline-roll").count()]).toEqual([0, 0]);
});

test("the sheet's own rests are held to the rules only once the GM says so", async () => {
  const { gm, player2, host } = await tableFor(["gm", "player2"]);
  const rest = (page, name, kind) =>
    page.evaluate(async ([uuid, kind]) => void (await fromUuidSync(uuid)[kind]()), [uuidOf(name), kind]);
  const rested = async () => {
    await update(gm, "Isolde", { "system.spells.spell2.value": 0, "system.spells.spell3.value": 0 });
    await update(gm, "Maren", { "system.spells.pact.value": 0 });
    await player2.waitForFunction((uuid) => fromUuidSync(uuid).system.spells.spell2.value === 0, uuidOf("Isolde"));
    await rest(player2, "Isolde", "longRest");
    await rest(gm, "Maren", "shortRest");
    return [...slotsOf(host, "Isolde"), systemOf(host, "Maren").spells.pact.value];
  };
  await api(gm, "open", "downtime", { actor: uuidOf("Maren") });
  await gm.getByLabel("Out of favour", { exact: true }).check();
  expect(await rested()).toEqual([4, 3, 2, 2]);
  await gm.getByRole("checkbox", { name: /^Hold the sheet’s own rests/ }).check();
  await shows(windowOf(gm, "downtime"), "Undo: Rests are held");
  expect(await rested()).toEqual([4, 3, 0, 0]);
  expect(await notifications(player2)).toEqual([expect.stringMatching(/Isolde’s spells above 2nd level/)]);
});

test("in an unknown system the numbers are asked for, mapped with a preview, or registered", async () => {
  const { gm, host } = await tableFor(["gm"], { system: "worldbuilding" });
  await update(gm, "Brannoc", { system: { health: { value: 2, max: 10 }, attributes: { rank: { value: "4" } } } });
  const at = await api(gm, "start", "downtime");
  await api(gm, "open", "downtime");
  const pane = windowOf(gm, "downtime");
  await pane.getByLabel("Extra attacks").fill("2");
  await gm.keyboard.press("Enter");
  await shows(pane, /Brannoc\s+5 actions/);

  await button(pane, "Read them from the sheets instead").click();
  const form = windowOf(gm, "system");
  const reads = (fact) => form.locator(`[data-tes-fact="${fact}"]`);
  await form.getByLabel("Level").pressSequentially("@attributes.ran");
  await shows(reads("level"), "no number there");
  await gm.keyboard.type("k");
  await shows(reads("level"), "4");
  await form.getByLabel("Hit points", { exact: true }).fill("system.health");
  await form.getByLabel("Most hit points").fill("health.max");
  await gm.keyboard.press("Enter");
  await expect.poll(() => api(gm, "facts", uuidOf("Brannoc"))).toMatchObject({ level: 4, hp: 2, maxHp: 10 });
  await api(gm, "move", at, "close");
  expect([systemOf(host, "Brannoc").health.value, await pane.getByLabel("Level").count()]).toEqual([10, 0]);

  await gm.evaluate(() =>
    game.modules
      .get("tesserae")
      .api.registerSystem("worldbuilding", { read: (actor) => ({ extraAttacks: actor.name.length }) }),
  );
  await shows(pane, /Pip\s+6 actions/);
  expect(await markupOf(gm)).not.toMatch(/NaN|undefined/);
});

test("the moon comes from each calendar module or the GM, and a jump of a year floods nothing", async () => {
  const { gm, host } = await tableFor(["gm"]);
  const at = await api(gm, "start", "downtime");
  const moon = async () => (await api(gm, "clock")).moon;
  await gm.evaluate(() => {
    globalThis.CALENDARIA = {
      api: { getMoonPhase: () => ({ icon: "modules/calendaria/assets/moon-phases/05_fullmoon.svg", position: 0.49 }) },
    };
  });
  const seen = [await moon()];
  await gm.evaluate(() => {
    const engine = { getMoonPhaseInfo: () => [{ moon: { cycleLength: 30 }, phase: { icon: "last-quarter" } }] };
    game.seasonsStars = { manager: { getActiveEngine: () => engine, getCurrentDate: () => ({}) } };
  });
  seen.push(await moon());
  await gm.evaluate(() => {
    globalThis.SimpleCalendar = { api: { getAllMoons: () => [{ cycleLength: 29.5, currentPhase: { icon: "new" } }] } };
  });
  expect([...seen, await moon()]).toEqual(["full", "last-quarter", "new"]);

  await api(gm, "open", "downtime");
  await gm.getByLabel("Tonight’s moon").selectOption("full");
  await expect.poll(moon).toBe("full");
  const messages = host.world.messages.length;
  for (const days of [364, -728, 364 + 14])
    await gm.evaluate((days) => game.time.advance(days * 86_400).then(() => {}), days);
  await showTab(gm, "chat");
  expect([await moon(), host.world.messages.length, (await stateOf(gm, at)).week]).toEqual(["new", messages, 1]);
});
