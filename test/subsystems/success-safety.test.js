import { beforeEach, expect, test } from "vitest";
import { oddsAt } from "../../src/subsystems/success-safety/rules";
import { offersIn } from "../support/offers.js";
import { ann, bob, gm, refusal, Table } from "../support/table.js";

const NO = "core.refused.notNow";
let table, asa, at;

const view = (user = ann) => table.panel(user, at).view;
const levels = () => view().pools.map(({ level }) => level);
const bands = () => view().pools.map(({ band }) => band);
const assign = (user, subject, pool, reason) => table.move(user, at, "assign", { subject, pool, reason });
const idOf = (kind) => Object.entries(table.state(at).factors).find(([, each]) => each.kind === kind)[0];
async function roll(...faces) {
  table.script = faces;
  await table.move(ann, at, "roll");
  expect(table.script).toEqual([]);
}

beforeEach(async () => {
  table = new Table();
  asa = table.addActor("Asa", { owner: ann });
  at = await table.start(ann, "attempt", { uuid: asa });
});

test.each([-3, -2, -1, 0, 1, 2, 3])("the odds at level %i are those of every possible throw", (level) => {
  const faces = Array.from({ length: 20 }, (_, index) => index + 1);
  const keep = level < 0 ? Math.min : Math.max;
  let kept = faces;
  for (let die = 0; die < Math.abs(level); die++) kept = kept.flatMap((a) => faces.map((b) => keep(a, b)));
  const share = (low, high) => expect.closeTo(kept.filter((n) => n >= low && n <= high).length / kept.length, 12);
  expect(oddsAt(level)).toEqual({
    worst: share(1, 1),
    worse: share(2, 10),
    better: share(11, 19),
    best: share(20, 20),
  });
});

test.each([
  [1, 2, "worst", "worse"],
  [10, 11, "worse", "better"],
  [19, 20, "better", "best"],
])("a plain roll of %i and %i is %s and %s", async (success, safety, ...expected) => {
  table.script = [success, safety];
  at = await table.start(ann, "attempt", { uuid: asa, isPlain: true });
  expect(bands()).toEqual(expected);
});

test("factors cancel; above 0 the best die counts, and below it the worst", async () => {
  for (const kind of ["routine", "prepared", "teamwork"]) await assign(ann, kind, "success");
  await assign(gm, "chaos", "success");
  await assign(gm, "hurry", "safety");
  expect(levels()).toEqual([2, -1]);
  await roll(1, 20, 20, 20, 1);
  expect(bands()).toEqual(["best", "worst"]);
  expect(view().pools[0].dice.map(({ isHit }) => isHit)).toEqual([false, true, false]);
});

test("a factor counts once and moves between the pools, but cleverness repeats", async () => {
  for (const pool of ["success", "success", "safety"]) await assign(ann, "routine", pool);
  expect(levels()).toEqual([0, 1]);
  for (const pool of ["success", "success", "safety"]) await assign(ann, "clever", pool);
  await table.move(ann, at, "withdraw", { subject: idOf("routine") });
  expect(levels()).toEqual([2, 1]);
});

test.each([
  ["boon", ann, 1],
  ["bane", gm, -1],
])("each %s needs a reason of its own", async (kind, user, sign) => {
  expect(await refusal(assign(user, kind, "success", " "))).toBe("success-safety.refused.noReason");
  await assign(user, kind, "success", "Fog");
  expect(await refusal(assign(user, kind, "safety", "fog"))).toBe("success-safety.refused.sameReason");
  await assign(user, kind, "safety", "Rain");
  expect(levels()).toEqual([sign, sign]);
});

test("everyone sees every factor in its pool, under its own name", async () => {
  await assign(ann, "routine", "success", "Something grander");
  await assign(gm, "bane", "safety", "Fog");
  for (const user of [gm, ann, bob])
    expect(view(user).pools.map(({ factors }) => factors)).toMatchObject([
      [{ label: { key: "success-safety.brief.routine" }, isAdvantage: true }],
      [{ label: "Fog", isAdvantage: false }],
    ]);
});

test("disadvantages are the GM's, and an onlooker can do nothing", async () => {
  await assign(gm, "hurry", "safety");
  const tries = [
    [ann, "assign", { subject: "hurry", pool: "success" }],
    [ann, "withdraw", { subject: idOf("hurry") }],
    [bob, "assign", { subject: "routine", pool: "success" }],
    [bob, "roll"],
    [gm, "assign", { subject: "luck", pool: "success" }],
    [gm, "override", { subject: "success", band: "best" }],
  ];
  for (const [user, ...move] of tries) expect(await refusal(table.move(user, at, ...move))).toBe(NO);
  expect(offersIn(view(bob))).toEqual([]);
  expect(await refusal(table.start(bob, "attempt", { uuid: asa }))).toBe("core.refused.notYours");
});

test("a GM's card for nobody in particular is any player's, but a player's is their own", async () => {
  at = await table.start(gm, "attempt", {});
  expect(await refusal(assign(bob, "routine", "safety"))).toBe("accepted");
  at = await table.start(ann, "attempt", {});
  expect(await refusal(assign(bob, "routine", "safety"))).toBe(NO);
});

test("the roll closes the card, until the GM takes it back", async () => {
  await assign(ann, "routine", "success");
  await roll(3, 4, 5);
  expect([await refusal(table.move(ann, at, "roll")), await refusal(assign(gm, "hurry", "safety"))]).toEqual([NO, NO]);
  expect(offersIn(view())).toEqual([]);
  await table.undo(at);
  await assign(gm, "hurry", "safety");
  expect([levels(), table.state(at).thrown]).toEqual([[1, -1], null]);
});

test("the GM alone can rule on a pool, and the ruling shows until it agrees with the dice", async () => {
  await roll(3, 12);
  const rule = (user, band) => table.move(user, at, "override", { subject: "success", band });
  expect(await refusal(rule(ann, "best"))).toBe(NO);
  await rule(gm, "best");
  expect(view().pools).toMatchObject([
    { band: "best", byGm: true },
    { band: "better", byGm: false },
  ]);
  await rule(gm, "worse");
  expect(view().pools[0]).toMatchObject({ band: "worse", byGm: false });
});

test("a card holds 30 factors", async () => {
  for (let count = 0; count < 30; count++) await assign(ann, "clever", "success");
  expect(await refusal(assign(ann, "clever", "success"))).toBe("core.refused.listFull");
});
