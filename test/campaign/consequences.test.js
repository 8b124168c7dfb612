import { expect, test } from "vitest";
import { deskOf, forecastOf } from "../../src/campaign/desk";
import { consequencesView, marksOn } from "../../src/parts/people/consequences";
import { clientAt } from "../support/client.js";
import { seeded } from "../support/random.js";
import { ann, bob, gm, refusal, Table } from "../support/table.js";
import { say } from "../support/words.js";

const DAY = 86_400;

function seated() {
  const table = Object.assign(new Table(), { random: seeded(1) });
  const [asa, bo] = [table.addActor("Asa", { owner: ann }), table.addActor("Bo", { owner: bob })];
  const list = (uuid = asa) => Object.values(table.flags(uuid).consequences ?? {});
  const desk = (user) => deskOf(clientAt(table, user)).due;
  return { table, asa, bo, list, desk, texts: (user) => desk(user).map(({ text }) => say(text)) };
}

async function duelCosting(table, duellists, row) {
  const at = await table.start(gm, "duel", { duellists });
  await table.move(gm, at, "inflict", { subject: "A", row });
  await table.move(gm, at, "interrupt");
  return at;
}

test("a duel's injury is kept with its source once the duel is over, and an undo takes it back", async () => {
  const { table, asa, bo, list } = seated();
  const at = await duelCosting(table, [asa, bo], 5);
  expect(list()).toMatchObject([
    { kind: "wound", text: "A limb lost, of their own choosing", from: "duel", at: table.now },
  ]);
  expect(list()[0].source).toMatch(/Asa.*Bo/);
  await table.undo(at);
  expect(list()).toEqual([]);
});

test("a sprain heals on the clock, and is back when the clock is", async () => {
  const { table, asa, bo } = seated();
  await duelCosting(table, [asa, bo], 3);
  const marksAfter = (days) =>
    marksOn({ ...table, clock: () => ({ ...table.clock(), now: table.now + days * DAY }) }, asa);
  expect([6, 7, 0].map(marksAfter)).toEqual([["injured"], [], ["injured"]]);
});

test("consequences fill in the factors of later fights", async () => {
  const { table, asa, bo } = seated();
  const own = `consequences@${asa}`;
  await table.move(gm, own, "add", { text: "Marsh fever", kind: "condition", marks: ["sick", "injured"] });
  await table.move(gm, own, "edit", { subject: Object.keys(table.flags(asa).consequences)[0], lostIn: "Marsh" });
  const combatants = [{ uuid: asa, side: "attackers" }, { uuid: bo }];
  const fight = table.state(await table.start(gm, "fight", { combatants, terrain: "marsh" }));
  expect(Object.values(fight.combatants).map(({ traits }) => traits)).toEqual([
    { healthy: false, unhurt: false, lostHere: true },
    {},
  ]);
  const brawl = table.state(await table.start(gm, "brawl", { fighters: [asa, { name: "Thug", side: 1 }] }));
  expect(Object.values(brawl.fighters)[0].traits).toMatchObject({ injured: true });
});

test("a mortal wound counts down for the GM alone, and kills only by the GM's click", async () => {
  const { table, asa, list, desk, texts } = seated();
  const own = `consequences@${asa}`;
  await table.move(gm, own, "add", { text: "Gut wound", end: "kills", days: 3 });
  expect([gm, ann, bob].map(texts)).toEqual([
    ["Asa has 3 days to live: Gut wound"],
    ["Asa will die unless healed: Gut wound"],
    [],
  ]);
  expect(list()[0].until).toBeUndefined();
  expect(forecastOf(clientAt(table), 3).map(({ text }) => say(text))).toEqual(["Asa’s time is up: Gut wound"]);

  await table.move(gm, "calendar@world", "advance", { days: 9 });
  await table.tidy();
  expect(list()[0].isFatal).toBeUndefined();
  const { move, subject } = desk(gm)[0].buttons[0].offer;
  expect(await refusal(table.move(ann, own, move, { subject }))).not.toBe("accepted");
  await table.move(gm, own, move, { subject });
  expect([list()[0].isFatal, texts(gm)]).toEqual([true, []]);
});

test("lovesickness is for its own player, and ends with its cure", async () => {
  const { table, asa } = seated();
  const heart = `heart@${asa}`;
  await table.move(gm, heart, "strike", { name: "Odile" });
  await table.move(gm, heart, "setConditions", { isAlive: false });
  await table.move(gm, "calendar@world", "advance", { days: 30 });
  await table.move(gm, heart, "ruleMoon", { isSick: true });
  const shown = (user) => consequencesView(clientAt(table, user), asa).first.map(({ text }) => text);
  expect([ann, bob].map(shown)).toEqual([["Lovesickness"], []]);
  await table.move(gm, heart, "heal", { by: "kiss" });
  expect(shown(ann)).toEqual([]);
});

test("a bond is on the desk before it lapses and after, and its button tends it", async () => {
  const { table, asa, desk, texts } = seated();
  await table.move(ann, `circle@${asa}`, "add", { name: "Odile" });
  await table.move(gm, "calendar@world", "advance", { days: 21 });
  expect([texts(ann), texts(bob)]).toEqual([["Asa’s friendship with Odile lapses when next week ends."], []]);
  await clientAt(table, ann).send(desk(ann)[0].buttons[0].offer);
  expect(texts(ann)).toEqual([]);
  await table.move(gm, "calendar@world", "advance", { days: 35 });
  expect(texts(gm)).toEqual(["Asa’s friendship with Odile has lapsed."]);
});

test("a domain is due an accounting each moon", async () => {
  const { table, asa, texts } = seated();
  await table.move(gm, `domain@${asa}`, "addHolding", { name: "Fen" });
  await table.move(gm, `domain@${asa}`, "account");
  await table.move(gm, "calendar@world", "advance", { days: 27 });
  expect(texts(gm)).toEqual([]);
  await table.move(gm, "calendar@world", "advance", { days: 1 });
  expect([texts(gm), texts(ann)]).toEqual([[expect.stringContaining("is due an accounting")], []]);
});

test("an anniversary is announced, and then its XP is offered", async () => {
  const { table, asa, desk, texts } = seated();
  const heart = `heart@${asa}`;
  await table.move(gm, heart, "strike", { name: "Odile" });
  await table.move(gm, heart, "setConditions", { lovesBack: "yes" });
  await table.move(gm, heart, "marry");
  await clientAt(table).send(desk(gm)[0].buttons[0].offer);
  await table.move(gm, "calendar@world", "advance", { days: table.clock().daysPerYear - 2 });
  expect(texts(ann)).toEqual(["Asa and Odile have their anniversary in 2 days."]);
  await table.move(gm, "calendar@world", "advance", { days: 2 });
  expect(texts(gm)).toEqual(["Asa’s marriage to Odile has earned 1,000 XP."]);
});
