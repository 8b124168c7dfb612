// Players on tablets, in each language.
import { expect, test } from "vitest";
import manifest from "../../module.json";
import { readLanguage } from "../../scripts/sources.js";
import {
  api,
  card,
  counts,
  idle,
  seedDice,
  shows,
  stackDeck,
  startDuel,
  startNight,
  stateOf,
  tableFor,
  unfoldAll,
  uuidOf,
} from "./support/tesserae.js";
import { smallTargets, TABLET } from "./support/touch.js";
import { playEverything, playOn, tour } from "./support/tour.js";

const tap = (scope, move) => scope.locator(`[data-tes-move="${move}"]:visible`).first().tap();

test.each(manifest.languages.map(({ lang }) => lang))(
  "a night, a duel and a week of downtime are played by touch in %s",
  async (language) => {
    const { TESSERAE: words } = readLanguage(language);
    const { gm, player1, flags } = await tableFor([], { language }).then(async (table) => ({
      ...table,
      gm: await table.join("gm", TABLET),
      player1: await table.join("player1", TABLET),
    }));
    const both = (procedure) => [card(gm, procedure), card(player1, procedure)];
    const isOver = (own) => shows(own, words.core.teach.over);

    const inn = await startNight(gm, { revellers: [uuidOf("Brannoc")] });
    const pileHas = (cards) => expect.poll(async () => (await stateOf(player1, inn)).pile.length).toBe(cards);
    const [night, ownNight] = both("night");
    await stackDeck(gm, ["cups-9", "major-20"]);
    await tap(ownNight, "draw");
    await pileHas(1);
    await idle(ownNight);
    // Two quick taps on one spot count as one.
    await ownNight.locator(".tes-query").tap();
    await tap(ownNight, "draw");
    await pileHas(2);
    await tap(night, "finish");
    await isOver(ownNight);

    const at = await startDuel(gm, "Wight");
    const [duel, ownDuel] = both("duel");
    await shows(ownDuel, words.duel.advice.bid);
    for (const [hand, rank] of [
      [ownDuel, 3],
      [duel.locator('[data-tes-hand="B"]'), 9],
    ]) {
      await hand.locator(`[type="radio"][value="${rank}"]`).tap();
      await tap(hand, "seal");
    }
    await shows(ownDuel, words.duel.stakes.physical[6]);
    await tap(ownDuel, "turnPrize");
    await ownDuel.locator(".tes-sure summary").tap();
    expect((await stateOf(gm, at)).ending).toBe(null);
    await tap(ownDuel.locator(".tes-sure"), "seal");
    await duel.locator('[data-tes-hand="B"] [type="radio"][value="1"]').tap();
    await tap(duel.locator('[data-tes-hand="B"]'), "seal");
    await tap(duel, "finish");
    await isOver(ownDuel);

    const party = await api(gm, "start", "downtime", { members: [uuidOf("Brannoc")] });
    const [weeks, ownWeeks] = both("weeks");

    await tap(ownWeeks, "add");
    await expect.poll(() => flags("Brannoc").plans?.w1?.actions.length).toBe(1);
    await shows(ownWeeks, words.downtime.kind.work);
    await tap(weeks, "close");
    await expect.poll(async () => (await stateOf(gm, party)).week).toBe(2);
  },
);

test("on a tablet, all that a player can press is 40 px or more, and a resting finger is told what hovering says", async () => {
  const { gm, join } = await tableFor(["gm"]);
  const player = await join("player1", TABLET);
  const faults = [];
  async function check(where, selector) {
    await unfoldAll(player.locator(selector));
    const roots = player.locator(selector);
    const spills = (all) =>
      all
        .flatMap((root) => [root, ...root.querySelectorAll(".tes-page")])
        .filter((box) => box.scrollWidth > box.clientWidth + 1)
        .map((box) => `too wide: ${box.innerText.slice(0, 30)}`);
    faults.push(
      ...[...(await roots.evaluateAll(smallTargets)), ...(await roots.evaluateAll(spills))].map(
        (each) => `${where}: ${each}`,
      ),
    );
  }
  await seedDice(gm);
  const plays = await playEverything(gm);
  await check("begun", "#chat-log .tes-root");
  await playOn(gm, plays);
  await check("under way", "#chat-log .tes-root");
  await tour(player, (where) => check(where, ".tes-root-window"));
  expect(faults).toEqual([]);

  const opener = card(player, "duel").locator('[data-tes-act="resume"]');
  await opener.dispatchEvent("pointerdown", { pointerType: "touch" });
  await shows(player.getByRole("tooltip"), "Open the window");
  for (const type of ["pointerup", "click"]) await opener.dispatchEvent(type);
  await counts(player.locator(".tes-window, .tes-tip"), 0);
});
