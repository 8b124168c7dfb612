import { parse } from "valibot";
import { expect, test } from "vitest";
import { deskOf } from "../../src/campaign/desk";
import { STATUS } from "../../src/engine/moves/effect-kinds";
import { journeySchema } from "../../src/subsystems/exploration/journey-state";
import { daysLeft } from "../../src/subsystems/exploration/supplies";
import { clientAt } from "../support/client.js";
import { ann, bob, DAY, gm, refusal, Table } from "../support/table.js";
import { say } from "../support/words.js";

function seated() {
  const table = new Table();
  const [asa, bo] = [table.addActor("Asa", { owner: ann }), table.addActor("Bo", { owner: bob })];
  const results = (at) => Object.values(table.state(at).checks).map(({ faces, result }) => [faces, say(result)]);
  return { table, asa, bo, results };
}

test("only travel shortens the way, and it stops at the end", async () => {
  const { table } = seated();
  const at = await table.start(gm, "journey", { terrain: "sea", toGo: 3 });
  await table.move(gm, at, "travel", { activity: "search" });
  await table.move(gm, at, "travel", { watches: 6 });
  expect(table.state(at)).toMatchObject({ toGo: 0, watches: 4 });
});

test("a region has its own die, pace and table, which stays secret, and one with no table says so", async () => {
  const { table, results } = seated();
  await table.move(gm, "regions@world", "add", { name: "Fen", faces: 20, every: 1, rows: "Leeches\n\nA barge" });
  await table.move(gm, "regions@world", "add", { name: "Moor", faces: 8, every: 1 });
  const at = await table.start(gm, "journey", { region: "fen" });
  table.script = [15, 6, "A barge", 3];
  await table.move(gm, at, "travel", { watches: 6 });
  await table.move(gm, at, "enter", { region: "Moor" });
  await table.move(gm, at, "travel");
  expect(results(at)).toEqual([
    [20, "Nothing much."],
    [20, "A barge"],
    [8, expect.stringMatching(/^A den.*Moor has no table/)],
  ]);
  expect(JSON.stringify(table.snapshot())).not.toMatch(/Leeches|barge/);
  expect(await refusal(table.move(gm, at, "enter", { region: "Sea" }))).toBe("exploration.refused.noRegion");
});

test("players choose for their own, and camp offers each a rest and a dream until they go on", async () => {
  const { table, asa } = seated();
  await table.move(gm, `body@${asa}`, "set", { vigor: 5 });
  const at = await table.start(gm, "journey", { terrain: "sea" });
  expect(await refusal(table.move(bob, at, "choose", { subject: "seat0" }))).not.toBe("accepted");
  await table.move(ann, at, "choose", { subject: "seat0", activity: "camp" });
  expect(table.panel(gm, at).view.stays.map(({ look }) => look)).toEqual([false, "primary"]);
  await table.move(gm, at, "travel", { activity: "camp" });
  const offered = () =>
    table
      .panel(ann, at)
      .followUps.map(({ to }) => to)
      .sort();
  expect([offered(), table.state(at).choices]).toEqual([["dreams", "vigor"], {}]);
  await table.move(gm, at, "travel");
  expect(offered()).toEqual([]);
});

test.each([true, false])(
  "supplies run down, and warn their own travellers, when the clock moves: %s",
  async (movesClock) => {
    const { table, asa } = seated();
    const at = await table.start(gm, "journey", { name: "Fenwick", travellers: [asa], movesClock });
    const desk = (user) => deskOf(clientAt(table, user)).due.map(({ text }) => say(text));
    await table.move(gm, at, "supply", { name: "Food", days: 3 });
    expect(desk(gm)).toEqual([]);
    table.script = [9, 9, 9];
    await table.move(gm, at, "travel", { watches: 6 });
    expect([desk(ann), desk(bob)]).toEqual([[expect.stringMatching(/Fenwick: Food runs out in 2 days/)], []]);
    await table.move(gm, at, "supply", { name: "food", days: 5 });
    expect([desk(gm), Object.keys(table.state(at).supplies).length]).toEqual([[], 1]);
  },
);

