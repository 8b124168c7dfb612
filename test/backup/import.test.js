import { readFileSync } from "node:fs";
import { beforeEach, describe, expect, test } from "vitest";
import { absentIn, rehomed, withArrivals } from "../../src/backup/absent";
import { entryUuid, FORMAT, KIND, readBackup } from "../../src/backup/file";
import { goneSince } from "../../src/backup/gone";
import { candidatesFor, hasData, matchesIn } from "../../src/backup/match";
import { rewritesFor } from "../../src/backup/plan";
import { refitSheets } from "../../src/backup/sheets";
import { clockGap, endPlay, playsEndedBy, timeAfter } from "../../src/backup/timeline";
import { SHEET } from "../../src/engine/moves/effect-kinds";
import { DAY, gm, refusal, Table } from "../support/table.js";

let table;
beforeEach(() => (table = new Table()));

const id = (name) => name.padEnd(16, "0");
const about = { kind: KIND, format: FORMAT, scope: "all", version: "1", savedAt: "2026" };
const read = (content) => readBackup(table, JSON.stringify({ ...about, ...content }));

describe("a sheet follows its records", () => {
  let wight;
  const hp = () => table.flags(SHEET + wight).system.attributes.hp;
  const hurt = (value) => table.write(SHEET + wight, [{ path: ["system", "attributes", "hp", "value"], after: value }]);
  const split = () => table.move(gm, "bloodied-rules@world", "split", { uuids: [wight] });
  async function becomes(flags) {
    await refitSheets(table, gm, [{ uuid: wight, flags }]);
    table.documents.get(wight).flags = flags;
    return hp();
  }
  beforeEach(() => {
    const sheet = { system: { attributes: { hp: { value: 45, max: 45 } } } };
    wight = table.addActor(id("Wight"), { isCharacter: false, sheet });
  });

  test("a split that is taken away is made whole, also while its subsystem is off", async () => {
    await split();
    table.off = ["bloodied"];
    expect([hp().max, await becomes({})]).toEqual([22, { value: 45, max: 45 }]);
  });

  test("a split that comes back has its own maximum, and one that stays keeps its wounds", async () => {
    await split();
    const first = table.flags(wight);
    await hurt(0);
    table.script = [40];
    await table.move(gm, `tracks@${wight}`, "roll");
    const second = table.flags(wight);
    expect(await becomes({ ...second, vigor: 3 })).toEqual({ value: 40, max: 62 });
    expect(await becomes(first)).toEqual({ value: 22, max: 22 });
    await becomes({});
    expect(await becomes(second)).toEqual({ value: 45, max: 62 });
  });

  test("an actor that held nothing at the export is emptied, and one that the file has never heard of is not", async () => {
    await split();
    expect(rewritesFor(table, read({ empty: [wight] }))).toEqual([{ uuid: wight, flags: {} }]);
    expect(rewritesFor(table, read({}))).toEqual([]);
  });

  test("a token that has since been linked leaves its sidebar actor's records alone", async () => {
    await split();
    const [full, bare] = ["a", "b"].map((name) => `Scene.${id("s")}.Token.${id(name)}.${wight}`);
    for (const uuid of [full, bare]) table.documents.set(uuid, table.documents.get(wight));
    const own = { uuid: wight, name: "Wight", flags: table.flags(wight) };
    const token = { uuid: full, name: "Wight", flags: { vigor: 1, ledgers: { body: {} } } };
    const file = read({ book: {}, holders: [own, token], empty: [bare] });
    const here = rehomed(file, matchesIn(table, file, {}));
    expect(rewritesFor(table, here).map(({ uuid }) => uuid)).toEqual(["world"]);
    expect(absentIn(here.book)).toEqual([token]);
    expect(goneSince(table, file).holders).toEqual([]);
  });

  test("a transformed copy is offered for nobody's records", () => {
    table.addActor("Bear", { original: wight });
    expect(candidatesFor(table, "Actor.gone").map(({ uuid }) => uuid)).toEqual([wight]);
  });

  test("a token that held nothing of its own shows its actor's records again", () => {
    const tokenOf = (name, flags) => {
      const uuid = `Scene.${id("s")}.Token.${id(name)}.${wight}`;
      table.documents.set(uuid, { flags, actor: { uuid, token: { base: wight } } });
      return uuid;
    };
    const [own, plain] = [tokenOf("a", { vigor: 1 }), tokenOf("b", {})];
    const file = read({ holders: [{ uuid: wight, name: "Wight", flags: { vigor: 5 } }], empty: [own, plain] });
    expect(rewritesFor(table, file)).toEqual([wight, own].map((uuid) => ({ uuid, flags: { vigor: 5 } })));
  });
});

