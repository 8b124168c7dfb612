import fc from "fast-check";
import { expect, test } from "vitest";
import { diff, patched, reversed, same } from "../../src/engine/change";
import { offersIn } from "../support/offers.js";
import { ann, bob, gm, refusal, Table } from "../support/table.js";

const SEEDED = { seed: 2026, numRuns: 60 };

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
  fc.assert(property, { ...SEEDED, numRuns: 300 });
});

const TYPED = {
  grant: { seat: "seat0" },
  setContext: { override: 25 },
  setThreshold: { override: 7 },
  guess: { guess: "?" },
  tell: { meaning: "!" },
  bond: { name: "Tam" },
};

test("any night played from its own buttons can go on, and undoes to how it began", async () => {
  const property = fc.asyncProperty(
    fc.array(fc.constantFrom(6, 10, 12), { minLength: 1, maxLength: 4 }),
    fc.infiniteStream(fc.noBias(fc.nat())),
    async (thresholds, picks) => {
      const table = new Table();
      table.random = (size) => picks.next().value % size;
      const revellers = thresholds.map((funThreshold, index) =>
        table.addActor(`R${index}`, { owner: [ann, bob][index], flags: { funThreshold } }),
      );
      const at = await table.start(gm, "night", { step: 3, revellers });
      const facts = () => [
        table.state(at),
        revellers.map((uuid) => [table.state(`habits@${uuid}`), table.state(`circle@${uuid}`)]),
      ];
      const began = facts();

      for (let moves = 0; moves < 18 && !table.load(at).head.ended; moves++) {
        const offers = [gm, ann, bob].flatMap((user) =>
          offersIn(table.panel(user, at).view).map((offer) => ({ user, ...offer })),
        );
        expect(offers.map(({ move }) => move)).toEqual(
          expect.arrayContaining([table.state(at).turn ? "leave" : "finish"]),
        );
        const { user, move, subject, payload } = offers[table.random(offers.length)];
        expect(await refusal(table.move(user, at, move, { subject, ...TYPED[move], ...payload }))).toBe("accepted");
      }
      while (table.load(at).head.undoable > 0) await table.undo(at);
      expect(facts()).toEqual(began);
    },
  );
  await fc.assert(property, SEEDED);
}, 60_000);
