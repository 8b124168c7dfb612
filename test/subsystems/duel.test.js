import fc from "fast-check";
import { expect, test } from "vitest";
import { readChoice } from "../../src/engine/secrets/seals";
import { seeded } from "../support/random.js";
import { gm, refusal, Table } from "../support/table.js";
import { say } from "../support/words.js";

async function duelOf(options = {}, script = []) {
  const table = Object.assign(new Table(), { script, random: seeded(1) });
  const at = await table.start(gm, "duel", { duellists: [{ name: "A" }, { name: "B" }], ...options });
  return { table, at, bid: (A, B) => table.choose(at, { A: { card: A }, B: { card: B } }) };
}

test.each([
  [[{ name: "A" }], "duel.refused.needsTwo"],
  [Array(2).fill({ name: "A", isAutomatic: true }), "duel.refused.bothAutomatic"],
  [Array(2).fill({ name: "A", stakeSuit: "cups" }), "duel.refused.sameSuit"],
  [Array(2).fill({ name: "A", stakes: "toString" }), "duel.refused.noStakes"],
])("a bad set-up is refused: %#", async (duellists, key) => expect(await refusal(duelOf({ duellists }))).toBe(key));

test("a card that has been played is refused by name", async () => {
  const { table, at, bid } = await duelOf({}, ["A1"]);
  await bid(5, 4);
  await table.move(gm, at, "turnPrize");
  expect(() => readChoice(table.load(at), "A", { card: 5 })).toThrow("duel.refused.notInHand");
});

test("each duellist's own table says what a prize costs, and whether it ends the duel", async () => {
  const duellists = [{ name: "A", stakes: "nobles" }, { name: "B" }];
  const { table, at, bid } = await duelOf({ duellists }, ["A10", "B9", "A9"]);
  const endings = [];
  for (const [A, B] of [
    [1, 2],
    [4, 3],
    [5, 6],
  ]) {
    if (!table.state(at).prize) await table.move(gm, at, "turnPrize");
    await bid(A, B);
    endings.push(table.state(at).ending);
  }
  await table.move(gm, at, "finish", { epilogue: "No mercy." });
  const [ending, first, second] = [...table.chronicles.values()][0].sections;
  expect([endings, ending.lines[1]]).toEqual([[null, null, "lethal"], "No mercy."]);
  expect([...first.lines, ...second.lines].map(({ data }) => data.cost.key)).toEqual([
    "duel.stakes.nobles.10",
    "duel.stakes.nobles.9",
    "duel.stakes.physical.9",
  ]);
});

test("a lethal injury that is struck leaves no death on the card, and the duel goes on", async () => {
  const { table, at, bid } = await duelOf({}, ["A10"]);
  const told = () => [table.state(at).ending, say(table.panel(gm, at).view.outcomes[0].text)];
  await bid(5, 5);
  await table.move(gm, at, "strike", { subject: "A-A10" });
  expect(told()).toEqual(["lethal", "B suffers: Death on the spot."]);
  await table.move(gm, at, "strike", { subject: "B-A10" });
  expect(told()).toEqual([null, expect.stringMatching(/costs nothing, by the GM’s word\.$/)]);
  expect(await refusal(table.move(gm, at, "turnPrize"))).toBe("accepted");
});

test("with tarot the Page is out of the hand, the Knight is 11, and all four suits are used", async () => {
  const { table, at } = await duelOf(
    { deck: "tarot", duellists: [{ name: "A", stakeSuit: "swords" }, { name: "B" }] },
    ["A11"],
  );
  const { prize, duellists } = table.panel(gm, at).view;
  expect(prize.card.picture).toBe("tarot/swords-12");
  expect(duellists[0].hand.slice(-3).map(({ card }) => card.picture)).toEqual(
    [12, 13, 14].map((rank) => `tarot/cups-${rank}`),
  );
  expect(new Set([table.state(at).A, table.state(at).B].flatMap(({ suits }) => Object.values(suits))).size).toBe(4);
});

test("an interrupted duel can go on with no prize lost", async () => {
  const { table, at } = await duelOf();
  await table.move(gm, at, "interrupt");
  await table.move(gm, at, "goOn");
  expect([table.state(at).ending, table.state(at).prizes.length]).toEqual([null, 26]);
});

test("the automatic opponent's bid does not depend on the sealed one, and varies", async () => {
  const answer = async (seed, card) => {
    const { table, at } = await duelOf({ duellists: [{ name: "A" }, { name: "B", isAutomatic: true }] }, ["A7"]);
    table.random = seeded(seed);
    await table.choose(at, { A: { card } });
    return table.state(at).last.bids.B;
  };
  const seeds = [1, 2, 3, 4, 5, 6, 7, 8];
  const [low, high] = await Promise.all([1, 13].map((card) => Promise.all(seeds.map((seed) => answer(seed, card)))));
  expect(low).toEqual(high);
  expect(new Set(low).size).toBeGreaterThan(2);
});

test("any duel ends, with legal automatic bids and no prize in two places", async () => {
  const property = fc.asyncProperty(fc.nat(), async (seed) => {
    const { table, at } = await duelOf({
      stakes: "nobles",
      duellists: [{ name: "A" }, { name: "B", isAutomatic: true }],
    });
    table.random = seeded(seed);
    while (!table.state(at).ending) {
      if (!table.state(at).prize) await table.move(gm, at, "turnPrize");
      const { A, B, prize, prizes, reshuffle } = table.state(at);
      expect(new Set([prize, ...prizes, ...reshuffle]).size).toBe(1 + prizes.length + reshuffle.length);
      await table.choose(at, { A: { card: A.hand[table.random(A.hand.length)] } });
      expect(B.hand).toContain(table.state(at).last.bids.B);
    }
  });
  await fc.assert(property, { seed: 2026, numRuns: 25 });
}, 60_000);
