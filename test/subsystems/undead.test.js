import { beforeEach, describe, expect, test } from "vitest";
import { look } from "../../src/engine/view/scope";
import { sanctityNow } from "../../src/subsystems/undead/encounter";
import { soulView } from "../../src/subsystems/undead/soul-view";
import { spookinessOf } from "../../src/subsystems/undead/souls";
import { ann, bob, DAY, gm, refusal, Table } from "../support/table.js";

const GRAVES = "graveyard@world";
let table, crypt, wight, asa;

const graves = (move, options) => table.move(gm, GRAVES, move, options);
const idOf = (list, name) => Object.entries(table.state(GRAVES)[list]).find(([, each]) => each.name === name)[0];
const soul = (name) => table.state(GRAVES).souls[idOf("souls", name)];
const level = (name) => spookinessOf(soul(name), table.clock()).total;
const edit = (name, changes) => graves("editSoul", { subject: idOf("souls", name), ...changes });
const status = (name) => {
  const scope = look({ world: table, user: gm }, table.load(GRAVES).procedure, "world");
  return soulView(scope, idOf("souls", name), scope.state.souls[idOf("souls", name)]).rites[0].status;
};

beforeEach(async () => {
  table = new Table();
  asa = table.addActor("Asa", { owner: ann });
  wight = table.addActor("Wight", { isCharacter: false });
  await graves("addPlace", { name: "Crypt" });
  crypt = idOf("places", "Crypt");
  await graves("addSouls", { names: "Wight, Abbot", place: crypt });
});

test.each(["revive", "liftRite"])(
  "after %s, neither the Caul-Sister nor the corpse shows her passage",
  async (move) => {
    await graves("caul", { soul: idOf("souls", "Abbot"), performer: "Nan", dressed: true, caulNights: 366 });
    const nan = idOf("souls", "Nan");
    await graves("die", { subject: nan });
    const [rite] = Object.keys(soul("Abbot").rites);
    expect(soul("Nan").passedInto).toBe("Abbot");
    await graves(move, { subject: move === "revive" ? nan : rite });
    expect([soul("Nan").passedInto, soul("Abbot").rites]).toEqual(["", {}]);
  },
);

test("one of the dead who is added to a second place stays in the first", async () => {
  await edit("Wight", { kinslaying: true });
  await graves("addPlace", { name: "Barrow" });
  const barrow = idOf("places", "Barrow");
  for (let times = 0; times < 2; times++) await graves("addSouls", { names: "Wight", place: barrow });
  expect(Object.values(table.state(GRAVES).souls).filter(({ uuid }) => uuid === wight)).toMatchObject([
    { place: crypt, kinslaying: true },
    { place: barrow, kinslaying: true, override: null },
  ]);
});

test("an actor's flag follows its tally, and goes with the record", async () => {
  await edit("Wight", { buried: true });
  expect(table.flags(wight).spookiness).toBe(-1);
  await graves("removeSoul", { subject: idOf("souls", "Wight") });
  expect(table.flags(wight).spookiness).toBeUndefined();
  await table.undo(GRAVES);
  expect(table.flags(wight).spookiness).toBe(-1);
});

test.each([
  [6, 0],
  [7, 1],
  [365, 1],
  [366, 2],
  [9000, 2],
  [-30, 0],
])("offerings for %i nights shift by %i, either way", async (nights, shift) => {
  await edit("Wight", { request: "presence" });
  await edit("Abbot", { request: "slumber" });
  table.now = nights * DAY;
  await table.tidy();
  expect([table.flags(wight).spookiness, level("Abbot")]).toEqual([shift, 0 - shift]);
});

test("honour wears off after a year", async () => {
  await edit("Abbot", { honoured: true });
  table.now = 365 * DAY;
  expect(level("Abbot")).toBe(-1);
  table.now += DAY;
  expect(level("Abbot")).toBe(0);
});

test("players can make no move on the graveyard", async () =>
  expect(await refusal(table.move(ann, GRAVES, "addPlace", { name: "Mine" }))).toBe("core.refused.notNow"));

describe("rituals", () => {
  test("the Turret needs an old burial and unread writing, works once, and marks the performer", async () => {
    const turret = (options) =>
      refusal(
        graves("turret", { soul: idOf("souls", "Abbot"), performer: "Asa", century: true, unread: true, ...options }),
      );
    expect(await turret()).toBe("undead.refused.unsuited");
    await edit("Abbot", { buried: true });
    expect(await turret({ unread: false })).toBe("undead.refused.conditions");
    table.script = [6];
    expect([await turret(), await turret()]).toEqual(["accepted", "undead.refused.unsuited"]);
    expect([level("Abbot"), soul("Abbot").form, table.flags(asa).spookiness]).toEqual([4, "smoke", 2]);
  });

  test("the Voice is resisted where the singer is, and lasts while tongue and body stay", async () => {
    await edit("Abbot", { buried: true, cannibal: true });
    table.script = [6];
    await graves("voice", { soul: idOf("souls", "Abbot"), performer: "Morwen", tongueGiven: true });
    expect(status("Abbot").key).toBe("undead.voice.walks");
    await graves("addPlace", { name: "Meadow", sunlight: true });
    await edit("Morwen", { place: idOf("places", "Meadow") });
    expect(status("Abbot")).toMatchObject({ key: "undead.voice.rests", data: { holy: 8 } });
    await graves("editRite", { subject: Object.keys(soul("Abbot").rites)[0], inGrave: false });
    expect([level("Abbot"), status("Abbot").key]).toEqual([0, "undead.voice.silent"]);
  });

  test("the Stallion Path rolls once for all, who obey the spookiest there, living or dead", async () => {
    table.script = [2];
    await graves("stallion", {
      souls: ["Wight", "Abbot"].map((name) => idOf("souls", name)),
      performer: "Morwen",
      blood: true,
      unapproved: true,
    });
    expect([level("Wight"), level("Abbot"), status("Abbot").data.names]).toEqual([1, 1, ["Morwen"]]);
    await edit("Wight", { override: 5 });
    expect([status("Abbot").data.names, status("Wight").key]).toEqual([["Wight"], "undead.stallion.leads"]);
  });

  test.each([
    [365, false, 1],
    [366, false, 3],
    [366, true, 4],
  ])("dying %i nights into the Caul-Sister, twin %s, leaves the corpse at %i", async (nights, twin, total) => {
    await edit("Abbot", { tragicDeath: true });
    await graves("caul", { soul: idOf("souls", "Abbot"), performer: "Morwen", dressed: true, twin });
    table.now = nights * DAY;
    await graves("die", { subject: idOf("souls", "Morwen") });
    expect(level("Abbot")).toBe(total);
  });
});

