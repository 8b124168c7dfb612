import { beforeEach, expect, test } from "vitest";
import { ann, bob, gm, refusal, Table } from "../support/table.js";

let table, at;
beforeEach(async () => {
  table = new Table();
  table.random = () => 0;
  const duellists = [table.addActor("Asa", { owner: ann }), table.addActor("Bea", { owner: bob })];
  at = await table.start(gm, "duel", { duellists });
});

const statuses = () => table.panel(gm, at).view.duellists.map(({ sealed }) => sealed?.status);
const hashOf = (seat) => table.load(at).head.seals[seat].hash;

async function sealBoth(a = 5, b = 4) {
  await table.seal(ann, at, "A", { card: a });
  await table.seal(bob, at, "B", { card: b });
}

test("a seal is its seat's, and can be changed until the last one is in", async () => {
  expect(await refusal(table.seal(bob, at, "A", { card: 1 }))).toBe("core.refused.notNow");
  expect(await refusal(table.move(bob, at, "seal", { subject: "B", hashes: { A: "0".repeat(64) } }))).toBe(
    "core.refused.notNow",
  );
  await table.seal(ann, at, "A", { card: 1 });
  expect(table.panel(bob, at).waiting).toMatchObject({ names: ["Bea"], isMine: true });
  await sealBoth();
  expect(await refusal(table.seal(ann, at, "A", { card: 9 }))).toBe("core.refused.notNow");
  await table.open(at);
  expect(table.state(at).last.bids).toEqual({ A: 5, B: 4 });
});

test("nothing is opened before all are in", async () => {
  await table.seal(ann, at, "A", { card: 5 });
  const before = table.snapshot();
  await table.open(at);
  expect(table.snapshot()).toEqual(before);
});

test.each([
  ["is missing", () => table.vault.delete(hashOf("B"))],
  ["is for another card", () => (table.vault.get(hashOf("B")).text = '{"card":13}')],
])("when an opening %s, only that seat chooses again, and the other stays bound and hidden", async (_, spoil) => {
  await sealBoth();
  spoil();
  await table.open(at);
  expect([statuses(), table.state(at).last]).toEqual([["in", "lost"], null]);
  expect(await refusal(table.seal(ann, at, "A", { card: 9 }))).toBe("core.refused.notNow");
  await table.seal(bob, at, "B", { card: 7 });
  await table.open(at);
  expect(table.state(at).last.bids).toEqual({ A: 5, B: 7 });
});

test.each([14, 2.5, "5", null])(
  "a bid of %j that was sealed without the browser's check is not played",
  async (card) => {
    await sealBoth(5, card);
    await table.open(at);
    expect(statuses()).toEqual(["in", "lost"]);
  },
);

test("the opponent's hash cannot be copied", async () => {
  await table.seal(ann, at, "A", { card: 5 });
  expect(await refusal(table.move(bob, at, "seal", { subject: "B", hashes: { B: hashOf("A") } }))).toBe(
    "core.refused.notNow",
  );
});

test("after an undo everyone chooses afresh, and a move that is no new step leaves seals alone", async () => {
  await sealBoth();
  await table.open(at);
  await table.undo(at);
  expect([statuses(), table.state(at).A.hand.length]).toEqual([["open", "open"], 13]);
  await table.seal(ann, at, "A", { card: 5 });
  await table.move(gm, at, "inflict", { subject: "B", row: 1 });
  expect(statuses()).toEqual(["in", "open"]);
});
