// Sealed choices: what the opponent's browser gets, and what a lost browser costs.
import { describe, expect, test } from "vitest";
import { withBlankBoxes } from "../support/boxes.js";
import {
  api,
  button,
  card,
  idle,
  notifications,
  ready,
  repeats,
  sealChoice,
  shows,
  square,
  startDuel,
  stateOf,
  tableFor,
  userIdOf,
  uuidOf,
  windowOf,
} from "../support/tesserae.js";

/** As a key, however deeply it is quoted. The manual has the word too. */
const SALT = /salt\\*":/;

/** Each game has player 1 as its chooser, against player 2 or the GM, and two choices to tell apart. */
const GAMES = {
  bid: {
    procedure: "duel",
    start: (gm, foe) => startDuel(gm, foe === "gm" ? "Wight" : "Isolde"),
    seats: ["A", "B"],
    choices: [{ card: 2 }, { card: 12 }],
    reply: { card: 7 },
    choose: (page, { card: value }) => sealChoice(card(page, "duel"), value),
    revealed: (state) => state.last && { card: state.last.bids.A },
  },
  morale: {
    procedure: "fight",
    start: (gm, foe) =>
      api(gm, "start", "fight", {
        combatants: [
          { uuid: uuidOf("Brannoc"), side: "attackers" },
          { uuid: uuidOf(foe === "gm" ? "Wight" : "Isolde") },
        ],
      }),
    seats: ["seat0", "seat1"],
    choices: [{ morale: 2 }, { morale: 12 }],
    reply: { morale: 7 },
    choose: (page, { morale }) => sealChoice(card(page, "fight"), morale),
    revealed: (state) => state.verdict && { morale: state.combatants.seat0.morale },
  },
  "set-up": {
    procedure: "battle",
    start: (gm, foe) =>
      api(gm, "start", "battle", {
        pcs: [],
        white: { pawn: 1, commander: userIdOf("player1") },
        black: { pawn: 1, commander: foe === "gm" ? "gm" : userIdOf(foe) },
      }),
    seats: ["white", "black"],
    choices: [{ squares: { w0: "a1" } }, { squares: { w0: "h4" } }],
    reply: { squares: { b0: "d7" } },
    async choose(page, { squares }) {
      await button(card(page, "battle"), /^Open the board/).click();
      const board = windowOf(page, "mass-combat");
      for (const name of ["d2", squares.w0]) await square(board, name).click();
      await button(board, "Seal this set-up").click();
    },
    revealed: (state) => state.turn && { squares: { w0: state.pieces.w0.square } },
  },
};

/** With what is random or a time of day blanked, keeping its length, two runs can be compared whole. */
const blanked = (text) =>
  withBlankBoxes(text).replace(/\b[0-9a-f]{64}\b|\b[sg]?[A-Za-z0-9]{16}\b|\d{13}|\d\d:\d\d [AP]M/g, (found) =>
    "#".repeat(found.length),
  );

const isSealed = (page, at) => expect.poll(async () => (await api(page, "view", at)).awaited).toHaveLength(1);

