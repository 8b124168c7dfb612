import { expect, test } from "vitest";
import {
  api,
  button,
  card,
  counts,
  diceShown,
  hideTab,
  holdTimers,
  idle,
  landDice,
  repeats,
  scriptDice,
  shows,
  tableFor,
  uuidOf,
} from "./support/tesserae.js";

const brannoc = uuidOf("Brannoc");
/** How long a verdict waits for dice that never land. */
const PATIENCE = 6000;
const thrown = async (page) => (await diceShown(page)).flatMap(({ dice }) => dice.map(([face]) => face));

test.each(repeats(14, 13))(
  "on generation %i a verdict waits for its dice, in each browser for its own",
  async (generation) => {
    const { gm, player1, join } = await tableFor(["gm", "player1"], { generation, dice3d: "held" });
    const player2 = await join("player2", { dice3d: "disabled" });
    const [loseGmsPatience] = await Promise.all([gm, player1].map((page) => holdTimers(page, PATIENCE)));
    const at = await api(player1, "start", "attempt", { uuid: brannoc });
    const dice = (page) => card(page, "attempt").locator(".tes-polyhedron");
    await scriptDice(gm, [
      [17, 20],
      [4, 20],
    ]);
    await card(player1, "attempt").locator('[data-tes-move="roll"]').click();
    await counts(dice(player2), 2);
    await expect.poll(() => thrown(player1)).toEqual([17, 4]);
    await expect.poll(async () => (await api(player1, "view", at)).state.thrown).toBeTruthy();
    expect([await dice(gm).count(), await dice(player1).count()]).toEqual([0, 0]);
    await landDice(player1);
    await counts(dice(player1), 2);

    await hideTab(player1);
    const fight = await api(gm, "start", "skirmish", { fighters: [brannoc, { name: "Wolf" }] });
    await api(gm, "move", fight, "roll");
    await shows(card(player1, "skirmish"), /Round 1’s group attacks/i);
    // The GM's never land.
    expect(await dice(gm).count()).toBe(0);
    await loseGmsPatience();
    await counts(dice(gm), 2);
  },
);

test("the GM's own dice are thrown for nobody, and a card that comes with its dice waits too", async () => {
  const { gm, player1 } = await tableFor(["gm", "player1"], { dice3d: "held" });
  await api(gm, "move", `dreamer@${brannoc}`, "dream");
  await api(gm, "move", await api(gm, "start", "journey"), "check");
  await api(gm, "start", "reaction", { secret: true });
  await api(gm, "move", `domain@${brannoc}`, "addHolding", { name: "Vale", producers: 9000 });
  await api(gm, "move", `domain@${brannoc}`, "appoint", { name: "Reeve" });
  await api(gm, "move", `domain@${brannoc}`, "account");
  for (const move of [["override", { saveSpell: 15 }], ["meet", { name: "Pip" }], ["save"]])
    await api(gm, "move", `heart@${uuidOf("Odile")}`, ...move);
  await api(gm, "move", `heart@${brannoc}`, "override", { saveSpell: 15 });
  await api(gm, "move", `heart@${brannoc}`, "meet", { name: "Odile" });
  await card(player1, "heart").waitFor();
  expect(await thrown(player1)).toEqual([]);

  await gm.evaluate(async () => void (await ChatMessage.create({ content: "Meanwhile" })));
  await scriptDice(gm, [
    [1, 20],
    [2, 20],
  ]);
  await holdTimers(player1, PATIENCE);
  await button(card(player1, "heart"), /^Roll to resist/).click();
  await expect.poll(() => thrown(player1)).toEqual([1, 2]);
  await idle(player1);
  expect(await player1.locator("#chat-log").innerText()).not.toContain("has fallen");
  await landDice(player1);
  await shows(card(player1, "heart"), "has fallen for Odile");
});
