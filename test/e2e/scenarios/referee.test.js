// Who writes, when the GM is absent, doubled, dropped or far away.
import { expect, test } from "vitest";
import {
  api,
  button,
  card,
  counts,
  idle,
  notifications,
  prepareCrypt,
  ready,
  say,
  shows,
  stackDeck,
  startMorning,
  startNight,
  stateOf,
  tableFor,
  unfold,
  uuidOf,
  windowOf,
} from "../support/tesserae.js";

const cardsOf = (host, procedure) =>
  host.world.messages.filter(({ flags }) => flags.tesserae?.card?.startsWith(`${procedure}@`));

test("with no GM online a player's own record is kept, and a shared move is refused in words", async () => {
  const { gm, player1, flags, host } = await tableFor(["gm", "player1"]);
  const at = await startNight(gm);
  await gm.close();
  await player1.waitForFunction(() => !game.users.activeGM);
  const journal = structuredClone(host.world.journal);

  await button(card(player1, "night"), "Draw a card").click();
  await expect.poll(() => notifications(player1)).toEqual([expect.stringMatching(/needs a GM to be online/)]);
  await say(player1, "/tess relationships");
  await windowOf(player1, "relationships").getByLabel("Name", { exact: true }).fill("Tam");
  await player1.keyboard.press("Enter");
  await shows(windowOf(player1, "relationships"), "Tam");
  await say(player1, "/tess reaction");
  await counts(card(player1, "reaction"), 1);

  await player1.reload();
  await ready(player1);
  await say(player1, "/tess relationships");
  await shows(windowOf(player1, "relationships"), "Tam");
  await counts(card(player1, "reaction"), 1);
  expect([(await stateOf(player1, at)).pile, flags("Brannoc").funThreshold, host.world.journal]).toEqual([
    [],
    10,
    journal,
  ]);
});

test.each([
  ["a GM and an assistant", "assistant"],
  ["one GM in two tabs", "gm"],
])("%s make one draw, one card and one effect, and either can carry on alone", async (_, second) => {
  const { gm, player1, join, host, flags } = await tableFor(["gm", "player1"]);
  const other = await join(second, second === "gm" ? { context: gm.context() } : {});
  const [referee, standby] = second === "gm" ? [other, gm] : [gm, other];
  const at = await startNight(standby);
  await stackDeck(referee, ["major-15"]);
  await button(card(player1, "night"), "Draw a card").click();
  await shows(card(standby, "night"), "The morning after");
  await expect.poll(() => flags("Isolde").funThreshold).toBe(11);
  await expect
    .poll(async () => [(await stateOf(standby, at)).pile, cardsOf(host, "night").length])
    .toEqual([["major-15"], 1]);
  expect(
    host.writes.filter(({ type, data }) => type === "Actor" && JSON.stringify(data).includes('"funThreshold":11')),
  ).toHaveLength(2);

  // Silently, as in a crash: there is no goodbye to rely on.
  await referee.evaluate(() => void (game.socket.emit = () => {}));
  await referee.close();
  await api(player1, "move", at, "guess", { subject: "card0/seat0", guess: "Still here" });
  expect((await stateOf(standby, at)).tales.card0.guesses).toEqual({ seat0: "Still here" });
});

test.each(["JournalEntry", "Actor"])(
  "a referee who drops after writing the %s is finished by the next",
  async (written) => {
    const { gm, assistant, player1, host, flags } = await tableFor(["gm", "assistant", "player1"]);
    const at = await startNight(gm);
    await stackDeck(gm, ["major-15"]);
    await card(player1, "night").waitFor();
    host.afterWrite(
      ({ type }) => type === written,
      () => host.drop("gm"),
    );
    await api(player1, "move", at, "draw", { subject: "seat0" });
    await expect.poll(() => [flags("Brannoc").funThreshold, flags("Isolde").funThreshold]).toEqual([11, 11]);
    await expect.poll(async () => (await stateOf(assistant, at)).pile).toEqual(["major-15"]);
  },
);

test("a change to an actor that fails is put to the GM", async () => {
  const { gm, host, flags } = await tableFor(["gm"]);
  await startNight(gm);
  await stackDeck(gm, ["major-15"]);
  host.failWrite(({ type }) => type === "Actor");
  await button(card(gm, "night"), "Draw a card").click();
  await shows(card(gm, "night"), /A change to Brannoc’s .*fun threshold.* did not go through/);
  expect([flags("Brannoc").funThreshold, flags("Isolde").funThreshold]).toEqual([10, 11]);
  await button(card(gm, "night"), "Write it now").click();
  await expect.poll(() => flags("Brannoc").funThreshold).toBe(11);
});

const IMPATIENCE = {
  "double-clicked": (target) => target.dblclick(),
  "clicked twice": (target) => target.evaluate((element) => [element.click(), element.click()]),
};

