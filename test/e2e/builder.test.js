// The GM's own procedures, from the builder's window to the table.
import { expect, test } from "vitest";
import { started } from "../../src/builder/editor/starters";
import { YARDSTICKS } from "../builder/yardsticks.js";
import { say } from "../support/words.js";
import {
  api,
  button,
  card,
  countClicks,
  counts,
  idle,
  pressMacro,
  ready,
  scriptDice,
  shows,
  stateOf,
  tableFor,
  uuidOf,
  windowOf,
} from "./support/tesserae.js";

test("a pasted table is a working macro in four clicks, with a tile, a switch and a word, and its rows stay secret", async () => {
  const { gm, player1, host } = await tableFor(["gm", "player1"]);
  const builder = windowOf(gm, "builder");
  await api(gm, "open");
  const clicks = await countClicks(gm);
  await button(windowOf(gm, "launcher"), "Make your own").click();
  await builder.getByLabel("Paste a table").click();
  await gm.keyboard.insertText("d6 Finds\n1-2 <i>Rats</i>\n4-6 A dragon");
  await shows(builder, "No row has 3, between the rows 1–2 and 4–6.");
  await builder.getByLabel("Paste a table").fill("d6 Finds\n1-3 <i>Rats</i>\n4-6 A dragon");
  await shows(builder, /A dragon\s+1\/2 50%/);
  await button(builder, "Save and put on the hotbar").click();
  await gm.waitForFunction(() => Object.keys(game.user.hotbar).length > 0);
  await scriptDice(gm, [[2, 6]]);
  await pressMacro(gm, "Roll Finds");
  await shows(card(player1, "tesserae_finds--card"), "<i>Rats</i>");
  expect(await clicks()).toBe(4);
  expect(JSON.stringify(host.world)).not.toContain("dragon");

  await player1.reload();
  await ready(player1);
  await shows(card(player1, "tesserae_finds--card"), "<i>Rats</i>");
  await api(player1, "open");
  await counts(windowOf(player1, "launcher").locator('[data-tes-subsystem="carousing"]'), 1);
  await counts(windowOf(player1, "launcher").locator('[data-tes-subsystem="tesserae_finds"]'), 0);

  await gm.evaluate(() => Hooks.call("chatMessage", ui.chat, "/tess finds", {}));
  await shows(windowOf(gm, "tesserae_finds"), "A dragon");
  await api(gm, "open");
  await windowOf(gm, "launcher").getByRole("switch", { name: "Finds" }).dispatchEvent("click");
  await counts(card(player1, "tesserae_finds--card"), 0);
  await counts(windowOf(gm, "tesserae_finds"), 0);
});

test("a clock is built by hand, outlasts a reload as a draft, and is filled by a player from chat", async () => {
  const { gm, player1 } = await tableFor(["gm", "player1"], { generation: 13 });
  const builder = windowOf(gm, "builder");
  const field = (path) => builder.locator(`[name="${path}"]`);
  const add = (path) => builder.locator(`[data-tes-act="add"][data-tes-for="${path}"]`).click();
  await api(gm, "open", "builder");
  await button(builder, /^From nothing/).click();
  await field("title").fill("Dig");
  await field("isForPlayers").check();
  await add("tracks");
  await field("tracks/0/name").fill("Tunnel");
  await field("rolls/0/dice").fill("2d6");
  await shows(builder, "The dice can show 7–12, and no row has that.");
  await field("rolls/0/read").selectOption("highest");
  await field("rolls/0/rows/1/text").fill("Soft earth");
  await shows(builder.locator(".tes-trial"), /Soft earth\s+3\/4 75%/);

  await gm.reload();
  await ready(gm);
  await api(gm, "open", "builder");
  await button(builder, /^Roll 1/).click();
  await builder.locator('[data-tes-for="rolls/0/rows/1+"]').click();
  await add("rolls/0/rows/1/steps");
  await field("rolls/0/rows/1/steps/0/do").selectOption("move");
  await field("rolls/0/rows/1/steps/0/what").selectOption("Tunnel");
  await counts(builder.locator(".tes-problem"), 0);
  await button(builder, "Save").click();
  await shows(builder, /Your procedures\s+Dig/);

  await api(gm, "move", "tesserae_dig--tracks@world", "show");
  const own = card(player1, "tesserae_dig--tracks");
  await scriptDice(gm, [
    [2, 6],
    [5, 6],
  ]);
  await button(own, /^Roll/).click();
  await shows(own, /Soft earth[^]*1 of 6/);
  await button(card(gm, "tesserae_dig--tracks"), /^Undo/).click();
  await shows(own, "0 of 6");
});

test("procedures come by the API, and go through a backup into another world with their secrets", async () => {
  const { gm, player1 } = await tableFor(["gm", "player1"]);
  const id = await api(gm, "importProcedure", JSON.stringify([YARDSTICKS.usage, YARDSTICKS.recall]));
  await expect(api(player1, "importProcedure", YARDSTICKS.trait)).rejects.toThrow("Only a GM");
  await expect(api(gm, "importProcedure", { ...YARDSTICKS.trait, id: "usage" })).rejects.toThrow("a different version");
  await scriptDice(gm, [
    [1, 8],
    [1, 8],
  ]);
  for (const name of ["Brannoc", "Wight"]) await api(gm, "start", id, { rollers: [uuidOf(name)] });
  await api(player1, "start", "tesserae_recall");
  await scriptDice(gm, [[2, 20]]);
  await button(card(gm, "tesserae_recall--card"), /^Roll/).click();
  await shows(card(player1, "tesserae_recall--card"), "The GM has rolled unseen for Brannoc.");

  await gm.evaluate(() => Hooks.call("chatMessage", ui.chat, "/tess backup", {}));
  const [download] = await Promise.all([
    gm.waitForEvent("download"),
    windowOf(gm, "backup").locator('[data-tes-act="export"]').first().click(),
  ]);
  const next = await tableFor(["gm"]);
  await next.gm.evaluate(() => Hooks.call("chatMessage", ui.chat, "/tess backup", {}));
  await windowOf(next.gm, "backup")
    .locator('[type="file"]')
    .setInputFiles(await download.path());
  await windowOf(next.gm, "backup").locator('[data-tes-act="import"]').click();
  await shows(card(next.gm, "tesserae_recall--card"), "Falsehood");
  await api(next.gm, "open", id);
  await shows(windowOf(next.gm, id), /Wight: Supply goes from d8 to d6/);
  expect(JSON.stringify(next.host.world)).not.toMatch(/Falsehood|Wight: Supply|"name":"Wight","uuid"/);
});

