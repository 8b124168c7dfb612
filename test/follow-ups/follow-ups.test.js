import { beforeEach, describe, expect, test } from "vitest";
import { outcomesOf } from "../../src/engine/definition/outcomes";
import { advancementRule } from "../../src/subsystems/advancement/marks";
import { carousingScreen } from "../../src/subsystems/carousing/window";
import { deathsIn as deathsInBattle } from "../../src/subsystems/mass-combat/outcomes";
import { clientAt } from "../support/client.js";
import { combatOn } from "../support/combat.js";
import { ann, bob, gm, refusal, Table } from "../support/table.js";
import { say } from "../support/words.js";

let table, asa, bea;
beforeEach(() => {
  table = new Table();
  table.random = () => 0;
  [asa, bea] = [table.addActor("Asa", { owner: ann, flags: { vigor: 2 } }), table.addActor("Bea", { owner: bob })];
});

const leads = (at, user = gm) => table.panel(user, at).followUps;
const labels = (at, user) => leads(at, user).map(({ label }) => say(label));

/** Takes a lead, which must be absent while its far end is off. */
async function follow(at, text, { user = gm, typed } = {}) {
  const lead = leads(at, user).find(({ label }) => say(label).includes(text));
  table.off = [lead.to];
  expect(labels(at, user)).not.toContain(say(lead.label));
  table.off = [];
  for (const { at: to, move, subject, payload, cause } of lead.offers) {
    if (move === "start") await table.start(user, to.split("@")[0], { ...payload, cause });
    else await table.move(user, to, move, { subject, cause, ...payload, ...typed });
  }
  expect(labels(at, user)).not.toContain(say(lead.label));
}

test("Carouse sets up a night, and Prayer offers a dream", async () => {
  const at = await table.start(gm, "weeks", { members: [asa, bea] });
  await table.move(gm, `routine@${asa}`, "plan", { week: 1, actions: [{ kind: "carouse" }] });
  await table.move(gm, `routine@${bea}`, "plan", { week: 1, actions: [{ kind: "prayer" }] });
  await table.move(gm, at, "close");
  expect([labels(at, ann), labels(at, bob)]).toEqual([[], ["Ask what Bea dreamt"]]);
  await follow(at, "dream for Bea");
  expect(Object.keys(table.flags(bea).dreams)).toHaveLength(1);

  const [{ opens, offers }] = leads(at);
  const client = clientAt(table);
  const draft = carousingScreen.open(client, opens);
  const begin = () => carousingScreen.view(client, draft).setup.begin;
  expect([offers, labels(at)]).toEqual([[], ["Set up a night out for Asa"]]);
  // The same cause as in a 0.1.0 world, whose taken offers must stay taken.
  expect(begin()).toMatchObject({ cause: `${at} weeks-carousing week 2`, payload: { revellers: [{ uuid: asa }] } });
  for (const cause of [opens.cause, undefined]) {
    expect(begin().cause).toBe(cause);
    await table.move(gm, await table.start(gm, "night", { ...begin().payload, cause }), "abandon");
    expect(labels(at)).toEqual([]);
  }
});

test("a night's rest offers a dream, and a drink of water does not", async () => {
  const at = `body@${asa}`;
  await table.move(ann, at, "drink");
  expect(labels(at, ann)).toEqual([]);
  await table.move(ann, at, "rest");
  await follow(at, "dreamt", { user: ann });
  expect(table.flags(asa).wondersAtDreams).toBe(true);
});

test("a night out counts as spending and as a vice, and its drink tells on an exorcism", async () => {
  await table.move(ann, `marks@${asa}`, "mark", { name: "Stealth" });
  const at = await table.start(gm, "night", { revellers: [asa, bea] });
  await table.move(gm, at, "lastOrders");
  expect(labels(at, bob)).toEqual([]);
  const hint = () => say(leads(at, ann).find(({ to }) => to === "advancement").hint);
  expect(hint()).toContain("roll improves by 1: Stealth.");
  await table.move(gm, `${advancementRule.id}@world`, "set", { improvesByCoin: true });
  expect(hint()).toContain("has an even chance to improve by 1: Stealth.");
  await follow(at, "Asa wasted", { user: ann, typed: { amount: 40 } });
  await follow(at, "Asa drank", { user: ann });
  expect(table.flags(asa)).toMatchObject({ spendingRecord: 40, vigor: 3 });

  await table.move(gm, at, "abandon");
  await table.move(gm, "graveyard@world", "addPlace", { name: "Crypt" });
  const [place] = Object.keys(table.state("graveyard@world").places);
  const haunt = await table.start(gm, "encounter", { place, exorcists: [asa, bea] });
  expect(labels(haunt)).toEqual(["Drink lowers the sanctity: Asa"]);
  await follow(haunt, "Drink");
  expect(table.state("graveyard@world").places[place].drunkOrPanicked).toBe(true);
});