describe("one timeline", () => {
  test("a clock that is behind the file always moves, and one that is ahead may stay", () => {
    const file = read({ worldTime: 770 * DAY });
    expect([clockGap(table, file), timeAfter(table, file, false)]).toEqual([{ isAhead: true, days: 770 }, 770 * DAY]);
    table.now = 800 * DAY;
    expect([timeAfter(table, file, true), timeAfter(table, file, false)]).toEqual([770 * DAY, undefined]);
    table.now = 770 * DAY + 30;
    expect([clockGap(table, file), clockGap(table, read({ scope: "rules" }))]).toEqual([undefined, undefined]);
  });

  test.each([[[]], [["downtime"]]])("a play begun since a whole campaign's file ends, with %j off", async (off) => {
    const [asa, bea] = ["Asa", "Bea"].map((name) => table.addActor(name));
    const old = await table.start(gm, "weeks", { members: [asa] });
    const entry = { id: old.slice(-16), name: "Old", ownership: {}, flags: {}, pages: [] };
    const newer = await table.start(gm, "weeks", { members: [bea] });
    await table.move(gm, newer, "close");
    table.off = off;
    expect(playsEndedBy(table, read({ scope: "plays" }))).toEqual([]);
    for (const play of playsEndedBy(table, read({ entries: [entry] }))) await endPlay(table, gm, play);
    expect(table.live.map(({ uuid }) => uuid)).toEqual([entryUuid(entry)]);
    table.off = [];
    expect([table.chronicles.size, await refusal(table.undo(newer))]).toEqual([1, "core.refused.notNow"]);
  });
});

describe("absent actors", () => {
  const holder = (name, flags) => ({ uuid: `Actor.${id(name)}`, name, flags });
  const planned = (file, waiting) => rehomed(file, matchesIn(table, file, {}), waiting);

  test("their records wait, and when they arrive under another id, whatever named them follows", async () => {
    const old = new Table();
    const [asa, bea] = ["Asa", "Bea"].map((name) => old.addActor(id(name)));
    await old.move(gm, `circle@${asa}`, "add", { kind: "friend", uuid: bea, name: "Bea" });
    table.addActor(id("Asa"));
    const first = planned(read({ book: {}, holders: [holder("Asa", old.flags(asa)), holder("Bea", { vigor: 3 })] }));
    expect([first.holders.length, absentIn(first.book)]).toEqual([1, [holder("Bea", { vigor: 3 })]]);

    const newcomer = table.addActor(id("x"));
    table.actor(newcomer).trueName = "Bea";
    const second = withArrivals(first, matchesIn(table, read({ holders: absentIn(first.book) }), {}));
    const flags = Object.fromEntries(rewritesFor(table, second).map((each) => [each.uuid, each.flags]));
    expect([flags[newcomer], absentIn(second.book)]).toEqual([{ vigor: 3 }, []]);
    expect(Object.values(flags[asa].relationships)).toMatchObject([{ uuid: newcomer }]);
  });

  test("a file from 0.1.0 loses nobody in a world that has none of its actors", () => {
    const file = readBackup(table, readFileSync("test/e2e/worlds/backups/0.1.0.json", "utf8"));
    const held = file.holders.filter(hasData);
    expect(held.length).toBeGreaterThan(3);
    const { book } = readBackup(table, JSON.stringify(planned(file)));
    expect(absentIn(book)).toEqual(held);
  });

  test("another import keeps those who wait, unless it has their records itself", () => {
    table.addActor(id("Asa"));
    const waiting = [holder("Asa", { vigor: 1 }), holder("Bea", { vigor: 2 })];
    const { book } = planned(read({ book: {}, holders: [holder("Asa", { vigor: 9 })] }), waiting);
    expect(absentIn(book)).toEqual([waiting[1]]);
  });
});
