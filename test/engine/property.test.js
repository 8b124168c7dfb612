import fc from "fast-check";
import { expect, test } from "vitest";
import { diff, patched, reversed, same } from "../../src/engine/change";
import { catalog } from "../../src/registry";
import { render } from "../support/paint.js";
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

const UNREAD = new RegExp(
  `NaN|undefined|\\[object|\\{\\w+\\}|\\b(core|fray|links|${catalog.subsystems.map(({ id }) => id).join("|")})\\.[a-z]\\w+`,
);

/** What a user could see or hear of it has no broken value and no key without words. */
function mustRead(template, view) {
  const text = render(template, view).replace(/ (data-tes-[\w-]+|src|name|value)="[^"]*"/g, "");
  const found = UNREAD.exec(text);
  if (found) throw new Error(`${template} shows: ${text.slice(Math.max(0, found.index - 60), found.index + 60)}`);
}

const KEEP_SECRETS = ["undead", "exploration", "dreams", "true-love", "relationships", "domain"];

test.each(catalog.subsystems)("$id, played at random, never sticks, leaks or loses a step", async (subsystem) => {
  const walks = [];
  for (const seed of [1, 2, 3]) walks.push(await new Walk(subsystem, seed, mustRead).play(60));
  const made = walks.flatMap((walk) => walk.made);
  if (KEEP_SECRETS.includes(subsystem.id)) expect(walks.some(({ markers }) => markers.found > 0)).toBe(true);
  expect(made.some(({ procedure }) => subsystem.procedures.some(({ id }) => id === procedure))).toBe(true);
});
