import { beforeEach, describe, expect, test } from "vitest";
import { ABILITIES } from "../../src/engine/facts";
import { BIRTH } from "../../src/engine/moves/effect-kinds";
import { chanceToBeat, mirror } from "../../src/subsystems/legacy/rules";
import { ann, bob, gm, refusal, Table } from "../support/table.js";

const AT = "legacy@world";
const NOT_NOW = "core.refused.notNow";
const abilities = { str: 15, dex: 8, con: 20, int: 1, wis: 10, cha: 11 };
let table, uuid, subject;
const move = (user, name, payload) => table.move(user, AT, name, { subject, ...payload });
const take = (ability, way, user = ann) => move(user, "take", { ability, way });
const departure = () => table.state(AT).departures[subject];
const cards = () => Object.values(table.state(AT).legacyCards);
const heirs = () => table.actors().filter(({ name }) => name === "Wren");

async function depart(options) {
  await table.move(gm, AT, "depart", { uuid, fates: ["slain"], ...options });
  subject = Object.keys(table.state(AT).departures).at(-1);
}

async function scored() {
  await depart();
  for (const ability of ABILITIES) await take(ability, "mirror");
}

beforeEach(() => {
  table = new Table();
  uuid = table.addActor("Asa", { owner: ann, facts: { abilities } });
});

test("the mirrored score is held between 3 and 18, and its odds are exact", () => {
  expect([1, 3, 10, 18, 20].map(mirror)).toEqual([18, 18, 11, 3, 3]);
  expect([3, 10, 15, 18].map((score) => chanceToBeat(score).ways)).toEqual([215, 108, 10, 0]);
});

describe("dying or retiring", () => {
  test.each([
    ["starved", "str"],
    ["trapped", "dex"],
    ["slain", "con"],
    ["cursed", "int"],
    ["settled", "wis"],
    ["broken", "cha"],
  ])("%s gives the player a %s card", async (fate, ability) => {
    await depart({ fates: [fate] });
    expect(cards()).toEqual([{ player: "ann", ability, boon: "", from: "Asa" }]);
  });

  test("is the GM's to say, with a reason, once", async () => {
    expect(await refusal(table.move(ann, AT, "depart", { uuid, fates: ["slain"] }))).toBe(NOT_NOW);
    expect(await refusal(depart({ fates: [] }))).toBe("legacy.refused.how");
    await depart();
    expect(await refusal(depart())).toBe("legacy.refused.already");
  });

  test("keeps the scores, typed ones first, though the actor is deleted", async () => {
    await depart({ str: 12 });
    table.documents.delete(uuid);
    expect(departure().scores).toEqual({ ...abilities, str: 12 });
    expect(table.panel(ann, AT).view.departures[0].steps[0]).toMatchObject({ mirrored: 9, odds: { percent: 63 } });
  });

  test("of several fates, the player picks one card before any score", async () => {
    await depart({ fates: ["slain", "cursed"] });
    const choose = (user, fate) => refusal(move(user, "choose", { fate }));
    expect([cards(), await refusal(take("str", "mirror"))]).toEqual([[], NOT_NOW]);
    expect([await choose(bob, "slain"), await choose(ann, "starved")]).toEqual([NOT_NOW, NOT_NOW]);
    expect([await choose(ann, "cursed"), await choose(ann, "slain")]).toEqual(["accepted", NOT_NOW]);
    expect(cards()).toMatchObject([{ ability: "int" }]);
  });

  test("a boon in words is used up by its holder, who cannot throw away a card", async () => {
    await depart({ boon: "A crow follows you" });
    const [card, boon] = Object.keys(table.state(AT).legacyCards);
    const spend = (user, subject) => refusal(move(user, "spend", { subject }));
    expect([await spend(ann, card), await spend(bob, boon), await spend(ann, boon)]).toEqual([
      NOT_NOW,
      NOT_NOW,
      "accepted",
    ]);
    expect(cards()).toMatchObject([{ ability: "con" }]);
  });

  test("is undone with its card", async () => {
    await depart();
    await table.undo(AT);
    expect(table.state(AT)).toEqual({ departures: {}, legacyCards: {} });
  });
});