test("a click straight after typing lands, and the form scrolls to what is shown and back after saving", async () => {
  const { gm } = await tableFor(["gm"]);
  const builder = windowOf(gm, "builder");
  const field = (path) => builder.locator(`[name="${path}"]`);
  const isInSight = (locator) =>
    expect
      .poll(() =>
        locator.evaluate((element) => {
          const { x, y, width, height } = element.getBoundingClientRect();
          return document.elementFromPoint(x + width / 2, y + height / 2) === element;
        }),
      )
      .toBe(true);
  await api(gm, "open", "builder");
  await button(builder, /^From nothing/).click();
  await button(builder, "Add an input").click();
  await field("inputs/0/name").fill("Charm");
  await button(builder, "Add a track").click();
  await isInSight(field("tracks/0/name"));
  await button(builder, "Show").first().click();
  await isInSight(field("title"));
  await field("title").fill("Haggle");
  await button(builder, "Show").click();
  await isInSight(field("tracks/0/name"));
  await field("tracks/0/name").fill("Grudge");
  await button(builder, "Save").click();
  await isInSight(builder.getByLabel("Paste a table"));
});

test("what is typed while a procedure is being saved stays in its form, and is saved over it next", async () => {
  const { gm } = await tableFor(["gm"]);
  await api(gm, "open", "builder");
  const builder = windowOf(gm, "builder");
  const title = builder.locator('[name="title"]');
  await button(builder, /^From nothing/).click();
  await title.fill("Hagle");
  await button(builder, /^Save$/).evaluate((save) => {
    const box = save.closest(".tes-root").querySelector('[name="title"]');
    save.click();
    box.value = "Haggle";
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });
  const saved = async () => Object.keys((await stateOf(gm, "own-procedures@world")).ownProcedures);
  await expect.poll(saved).toEqual(["hagle"]);
  await idle(builder);
  expect(await title.inputValue()).toBe("Haggle");
  await button(builder, /^Save$/).click();
  await builder.getByLabel("Paste a table, or a shared procedure").waitFor();
  await shows(builder, "Haggle");
  expect(await saved()).toEqual(["hagle"]);
});

test("cards are short enough for chat, keep their buttons in place, and are never blank", async () => {
  const { gm, player1 } = await tableFor(["gm", "player1"]);
  const add = (starter) => api(gm, "importProcedure", { ...started(starter, say), id: starter });
  const rollers = [uuidOf("Brannoc")];
  for (const starter of ["supply", "fever", "project"]) {
    const id = await add(starter);
    await api(gm, "start", id, { rollers });
    await shows(card(player1, `${id}--tracks`), "Odds");
    expect((await card(player1, `${id}--tracks`).boundingBox()).height, starter).toBeLessThan(600);
  }

  const id = await add("scheme");
  const scheme = card(gm, `${id}--tracks`);
  await api(gm, "move", `${id}--tracks@world`, "move", { id: "The scheme", by: 5 });
  await api(gm, "move", `${id}--tracks@world`, "show");
  await shows(card(player1, `${id}--tracks`), "Only the GM sees and rolls this.");
  const { x } = await button(scheme, "Lower The scheme").boundingBox();
  await button(scheme, "Raise The scheme").click();
  await shows(scheme, "6 of 6");
  expect((await button(scheme, "Lower The scheme").boundingBox()).x).toBeCloseTo(x, 0);

  await api(gm, "open", await add("sneak"));
  await counts(windowOf(gm, "tesserae_sneak").getByRole("button", { name: "Party", pressed: true }), 1);
});

test("the chat still follows new messages after a card that lives on its message has grown", async () => {
  const { gm, player1 } = await tableFor(["gm", "player1"]);
  const inputs = [{ name: "Bonus", kind: "number", isShared: true }];
  const rolls = [{ dice: "d4 + Bonus" }];
  const id = await api(gm, "importProcedure", { format: 1, title: "Luck", isForPlayers: true, inputs, rolls });
  for (const cards of [1, 2, 3]) {
    const at = await api(gm, "start", id, { ask: true });
    await counts(player1.locator("#chat-log .tes-chances"), cards);
    await api(gm, "move", at, "set", { input: "Bonus", value: cards });
    await shows(card(player1, `${id}--card`), "Bonus was changed");
  }
  await gm.evaluate(() => void ChatMessage.create({ content: "What now?" }));
  await player1.locator("#chat-log").getByText("What now?").waitFor();
  const toEnd = (log) => log.scrollHeight - log.clientHeight - log.scrollTop;
  await expect.poll(() => player1.locator(".chat-scroll").evaluate(toEnd)).toBeLessThan(2);
});
