import fc from "fast-check";
import { expect, test } from "vitest";
import { diff, patched, reversed, same } from "../../src/engine/change";
import { catalog } from "../../src/registry";
import { unknownReads } from "../support/paint.js";
import { gm } from "../support/table.js";
import { Walk } from "../support/walk.js";

test("a diff leads there and back", () => {
  const { tree } = fc.letrec((tie) => ({
    tree: fc.dictionary(
      fc.constantFrom("a", "b", "c"),
      fc.oneof({ maxDepth: 3 }, fc.nat(2), fc.constant(null), fc.array(fc.nat(1)), tie("tree")),
    ),
  }));
  const property = fc.property(tree, tree, (before, after) => {
    const changes = diff(before, after);
    expect(same(patched(before, changes), after) && same(patched(after, changes.map(reversed)), before)).toBe(true);
  });
  fc.assert(property, { seed: 2026, numRuns: 300 });
});

/** The campaign's pages begin nothing themselves. */
async function giveHistory({ table, picks: [{ uuid }] }) {
  await table.move(gm, `circle@${uuid}`, "add", { name: "Old Tam" });
  await table.move(gm, `consequences@${uuid}`, "add", { text: "A cut", end: "kills", days: 0 });
  await table.move(gm, `consequences@${uuid}`, "show");
  await table.move(gm, "shelf@world", "shelve", {
    id: "prep000000000001",
    name: "zq_0x",
    procedure: "journey",
    options: {},
  });
}

const KEEP_SECRETS = ["undead", "exploration", "dreams", "true-love", "relationships", "domain"];

// The builder's moves are made from its window's acts. It has tests of its own, and so has what it makes.
test.each(catalog.subsystems.filter(({ brings }) => !brings))(
  "$id, played at random, never sticks, leaks or loses a step",
  async (subsystem) => {
    const walks = [];
    for (const seed of [1, 2, 3]) {
      const walk = new Walk(subsystem, seed);
      if (subsystem.witness) await giveHistory(walk);
      walks.push(await walk.play(60));
    }
    const made = walks.flatMap((walk) => walk.made);
    if (KEEP_SECRETS.includes(subsystem.id)) expect(walks.some(({ markers }) => markers.found > 0)).toBe(true);
    expect(unknownReads(`${subsystem.id}/`).join()).toBe("");
    expect(made.some(({ procedure }) => subsystem.procedures.some(({ id }) => id === procedure))).toBe(true);
  },
);

test("a fight reads well to a player under opium, from whom its numbers are hidden", async () => {
  const walk = new Walk(
    catalog.subsystems.find(({ id }) => id === "vigor"),
    1,
  );
  const { table, picks } = walk;
  await table.move(gm, `body@${picks[0].uuid}`, "roll");
  await table.move(gm, `body@${picks[0].uuid}`, "indulge", { vice: "opium" });
  const at = await table.start(gm, "strife", { first: "foes", fighters: picks.map(({ uuid }) => uuid) });
  await table.move(gm, at, "declare", { targets: ["f1"] });
  walk.readCards(at);
  expect(table.state(at).turn.intent.targets).toEqual(["f1"]);
  await walk.play(20);
});
