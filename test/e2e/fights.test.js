import { describe, expect, test } from "vitest";
import {
  api,
  button,
  card,
  countClicks,
  counts,
  notifications,
  pressMacro,
  ready,
  repeats,
  scriptDice,
  sealChoice,
  select,
  shows,
  square,
  startDuel,
  stateOf,
  tableFor,
  unfold,
  userIdOf,
  windowOf,
} from "./support/tesserae.js";

const chronicle = async (page, procedure) => {
  await button(card(page, procedure), "Read the chronicle").click();
  return page.locator(".journal-page-content");
};

describe("the duel", () => {
  test.each(repeats(13, 14))("selected against targeted is played to its end on generation %i", async (generation) => {
    const { gm, player1, player2 } = await tableFor(["gm", "player1", "player2"], { generation, hotbar: true });
    await select(gm, "Brannoc");
    await gm.locator('#board .token[data-name="Isolde"]').click({ button: "right" });
    // The 6 of Brannoc's suit; then Isolde's Queen, which turns over her 10.
    await scriptDice(gm, [
      [6, 26],
      [24, 25],
      [22, 24],
    ]);
    const setupClicks = await countClicks(gm);
    await pressMacro(gm, "Card duel");
    await button(windowOf(gm, "duel"), "Begin the duel").click();
    const [brannoc, isolde] = [card(player1, "duel"), card(player2, "duel")];
    await shows(isolde, /Brannoc stands to suffer\s+An eye put out\s+No talking/);
    expect(await setupClicks()).toBe(2);

    const bidClicks = await countClicks(player1);
    await sealChoice(brannoc, 4);
    await shows(isolde, "Your move");
    expect(await bidClicks()).toBe(2);
    await sealChoice(isolde, 5);
    await shows(brannoc, /You may talk[^]*Brannoc suffers: An eye/);
    await button(isolde, "Begin the next round").click();
    await shows(brannoc, /The hidden injury is deadly\s+2 in 24/);
    await expect(api(player1, "move", (await api(gm, "plays"))[0], "seal", { subject: "A", card: 4 })).rejects.toThrow(
      "Four of Hearts is not in Brannoc’s hand.",
    );
    await sealChoice(brannoc, 13);
    await sealChoice(isolde, 1);
    await shows(brannoc, "Isolde is undone");
    await button(windowOf(gm, "duel"), /^Finish/).click();
    await shows(await chronicle(player1, "duel"), /Brannoc\s+An eye put out\s+Isolde\s+Death on the spot/);
  });

  test("the GM's own stakes, tarot and the automatic opponent, ending in surrender", async () => {
    const { gm, player1 } = await tableFor(["gm", "player1"]);
    await select(gm, "Brannoc", "Wight");
    await api(gm, "open", "duel", { tab: "stakes" });
    const window = windowOf(gm, "duel");
    await window.getByLabel("Name of a new table").fill("Riddles");
    await button(window, "Add").click();
    await window.getByLabel("What a 1 costs").fill("A boot, =1+1 <b>");
    await gm.keyboard.press("Tab");
    await button(window, /^Undo: The stakes table Riddles was edited/).waitFor();
    await button(window, "The duel").click();
    await window.locator(".tes-member").first().locator('[name="stakes"]').selectOption({ label: "Riddles" });
    await window.getByLabel("Plays automatically").last().check();
    await window.getByLabel("Cards").selectOption("tarot");
    await scriptDice(gm, [[1, 26]]);
    await button(window, "Begin the duel").click();

    const duel = card(player1, "duel");
    await shows(duel, "A boot, =1+1 <b>");
    await sealChoice(duel, 13);
    await button(duel, "Begin the next round").click();
    await unfold(duel, "Surrender");
    await button(duel, "Yes, surrender").click();
    await shows(duel, "Brannoc surrenders.");
  });

  test("a duellist deleted in mid-round keeps their name, and the GM can finish", async () => {
    const { gm, player1 } = await tableFor(["gm", "player1"]);
    await startDuel(gm, "Wight");
    await sealChoice(card(player1, "duel"), 9);
    await gm.evaluate(() => game.actors.getName("Wight").delete());
    await shows(card(player1, "duel"), /Wight\s+missing/);
    await unfold(card(gm, "duel").locator('[data-tes-hand="B"]'), "Surrender");
    await button(card(gm, "duel"), "Yes, surrender").click();
    await button(card(gm, "duel"), /^Finish/).click();
    await shows(await chronicle(player1, "duel"), "Wight surrenders.");
  });
});

