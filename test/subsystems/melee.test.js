import { beforeEach, describe, expect, test } from "vitest";
import { bagOf } from "../../src/subsystems/melee/bag";
import { combatOn } from "../support/combat.js";
import { ann, bob, gm, refusal, Table } from "../support/table.js";

const BOLT = "interruption";
let table, asa, bea;
beforeEach(() => {
  table = new Table();
  [asa, bea] = [table.addActor("Asa", { owner: ann }), table.addActor("Bea", { owner: bob })];
});

/** Asa (f1) and Bea (f2) with 4 tokens each, against three thugs (f3 to f5) with 3. */
const brawl = (script, { own, thugs, ...options } = {}) =>
  combatOn(
    table,
    "brawl",
    {
      ...options,
      fighters: [
        { uuid: asa, override: 4, ...own },
        { uuid: bea, override: 4 },
        ...Array(3).fill({ name: "Thug", ...thugs }),
      ],
    },
    script,
  );
const tokens = (combat) =>
  Object.keys(combat.state().fighters).map((seat) => bagOf(combat.state()).filter((each) => each === seat).length);

test("an attack downs, the drawn token stays out, and only the fighter's own player acts", async () => {
  const combat = await brawl(["f1"]);
  expect([
    await refusal(combat.move(bob, "attack", { target: "f3" })),
    await refusal(combat.move(ann, "attack", { target: "f2" })),
  ]).toEqual(["core.refused.notNow", "fray.refused.noTarget"]);
  await combat.move(ann, "attack", { target: "f3" }, ["f1"]);
  expect([combat.of("status")[2], tokens(combat)]).toEqual(["down", [2, 4, 0, 3, 3]]);
});

test("a defence goes first, then the banked shield, then armour", async () => {
  const combat = await brawl(["f1"], { own: { shield: true, armour: 1 } });
  await combat.move(ann, "defend", { ward: "f1" }, ["f1"]);
  await combat.move(ann, "attack", { target: "f5" }, ["f2"]);
  await combat.move(bob, "defend", { ward: "f1" }, ["f3"]);
  const left = [];
  for (const next of ["f3", "f4", "f4", "f2"]) {
    await combat.move(gm, "attack", { target: "f1" }, [next]);
    const [own, hers] = combat.of("thisRound");
    left.push([!!hers.defence, !!own.isBanked, own.stopped ?? 0, combat.of("status")[0]]);
  }
  expect(left).toEqual([
    [false, true, 0, "up"],
    [false, false, 0, "up"],
    [false, false, 1, "up"],
    [false, false, 1, "down"],
  ]);
});

test("with no shield, or on a later turn, another action gives up the defence", async () => {
  const combat = await brawl(["f1"], { own: { shield: true } });
  await combat.move(ann, "pass", {}, ["f1"]);
  await combat.move(ann, "defend", {}, ["f1"]);
  await combat.move(ann, "pass", {}, ["f2"]);
  expect(combat.of("thisRound")[0]).toEqual({ drawn: 3, turns: 3 });
});

test("a defender with no ward is asked, and may save an enemy", async () => {
  const combat = await brawl(["f2"]);
  await combat.move(bob, "defend", {}, ["f1"]);
  await combat.move(ann, "attack", { target: "f3" });
  expect(table.panel(gm, combat.at).waiting.userIds).toEqual(["bob"]);
  await combat.move(bob, "block", { subject: "f2", blocks: false }, ["f1"]);
  await combat.move(ann, "attack", { target: "f4" });
  await combat.move(bob, "block", { subject: "f2" }, ["f1"]);
  expect(combat.of("status").slice(2)).toEqual(["down", "up", "up"]);
});

test.each([
  [0, "lands", "down"],
  [1, "armoured", "up"],
])("a defender is told what a blow on armour %i will do if it is let through", async (armour, told, status) => {
  const combat = await brawl(["f2"], { thugs: { armour } });
  await combat.move(bob, "defend", {}, ["f1"]);
  await combat.move(ann, "attack", { target: "f3" });
  expect(combat.view(bob).blow.unblocked.key).toBe(`melee.unblocked.${told}`);
  await combat.move(bob, "block", { subject: "f2", blocks: false }, ["f1"]);
  expect(combat.of("status")[2]).toBe(status);
});

