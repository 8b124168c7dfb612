// Foundry's habits, and those of its users.
import { expect, test } from "vitest";
import {
  api,
  button,
  card,
  counts,
  detach,
  diceShown,
  idle,
  notifications,
  popOut,
  pressMacro,
  ready,
  repeats,
  say,
  scriptDice,
  select,
  setRollMode,
  shows,
  showTab,
  startMorning,
  startNight,
  stateOf,
  tableFor,
  typeHitPoints,
  unfoldAll,
  userIdOf,
  windowOf,
} from "../support/tesserae.js";

const told = (page, text) => expect.poll(async () => (await notifications(page)).at(-1)).toMatch(text);
const focused = (page) => page.evaluate(() => document.activeElement.tagName);
const prompts = (page) => page.locator(".tes-prompt");
const runMacro = (page, command) =>
  page.evaluate(async (command) => {
    const macro = await Macro.create({ name: "Mine", type: "script", command });
    void macro.execute();
  }, command);

test("a pointer leaves the keyboard to Foundry, and a refused macro says why", async () => {
  const { gm } = await tableFor(["gm"], { hotbar: true });
  await pressMacro(gm, "Roll morale");
  await expect.poll(() => notifications(gm)).toEqual([expect.stringMatching(/^Select the monsters/)]);
  await expect(api(gm, "start", "chess")).rejects.toThrow("no subsystem called “chess”");
  await told(gm, "no subsystem called “chess”");
  const move = 'game.modules.get("tesserae").api.move("party@world", "%")';
  await runMacro(gm, `await ${move.replace("%", "caught")}.catch(() => {}); await ${move.replace("%", "uncaught")}`);
  await told(gm, "no move called “uncaught”");
  expect(await notifications(gm)).toHaveLength(3);

  const at = await api(gm, "start", "journey");
  const travel = card(gm, "journey").locator('[data-tes-move="travel"]').first();
  const watches = async () => JSON.stringify(await stateOf(gm, at));
  const atFirst = await watches();
  await travel.click();
  await expect.poll(watches).not.toBe(atFirst);
  await idle(gm);
  const afterOne = await watches();
  await gm.keyboard.press("Space");
  await gm.evaluate(() => ui.hotbar.changePage(1));
  await gm.keyboard.press("Digit1");
  await windowOf(gm, "launcher").waitFor();
  expect(await watches()).toBe(afterOne);
  await travel.press("Space");
  await expect.poll(watches).not.toBe(afterOne);
  expect(await focused(gm)).toBe("BUTTON");

  await api(gm, "open", "carousing");
  const window = windowOf(gm, "carousing");
  const left = [];
  for (const control of ["label:has([type=checkbox])", "[type=number]", "summary"]) {
    await window.locator(`${control}:visible`).first().click();
    left.push(await focused(gm));
  }
  const list = window.locator("select:visible").last();
  await list.dispatchEvent("pointerdown");
  await list.focus();
  await list.selectOption({ index: 1 });
  expect([...left, await focused(gm)]).toEqual(["BODY", "INPUT", "BODY", "BODY"]);
});

test("a player who has scrolled up the chat is told of a play that begins with them, until they have seen its card", async () => {
  const { gm, player1, player2 } = await tableFor(["gm", "player1", "player2"]);
  await gm.evaluate(async () => void (await ChatMessage.createDocuments(Array(30).fill({ content: "Talk" }))));
  await player2.locator("#chat-log .message").nth(29).waitFor();
  await player2.locator("#chat-log .message").first().scrollIntoViewIfNeeded();
  await startNight(gm);
  await shows(prompts(player2), /You are in this\s+A night out/);
  await card(player2, "night").scrollIntoViewIfNeeded();
  await counts(prompts(player2), 0);
  expect(await player1.getByText("You are in this").count()).toBe(0);
});