test("quick combat is played to its end, and counts in the next fight", async () => {
  const { gm, player1, player2, flags } = await tableFor(["gm", "player1", "player2"], { hotbar: true });
  const window = windowOf(gm, "quick-combat");
  async function begin() {
    await select(gm, "Brannoc", "Isolde", "Goblin", "Goblin", "Wight");
    await pressMacro(gm, "Quick combat");
    await window.getByLabel("Terrain").fill("Barrows");
    await button(window, "Begin the fight").click();
  }
  await begin();
  const [brannoc, isolde] = [card(player1, "fight"), card(player2, "fight")];
  await shows(brannoc.locator(".tes-morale", { has: player1.locator('[value="7"]') }), /58%[^]*35%[^]*42%/);
  const [at] = await api(gm, "plays");
  await expect(api(player1, "move", at, "seal", { subject: "seat0", morale: 13 })).rejects.toThrow(
    "“Morale” must be at most 12.",
  );
  await sealChoice(brannoc, 7);
  await sealChoice(isolde, 9);
  // Numbers. Brannoc flees, mortally wounded with 11 days left; Isolde dies; the winners are unhurt.
  await scriptDice(gm, [
    ...[1, 6, 6, 6, 1].map((face) => [face, 6]),
    [11, 12],
    ...[1, 1, 6, 6, 6, 6, 6, 6].map((face) => [face, 6]),
  ]);
  await sealChoice(window, 3);

  await shows(isolde, /Numbers: the attackers lose\s+2 attackers against 3 defenders/);
  await unfold(brannoc, "Brannoc");
  await shows(brannoc, /12 is over morale 7[^]*7 is under 10 \(morale, and 3 for losing\)[^]*A mortal wound/);
  await unfold(window, "Brannoc");
  expect(await window.getByLabel("Days to find").inputValue()).toBe("11");
  expect([await brannoc.getByLabel("Days to find").count(), (await stateOf(player1, at)).secrets.daysLeft]).toEqual([
    0,
    {},
  ]);
  await button(window, /^Finish/).click();
  await shows(
    await chronicle(player2, "fight"),
    /Brannoc, morale 7: fled. Mortally wounded.\s+Isolde, morale 9: dead./,
  );
  expect(Object.values(flags("Brannoc").battles)).toEqual([
    { terrain: "Barrows", foe: "Goblin", lost: true, comradeFell: true },
  ]);

  await begin();
  // What he has learnt would make it 11, but he is still wounded.
  await expect.poll(() => window.locator('[data-tes-seat="seat0"] summary .tes-total').innerText()).toBe("10");
  expect(await api(gm, "due")).toContain("Brannoc has 11 days to live: Mortally wounded");
});