test("fleeing and hiding take two actions; the hidden strike at once, and the fled return only next round", async () => {
  const combat = await brawl(["f1"]);
  await combat.move(ann, "flee", {}, ["f2"]);
  await combat.move(bob, "hide", {}, ["f3"]);
  const exposed = combat.of("status").slice(0, 2);
  await combat.move(gm, "pass", {}, ["f1", "f2", "f3"]);
  expect([
    exposed,
    combat.of("status").slice(0, 2),
    await refusal(combat.move(gm, "attack", { target: "f2" })),
    await refusal(combat.move(ann, "return", { subject: "f1" })),
  ]).toEqual([["up", "up"], ["fled", "hidden"], "fray.refused.noTarget", "core.refused.notNow"]);
  await combat.move(gm, "pass", {}, ["f2"]);
  await combat.move(bob, "attack", { target: "f3" }, [BOLT, 1]);
  await combat.move(gm, "resume", {}, ["f2"]);
  await combat.move(ann, "return", { subject: "f1" });
  expect(combat.of("status").slice(0, 3)).toEqual(["up", "up", "down"]);
});

test("a parley is spoiled by a friend's attack, and holds up NPCs until it is answered", async () => {
  const combat = await brawl(["f1"], { npcsChoose: true });
  await combat.move(ann, "parley", {}, ["f2"]);
  await combat.move(bob, "attack", { target: "f3" }, ["f1"]);
  const spoiled = combat.state().parley;
  await combat.move(ann, "parley", {}, ["f4"]);
  await combat.move(gm, "answer");
  expect([spoiled, combat.state().ending.how]).toEqual([null, "truce"]);
});

test("NPCs that choose for themselves play on until a player is up", async () => {
  const combat = await brawl(["f3", "f1", "f4", "f2"], { npcsChoose: true });
  expect([combat.of("status").slice(0, 2), combat.state().ending]).toEqual([
    ["down", "down"],
    { how: "won", winner: 1 },
  ]);
});

test("the options: slow spells, scrapped tokens and skips", async () => {
  const combat = await brawl(["f1"], { slowSpells: true, scrapping: true, skipping: true });
  await combat.move(gm, "skip", { subject: "f2" });
  await combat.move(ann, "cast", {}, ["f2", "f3"]);
  await combat.move(gm, "attack", { target: "f1" });
  await combat.move(ann, "scrap", { subject: "f1" }, ["f1"]);
  expect([combat.view(ann).turn.isSpellReady, combat.of("lost").slice(0, 2), tokens(combat).slice(0, 2)]).toEqual([
    true,
    [1, 1],
    [2, 3],
  ]);
});

test("someone whom the GM sends off cannot return in that round", async () => {
  const combat = await brawl(["f2"]);
  await combat.move(gm, "setStatus", { subject: "f1", status: "fled" });
  expect(await refusal(combat.move(ann, "return", { subject: "f1" }))).toBe("core.refused.notNow");
});

test("an ally who chooses for itself does not spoil a parley", async () => {
  const combat = await brawl(["f1"], { npcsChoose: true });
  await combat.move(gm, "setTraits", { subject: "f3", side: 0 });
  await combat.move(ann, "parley", {}, ["f3"]);
  expect([combat.state().parley, combat.state().turn.seat]).toEqual(["f1", "f3"]);
});

test("a stumble costs a turn in place of the last token", async () => {
  const combat = await brawl([BOLT, 3, "f1"], { own: { override: 1 } });
  await combat.move(gm, "resume", {}, ["f2"]);
  expect([combat.of("skips")[0], tokens(combat)[0]]).toEqual([1, 1]);
});

