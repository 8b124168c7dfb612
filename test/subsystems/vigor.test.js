import { beforeEach, describe, expect, test } from "vitest";
import { combatOn } from "../support/combat.js";
import { ann, bob, DAY, gm, refusal, Table } from "../support/table.js";
import { say } from "../support/words.js";

const HOUR = DAY / 24;
const NO = "core.refused.notNow";
let table, asa, bea, at;
const body = () => table.state(at);
async function act(name, payload, dice = [], user = ann) {
  table.script = [...dice];
  await table.move(user, at, name, payload);
  expect(table.script).toEqual([]);
}
const indulge = (vice, more, dice = [1, 1, 1]) => act("indulge", { vice, ...more }, dice);

beforeEach(() => {
  table = new Table();
  [asa, bea] = [
    table.addActor("Asa", { owner: ann, flags: { vigor: 8 } }),
    table.addActor("Bea", { owner: bob, flags: { vigor: 12 } }),
  ];
  at = `body@${asa}`;
});

describe("a fight", () => {
  /** Asa (f1) and Bea (f2) against two thugs (f3, f4) with 9 vigor. */
  const strife = (options, script, thug) =>
    combatOn(
      table,
      "strife",
      { ...options, fighters: [asa, bea, ...Array(2).fill({ name: "Thug", startingVigor: 9, bonus: 0, ...thug })] },
      script,
    );
  const vigors = (combat) => combat.view().sides.flatMap(({ fighters }) => fighters.map(({ figure }) => figure));
  async function thugMeans(combat, face, intent) {
    await combat.move(gm, "take", { subject: "f3" }, [face]);
    await combat.move(gm, "declare", intent);
  }

  test("range means nothing to a weapon that has none", async () => {
    const combat = await strife();
    await combat.move(ann, "take", { subject: "f1" }, [6]);
    await combat.move(ann, "declare", { targets: ["f3"], range: "pointBlank" });
    expect(combat.state().turn.intent.force).toBe(6);
  });

  test("a player cannot recover while it goes on", async () => {
    const combat = await strife();
    const tries = ["drink", "smoke", "rest", "wash"].map((name) => refusal(table.move(ann, at, name)));
    expect(await Promise.all(tries)).toEqual([NO, NO, NO, NO]);
    await combat.move(gm, "truce");
    await act("drink", {}, [1]);
    expect(body().vigor).toBe(9);
  });

  test("a demand can still be refused after another target was saved", async () => {
    const combat = await strife({ first: "foes" });
    await thugMeans(combat, 5, { kind: "demand", targets: ["f1", "f2"] });
    await combat.move(bob, "thwart", { subject: "f2" });
    await combat.move(ann, "refuse", { subject: "f1" });
    expect([combat.of("status").slice(0, 2), vigors(combat).slice(0, 2)]).toEqual([
      ["up", "up"],
      [8, 7],
    ]);
  });

  test("a weak NPC pays the lower price, also when named first", async () => {
    const combat = await strife({ npcsChoose: true });
    await combat.move(gm, "adjust", { subject: "f3", vigor: 3 });
    await combat.move(ann, "take", { subject: "f1" }, [6]);
    await combat.move(ann, "declare", { targets: ["f3", "f4"] }, ["f3", 1, "f2"]);
    expect(vigors(combat).slice(2)).toEqual([1, 3]);
  });

  test("conditions and an NPC's wounds outlast it", async () => {
    const ogre = table.addActor("Ogre", { isCharacter: false });
    const first = await combatOn(table, "strife", { fighters: [asa, { uuid: ogre, startingVigor: 30 }] }, ["f1", 4]);
    await first.move(gm, "adjust", { subject: "f2", vigor: 14 });
    await first.move(ann, "declare", { kind: "condition", condition: "lamed", targets: ["f2"] });
    await first.move(gm, "allow", { subject: "f2" }, ["f2", 1]);
    const second = await combatOn(table, "strife", { fighters: [asa, ogre] }, ["f1", 4]);
    expect([vigors(second)[1], second.view().sides[1].fighters[0].marks.length]).toEqual([14, 1]);
    await table.move(gm, `body@${ogre}`, "relieve", { index: 0 });
    expect(second.view().sides[1].fighters[0].marks).toEqual([]);
  });

  test("sides alternate, and nobody acts twice before the rest of their side has", async () => {
    const combat = await strife({ npcsChoose: true });
    await combat.move(ann, "take", { subject: "f1" }, [5]);
    await combat.move(ann, "declare", { targets: ["f3"] }, ["f4", 2, "f2"]);
    await combat.move(bob, "thwart", { subject: "f2" }, ["f2", 6]);
    expect([vigors(combat), combat.state().turn.seat, combat.state().round, body().cleanliness.isUnwashed]).toEqual([
      [8, 10, 4, 9],
      "f2",
      2,
      true,
    ]);
  });

  test("several targets cost 2 each to attempt, and 2 each to save after the first", async () => {
    const combat = await strife({ first: "foes" });
    await thugMeans(combat, 6, { targets: ["f1", "f2"] });
    await combat.move(bob, "thwart", { subject: "f2", target: "f1" });
    await combat.move(ann, "thwart", { subject: "f1" });
    expect([vigors(combat), body().vigor, combat.state().side]).toEqual([[6, 6, 7, 9], 6, 0]);
  });

  test("what nobody pays for happens, to those who were not saved", async () => {
    const combat = await strife({ first: "foes" }, [], { range: "near" });
    await thugMeans(combat, 5, { kind: "condition", condition: "prone", targets: ["f1", "f2"] });
    expect(await refusal(combat.move(ann, "thwart", { subject: "f1" }))).toBe(NO);
    await combat.move(bob, "thwart", { subject: "f2" });
    await combat.move(bob, "allow", { subject: "f2" });
    await combat.move(ann, "allow", { subject: "f1" });
    expect([asa, bea].map((uuid) => table.flags(uuid).afflictions?.map(({ name }) => say(name)))).toEqual([
      ["prone"],
      undefined,
    ]);
  });

  test("a demand can be refused, which costs nobody anything and keeps the die", async () => {
    const combat = await strife({ first: "foes" });
    await thugMeans(combat, 4, { kind: "demand", targets: ["f1", "f2"] });
    await combat.move(ann, "refuse", { subject: "f1" });
    expect([vigors(combat), combat.state().turn]).toEqual([[8, 12, 9, 9], { seat: "f3", dice: [4], intent: null }]);
    await combat.move(gm, "declare", { targets: ["f1"] });
    expect(await refusal(combat.move(ann, "refuse", { subject: "f1" }))).toBe(NO);
  });

  test("two weapons take the higher die, and a drink takes the turn", async () => {
    const combat = await strife({});
    await combat.move(gm, "setTraits", { subject: "f1", weapon: "2h6", bonus: 1 });
    await combat.move(ann, "take", { subject: "f1" }, [2, 5]);
    const { price } = combat.view(ann).turn;
    await combat.move(ann, "drink", {}, [4]);
    expect([price, body().vigor, body().supplies.hasWater, combat.state().side]).toEqual([6, 12, false, 1]);
  });

  test("a fight that is over shows vigor and conditions as it left them", async () => {
    const combat = await strife({ first: "foes" });
    await act("set", { vigor: 7 }, [], gm);
    await thugMeans(combat, 2, { kind: "condition", condition: "prone", targets: ["f1"] });
    await combat.move(gm, "carryOut");
    await combat.move(gm, "truce");
    const chips = () => combat.view(ann).sides[0].fighters.map(({ figure, marks }) => [figure, marks.length]);
    await act("relieve", { index: 0 }, [], gm);
    await indulge("opium", {}, [6, 6, 6]);
    expect([chips(), combat.view().tools.fighters.map(({ tools }) => tools.length > 0)]).toEqual([
      [
        [7, 1],
        [12, 0],
      ],
      [false, true, true, true],
    ]);
    await combat.move(gm, "finish");
    expect(chips()).toEqual([
      [7, 1],
      [12, 0],
    ]);
  });

  test("a condition is suffered once, and pushes no other out", async () => {
    const own = Array.from({ length: 10 }, (_, index) => ({ name: `Curse ${index}`, effect: "" }));
    table.flags(asa).afflictions = [...own, { name: { key: "vigor.condition.prone.name" }, effect: "" }];
    const combat = await strife({ first: "foes" });
    await thugMeans(combat, 2, { kind: "condition", condition: "prone", targets: ["f1"] });
    await combat.move(gm, "carryOut");
    expect(body().afflictions.map(({ name }) => say(name))).toEqual([...own.map(({ name }) => name), "prone"]);
  });

  test("the roll of an NPC who chooses for itself is logged, but not for a player under opium", async () => {
    await indulge("opium");
    const combat = await strife({ first: "foes", npcsChoose: true }, ["f3", 4, "f1"], { bonus: 1 });
    const rolls = (user) =>
      table
        .panel(user, combat.at)
        .log.map(say)
        .filter((line) => line.includes("rolled"));
    expect([rolls(bob), rolls(ann)]).toEqual([["Thug rolled 4: it takes 5 vigor to thwart."], []]);
    expect(say(combat.view(ann).turn.responding.rows[0].thwarts[0].label)).toBe("Thwart it");
  });

  test("under opium the dice are hidden, and overspending brings a stupor", async () => {
    await indulge("opium");
    const combat = await strife({ first: "foes" }, [], { bonus: 4 });
    await thugMeans(combat, 6, { targets: ["f1"] });
    expect([combat.view(ann).turn, combat.view(bob).turn]).toMatchObject([{ dice: [], price: "?" }, { price: 10 }]);
    expect(table.thrown.at(-1)).toEqual({ faces: [6], audience: [bob.id] });
    await combat.move(ann, "thwart", { subject: "f1" }, ["f2", 1]);
    expect([body().vigor, combat.of("status")[0], await refusal(act("rest"))]).toEqual([-2, "down", NO]);
    await act("nurse", {}, [], gm);
    expect(body()).toMatchObject({ vigor: 0, vices: { isInStupor: false } });
  });

  test.each([
    [3, 5, "up"],
    [9, 0, "down"],
  ])("a tea drinker must thwart a humiliation of %i, and ends on %i, %s", async (face, vigor, status) => {
    await indulge("tea");
    table.random = () => 0;
    const combat = await strife({ first: "foes" });
    await thugMeans(combat, face, { kind: "humiliate", targets: ["f1"] });
    if (status === "down") await combat.move(bob, "allow", { subject: "f2" });
    expect([body().vigor, combat.of("status")[0]]).toEqual([vigor, status]);
  });
});