describe("an encounter", () => {
  let at;
  const holy = () => sanctityNow(table, crypt, table.state(GRAVES).places[crypt]).total;
  const exorcise = (user = ann) => refusal(table.move(user, at, "exorcise", { subject: "seat0" }));
  beforeEach(async () => {
    await edit("Wight", { override: 6 });
    await table.move(ann, `sacrament@${asa}`, "tick", { vestments: true, keptOath: true });
    at = await table.start(gm, "encounter", { place: crypt });
  });

  test("allows one try, whose dice count until it ends, and whose level is remembered", async () => {
    table.script = [2, 3];
    expect([await exorcise(bob), await exorcise(), await exorcise()]).toEqual([
      "core.refused.notNow",
      "accepted",
      "core.refused.notNow",
    ]);
    expect([holy(), table.state(at).attempt.turned, table.flags(asa).sacrament.turned]).toEqual([6, ["Wight"], [6]]);
    expect(await refusal(table.start(gm, "encounter", { place: crypt }))).toBe("undead.refused.underWay");
    await table.move(gm, at, "end");
    expect(holy()).toBe(4);

    at = await table.start(gm, "encounter", { place: crypt });
    expect(table.panel(ann, at).view.exorcists[0].power.total).toBe(3);
    await edit("Wight", { override: 7 });
    expect(table.panel(ann, at).view.exorcists[0].power.total).toBe(2);
  });

  test("the GM's number replaces the dice, and the verdict and the memory follow it", async () => {
    table.script = [2, 3];
    await exorcise();
    await table.move(gm, at, "override", { override: 1 });
    expect([holy(), table.state(at).attempt.unturned, table.flags(asa).sacrament.turned]).toEqual([5, ["Wight"], []]);
    await table.move(gm, at, "override", { override: null });
    expect([holy(), table.state(at).attempt.turned, table.flags(asa).sacrament.turned]).toEqual([6, ["Wight"], [6]]);
  });

  test("with ratings hidden shows players no number, no odds and nobody who rests", async () => {
    await graves("editPlace", { subject: crypt, hidden: true });
    const { view } = table.panel(ann, at);
    expect([view.haunt, view.sanctity, view.exorcists[0].odds]).toEqual([undefined, undefined, []]);
    expect(JSON.stringify(view)).not.toMatch(/Abbot|"level"|"margin"/);
    expect(table.panel(gm, at).view.exorcists[0].odds).toMatchObject([{ ways: 12, outOf: 36 }]);
  });

  test("gives players' browsers only those who can be noticed, and follows the graveyard", async () => {
    const shown = () => JSON.stringify([table.panel(ann, at), table.stored(at.split("@")[1])]);
    expect(table.panel(ann, at).view.haunt.dead).toMatchObject([{ level: 6, person: { name: "Wight" } }]);
    expect(shown()).not.toMatch(/Abbot|"byGm":true/);
    await edit("Abbot", { override: 5 });
    expect(shown()).toMatch(/Abbot/);
  });

  test("with ratings hidden keeps back the bonus for having turned this one before", async () => {
    await table.move(gm, `sacrament@${asa}`, "setTurned", { level: 6 });
    await graves("editPlace", { subject: crypt, hidden: true });
    table.script = [3, 5];
    await exorcise();
    const [{ view, log }, own] = [table.panel(ann, at), table.panel(gm, at)];
    expect(view.attempt).toMatchObject({ working: undefined, turned: ["Wight"], dice: [{ face: 3 }, { face: 5 }] });
    expect(JSON.stringify([view.attempt, log])).not.toMatch(/"power"|"bonus"|"isDropped"/);
    expect([own.view.attempt.working.power, table.panel(ann, `sacrament@${asa}`).view.turned]).toEqual([3, []]);
  });

  test("can still be ended when its place is gone", async () => {
    await graves("removePlace", { subject: crypt });
    expect([await exorcise(), table.panel(gm, at).view.problem.key]).toEqual([
      "undead.refused.noPlace",
      "undead.refused.noPlace",
    ]);
    await table.move(gm, at, "end");
    expect(table.live).toEqual([]);
  });
});

test("the advice follows the one try, and does not give away the dead who rest", async () => {
  const at = await table.start(gm, "encounter", { place: crypt });
  const advice = (user) => table.panel(user, at).teaching.advice.key.replace("undead.advice.", "");
  expect([gm, ann].map(advice)).toEqual(["quiet", "quiet"]);
  await edit("Wight", { override: 6 });
  expect([gm, ann, bob].map(advice)).toEqual(["lead", "try", "watch"]);
  table.script = [2, 3];
  await table.move(ann, at, "exorcise", { subject: "seat0" });
  expect(advice(ann)).toBe("failed");
  await table.move(gm, at, "override", { override: 2 });
  expect(advice(ann)).toBe("turned");
});