test("a prompt gives way to a window that its user opens", async () => {
  const { gm, player1 } = await tableFor(["gm", "player1"], { sidebar: "collapsed" });
  await startNight(gm);
  await shows(prompts(player1), "Your move");
  await api(player1, "open", "relationships");
  const heightOf = (selector) => player1.locator(selector).evaluate((each) => Number(getComputedStyle(each).zIndex));
  expect(await heightOf(".tes-root-prompts")).toBeLessThan(await heightOf("#tesserae-relationships"));
});

test.each(repeats(14, 13))("on generation %i nobody misses a card behind a collapsed sidebar", async (generation) => {
  const users = ["gm", "player1", "player2", "player3"];
  const { gm, player1, player2, player3 } = await tableFor(users, { generation, sidebar: "collapsed", dice3d: "on" });
  await button(gm.locator("#chat-log"), "Open Tesserae").waitFor();
  await gm.locator("#sidebar-toggle").click();

  const at = await startNight(gm);
  await card(gm, "night").waitFor();
  await shows(prompts(player2), /You are in this\s+A night out/);
  await shows(prompts(player1), /Your move\s+A night out/);
  // A prompt gives way while its card passes by beside the sidebar.
  const prompted = () => Promise.all([gm, player1, player2, player3].map((page) => prompts(page).count()));
  await expect.poll(prompted).toEqual([0, 1, 1, 0]);
  await button(prompts(player2), "Not now").click();
  await counts(prompts(player2), 0);
  await button(prompts(player1), "Show the card").click();
  await api(gm, "move", at, "abandon");
  await shows(player1.locator(".tes-unfolded"), "Ended");
  expect([await prompts(player2).count(), await player1.evaluate(() => ui.sidebar.expanded)]).toEqual([0, false]);

  // A player's check, under each roll mode. Their dice wear their colours on every page.
  const react = async (mode, who) => {
    await setRollMode(player3, mode);
    await api(player3, "start", "reaction", { who });
    await shows(card(gm, "reaction"), who);
  };
  await react("blind", "Blindfold");
  await told(player3, "rolled in secret");
  await react("gm", "Whisperer");
  await shows(card(player3, "reaction"), /Whisperer[^]*Only .* and GMs see this/);
  await react("public", "Crier");
  await showTab(player2, "chat");
  await shows(card(player2, "reaction"), "Crier");
  expect(await player2.locator("#chat-log").innerText()).not.toMatch(/Blindfold|Whisperer/);
  expect(await player3.locator("#chat-log").innerText()).not.toContain("Blindfold");
  await api(player3, "move", await api(player3, "start", "attempt"), "roll");
  for (const page of [gm, player2]) {
    const rollers = async () => (await diceShown(page)).map(({ userId, messageId }) => [userId, Boolean(messageId)]);
    await expect.poll(rollers).toEqual([
      [userIdOf("player3"), true],
      [userIdOf("player3"), false],
      [userIdOf("player3"), false],
    ]);
  }
});

test("a page that missed something says to reload, and writes nothing until it has", async () => {
  const { gm, assistant, player1, host } = await tableFor(["gm", "assistant", "player1"]);
  const at = await startNight(gm);
  const without = async (user, page, meanwhile) => {
    const resume = host.interrupt(user);
    await page.locator("#disconnected").waitFor();
    await meanwhile();
    resume();
    await page.locator("#disconnected").waitFor({ state: "hidden" });
  };
  const draw = (page, subject) => api(page, "move", at, "draw", { subject });
  const lowCard = (referee) => scriptDice(referee, [[1, 78]]);

  await card(player1, "night").waitFor();
  await without("player1", player1, async () => {
    await say(gm, "Nothing of ours");
    await expect(draw(player1, "seat0")).rejects.toThrow("no connection");
  });
  await lowCard(gm);
  await draw(player1, "seat0");
  expect(await notifications(player1)).toEqual([]);

  await without("player1", player1, () => lowCard(gm).then(() => draw(gm, "seat1")));
  await shows(card(assistant, "night"), "Isolde drew");
  await without("gm", gm, () => lowCard(assistant).then(() => draw(assistant, "seat0")));
  await Promise.all([gm, player1].map((page) => shows(prompts(page), "This page is out of date")));
  await told(player1, "Reload it");
  const writes = host.writes.length;
  await expect(draw(gm, "seat0")).rejects.toThrow("Reload it");
  await expect(draw(assistant, "seat1")).rejects.toThrow("The GM’s page missed changes");
  expect(host.writes).toHaveLength(writes);

  await Promise.all([gm.waitForEvent("load"), button(prompts(gm), "Reload").click()]);
  await ready(gm);
  await lowCard(gm);
  await draw(gm, "seat1");
  expect((await stateOf(gm, at)).pile).toHaveLength(4);

  // An update that is lost with no disconnection to show for it.
  await assistant.evaluate(() => game.socket.off("modifyDocument"));
  await lowCard(gm);
  await draw(gm, "seat0");
  await expect(draw(assistant, "seat0")).rejects.toThrow("Reload it");

  // With no sound page left to ask, the GM's own write is saved and its answer lost.
  host.lag(200);
  host.afterWrite(
    () => true,
    () => setTimeout(host.interrupt("gm"), 300),
  );
  await button(card(gm, "night"), "Go to bed").click();
  await shows(prompts(gm), "This page is out of date");
});

