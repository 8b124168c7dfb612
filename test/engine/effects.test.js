import { describe, expect, test } from "vitest";
import { ann, bob, DAY, gm, refusal, Table } from "../support/table.js";

/** A night in which the next draw makes both revellers party too hard. */
async function brink() {
  const table = new Table();
  const actors = [table.addActor("Asa", { owner: ann }), table.addActor("Bea", { owner: bob })];
  const at = await table.start(gm, "night", { override: 30, revellers: actors });
  table.random = () => 20;
  const thresholds = () => actors.map((uuid) => table.flags(uuid).funThreshold);
  return { table, at, actors, thresholds, draw: () => table.move(ann, at, "draw", { subject: "seat0" }) };
}

/** Stops the referee for good at its nth write from now. */
function dropAt(table, nth) {
  let writes = 0;
  table.beforeWrite = () => {
    if (++writes >= nth) throw new Error("dropped");
  };
}

/** Before the commit the sender hears of the failure; after it the move counts, and the rest is left over. */
async function expectDropped(table, move) {
  await move.catch(table.unfinished);
  expect(table.leftOver).toEqual([new Error("dropped")]);
}

async function takeOver(table, user, request) {
  table.beforeWrite = () => {};
  await table.tidy();
  return table.send(user, request);
}

describe("a referee who drops", () => {
  test.each([1, 2, 3, 4])("at write %i of a draw loses and doubles nothing", async (nth) => {
    const { table, at, thresholds } = await brink();
    const request = table.request(at, "draw", { subject: "seat0" });
    dropAt(table, nth);
    await expectDropped(table, table.send(ann, request));
    await takeOver(table, ann, request);
    expect([thresholds(), table.state(at).pile]).toEqual([[11, 11], ["major-20"]]);
    expect(table.load(at).head).toMatchObject({ pending: [], doubts: [] });
  });

  test.each([1, 2, 3, 4, 5])("at write %i of a start leaves one play with one card", async (nth) => {
    const table = new Table();
    const asa = table.addActor("Asa");
    const request = table.request("night@new", "start", { revellers: [asa] });
    dropAt(table, nth);
    await expectDropped(table, table.send(gm, request));
    await takeOver(table, gm, request);
    expect([table.live.length, table.posts.length, table.flags(asa).funThreshold]).toEqual([1, 1, 10]);
  });

  test.each([1, 2, 3])("at write %i of the end still gets a chronicle written", async (nth) => {
    const { table, at, draw } = await brink();
    await draw();
    const request = table.request(at, "finish");
    dropAt(table, nth);
    await expectDropped(table, table.send(gm, request));
    await takeOver(table, gm, request);
    expect([table.live, [...table.chronicles.values()][0].sections[0].heading]).toEqual([[], "Asa"]);
  });

  test("does not repeat an effect whose value someone has since put back", async () => {
    const { table, actors, thresholds, draw } = await brink();
    dropAt(table, 4);
    await expectDropped(table, draw());
    table.beforeWrite = () => {};
    table.flags(actors[0]).funThreshold = 10;
    await table.tidy();
    expect(thresholds()).toEqual([10, 11]);
  });

  test.each([
    [true, 11],
    [false, 4],
  ])("asks when the value changed meanwhile; answering %s leaves %i", async (apply, left) => {
    const { table, at, actors, thresholds, draw } = await brink();
    dropAt(table, 2);
    await expectDropped(table, draw());
    table.beforeWrite = () => {};
    table.flags(actors[0]).funThreshold = 4;
    await table.tidy();
    expect([thresholds(), table.panel(ann, at).doubts]).toEqual([[4, 11], []]);
    await table.move(gm, at, "settle", { subject: table.panel(gm, at).doubts[0].apply.subject, apply });
    expect([thresholds(), table.panel(gm, at).doubts]).toEqual([[left, 11], []]);
  });
});

test("a move that was saved is not reported as failed, so nobody clicks it again", async () => {
  const table = new Table();
  dropAt(table, 3);
  expect([await refusal(table.move(gm, "calendar@world", "advance", { days: 1 })), table.now]).toEqual([
    "accepted",
    DAY,
  ]);
});

test("an effect that is silently vetoed is read back and put to the GM", async () => {
  const { table, at, actors, draw } = await brink();
  const write = table.write.bind(table);
  table.write = async (uuid, changes) => uuid === actors[1] || write(uuid, changes);
  await draw();
  expect(table.panel(gm, at).doubts.map(({ what }) => what.data.name)).toEqual(["Bea"]);
});

describe("undo", () => {
  test("restores the play and the actors, and is the GM's alone", async () => {
    const { table, at, thresholds, draw } = await brink();
    const before = table.state(at);
    await draw();
    expect(await refusal(table.undo(at, ann))).toBe("core.refused.notNow");
    await table.undo(at);
    expect([table.state(at), thresholds()]).toEqual([before, [10, 10]]);
    expect(table.panel(ann, at).log.map(({ key }) => key)).toEqual(["core.undo.done", "carousing.log.began"]);
  });

  test("names a value that has changed since, and leaves it", async () => {
    const { table, at, actors, thresholds, draw } = await brink();
    await draw();
    await table.move(gm, `habits@${actors[0]}`, "set", { threshold: 3 });
    await table.undo(at);
    expect(thresholds()).toEqual([3, 10]);
    expect(table.panel(ann, at).log[0].key).toBe("core.undo.done");
    expect(table.panel(gm, at).log[0].data.kept).toMatchObject([
      { data: { name: "Asa", values: [{ key: "carousing.flag.funThreshold" }] } },
    ]);
  });

  test("outlives the end of a play", async () => {
    const { table, at, thresholds, draw } = await brink();
    await draw();
    await table.move(gm, at, "finish");
    expect(await refusal(table.move(gm, at, "grant", { seat: "seat0" }))).toBe("core.refused.notNow");
    await table.undo(at);
    await table.undo(at);
    expect([table.live.length, [...table.chronicles.values()], thresholds()]).toEqual([1, [null], [10, 10]]);
  });

  test("goes 20 deep", async () => {
    const { table, at } = await brink();
    for (let value = 1; value <= 25; value++) await table.move(gm, at, "setContext", { override: value });
    for (let step = 0; step < 20; step++) await table.undo(at);
    expect([table.state(at).venue.override, await refusal(table.undo(at))]).toEqual([5, "core.refused.notNow"]);
  });

  test("of a record is announced in chat", async () => {
    const { table, actors, thresholds } = await brink();
    await table.move(ann, `habits@${actors[0]}`, "vow", { vow: "No wine" });
    await table.undo(`habits@${actors[0]}`);
    expect([thresholds(), table.flags(actors[0]).vows]).toEqual([[10, 10], {}]);
    expect(table.posts.at(-1)).toMatchObject({ audience: [ann.id], summary: { key: "core.undo.done" } });
  });

  test("takes world time back in the open, also on a running clock", async () => {
    const table = new Table();
    await table.move(gm, "calendar@world", "advance", { days: 7 });
    expect(table.now).toBe(7 * DAY);
    table.now += 5;
    await table.undo("calendar@world");
    expect([table.now, table.posts.at(-1).audience]).toEqual([0, "table"]);
  });
});
