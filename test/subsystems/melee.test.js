import { beforeEach, describe, expect, test } from "vitest";
import { bagOf } from "../../src/subsystems/melee/bag";
import { frayOn } from "../support/fray.js";
import { ann, bob, gm, refusal, Table } from "../support/table.js";

const BOLT = "interruption";
let table, asa, bea;
beforeEach(() => {
  table = new Table();
  [asa, bea] = [table.addActor("Asa", { owner: ann }), table.addActor("Bea", { owner: bob })];
});

/** Asa (f1) and Bea (f2) with 4 tokens each, against three thugs (f3 to f5) with 3. */
const brawl = (script, { own, thugs, ...options } = {}) =>
  frayOn(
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
const tokens = (fray) =>
  Object.keys(fray.state().fighters).map((seat) => bagOf(fray.state()).filter((each) => each === seat).length);

test("an attack downs, the drawn token stays out, and only the fighter's own player acts", async () => {
  const fray = await brawl(["f1"]);
  expect([
    await refusal(fray.move(bob, "attack", { target: "f3" })),
    await refusal(fray.move(ann, "attack", { target: "f2" })),
  ]).toEqual(["core.refused.notNow", "fray.refused.noTarget"]);
  await fray.move(ann, "attack", { target: "f3" }, ["f1"]);
  expect([fray.of("status")[2], tokens(fray)]).toEqual(["down", [2, 4, 0, 3, 3]]);
});

test("a defence goes first, then the banked shield, then armour", async () => {
  const fray = await brawl(["f1"], { own: { shield: true, armour: 1 } });
  await fray.move(ann, "defend", { ward: "f1" }, ["f1"]);
  await fray.move(ann, "attack", { target: "f5" }, ["f2"]);
  await fray.move(bob, "defend", { ward: "f1" }, ["f3"]);
  const left = [];
  for (const next of ["f3", "f4", "f4", "f2"]) {
    await fray.move(gm, "attack", { target: "f1" }, [next]);
    const [own, hers] = fray.of("thisRound");
    left.push([!!hers.defence, !!own.isBanked, own.stopped ?? 0, fray.of("status")[0]]);
  }
  expect(left).toEqual([
    [false, true, 0, "up"],
    [false, false, 0, "up"],
    [false, false, 1, "up"],
    [false, false, 1, "down"],
  ]);
});

test("with no shield, or on a later turn, another action gives up the defence", async () => {
  const fray = await brawl(["f1"], { own: { shield: true } });
  await fray.move(ann, "pass", {}, ["f1"]);
  await fray.move(ann, "defend", {}, ["f1"]);
  await fray.move(ann, "pass", {}, ["f2"]);
  expect(fray.of("thisRound")[0]).toEqual({ drawn: 3, turns: 3 });
});

test("a defender with no ward is asked, and may save an enemy", async () => {
  const fray = await brawl(["f2"]);
  await fray.move(bob, "defend", {}, ["f1"]);
  await fray.move(ann, "attack", { target: "f3" });
  expect(table.panel(gm, fray.at).waiting.userIds).toEqual(["bob"]);
  await fray.move(bob, "block", { subject: "f2", blocks: false }, ["f1"]);
  await fray.move(ann, "attack", { target: "f4" });
  await fray.move(bob, "block", { subject: "f2" }, ["f1"]);
  expect(fray.of("status").slice(2)).toEqual(["down", "up", "up"]);
});

test("fleeing and hiding take two actions; the hidden strike at once, and the fled return only next round", async () => {
  const fray = await brawl(["f1"]);
  await fray.move(ann, "flee", {}, ["f2"]);
  await fray.move(bob, "hide", {}, ["f3"]);
  const exposed = fray.of("status").slice(0, 2);
  await fray.move(gm, "pass", {}, ["f1", "f2", "f3"]);
  expect([
    exposed,
    fray.of("status").slice(0, 2),
    await refusal(fray.move(gm, "attack", { target: "f2" })),
    await refusal(fray.move(ann, "return", { subject: "f1" })),
  ]).toEqual([["up", "up"], ["fled", "hidden"], "fray.refused.noTarget", "core.refused.notNow"]);
  await fray.move(gm, "pass", {}, ["f2"]);
  await fray.move(bob, "attack", { target: "f3" }, [BOLT, 1]);
  await fray.move(gm, "resume", {}, ["f2"]);
  await fray.move(ann, "return", { subject: "f1" });
  expect(fray.of("status").slice(0, 3)).toEqual(["up", "up", "down"]);
});

test("a parley is spoiled by a friend's attack, and holds up NPCs until it is answered", async () => {
  const fray = await brawl(["f1"], { npcsChoose: true });
  await fray.move(ann, "parley", {}, ["f2"]);
  await fray.move(bob, "attack", { target: "f3" }, ["f1"]);
  const spoiled = fray.state().parley;
  await fray.move(ann, "parley", {}, ["f4"]);
  await fray.move(gm, "answer");
  expect([spoiled, fray.state().ending.how]).toEqual([null, "truce"]);
});

test("NPCs that choose for themselves play on until a player is up", async () => {
  const fray = await brawl(["f3", "f1", "f4", "f2"], { npcsChoose: true });
  expect([fray.of("status").slice(0, 2), fray.state().ending]).toEqual([["down", "down"], { how: "won", winner: 1 }]);
});

test("the options: slow spells, scrapped tokens and skips", async () => {
  const fray = await brawl(["f1"], { slowSpells: true, scrapping: true, skipping: true });
  await fray.move(gm, "skip", { subject: "f2" });
  await fray.move(ann, "cast", {}, ["f2", "f3"]);
  await fray.move(gm, "attack", { target: "f1" });
  await fray.move(ann, "scrap", { subject: "f1" }, ["f1"]);
  expect([fray.view(ann).turn.isSpellReady, fray.of("lost").slice(0, 2), tokens(fray).slice(0, 2)]).toEqual([
    true,
    [1, 1],
    [2, 3],
  ]);
});

test("someone whom the GM sends off cannot return in that round", async () => {
  const fray = await brawl(["f2"]);
  await fray.move(gm, "setStatus", { subject: "f1", status: "fled" });
  expect(await refusal(fray.move(ann, "return", { subject: "f1" }))).toBe("core.refused.notNow");
});

test("an ally who chooses for itself does not spoil a parley", async () => {
  const fray = await brawl(["f1"], { npcsChoose: true });
  await fray.move(gm, "setTraits", { subject: "f3", side: 0 });
  await fray.move(ann, "parley", {}, ["f3"]);
  expect([fray.state().parley, fray.state().turn.seat]).toEqual(["f1", "f3"]);
});

test("a stumble costs a turn in place of the last token", async () => {
  const fray = await brawl([BOLT, 3, "f1"], { own: { override: 1 } });
  await fray.move(gm, "resume", {}, ["f2"]);
  expect([fray.of("skips")[0], tokens(fray)[0]]).toEqual([1, 1]);
});

describe("interruptions", () => {
  /** Asa downs a thug, and then this befalls. */
  async function after(face, chance = [], options) {
    const fray = await brawl(["f1"], options);
    await fray.move(ann, "attack", { target: "f5" }, [BOLT, face, ...chance]);
    return fray;
  }
  const resumed = async (...args) => {
    const fray = await after(...args);
    await fray.move(gm, "resume", {}, ["f2"]);
    return fray;
  };

  test("1 only refills the bag, and renews armour", async () => {
    const fray = await resumed(1, [], { thugs: { armour: 1 } });
    expect([tokens(fray), fray.of("thisRound")[4], fray.state().round]).toEqual([[4, 3, 3, 3, 3], {}, 2]);
  });

  test("2 brings a faction of one", async () => {
    const fray = await resumed(2);
    expect([fray.of("name")[5], fray.of("side")[5], tokens(fray)[5]]).toEqual(["Beast", 2, 4]);
  });

  test("3 costs someone a token", async () => expect(tokens(await resumed(3, ["f3"]))[2]).toBe(2));

  test.each([
    [4, "hasWeather"],
    [5, "isBurning"],
  ])("%i changes the scene", async (face, key) => expect((await resumed(face)).state().scene[key]).toBe(true));

  test("6 raises one of the downed, who may only attack", async () => {
    const fray = await after(6, ["f5"]);
    await fray.move(gm, "resume");
    expect(await refusal(fray.move(gm, "flee"))).toBe("core.refused.notNow");
    await fray.move(gm, "attack", { target: "f1" }, ["f2"]);
    expect([fray.of("status"), tokens(fray)[4]]).toEqual([["down", "up", "up", "up", "up"], 3]);
  });

  test("7 turns an NPC on a former friend", async () => {
    const fray = await after(7, ["f3"]);
    await fray.move(gm, "resume");
    await fray.move(gm, "attack", { target: "f4" });
    expect(fray.state().ending).toEqual({ how: "won", winner: 0 });
  });

  test("8 ends it if all comply, and otherwise brings the guard in against the rest", async () => {
    const fray = await after(8);
    await fray.move(gm, "comply");
    await fray.move(ann, "comply", { subject: "f1" });
    await fray.move(gm, "resume", {}, ["f2"]);
    expect([fray.of("status").slice(0, 4), fray.of("name").slice(5), fray.of("side")[5]]).toEqual([
      ["yielded", "up", "yielded", "yielded"],
      ["Guard"],
      2,
    ]);
    await table.undo(fray.at);
    await fray.move(bob, "comply", { subject: "f2" });
    await fray.move(gm, "resume");
    expect(fray.state().ending.how).toBe("truce");
  });

  test("9 adds a third of a faction, rounded down, and at least one", async () => {
    const fray = await after(9, [0]);
    await fray.move(gm, "join", { names: "Extra x5" });
    const few = fray.state().interruption.count;
    await fray.move(gm, "setEvent", { side: 1 });
    await fray.move(gm, "resume", {}, ["f2"]);
    expect([few, fray.of("side").slice(10)]).toEqual([1, [1, 1]]);
  });

  test("10 tires those who acted, and drops whoever has no token left", async () => {
    const fray = await resumed(10, [], { own: { override: 1 } });
    expect([fray.of("status")[0], fray.of("lost")]).toEqual(["down", [1, undefined, undefined, undefined, undefined]]);
  });

  test("11 takes the downed once the scavengers outnumber those who stand", async () => {
    const fray = await resumed(11, [2, 2]);
    const early = fray.of("isTaken")[4];
    await fray.move(bob, "attack", { target: "f4" }, ["f1"]);
    expect([early, fray.of("isTaken").slice(3)]).toEqual([undefined, [true, true]]);
  });

  test("12 lets a character's first action end it with a word, but not a second", async () => {
    const fray = await resumed(12);
    await fray.move(bob, "pass", {}, ["f2"]);
    await fray.move(bob, "parley", {}, ["f1"]);
    const second = fray.state().ending;
    await fray.move(ann, "parley");
    expect([second, fray.state().ending.how]).toEqual([null, "truce"]);
  });
});