describe("mass combat", () => {
  /** Two rooks each on the d and e files, with the screen already down. */
  async function rooks({ gm, player1, player2 }, seconds = 600) {
    const army = (user) => ({ weaklings: 0, rook: 2, seconds, commander: userIdOf(user) });
    const at = await api(gm, "start", "mass-combat", {
      pcs: [],
      first: "white",
      white: army("player1"),
      black: army("player2"),
    });
    for (const page of [player1, player2]) await button(card(page, "battle"), /^Or seal a plain set-up/).click();
    for (const page of [gm, player2]) await counts(card(page, "battle").locator(".tes-board"), 1);
    return at;
  }

  test("is set up by dragging, played by click, drag and key before a spectator, and ends in casualties", async () => {
    const { gm, player1, player2 } = await tableFor(["gm", "player1", "player2"], { hotbar: true });
    await select(gm, "Brannoc");
    await pressMacro(gm, "Mass combat");
    const theirs = windowOf(gm, "mass-combat");
    await theirs.locator('[data-tes-army="white"]').getByLabel("Siege engines").check();
    await theirs.locator('[data-tes-army="black"]').getByLabel("Ordinary soldiers").fill("20");
    await theirs.getByLabel("First move").selectOption("white");
    await button(theirs, "Begin the battle").click();

    await button(card(player1, "battle"), /^Open the board/).click();
    const mine = windowOf(player1, "mass-combat");
    const drag = (from, to) => square(mine, from).locator('[draggable="true"]').dragTo(square(mine, to));
    await drag("e1", "c5");
    await expect.poll(() => notifications(player1)).toEqual(["c5 is not in your own 4 rows."]);
    await drag("e1", "c4");
    await button(mine, "Seal this set-up").click();
    await button(theirs, "Seal this set-up").click();

    await counts(square(mine, "c7").and(mine.locator(".tes-cell-threat")), 1);
    expect(await square(mine, "d1").locator("img").getAttribute("src")).toMatch(/brannoc/);
    await square(mine, "c4").click();
    await counts(mine.locator(".tes-cell-target"), 11);
    await square(mine, "d5").click();
    await expect.poll(async () => (await notifications(player1)).at(-1)).toBe("Rook cannot go from c4 to d5.");
    await drag("c4", "c7");
    for (const board of [card(player2, "battle"), theirs]) await counts(board.locator(".tes-cell-last"), 2);

    await square(theirs, "d7").locator("button").focus();
    for (const key of ["Enter", "ArrowUp", "ArrowUp", "Enter"]) await gm.keyboard.press(key);
    await shows(mine, "Pawn d7 to d5");
    const clicks = await countClicks(player1);
    for (const name of ["c7", "e7"]) await square(mine, name).click();
    await shows(theirs, "Rook c7 takes Pawn on e7");
    expect(await clicks()).toBe(2);

    await unfold(theirs, "Commanders, clocks");
    await theirs.locator('[data-tes-orders="black"]').getByLabel("Played by").selectOption("automatic");
    await button(mine, "Suggest a move").click();
    await counts(mine.locator(".tes-cell-hint"), 2);
    await unfold(theirs.locator('[data-tes-orders="black"]'), "Surrender…");
    await button(theirs.locator('[data-tes-orders="black"]'), "Yes, surrender").click();
    await theirs.locator('[name="fate"]').first().selectOption("fled");
    await scriptDice(gm, [[1, 6]]);
    await button(theirs, "Roll every unknown fate").click();
    await button(theirs, /^Finish/).click();
    await shows(
      await chronicle(player2, "battle"),
      /Black surrenders[^]*Pawn: fled. \(the GM’s ruling\)\s+Pawn: killed./,
    );
  });

  test("a clock ticks without a write, and running out gives three free moves", async () => {
    const table = await tableFor(["gm", "player1", "player2"]);
    const { gm, player2, host } = table;
    const at = await rooks(table);
    const writes = host.writes.length;
    const clock = card(player2, "battle").locator("[data-tes-until]");
    const reading = await clock.innerText();
    await expect.poll(() => clock.innerText()).not.toBe(reading);
    expect(host.writes.length).toBe(writes);

    await api(gm, "move", at, "setClock", { subject: "white", seconds: 1 });
    await shows(card(player2, "battle"), "Black has 3 free moves.");
    for (const rank of [8, 7, 6]) await api(player2, "move", at, "move", { from: `d${rank}`, to: `d${rank - 1}` });
    expect(await stateOf(gm, at)).toMatchObject({ turn: "white", white: { left: 600_000 } });
  });

  test("clocks stop when the mover or the GM drops, and on undo", async () => {
    const table = await tableFor(["gm", "player1", "player2"]);
    const { gm, player1, player2, host } = table;
    const at = await rooks(table);
    const isStopped = async () => {
      await shows(card(player2, "battle"), "The clocks have stopped");
      expect(await card(player2, "battle").locator("[data-tes-until]").count()).toBe(0);
    };
    const resume = async () => {
      await button(card(player1, "battle"), "Resume the battle").click();
      for (const page of [player1, player2]) await counts(card(page, "battle").locator("[data-tes-until]"), 1);
    };
    host.drop("player1");
    await isStopped();
    await player1.reload();
    await ready(player1);
    await resume();

    await api(player1, "move", at, "move", { from: "d1", to: "d2" });
    await api(gm, "undo", at);
    await isStopped();
    await resume();

    host.drop("gm");
    await counts(card(player2, "battle").locator("[data-tes-until]"), 0);
    await gm.reload();
    await isStopped();
  });
});