test("the dead have no choice, no say and no offers in camp", async () => {
  const { table, asa } = seated();
  const at = await table.start(gm, "journey", { terrain: "sea" });
  await table.move(gm, at, "travel", { activity: "camp" });
  await table.move(ann, at, "choose", { subject: "seat0", activity: "search" });
  await table.write(STATUS + asa, [{ path: ["isDefeated"], after: true }]);
  expect(table.panel(ann, at)).toMatchObject({ followUps: [], view: { travellers: [{ options: [] }, {}] } });
  expect(table.panel(gm, at).view.stays.map(({ look }) => look)).toEqual([false, false]);
  expect(table.panel(bob, at).followUps).not.toEqual([]);
  expect(await refusal(table.move(ann, at, "choose", { subject: "seat0" }))).toBe("core.refused.notNow");
});

test("the GM adds and removes travellers, who keep their choices and have met only what they met", async () => {
  const { table, asa, bo } = seated();
  const at = await table.start(gm, "journey");
  table.script = [1];
  await table.move(gm, at, "check");
  await table.move(gm, at, "share", { subject: Object.keys(table.state(at).checks)[0] });
  await table.move(ann, at, "choose", { subject: "seat0", activity: "search" });
  await table.move(bob, at, "choose", { subject: "seat1", activity: "camp" });
  const mule = table.addActor("Mule", { isCharacter: false });
  expect(await refusal(table.move(ann, at, "join", { uuid: mule }))).toBe("core.refused.notNow");
  expect(await refusal(table.move(ann, at, "leave", { subject: "seat1" }))).toBe("core.refused.notNow");
  expect(await refusal(table.move(gm, at, "join", { uuid: bo }))).toBe("core.roster.twice");
  await table.move(gm, at, "join", { uuid: mule });
  await table.move(gm, at, "leave", { subject: "seat0" });
  const { state, procedure, target } = table.load(at);
  const [{ others }] = procedure.outcomes({ world: table, user: gm, target, state, ended: false });
  const uuids = (people) => people.map(({ uuid }) => uuid);
  expect([uuids(state.travellers), state.choices, uuids(others)]).toEqual([[bo, mule], { seat0: "camp" }, [asa, bo]]);
});

const foodOn = (table, at) => table.panel(gm, at).view.supplies[0].days;
async function provisioned(table, options) {
  table.random = () => 9;
  const at = await table.start(gm, "journey", options);
  await table.move(gm, at, "supply", { name: "Food", days: 10 });
  return at;
}

test("a party eats for its own watches and the GM's time, and never for another's, even after that has arrived", async () => {
  const { table } = seated();
  const [one, other] = [await provisioned(table), await provisioned(table)];
  const food = () => [one, other].map((at) => foodOn(table, at));
  await table.move(gm, one, "travel", { watches: 12 });
  await table.move(gm, other, "travel", { watches: 6 });
  expect(food()).toEqual([8, 9]);
  await table.undo(other);
  expect(food()).toEqual([8, 10]);
  table.now += DAY;
  expect(food()).toEqual([7, 9]);
  await table.move(gm, one, "finish");
  expect(foodOn(table, other)).toBe(9);
});

test("moving the clock by hand for watches that left it alone uses nothing twice", async () => {
  const { table } = seated();
  const at = await provisioned(table, { movesClock: false });
  await table.move(gm, at, "travel", { watches: 12 });
  table.now += 2 * DAY;
  expect(foodOn(table, at)).toBe(8);
  await table.move(gm, at, "set", { movesClock: true });
  await table.move(gm, at, "travel", { watches: 6 });
  table.now += DAY;
  expect(foodOn(table, at)).toBe(6);
});

test("a supply of format 2 has as much left as it had", () => {
  const { table } = seated();
  const old = {
    firstWatch: 1,
    watches: 12,
    sinceCheck: 0,
    supplies: { food: { name: "Food", days: 10, at: 0, watch: 0 } },
  };
  const state = parse(journeySchema, old);
  table.now = 3 * DAY;
  expect(daysLeft(state.supplies.food, state, table)).toBe(7);
});
