import { beforeEach, describe, expect, test } from "vitest";
import { diff } from "../../src/engine/change";
import { ann, bob, gm, refusal, Table } from "../support/table.js";

let table, at, asa, bea;
beforeEach(async () => {
  table = new Table();
  asa = table.addActor("Asa", { owner: ann });
  bea = table.addActor("Bea", { owner: bob });
  at = await table.start(gm, "night", { override: 30, revellers: [asa, bea] });
});

async function expectRefused(move, key) {
  const before = table.snapshot();
  expect(await refusal(move())).toBe(key);
  expect(table.snapshot()).toEqual(before);
}

describe("the gate", () => {
  test.each([
    ["another's seat", bob, "draw", { subject: "seat0" }, "core.refused.notNow"],
    ["a seat out of turn", bob, "draw", { subject: "seat1" }, "core.refused.notNow"],
    ["a GM's move", ann, "lastOrders", {}, "core.refused.notNow"],
    ["abandoning", ann, "abandon", {}, "core.refused.notNow"],
    ["a move that does not exist", gm, "constructor", {}, "core.refused.noMove"],
    ["a payload of the wrong type", gm, "setContext", { override: "9" }, "core.input.field"],
    ["a misspelt field", gm, "setContext", { overide: 9 }, "core.input.unknown"],
    ["a move over 64 KB", ann, "boast", { subject: "seat0", deed: "é".repeat(33_000) }, "core.refused.tooBig"],
  ])("refuses %s and changes nothing", (_, user, move, options, key) =>
    expectRefused(() => table.move(user, at, move, options), key),
  );

  test("tells an out-of-date tab to reload", () =>
    expectRefused(
      () => table.send(ann, { ...table.request(at, "leave", { subject: "seat0" }), version: "old" }),
      "core.refused.reload",
    ));

  test("refuses everything of a subsystem that is off", async () => {
    table.off = ["carousing"];
    await expectRefused(() => table.move(gm, at, "lastOrders"), "core.refused.off");
    await expectRefused(() => table.start(gm, "night", { revellers: [asa] }), "core.refused.off");
  });

  test("refuses the 101st live play", async () => {
    for (let count = 1; count < 100; count++) await table.start(gm, "night", { revellers: [{ name: "Guest" }] });
    await expectRefused(() => table.start(gm, "night", { revellers: [asa] }), "core.refused.tooManyPlays");
  });
});

describe("steps", () => {
  test("a retried move and a retried start happen once", async () => {
    table.script = ["cups-2"];
    for (const request of [
      table.request(at, "draw", { subject: "seat0" }),
      table.request("night@new", "start", { revellers: [asa] }),
    ]) {
      const first = await table.send(gm, request);
      const after = table.snapshot();
      expect(await table.send(gm, request)).toBe(first);
      expect(table.snapshot()).toEqual(after);
    }
  });

  test("a click from before an undo is stale, though the state is the same again", async () => {
    const early = table.request(at, "leave", { subject: "seat0" });
    await table.move(ann, at, "leave", { subject: "seat0" });
    await table.undo(at);
    await expectRefused(() => table.send(ann, early), "core.refused.stale");
  });

  test("two players answering one step both count", async () => {
    table.script = ["cups-2"];
    await table.move(ann, at, "draw", { subject: "seat0" });
    await table.move(gm, at, "lastOrders");
    const [one, two] = ["seat0", "seat1"].map((seat) =>
      table.request(at, "guess", { subject: `card0/${seat}`, guess: seat }),
    );
    await table.send(ann, one);
    await table.send(bob, two);
    expect(table.state(at).tales.card0.guesses).toEqual({ seat0: "seat0", seat1: "seat1" });
  });

  test("a move writes the head, what it changed, one history slot and one log entry, and no older one", async () => {
    for (let value = 0; value < 30; value++) await table.move(gm, at, "setContext", { override: value });
    const ledger = () => table.load(at).flags.ledgers.night;
    const before = ledger();
    await table.move(gm, at, "setContext", { override: 99 });
    const paths = diff(before, ledger()).map(({ path }) => path.join("."));
    expect(paths.sort()).toEqual(["head", "history.h11", "log.s31", "state.venue"]);
  });
});