describe("a death", () => {
  test.each(["brawl", "strife", "tag", "skirmish"])(
    "in a %s leads to legacy, the dead, the comrades, the lover and the killer",
    async (procedure) => {
      await table.move(gm, `heart@${bea}`, "strike", { uuid: asa });
      await table.move(bob, `sacrament@${bea}`, "tick", { neverKilled: true });
      const combat = await combatOn(table, procedure, { fighters: [asa, bea, { name: "Wolf" }, { name: "Wolf" }] });
      for (const subject of ["f1", "f3"]) await combat.move(gm, "setStatus", { subject, status: "down" });
      expect(labels(combat.at)).toEqual(["Roll morale for the last foe"]);
      await combat.move(gm, "setStatus", { subject: "f4", status: "down" });
      expect(labels(combat.at)).toEqual([]);
      await combat.move(gm, "apply");
      expect(labels(combat.at, bob)).toEqual(["Bea has now killed"]);
      for (const text of ["Asa died", "Record Asa", "Record 2 others", "has now killed", "Comrades", "grieves"])
        await follow(combat.at, text);
      const names = (list) => Object.values(list).map(({ name }) => name);
      expect([labels(combat.at), names(table.flags("world").departures), names(table.flags("world").souls)]).toEqual([
        [],
        ["Asa"],
        ["Asa", "Wolf", "Wolf 2"],
      ]);
      expect(table.flags(bea)).toMatchObject({ trueLove: { isAlive: false }, sacrament: { neverKilled: false } });
      expect(Object.values(table.flags(bea).battles)).toMatchObject([{ foe: "Wolf", comradeFell: true }]);
    },
  );

  test("is not laid on someone who fled, nor mourned for a namesake", async () => {
    await table.move(gm, `heart@${bea}`, "strike", { uuid: table.addActor("Marta") });
    await table.move(bob, `sacrament@${bea}`, "tick", { neverKilled: true });
    const combat = await combatOn(table, "skirmish", { fighters: [asa, bea, { name: "Marta" }] });
    await combat.move(gm, "setStatus", { subject: "f2", status: "fled" });
    await combat.move(gm, "setStatus", { subject: "f3", status: "down" });
    await combat.move(gm, "apply");
    expect(labels(combat.at)).toEqual(["Record Marta among the dead"]);
  });

  test("is not a fall: a fight that spared the party offers no funerals", async () => {
    const combat = await combatOn(table, "skirmish", { fighters: [asa, bea, { name: "Wolf" }] });
    for (const subject of ["f1", "f3"]) await combat.move(gm, "setStatus", { subject, status: "down" });
    await combat.move(gm, "apply", { sparesCharacters: true });
    const outcomes = outcomesOf({ world: table, user: gm }, table.load(combat.at));
    expect(outcomes.map(({ kind, who }) => `${who.name} ${kind}`)).toEqual(["Asa downed", "Wolf died"]);
    expect(labels(combat.at)).toEqual(["Record Wolf among the dead"]);
  });

  test("is laid on whoever struck the blow, whatever they are called", async () => {
    for (const uuid of [asa, bea]) await table.move(gm, `sacrament@${uuid}`, "tick", { neverKilled: true });
    const combat = await combatOn(table, "tag", { fighters: [asa, bea, { name: "Wolf" }] });

    await combat.move(gm, "roll", {}, [1, 20, 1]);
    await combat.move(bob, "down", { subject: "f2", target: "f3" });

    await combat.move(gm, "apply");
    expect(labels(combat.at).filter((label) => label.includes("killed"))).toEqual(["Bea has now killed"]);
  });

  test("in a duel", async () => {
    const at = await table.start(gm, "duel", { duellists: [asa, bea] });
    await table.move(gm, at, "inflict", { subject: "A", row: 10 });
    if (!table.state(at).ending) await table.move(gm, at, "interrupt");
    expect(labels(at)).toEqual(["Record Asa among the dead", "Asa died: begin their legacy"]);
  });

  test("in quick combat, where someone on record as living dies", async () => {
    await table.move(gm, "graveyard@world", "addSouls", { uuid: asa, living: true });
    const at = await table.start(gm, "fight", { combatants: [{ uuid: asa, side: "attackers" }, { name: "Ogre" }] });
    await table.choose(at, { seat0: { morale: 1 }, seat1: { morale: 1 } });
    await table.move(gm, at, "rule", { subject: "seat0", fate: "dead" });
    await follow(at, "Record Asa");
    expect(Object.values(table.flags("world").souls)).toMatchObject([{ uuid: asa, living: false }]);
  });

  test("in a battle", () => {
    const pieces = {
      a: { side: "white", pc: { name: "Asa", uuid: asa }, fate: { is: "killed" } },
      b: { side: "white", pc: { name: "Bea", uuid: bea } },
    };
    expect(deathsInBattle({ pieces, black: { name: "Orcs" } })).toMatchObject([
      { kind: "died", who: { uuid: asa }, foe: "Orcs", comrades: [{ uuid: bea }] },
    ]);
  });
});