test.each(Object.keys(IMPATIENCE))("buttons %s under 500 ms of lag act once", async (way) => {
  const { gm, player1, host, flags } = await tableFor(["gm", "player1"]);
  const place = await prepareCrypt(gm);
  await api(gm, "open", "carousing", { actors: ["Brannoc", "Isolde"].map(uuidOf) });
  await windowOf(gm, "carousing").getByLabel("How long it lasts").selectOption("3");
  await stackDeck(gm, ["cups-4", "major-5"]);
  host.lag(500);
  const twice = async (scope, name) => {
    await IMPATIENCE[way](button(scope, name).first());
    await idle(scope.page());
  };
  const [mine, theirs] = [card(player1, "night"), card(gm, "night")];
  // Either page may hear of a move first, and many a button stands on the card both before it and after.
  const bothShow = (text) => Promise.all([mine, theirs].map((each) => shows(each.locator(".tes-log > summary"), text)));

  await twice(windowOf(gm, "carousing"), "Begin the night");
  await unfold(mine, "Boast first");
  await mine.getByLabel("The deed").fill("Swam the moat");
  await twice(mine, "Boast");
  await twice(mine, "Draw a card");
  await bothShow("Brannoc drew");
  await twice(theirs, /^Skip/);
  await twice(theirs, /^Undo/);
  await twice(theirs, "Draw a card");
  await bothShow("Isolde drew");
  await twice(mine, "Go to bed");
  await bothShow("Brannoc went");
  await twice(theirs, "Go to bed");
  await mine.getByLabel("Name the new friend").fill("Tam");
  await twice(mine, "Add to relationships");
  const [at] = await api(gm, "plays");
  expect(await stateOf(gm, at)).toMatchObject({ pile: ["cups-4", "major-5"], boasts: [{ deed: "Swam the moat" }] });
  await twice(theirs, /^Finish/);

  await api(gm, "open", "undead", { place });
  await twice(windowOf(gm, "undead"), "+1 day");
  await twice(windowOf(gm, "undead"), "Begin an encounter here");
  await unfold(card(player1, "encounter"), "Exorcise all the same");
  await twice(card(player1, "encounter"), "Exorcise");
  await api(player1, "open", "carousing", { tab: "habits" });
  await windowOf(player1, "carousing").getByLabel("A serious vow").fill("No wine");
  await twice(windowOf(player1, "carousing"), /^Take the vow/);
  await api(player1, "open", "two-torches");
  await twice(windowOf(player1, "two-torches"), "Roll a reaction");

  expect(["night", "encounter", "reaction"].map((procedure) => cardsOf(host, procedure).length)).toEqual([1, 1, 1]);
  expect([flags("Brannoc").funThreshold, Object.keys(flags("Brannoc").relationships).length]).toEqual([9, 1]);
  expect(await gm.evaluate(() => game.time.worldTime)).toBe(86_400);
  expect([await notifications(gm), await notifications(player1)]).toEqual([[], []]);
});

test("a plain player is offered and allowed only their own moves", async () => {
  const { gm, player2, host } = await tableFor(["gm", "player2"]);
  const encounter = await api(gm, "start", "undead", { place: await prepareCrypt(gm) });
  const [night, morning] = [await startNight(gm), await startMorning(gm)];
  await shows(card(player2, "night"), "The morning after");
  const offered = await player2
    .locator("#chat-log [data-tes-move]")
    .evaluateAll((all) => all.map(({ dataset }) => `${dataset.tesMove} ${dataset.tesFor ?? ""}`));
  expect(offered.filter((move) => !/^tick $|seat1/.test(move))).toEqual([]);

  const before = structuredClone(host.world);
  for (const [at, move, options] of [
    [night, "draw", { subject: "seat0" }],
    [night, "lastOrders"],
    [morning, "tell", { subject: "card0", meaning: "Gold" }],
    [morning, "bond", { subject: "seat0-boon1", name: "Tam" }],
    [encounter, "exorcise", { subject: "seat0" }],
    [`circle@${uuidOf("Brannoc")}`, "add", { name: "Tam" }],
    [`habits@${uuidOf("Isolde")}`, "set", { threshold: 99 }],
    ["graveyard@world", "addPlace", { name: "Mine" }],
    ["calendar@world", "advance", { days: 1 }],
  ]) {
    await expect(api(player2, "move", at, move, options)).rejects.toThrow("You cannot make that move now.");
  }
  await expect(api(player2, "undo", morning)).rejects.toThrow("You cannot make that move now.");
  await expect(api(player2, "start", "carousing")).rejects.toThrow("Only a GM can do that.");
  expect(host.world).toEqual(before);
});

test("a card or a sender that a player forges is ignored", async () => {
  const { gm, player2 } = await tableFor(["gm", "player2"]);
  const at = await startNight(gm);
  const { step } = JSON.parse(await button(card(gm, "night"), "Draw a card").getAttribute("data-tes-send"));
  await player2.evaluate(
    async ({ at, step }) => {
      const request = {
        id: "forged0000000000",
        version: game.modules.get("tesserae").version,
        at,
        step,
        move: "lastOrders",
        subject: "",
        payload: {},
      };
      game.socket.emit("module.tesserae", {
        kind: "move",
        request,
        sender: game.users.activeGM.id,
        userId: game.users.activeGM.id,
      });
      await ChatMessage.create({ content: "Forged", flags: { tesserae: { card: at } } });
    },
    { at, step },
  );
  await api(player2, "start", "reaction");
  await shows(gm.locator("#chat-log"), "Forged");
  expect([(await stateOf(gm, at)).turn, await gm.locator('#chat-log [data-tes-at^="night@"]').count()]).toEqual([
    "seat0",
    1,
  ]);
});