describe("the next character's scores", () => {
  test("a roll stands, unless the GM overrides it", async () => {
    await depart();
    table.script = [1, 2, 1];
    await take("str", "roll");
    expect(departure().next.str).toEqual({ way: "roll", score: 4, dice: [1, 2, 1] });
    expect(await refusal(take("str", "mirror"))).toBe("legacy.refused.stands");
    expect(await refusal(move(ann, "override", { ability: "str", score: 18 }))).toBe(NOT_NOW);
    await move(gm, "override", { ability: "str", score: 9 });
    expect(departure().next.str).toMatchObject({ way: "gm", score: 9 });
  });

  test("a card gives 16 in its own ability to its own player, and an undo returns it", async () => {
    await depart();
    await move(gm, "grant", { player: "bob", ability: "str" });
    expect(await refusal(take("str", "card"))).toBe("legacy.refused.noCard");
    expect(await refusal(take("con", "card", bob))).toBe(NOT_NOW);
    await take("con", "card");
    expect([departure().next.con.score, cards().length]).toEqual([16, 1]);
    await table.undo(AT);
    expect([departure().next, cards().length]).toEqual([{}, 2]);
  });

  test("an unknown score cannot be mirrored", async () => {
    await depart({ uuid: table.addActor("Mote", { owner: ann }) });
    expect(await refusal(take("str", "mirror"))).toBe("legacy.refused.noScore");
  });

  test("can be left for later, and nobody is awaited meanwhile", async () => {
    await depart();
    await move(ann, "shelve");
    expect([table.panel(ann, AT).waiting, await refusal(take("str", "mirror"))]).toEqual([undefined, NOT_NOW]);
    await move(ann, "shelve");
    expect([table.panel(ann, AT).waiting.isMine, await refusal(take("str", "mirror"))]).toEqual([true, "accepted"]);
  });
});

describe("the heir", () => {
  test("needs all six scores", async () => {
    await depart();
    const named = (user, name) => refusal(move(user, name, { name: "Wren" }));
    expect([await named(ann, "ask"), await named(gm, "create")]).toEqual([NOT_NOW, NOT_NOW]);
  });

  test("is named by the player and made by the GM, once", async () => {
    await scored();
    const named = (user, name) => refusal(move(user, name, { name: "Wren" }));
    expect([await named(ann, "create"), await named(bob, "ask")]).toEqual([NOT_NOW, NOT_NOW]);
    await named(ann, "ask");
    expect([heirs(), table.panel(gm, AT).waiting.userIds]).toEqual([[], ["gm"]]);
    expect([await named(gm, "create"), await named(gm, "create")]).toEqual(["accepted", NOT_NOW]);
    expect(heirs()).toMatchObject([{ uuid: departure().heir.uuid, players: ["ann"] }]);
    expect(table.flags(heirs()[0].uuid).scores).toEqual({ str: 6, dex: 13, con: 3, int: 18, wis: 11, cha: 10 });
  });

  test("hands on its flagged scores, and an unspent card, in its turn", async () => {
    await scored();
    await move(gm, "create", { name: "Wren" });
    await depart({ uuid: heirs()[0].uuid, fates: ["settled"] });
    await take("str", "mirror");
    await take("con", "card");
    expect(departure().next).toMatchObject({ str: { score: 15 }, con: { score: 16 } });
  });

  test("outlasts an undo, which says so", async () => {
    await scored();
    await move(gm, "create", { name: "Wren" });
    await table.undo(AT);
    expect([heirs().length, departure().heir]).toEqual([1, null]);
    expect(table.say(table.posts.at(-1).summary)).toMatch(/left alone: the new actor Wren/);
  });

  test.each([1, 2, 3])("is made once, though the referee stops at write %i", async (stop) => {
    await scored();
    const request = table.request(AT, "create", { subject, name: "Wren" });
    let writes = 0;
    table.beforeWrite = () => {
      if (++writes >= stop) throw new Error("gone");
    };
    await table.send(gm, request).catch(() => undefined);
    const births = heirs();
    table.beforeWrite = (uuid) => uuid.startsWith(BIRTH) && births.push(uuid);
    await table.tidy();
    await table.send(gm, request);
    expect([writes >= stop, births.length, heirs().length]).toEqual([true, 1, 1]);
  });
});

test("the advice tells the player and the GM their own next steps", async () => {
  const advice = (user) => table.panel(user, AT).teaching.advice.key.replace("legacy.advice.", "");
  await scored();
  expect([gm, ann, bob].map(advice)).toEqual(["create", "name", "watch"]);
  await move(ann, "ask", { name: "Wren" });
  expect(advice(ann)).toBe("asked");
  await move(gm, "create", { name: "Wren" });
  expect(advice(ann)).toBe("done");
});
