// The referee, the sender and the transport between tabs, on the in-memory table and a clock that the test turns.
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Referee } from "../../src/engine/moves/referee";
import { Sender } from "../../src/engine/moves/sender";
import { Transport } from "../../src/engine/moves/transport";
import { ann, DAY, gm, refusal, Table } from "../support/table.js";

let table, tabs, claimant, isLost, heard;

/** A browser tab. Each write of a move passes its guard, as in Foundry. */
function openTab(user) {
  const listeners = [];
  const own = { user, listeners, connection: "sound", faults: [] };
  const send = (data, recipients) => {
    for (const other of tabs.filter((each) => each !== own && (!recipients || recipients.includes(each.user.id)))) {
      if (isLost(data, other)) continue;
      heard.push([other.user.id, data]);
      setTimeout(() => other.listeners.forEach((listener) => listener(structuredClone(data), user)), 10);
    }
  };
  const transport = new Transport(
    { self: () => user.id, send, listen: (listener) => listeners.push(listener) },
    `tab${tabs.length}`,
  );
  const tab = {
    transport,
    self: () => user,
    activeGm: () => tabs.find((each) => each.user.isGM)?.user.id,
    connection: () => own.connection,
    claimant: () => claimant,
    claim: async () => (claimant = transport.tab),
    store: (guard) => Object.create(table, { write: { value: (...args) => (guard(), table.write(...args)) } }),
    prepare: async () => {},
    explain: (error) => (own.faults.push(error), { key: "core.refused.failed" }),
    pause: (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds)),
    now: Date.now,
  };
  own.referee = new Referee(tab);
  own.sender = new Sender(tab, own.referee);
  own.send = (at, move, payload) => settled(own.sender.send(table.request(at, move, payload)));
  tabs.push(own);
  own.sender.start();
  own.referee.start();
  return own;
}

async function settled(promise = Promise.resolve()) {
  promise.catch(() => {});
  await vi.runAllTimersAsync();
  return promise;
}

const advance = (tab) => tab.send("calendar@world", "advance", { days: 1 });
const befriend = (tab, name = "Tam") => tab.send("circle@Actor.Asa", "add", { name, kind: "debt" });
const bonds = () => Object.keys(table.flags("Actor.Asa").relationships ?? {}).length;

beforeEach(() => {
  vi.useFakeTimers();
  [table, tabs, claimant, heard, isLost] = [new Table(), [], undefined, [], () => false];
  table.addActor("Asa", { owner: ann });
});
afterEach(() => vi.useRealTimers());

test("a player's move goes to the GM alone, and its refusal to that player alone", async () => {
  const [, player] = [openTab(gm), openTab(ann), openTab({ ...ann, id: "bob" })];
  expect(await advance(player)).toMatchObject({ refusal: { key: "core.refused.notNow" } });
  expect(heard.map(([to, { kind }]) => `${kind} to ${to}`)).toEqual(["move to gm", "answer to ann"]);
});

test("a move whose answers are lost is made once, also when it is clicked again", async () => {
  const [, player] = [openTab(gm), openTab(ann)];
  isLost = ({ kind }) => kind === "answer";
  expect(await refusal(befriend(player))).toBe("core.refused.noAnswer");
  isLost = () => false;
  expect([await befriend(player), bonds()]).toMatchObject([{ at: "circle@Actor.Asa" }, 1]);
  await befriend(player);
  expect(bonds()).toBe(2);
});

test("of a GM's two tabs the newer is the referee, and the older makes none of its moves again", async () => {
  const [older, newer] = [openTab(gm), await settled().then(() => openTab(gm))];
  await settled();
  await advance(older);
  expect([older.referee.isHere, newer.referee.isHere, table.now]).toEqual([false, true, DAY]);
});

test.each(["closes", "falls silent"])("when the referee's tab %s, the other takes over", async (how) => {
  const [older, newer, player] = [openTab(gm), await settled().then(() => openTab(gm)), openTab(ann)];
  await settled();
  if (how === "closes") newer.referee.resign();
  tabs.splice(tabs.indexOf(newer), 1);
  await befriend(player);
  expect([older.referee.isHere, bonds()]).toEqual([true, 1]);
});

test("a referee who is replaced in the middle of a move writes no more, and gives no answer", async () => {
  const referee = openTab(gm);
  await settled();
  table.beforeWrite = () => (claimant = "another");
  const first = await settled(referee.referee.serve(table.request("calendar@world", "advance", { days: 1 }), gm));
  expect([first, table.now, referee.faults]).toEqual([{ at: "calendar@world" }, 0, []]);
});

test("a GM's page that is behind says so, and with no GM a player keeps their own records", async () => {
  const [referee, player] = [openTab(gm), openTab(ann)];
  referee.connection = "behind";
  expect((await befriend(player)).refusal.key).toBe("core.connection.gmMustReload");
  tabs.shift();
  await befriend(player);
  expect(bonds()).toBe(1);
});

test("what is not a signal is ignored", async () => {
  const referee = openTab(gm);
  for (const data of [null, { kind: "move" }, { kind: "move", request: { id: "short" } }])
    referee.listeners.forEach((each) => each(data, ann));
  await settled();
  expect([heard, referee.faults]).toEqual([[], []]);
});
