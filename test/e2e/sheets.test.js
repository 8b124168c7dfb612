// What a user reaches from an actor's sheet and from the Actors directory, and the stand-in's Dice So Nice.
import { describe, expect, test } from "vitest";
import {
  api,
  button,
  card,
  counts,
  diceShown,
  fillCampaign,
  hideTab,
  landDice,
  say,
  scriptDice,
  shows,
  showTab,
  tableFor,
  userIdOf,
  uuidOf,
  windowOf,
} from "./support/tesserae.js";

const sheetOf = (page) => page.locator(".actor-sheet");
const entries = (page) => page.locator(".context-item, .controls-dropdown li, .header-button");
const entry = (page, name) => entries(page).filter({ hasText: name });
const restCard = (page) => page.locator("#chat-log .message:has(.rest-card)").last();

async function close(window) {
  await window.locator('[data-action="close"]').click();
  await counts(window, 0);
}

async function clickActor(page, name, how) {
  await showTab(page, "actors");
  await page.locator(`#actors [data-name="${name}"] .entry-name`).click(how);
}

async function openControls(page, name) {
  await clickActor(page, name);
  await button(sheetOf(page), "Toggle controls").click();
}

/** Isolde's player may look at Brannoc, but does not own him. */
async function tableWithOnlooker(generation) {
  const table = await tableFor(["gm", "player1", "player2"], { generation });
  await table.gm.evaluate(
    async ([uuid, user]) => void (await fromUuidSync(uuid).update({ [`ownership.${user}`]: 2 })),
    [uuidOf("Brannoc"), userIdOf("player2")],
  );
  return table;
}

describe.each([13, 14])("on generation %i", (generation) => {
  test("a character's page opens from the context menu and both kinds of sheet, for its owners", async () => {
    const { gm, player1, player2 } = await tableWithOnlooker(generation);
    await fillCampaign(gm);
    const follow = async (user) => {
      await entry(user, "Tesserae").click();
      const page = windowOf(user, "character");
      for (const record of ["domain", "dreamer", "heart", "pack"])
        await counts(page.locator(`[data-tes-at="${record}@${uuidOf("Brannoc")}"]`), 1);
      await close(page);
    };
    const offered = () => entries(player2).allInnerTexts();

    for (const owner of [gm, player1]) {
      await clickActor(owner, "Brannoc", { button: "right" });
      await follow(owner);
      await openControls(owner, "Brannoc");
      await follow(owner);
      await close(sheetOf(owner));
    }
    await clickActor(player2, "Brannoc", { button: "right" });
    await expect.poll(offered).toEqual(["Open the sheet"]);
    await player2.keyboard.press("Escape");
    await clickActor(player2, "Isolde", { button: "right" });
    await expect.poll(offered).toEqual(["Open the sheet", "Tesserae"]);
    await player2.keyboard.press("Escape");
    await openControls(player2, "Brannoc");
    await expect.poll(offered).toEqual(["Copy the UUID", ...(generation >= 14 ? ["Detach"] : [])]);
    await entry(player2, "Copy the UUID").click();
    await close(sheetOf(player2));

    await openControls(gm, "Brannoc");
    await entry(gm, "Use the V1 sheet").click();
    await counts(gm.locator(".window-app"), 1);
    await follow(gm);
    await clickActor(player1, "Brannoc");
    await counts(player1.locator(".window-app"), 1);
    await follow(player1);
    await clickActor(player2, "Brannoc");
    await counts(player2.locator(".window-app"), 1);
    expect(await offered()).toEqual([]);

    await api(player1, "character", uuidOf("Brannoc"));
    await button(windowOf(player1, "character"), "Relationships").click();
    await counts(windowOf(player1, "relationships"), 1);
    await expect(api(player1, "character", uuidOf("Wight"))).rejects.toThrow(/someone else/);
  });

  test("dnd5e's card of a long rest offers its owners a dream, and that of a short one does not", async () => {
    const { gm, player1, player2, flags } = await tableWithOnlooker(generation);
    const rest = async (page, name, kind) => {
      await clickActor(page, name);
      await button(sheetOf(page), kind).click();
      await close(sheetOf(page));
      await showTab(page, "chat");
      for (const each of [gm, player1, player2]) await shows(restCard(each), new RegExp(`${kind}[^]*${name}`, "i"));
    };
    const dreams = (page) => button(restCard(page), /dream/);

    await rest(player1, "Brannoc", "Short rest");
    for (const page of [gm, player1, player2]) await counts(dreams(page), 0);

    await rest(player1, "Brannoc", "Long rest");
    await counts(button(restCard(gm), "Roll a dream for Brannoc"), 1);
    await counts(dreams(player2), 0);
    await button(restCard(player1), "Ask what Brannoc dreamt").click();
    await counts(card(gm, "dreamer"), 1);
    await counts(dreams(player1), 0);
    expect(flags("Brannoc").wondersAtDreams).toBe(true);

    await rest(gm, "Isolde", "Long rest");
    await counts(button(restCard(player2), "Ask what Isolde dreamt"), 1);
    await counts(dreams(player1), 0);
    await button(restCard(gm), "Roll a dream for Isolde").click();
    for (const page of [gm, player2]) await counts(dreams(page), 0);
  });
});

test("the stand-in's Dice So Nice hides a roll until it lands, and shares dice only as told", async () => {
  const { gm, player1, join } = await tableFor(["gm", "player1"], { dice3d: "held" });
  const player2 = await join("player2", { dice3d: "disabled" });
  const total = (page) => page.locator("#chat-log .dice-total:visible");
  const faces = async (page) => (await diceShown(page)).map(({ dice }) => dice[0][0]);
  const toss = async (page, face, ...args) => {
    await scriptDice(page, [[face, 6]]);
    await page.evaluate(async (args) => {
      globalThis.tossed = game.dice3d.showForRoll(await new Roll("1d6").evaluate(), game.user, ...args);
    }, args);
  };
  const result = (page) => page.evaluate(() => globalThis.tossed);

  await scriptDice(gm, [[17, 20]]);
  await say(gm, "/r 1d20");
  await counts(total(player2), 1);
  await counts(gm.locator("#chat-log .dsn-hide"), 1);
  const [{ messageId }] = await diceShown(gm);
  await gm.evaluate((id) => void (globalThis.tossed = game.dice3d.waitFor3DAnimationByMessageID(id)), messageId);
  await landDice(gm);
  expect([await result(gm), await total(gm).count(), await total(player1).count()]).toEqual([true, 1, 0]);
  await landDice(player1);
  await shows(total(player1), "17");

  await toss(player2, 1, true);
  await toss(gm, 2, true, []);
  await toss(gm, 3, true, [userIdOf("player1")], true);
  expect([await result(player2), await result(gm)]).toEqual([false, false]);
  await hideTab(gm);
  await toss(gm, 4, true);
  await expect.poll(() => faces(player1)).toEqual([17, 3, 4]);
  expect([await faces(gm), await faces(player2)]).toEqual([[17, 2], []]);
  await hideTab(gm, false);
  await landDice(gm);
  expect([await result(gm), await faces(gm)]).toEqual([true, [17, 2, 4]]);
});