describe("interruptions", () => {
  /** Asa downs a thug, and then this befalls. */
  async function after(face, chance = [], options) {
    const combat = await brawl(["f1"], options);
    await combat.move(ann, "attack", { target: "f5" }, [BOLT, face, ...chance]);
    return combat;
  }
  const resumed = async (...args) => {
    const combat = await after(...args);
    await combat.move(gm, "resume", {}, ["f2"]);
    return combat;
  };

  test("1 only refills the bag, and renews armour", async () => {
    const combat = await resumed(1, [], { thugs: { armour: 1 } });
    expect([tokens(combat), combat.of("thisRound")[4], combat.state().round]).toEqual([[4, 3, 3, 3, 3], {}, 2]);
  });

  test("2 brings a faction of one", async () => {
    const combat = await resumed(2);
    expect([combat.of("name")[5], combat.of("side")[5], tokens(combat)[5]]).toEqual(["Beast", 2, 4]);
  });

  test("3 costs someone a token", async () => expect(tokens(await resumed(3, ["f3"]))[2]).toBe(2));

  test.each([
    [4, "hasWeather"],
    [5, "isBurning"],
  ])("%i changes the scene", async (face, key) => expect((await resumed(face)).state().scene[key]).toBe(true));

  test("6 raises one of the downed, who may only attack", async () => {
    const combat = await after(6, ["f5"]);
    await combat.move(gm, "resume");
    expect(await refusal(combat.move(gm, "flee"))).toBe("core.refused.notNow");
    await combat.move(gm, "attack", { target: "f1" }, ["f2"]);
    expect([combat.of("status"), tokens(combat)[4]]).toEqual([["down", "up", "up", "up", "up"], 3]);
  });

  test("7 turns an NPC on a former friend", async () => {
    const combat = await after(7, ["f3"]);
    await combat.move(gm, "resume");
    await combat.move(gm, "attack", { target: "f4" });
    expect(combat.state().ending).toEqual({ how: "won", winner: 0 });
  });

  test("8 a second time brings more guards to the same side", async () => {
    const combat = await after(8);
    await combat.move(gm, "resume", {}, [BOLT, 8]);
    await combat.move(gm, "resume", {}, ["f2"]);
    expect(combat.of("side").slice(5)).toEqual([2, 2, 2, 2, 2]);
  });

  test("8 ends it if all comply, and otherwise brings the guard in against the rest", async () => {
    const combat = await after(8);
    await combat.move(gm, "comply");
    await combat.move(ann, "comply", { subject: "f1" });
    await combat.move(gm, "resume", {}, ["f2"]);
    expect([combat.of("status").slice(0, 4), combat.of("name").slice(5), combat.of("side")[5]]).toEqual([
      ["yielded", "up", "yielded", "yielded"],
      ["Guard"],
      2,
    ]);
    await table.undo(combat.at);
    await combat.move(bob, "comply", { subject: "f2" });
    await combat.move(gm, "resume");
    expect(combat.state().ending.how).toBe("truce");
  });

  test("9 adds a third of a faction, rounded down, and at least one", async () => {
    const combat = await after(9, [0]);
    await combat.move(gm, "join", { names: "Extra x5" });
    const few = combat.state().interruption.count;
    await combat.move(gm, "setEvent", { side: 1 });
    await combat.move(gm, "resume", {}, ["f2"]);
    expect([few, combat.of("side").slice(10)]).toEqual([1, [1, 1]]);
  });

  test("10 tires those who acted, and drops whoever has no token left", async () => {
    const combat = await resumed(10, [], { own: { override: 1 } });
    expect([combat.of("status")[0], combat.of("lost")]).toEqual([
      "down",
      [1, undefined, undefined, undefined, undefined],
    ]);
  });

  test("11 takes the downed once the scavengers outnumber those who stand", async () => {
    const combat = await resumed(11, [2, 2]);
    const early = combat.of("isTaken")[4];
    await combat.move(bob, "attack", { target: "f4" }, ["f1"]);
    expect([early, combat.of("isTaken").slice(3)]).toEqual([undefined, [true, true]]);
  });

  test("12 lets a character's first action end it with a word, but not a second", async () => {
    const combat = await resumed(12);
    await combat.move(bob, "pass", {}, ["f2"]);
    await combat.move(bob, "parley", {}, ["f1"]);
    const second = combat.state().ending;
    await combat.move(ann, "parley");
    expect([second, combat.state().ending.how]).toEqual([null, "truce"]);
  });
});

test("the card advises each viewer, and explains an icon once however many wear it", async () => {
  const combat = await brawl(["f1"], { thugs: { armour: 4 } });
  const advice = (user) => table.panel(user, combat.at).teaching.advice.key;
  expect([advice(ann), advice(bob)]).toEqual(["melee.advice.attack", "melee.advice.watch"]);
  expect(combat.view(bob).legend.map(({ label }) => label.key)).toEqual(["melee.mark.armour"]);
  expect(combat.view(bob).sides[1].fighters.map(({ marks }) => marks[0].text)).toEqual([4, 4, 4]);
  await combat.move(gm, "truce");
  expect([advice(gm), advice(ann)]).toEqual(["fray.advice.finish", "fray.advice.over"]);
});