test("a bad result offers a mark, and a good one does not", async () => {
  const roll = (faces) => (
    (table.script = faces),
    table.start(ann, "attempt", { uuid: asa, deed: "Climbing", isPlain: true })
  );
  expect(labels(await roll([11, 20]), ann)).toEqual([]);
  await follow(await roll([20, 10]), "Mark it", { user: ann, typed: { name: "Climbing" } });
  expect(Object.values(table.flags(asa).marks)).toMatchObject([{ name: "Climbing", isMarked: true }]);
});

test("a domain's soldiers fill in an army, for the GM", async () => {
  const at = `domain@${asa}`;
  await table.move(gm, at, "addHolding", { name: "Vale", producers: 100_000 });
  await table.move(gm, at, "set", { name: "The Vale", soldiers: 800 });
  expect([leads(at, ann), leads(at)]).toMatchObject([
    [],
    [{ to: "mass-combat", opens: { army: { name: "The Vale", weaklings: 800 } } }],
  ]);
});

test("an origin's creditor and buddies become relationships", async () => {
  const blanks = { creditor: "Tam", favour: "a boat", vice: "gin", buddy1: "Ib", buddy2: "Ob", buddy3: "Ub" };
  table.flags(asa).origin = { body: "dissolute", blanks };
  await follow(`origin@${asa}`, "Add Tam, Ib, Ob, and Ub", { user: ann });
  expect(Object.values(table.flags(asa).relationships).map(({ kind, note }) => `${kind} ${note}`)).toEqual([
    "favour a boat",
    ...Array(3).fill("friend gin"),
  ]);
});

test("a played villager's ties, both ways, become relationships", async () => {
  const scores = { str: 9, dex: 9, con: 9, int: 9, wis: 9, cha: 9 };
  const villager = (serial, name, other, more) => ({ serial, name, other, scores, tie: `${name}'s tie`, ...more });
  table.flags("world").villagers = {
    a: villager(1, "Ib", null),
    b: villager(2, "Asa", "a", { actor: asa }),
    c: villager(3, "Ub", "b"),
  };
  expect(labels("village@world", bob)).toEqual([]);
  await follow("village@world", "Add Ib to", { user: ann });
  await follow("village@world", "Add Ub to", { user: ann, typed: { kind: "enemy" } });
  expect(Object.values(table.flags(asa).relationships)).toMatchObject([
    { name: "Ib", kind: "friend", note: "Asa's tie" },
    { name: "Ub", kind: "enemy", note: "Ub's tie" },
  ]);
});

test("a lead is taken once, whatever becomes of what it made, until that move is undone", async () => {
  const combat = await combatOn(table, "skirmish", { fighters: [asa, { name: "Bandit" }] });
  await combat.move(gm, "setStatus", { subject: "f2", status: "down" });
  await combat.move(gm, "apply");
  const [{ at, move, payload, cause }] = leads(combat.at)[0].offers;
  await follow(combat.at, "Record Bandit");
  expect(await refusal(table.move(gm, at, move, { cause, ...payload }))).toBe("core.refused.stale");
  await table.move(gm, at, "removeSoul", { subject: Object.keys(table.state(at).souls)[0] });
  expect(labels(combat.at)).toEqual([]);
  await table.undo(at);
  await table.undo(at);
  expect(labels(combat.at)).toEqual(["Record Bandit among the dead"]);
});

test("a lead stays taken when an import gives its actor another id", async () => {
  await table.move(ann, `body@${asa}`, "rest");
  await follow(`body@${asa}`, "dream for");
  const flags = JSON.parse(JSON.stringify(table.flags(asa)).replaceAll(asa, "Actor.Twin"));
  expect(labels(`body@${table.addActor("Twin", { flags })}`)).toEqual([]);
});