describe("recovery", () => {
  test("rest is a d6 a comfort, and leaves a character unclean only afterwards", async () => {
    await act("lodge", { roof: true });
    await act("rest", {}, [3, 3, 3, 3]);
    const first = body().vigor;
    await act("rest", {}, [2, 2, 2, 1]);
    expect([first, body().vigor]).toEqual([12, 7]);
  });

  test("water stops at ten, when drained, and for the sick; tobacco minds only the first two", async () => {
    await act("set", { vigor: 1 }, [], gm);
    await act("drink", {}, [3]);
    await act("setCleanliness", { isSick: true }, [], gm);
    const sick = await refusal(act("drink"));
    await act("smoke", {}, [4]);
    await act("smoke", {}, [5]);
    expect([sick, body().vigor, body().supplies, await refusal(act("smoke"))]).toEqual([
      NO,
      13,
      { hasWater: true, hasTobacco: false },
      NO,
    ]);
  });

  test("a moon of tobacco stains on its last day, at any hour", async () => {
    for (const day of [0.9, 7, 14, 21, 28]) {
      table.now = day * DAY;
      await act("set", { vigor: 1 }, [], gm);
      await act("smoke", {}, [1]);
    }
    expect(table.panel(ann, at).view.isStained).toBe(true);
  });

  test("each vice is one roll a day, four at most, and each lengthens the others", async () => {
    await indulge("alcohol", {}, [6, 6, 2]);
    const again = await refusal(indulge("alcohol"));
    for (const vice of ["opium", "religion", "tea"]) await indulge(vice);
    expect([body().vigor, again, await refusal(indulge("gambling")), body().vices.until]).toEqual([
      14,
      "vigor.refused.again",
      "vigor.refused.tooMany",
      { alcohol: 20 * HOUR, opium: 22 * HOUR, religion: 28 * DAY, tea: 28 * DAY },
    ]);
    await act("transgress", { minutes: 35 });
    table.now = 28 * DAY;
    expect([
      body().vigor,
      await refusal(act("transgress")),
      await refusal(indulge("gambling", {}, [1, 1, 1, 1, 2])),
    ]).toEqual([11, NO, "accepted"]);
  });

  test.each([
    [[2, 2], /becomes 40.*enemy/],
    [[1, 2], /becomes 20\.$/],
    [[1, 1], /lost.*enemy/],
  ])("coins of %j", async (coins, text) => {
    await indulge("gambling", { ante: 10 }, [1, 1, 1, ...coins]);
    expect(say(body().lastRecovery.lines.at(-1))).toMatch(text);
  });

  test("tea needs a clean face", async () => {
    await act("wash", { isUnwashed: true });
    expect(await refusal(indulge("tea"))).toBe("vigor.refused.uncouth");
  });

  test("vice soils a place until it is cleansed, unless it is sincere faith", async () => {
    const lore = "vigor-lore@world";
    await table.move(gm, lore, "addPlace", { name: "Inn" });
    await table.move(gm, lore, "addVice", { name: "Sweets", days: 2 });
    const [[place], [sweets]] = ["restingPlaces", "ownVices"].map((list) => Object.keys(table.state(lore)[list]));
    const isUnclean = () => table.panel(ann, at).view.rest.isPlaceUnclean;
    await act("lodge", { place });
    await indulge("religion");
    const seen = [isUnclean()];
    await indulge(sweets);
    seen.push(isUnclean());
    await table.move(gm, lore, "cleanse", { subject: place });
    expect([...seen, isUnclean(), body().vices.until[sweets]]).toEqual([false, true, false, 2 * DAY]);
  });

  test.each([
    [7, false],
    [14, true],
  ])("a moon of smoking every %i days leaves a character clean: %s", async (gap, isClean) => {
    for (let day = 0; day <= 28; day += gap) {
      table.now = day * DAY;
      await act("set", { vigor: 1 }, [], gm);
      await act("smoke", {}, [1]);
    }
    expect(table.panel(ann, at).view.isClean).toBe(isClean);
  });
});
