import fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/engine/limits";
import { inFull, shortened } from "../../src/engine/storage/history";
import { CAMPAIGN } from "../../src/engine/world";
import { readVillagers } from "../../src/subsystems/village/csv";
import { crowd } from "../bench/crowd.js";
import { ann, gm, Table } from "../support/table.js";
import { say } from "../support/words.js";

const sizeOf = (value) => JSON.stringify(value).length;

test("a shortened change is whole again beside the value that it left, and beside no other", () => {
  const list = fc.array(fc.oneof(fc.string(), fc.nat(9)), { maxLength: 5 });
  const filler = Array(200).fill("same");
  const property = fc.property(list, list, fc.nat(200), fc.boolean(), (old, fresh, at, asText) => {
    const [before, after] = [old, fresh]
      .map((own) => filler.toSpliced(at, 0, ...own))
      .map((all) => (asText ? JSON.stringify(all) : all));
    const stored = shortened({ path: ["value"], before, after });
    expect(sizeOf(stored)).toBeLessThan(sizeOf([old, fresh]) * 8 + 200);
    expect(inFull({ value: after }, stored)).toEqual({ path: ["value"], before, after });
    expect(inFull({ value: "something else" }, stored)).toBeUndefined();
  });
  fc.assert(property, { seed: 2026, numRuns: 200 });
});

test("importing and clearing a village again and again keeps one clearing's worth, and it can be undone", async () => {
  const [table, at] = [new Table(), "village@world"];
  const villagers = readVillagers(crowd(2000), say);
  const sizes = [];
  for (let times = 0; times < 3; times++) {
    await table.move(gm, at, "import", { villagers });
    await table.move(gm, at, "clear");
    sizes.push(sizeOf(table.stored(CAMPAIGN)));
  }
  expect(sizes[2]).toBeLessThan(sizes[0] * 1.01);
  await table.move(gm, at, "set", { name: "Nether Fen" });
  for (let steps = 0; steps < 2; steps++) await table.undo(at);
  expect(Object.keys(table.state(at).villagers)).toHaveLength(2000);
  await table.move(gm, at, "clear");
  for (let moves = 0; moves < LIMITS.undoDepth; moves++) await table.move(gm, at, "set", { name: `Fen ${moves}` });
  expect(sizeOf(table.stored(CAMPAIGN))).toBeLessThan(20_000);
});

test("answering one of 30 characters adds about a kilobyte of history, and is undone", async () => {
  const table = new Table();
  const members = Array.from({ length: 30 }, (_, index) => table.addActor(`Hero${index}`, { owner: ann }));
  const at = await table.start(gm, "weeks", { members });
  await table.move(gm, at, "close");
  const tell = { subject: Object.keys(table.state(at).reports)[17], outcome: "eleven long" };
  await table.move(gm, at, "tell", tell);
  const before = table.snapshot()[0].filter(([uuid]) => uuid.startsWith("Page."));
  await table.move(gm, at, "share", { subject: tell.subject });
  const { h2, h3 } = table.load(at).flags.ledgers.weeks.history;
  expect(Math.max(h2.length, h3.length)).toBeLessThan(1500);
  await table.undo(at);
  const pages = (documents) =>
    documents.filter(([uuid]) => uuid.startsWith("Page.")).map(([, { flags }]) => flags.page);
  expect(pages(table.snapshot()[0])).toEqual(pages(before));
});