test("a popped-out card stays on the screen as it grows, and scrolls", async () => {
  const { gm } = await tableFor(["gm"]);
  const bottomOf = (element) => element.evaluate((each) => each.getBoundingClientRect().bottom);
  await select(gm, "Wight");
  await api(gm, "act", "split");
  await typeHitPoints(gm, "-30");
  const short = await popOut(card(gm, "tracks"));
  const { y: top } = await short.boundingBox();
  await unfoldAll(short);
  expect(top + (await short.boundingBox()).height).toBeGreaterThan(768);
  await expect.poll(() => bottomOf(short)).toBeLessThanOrEqual(768);
  await short.locator('[data-action="close"]').click();

  await startMorning(gm);
  const tall = await popOut(card(gm, "night"));
  const undo = tall.locator('[data-tes-move="undo"]');
  await expect.poll(() => bottomOf(tall)).toBeLessThanOrEqual(768);
  expect(await bottomOf(undo)).toBeGreaterThan(768);
  // As a person does, until the end has come.
  const turnWheel = async () => {
    await tall.hover();
    await gm.mouse.wheel(0, 2000);
    return bottomOf(undo);
  };
  await expect.poll(turnWheel).toBeLessThan(768);
});

test("a detached window is filled, and text follows the font size", async () => {
  const { gm } = await tableFor(["gm"], { language: "ru" });
  const at = await startMorning(gm);
  expect((await gm.locator("#chat-log .message-content").last().boundingBox()).width).toBe(260);

  await api(gm, "open", "carousing");
  const detached = await detach(windowOf(gm, "carousing"));
  for (const height of [1100, 400]) {
    await detached.setViewportSize({ width: 900, height });
    const gap = () =>
      detached.locator(".tes-sill").evaluate((sill) => innerHeight - sill.getBoundingClientRect().bottom);
    await expect.poll(gap).toBe(1);
  }
  await detached.locator('[data-tes-move="undo"]').first().click();
  await expect.poll(async () => (await stateOf(gm, at)).pile).toHaveLength(1);
  await detached.close();

  // With no Russian words, the grammar is English too.
  await expect(api(gm, "act", "nothing")).rejects.toThrow(/, and \w+\./);
  await api(gm, "open", "exploration");
  expect(await gm.evaluate(() => game.i18n.lang)).toBe("ru");
  const sizes = () =>
    gm
      .locator(".tes-root :is(h3, .tes-button, .tes-hint)")
      .evaluateAll((all) =>
        [...new Set(all.map((each) => parseFloat(getComputedStyle(each).fontSize)))].sort((a, b) => a - b),
      );
  const usual = await sizes();
  await showTab(gm, "settings");
  await gm.locator("#font-size").selectOption("24");
  expect(await sizes()).toEqual(usual.map((size) => size * 1.5));
});
