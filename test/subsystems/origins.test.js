import { beforeEach, describe, expect, test } from "vitest";
import { BIRTH } from "../../src/engine/moves/effect-kinds";
import { BLANKS, blanksIn, CHOICES, proseOf, unfilled } from "../../src/subsystems/origins/sentences";
import { ann, bob, gm, refusal, Table } from "../support/table.js";

const CRADLE = "cradle@world";
let table;
const write = (name, payload, user = ann) => table.move(user, `sketch@User.${user.id}`, name, payload);
const sketchOf = (user = ann) => table.state(`sketch@User.${user.id}`);
const page = (user) => sketchOf(user).originSketch;
const create = (user = gm) => table.move(user, CRADLE, "create", { subject: "ann" });

async function finish(user = ann) {
  await write("choose", { name: "Wren" }, user);
  await write("suggest", {}, user);
}

async function offer() {
  await finish();
  await write("offer");
}

beforeEach(() => {
  table = new Table();
  table.random = () => 0;
});

describe("the page", () => {
  test("every pattern has its blanks, and every blank is in a sentence", () => {
    const sentences = [...Object.values(CHOICES).flat(), "repute", "debt", "looks", "magic"];
    const blanks = sentences.map((sentence) => blanksIn(table, sentence));
    expect(blanks.map(({ length }) => length)).toEqual([2, 5, 1, 1, 3, 1, 1, 0, 4, 1, 3, 3, 1, 1, 1, 1, 2, 2, 1, 2]);
    expect(new Set(blanks.flat())).toEqual(new Set(Object.keys(BLANKS)));
  });

  const patterns = Object.entries(CHOICES).flatMap(([group, all]) => all.slice(0, -1).map((each) => [each, group]));
  test.each(patterns)("suggestions fill a %s page, and repeat nothing", async (sentence, group) => {
    await write("choose", { [group]: sentence, hasMagic: true });
    await write("suggest");
    const words = Object.values(page().blanks);
    expect([unfilled(table, page()), new Set(words).size]).toEqual([[], words.length]);
    expect(proseOf(table, page()).join()).not.toMatch(/[{_]|origins\./);
  });

  test("a suggestion spares what was written, until its sentence is full", async () => {
    await write("fill", { home: "the otters" });
    await write("suggest", { subject: "rooted" });
    expect(page().blanks).toEqual({ home: "the otters", age: "19" });
    await write("suggest", { subject: "rooted" });
    expect(page().blanks).toEqual({ home: "the eel-fishers of the delta", age: "22" });
    expect(await refusal(write("suggest", { subject: "magic" }))).toBe("core.refused.notNow");
  });

  test.each([
    ["child", "8"],
    ["aged", "61"],
  ])("the age suggested suits a body that is %s", async (body, age) => {
    await write("choose", { body });
    await write("suggest");
    expect(page().blanks.age).toBe(age);
  });

  test("own sentences, variations and equipment read as written", async () => {
    await write("choose", { birth: "ownBirth", equipment: "a rope." });
    await write("fill", { ownBirth: "I hatched in {home}." });
    await write("vary", { good: "I fly.", bad: "badly" });
    await write("vary", { good: "I hum" });
    const [first, , more, carried] = proseOf(table, page());
    expect([first.startsWith("I hatched in {home}. I have"), more, carried]).toEqual([
      true,
      "I fly, but badly. I hum.",
      "I carry a rope.",
    ]);
    await write("unvary", { subject: Object.keys(page().variations)[0] });
    expect(proseOf(table, page())[2]).toBe("I hum.");
    expect(await refusal(write("vary", { bad: "gout" }))).toBe("origins.refused.noGood");
  });

  test("is its own user's", async () => {
    expect(await refusal(table.move(bob, "sketch@User.ann", "fill", { age: "3" }))).toBe("core.refused.notNow");
  });
});

test("a whole origin is saved on an actor by its owner, who can open it again", async () => {
  const uuid = table.addActor("Asa", { owner: ann });
  const save = (user) => refusal(table.move(user, `origin@${uuid}`, "save", page()));
  expect(await save(ann)).toBe("origins.refused.unfilled");
  await finish();
  const told = page();
  expect([await save(bob), await save(ann)]).toEqual(["core.refused.notNow", "accepted"]);
  await write("begin");
  expect(page().blanks).toEqual({});
  await write("begin", { uuid });
  expect(page()).toEqual(told);
  expect(await refusal(write("begin", { uuid }, bob))).toBe("core.refused.notYours");
  await table.undo(`origin@${uuid}`);
  expect(table.state(`origin@${uuid}`).origin).toBeNull();
});

describe("a new actor", () => {
  test("needs a whole page with a name, and the GM's click", async () => {
    expect(await refusal(write("offer"))).toBe("origins.refused.unfilled");
    await write("suggest");
    expect(await refusal(write("offer"))).toBe("origins.refused.nameless");
    expect(await refusal(create())).toBe("core.refused.notNow");
    await offer();
    const told = page();
    expect([await refusal(create(ann)), table.panel(gm, CRADLE).waiting.isMine]).toEqual(["core.refused.notNow", true]);
    await create();
    expect(table.actors()).toMatchObject([{ name: "Wren", players: ["ann"] }]);
    expect(table.state(`origin@${table.actors()[0].uuid}`).origin).toEqual(told);
    expect([page().name, sketchOf().sketchAnswer]).toEqual(["", { name: "Wren", isMade: true }]);
    expect(await refusal(create())).toBe("core.refused.notNow");
  });

  test("can be sent back, with the page intact", async () => {
    await offer();
    await table.move(gm, CRADLE, "decline", { subject: "ann" });
    expect(sketchOf()).toMatchObject({
      originSketch: { name: "Wren" },
      isSketchOffered: false,
      sketchAnswer: { isMade: false },
    });
  });

  test("stays on offer through an edit, unless that leaves a blank", async () => {
    await offer();
    await write("fill", { age: "40" });
    expect(table.panel(gm, CRADLE).view.offers[0].prose[0]).toContain("40 years");
    await write("fill", { age: "" });
    expect(table.panel(gm, CRADLE).view.offers).toEqual([]);
  });

  test("from the GM's own page goes to the player named", async () => {
    await finish(gm);
    const make = (player) => refusal(table.move(gm, CRADLE, "create", { subject: "gm", player }));
    expect([await make("eve"), await make("bob")]).toEqual(["core.refused.noPlayer", "accepted"]);
    expect(table.actors()).toMatchObject([{ players: ["bob"] }]);
  });

  test("outlasts an undo, which says so and gives the page back", async () => {
    await offer();
    await create();
    await table.undo(CRADLE);
    expect([table.actors().length, page().name]).toEqual([1, "Wren"]);
    expect(table.say(table.posts.at(-1).summary)).toMatch(/left alone: the new actor Wren/);
  });

  test.each([1, 2, 3, 4])("is made once, though the referee stops at write %i", async (stop) => {
    await offer();
    const request = table.request(CRADLE, "create", { subject: "ann" });
    let writes = 0;
    table.beforeWrite = () => {
      if (++writes >= stop) throw new Error("gone");
    };
    await table.send(gm, request).catch(() => undefined);
    const births = table.actors();
    table.beforeWrite = (uuid) => uuid.startsWith(BIRTH) && births.push(uuid);
    await table.tidy();
    await table.send(gm, request);
    expect([writes >= stop, births.length, table.actors().length, page().name]).toEqual([true, 1, 1, ""]);
  });
});