describe.each(Object.entries(GAMES))("a %s", (_, game) => {
  const { procedure, seats, choices, reply } = game;
  const answer = (page, at) => api(page, "move", at, "seal", { subject: seats[1], ...reply });
  const isRevealed = (page, at, choice) =>
    expect.poll(async () => game.revealed(await stateOf(page, at)), { timeout: 30_000 }).toEqual(choice);

  test.each([
    ["player2", 13],
    ["gm", 14],
  ])(
    "leaves %s on generation %i with the very same socket traffic, page and storage, whatever it is",
    async (foe, generation) => {
      const records = [];
      for (const choice of choices) {
        const table = await tableFor([...new Set(["gm", "player1", foe])], { generation, dice3d: "on" });
        const at = await game.start(table.gm, foe);
        await card(table[foe], procedure).waitFor();
        const heard = table.host.received(foe).length;
        await game.choose(table.player1, choice);
        await isSealed(table[foe], at);
        await idle(table.player1);
        // The painter waits a quarter of a second at most, and a page's timers fire in order however long it stalls.
        await table[foe].evaluate(() => new Promise((done) => setTimeout(done, 300)));
        // The referee keeps copies on a timer of its own, and the file server's answers only name those files.
        const isOwnCopying = ({ event }) => foe === "gm" && event === "files";
        const traffic = JSON.stringify(
          table.host
            .received(foe)
            .slice(heard)
            .filter((each) => !isOwnCopying(each)),
        );
        const held = await table[foe].evaluate(() =>
          JSON.stringify([
            game.journal.map((entry) => entry.toObject()),
            game.messages.map((message) => message.toObject()),
            Object.keys(localStorage).filter((key) => key.includes("sealed")),
          ]),
        );
        expect(traffic).toMatch(/[0-9a-f]{64}/);
        records.push([traffic, held, await card(table[foe], procedure).innerHTML()].map(blanked));

        await answer(table[foe], at);
        await isRevealed(table[foe], at, choice);
        if (foe !== "gm") expect(JSON.stringify(table.host.received(foe))).not.toMatch(SALT);
        await table.close();
      }
      expect(records[0]).toEqual(records[1]);
    },
  );

  test.each(repeats(13, 14))("stands through a reload of both browsers on generation %i", async (generation) => {
    const { gm, player1 } = await tableFor(["gm", "player1"], { generation });
    const at = await game.start(gm, "gm");
    await game.choose(player1, choices[1]);
    await isSealed(gm, at);
    for (const page of [player1, gm]) {
      await page.reload();
      await ready(page);
    }
    expect(await player1.locator(".application").count()).toBe(0);
    await answer(gm, at);
    await isRevealed(player1, at, choices[1]);
  });

  test("made on a device that is gone is chosen again, by that seat alone", async () => {
    const { gm, player1, player2, join, host } = await tableFor(["gm", "player1", "player2"]);
    const at = await game.start(gm, "player2");
    await game.choose(player1, choices[0]);
    await isSealed(gm, at);
    await player1.close();
    await answer(player2, at);
    await expect
      .poll(() => card(player2, procedure).innerText(), { timeout: 30_000 })
      .toMatch("Only this one is made again");

    const phone = await join("player1");
    expect(JSON.stringify([host.received("player1"), host.received("gm")])).not.toMatch(SALT);
    await game.choose(phone, choices[1]);
    await isRevealed(player2, at, choices[1]);
  });
});

test("a GM whose own bid is lost chooses again without the player's having been sent", async () => {
  const { gm, player1, host } = await tableFor(["gm", "player1"]);
  const at = await startDuel(gm, "Wight");
  await api(gm, "move", at, "seal", { subject: "B", card: 3 });
  await gm.evaluate(() => localStorage.clear());
  await sealChoice(card(player1, "duel"), 9);
  await expect
    .poll(() => card(player1, "duel").innerText(), { timeout: 30_000 })
    .toMatch(/Wight: This choice could not be opened/);
  expect(JSON.stringify(host.received("gm"))).not.toMatch(SALT);
  await api(gm, "move", at, "seal", { subject: "B", card: 4 });
  await expect.poll(async () => (await stateOf(gm, at)).last?.bids).toEqual({ A: 9, B: 4 });
});

test("a browser does not open its bid to a GM who asks early", async () => {
  const { gm, player1, host } = await tableFor(["gm", "player1"]);
  const at = await startDuel(gm, "Wight");
  await sealChoice(card(player1, "duel"), 9);
  await isSealed(gm, at);
  const [hash] = JSON.stringify(host.world.journal).match(/[0-9a-f]{64}/);
  await gm.evaluate((ask) => game.socket.emit("module.tesserae", { kind: "ask", toOpen: true, ...ask }), { at, hash });
  await expect.poll(() => JSON.stringify(host.received("player1"))).toContain('"ask"');
  await api(player1, "start", "reaction");
  expect(JSON.stringify(host.received("gm"))).not.toMatch(SALT);
});

test("an assistant's second browser opens its bid to the referee alone, and double clicks under lag seal once", async () => {
  const { gm, assistant, player1, host } = await tableFor(["gm", "assistant", "player1"]);
  const at = await startDuel(gm, "Wight");
  host.lag(500);
  for (const [hand, value] of [
    [card(assistant, "duel").locator('[data-tes-hand="B"]'), 3],
    [card(player1, "duel"), 9],
  ]) {
    await hand.locator(`[value="${value}"]`).dblclick();
    await button(hand, "Seal the bid").dblclick();
  }
  await shows(card(player1, "duel"), "Brannoc escapes");
  await button(card(player1, "duel"), "Begin the next round").dblclick();
  await shows(card(gm, "duel"), /Round 2/i);
  expect([(await stateOf(gm, at)).prizes.length, await notifications(player1)]).toEqual([24, []]);
  expect(JSON.stringify(host.received("player1"))).not.toMatch(SALT);
});