describe("with no referee", () => {
  test("a player writes their own record and rolls an open check", async () => {
    await table.send(ann, table.request(`habits@${asa}`, "vow", { vow: "No wine" }), true);
    table.script = [3, 4];
    const check = await table.send(ann, table.request("reaction@new", "start"), true);
    expect([table.flags(asa).funThreshold, table.state(check).dice]).toEqual([9, [3, 4]]);
  });

  test("a shared move and a secret check are refused", async () => {
    table.script = [3, 4];
    await expectRefused(
      () => table.send(ann, table.request(at, "leave", { subject: "seat0" }), true),
      "core.refused.noGm",
    );
    await expectRefused(
      () => table.send(ann, table.request("reaction@new", "start", { secret: true }), true),
      "core.refused.noGm",
    );
  });
});

describe("forgery", () => {
  test("a play that is not listed takes no moves", async () => {
    table.documents.set("JournalEntry.forged", { name: "Forged", playerHand: "wrote", flags: table.load(at).flags });
    const request = { ...table.request(at, "leave", { subject: "seat0" }), at: "night@JournalEntry.forged" };
    await expectRefused(() => table.send(ann, request), "core.refused.gone");
  });

  test("a live play whose entry a player has rewritten is held until a GM vouches for it", async () => {
    table.documents.get(table.load(at).target.uuid).playerHand = "wrote";
    await expectRefused(
      () => table.send(ann, { id: table.newId(), version: "test", at, move: "leave" }),
      "core.stored.untouched",
    );
  });

  test("effects planted in a player's own ledger reach nobody else", async () => {
    const own = `habits@${asa}`;
    await table.move(ann, own, "vow", { vow: "No wine" });
    const { ledgers } = table.flags(asa);
    const plant = (text, fields) => JSON.stringify({ ...JSON.parse(text), ...fields });
    const forwards = [{ id: "planted", uuid: bea, changes: [{ path: ["funThreshold"], before: 10, after: 1 }] }];
    const backwards = [{ id: "planted", uuid: bea, changes: [{ path: ["funThreshold"], before: 1, after: 10 }] }];
    ledgers.habits.head = plant(ledgers.habits.head, { pending: forwards, doubts: forwards });
    ledgers.habits.history.h1 = plant(ledgers.habits.history.h1, { effects: backwards });
    expect(await refusal(table.move(gm, own, "settle", { subject: "planted", apply: true }))).toBe(
      "core.refused.notNow",
    );
    expect(await refusal(table.undo(own))).toBe("core.refused.notNow");
    await table.move(ann, own, "vow", { vow: "No ale" });
    expect(table.flags(bea).funThreshold).toBe(10);
  });
});

describe("stored data", () => {
  test.each([
    ["a head that is not JSON", (flags) => (flags.ledgers.night.head = "{"), "core.stored.damaged"],
    ["a state that breaks its schema", (flags) => (flags.ledgers.night.state.pile = '["x"]'), "core.stored.damaged"],
    ["a newer state", (flags) => (flags.formats.night += 1), "core.stored.newer"],
    ["a newer ledger", (flags) => (flags.ledgers.night.head = '{"format":99}'), "core.stored.newer"],
  ])("%s is named and left alone", async (_, damage, key) => {
    const request = table.request(at, "lastOrders");
    damage(table.load(at).flags);
    const before = table.snapshot();
    const error = await table.send(gm, request).catch((thrown) => thrown);
    await table.tidy();
    expect(error.reason).toMatchObject({ key: "core.stored.untouched", data: { reason: { key } } });
    expect(table.snapshot()).toEqual(before);
  });

  test("a night goes on around a reveller whose flags are damaged", async () => {
    table.flags(asa).funThreshold = "many";
    table.script = ["major-20"];
    await table.move(ann, at, "draw", { subject: "seat0" });
    expect([table.flags(asa).funThreshold, table.flags(bea).funThreshold]).toEqual(["many", 11]);
    expect(table.panel(gm, at).log.map(({ key }) => key)).toContain("core.stored.untouched");
  });

  test("keys that this release does not know survive a move", async () => {
    const own = `circle@${asa}`;
    await table.move(ann, own, "add", { name: "Tam" });
    const [[id, bond]] = Object.entries(table.flags(asa).relationships);
    bond.theirs = "kept";
    await table.move(ann, own, "edit", { subject: id, note: "Owns a boat" });
    expect(table.flags(asa).relationships[id]).toMatchObject({ theirs: "kept", note: "Owns a boat" });
  });
});
