import { beforeEach, expect, test } from "vitest";
import { ann, bob, gm, refusal, Table } from "../support/table.js";

let table, at, asa, bea;
const newest = (user) => table.panel(user, at).view.newest;

function setUp() {
  table = new Table();
  table.random = () => 0;
  [asa, bea] = [table.addActor("Asa", { owner: ann }), table.addActor("Bea", { owner: bob })];
  at = `dreamer@${asa}`;
}
beforeEach(setUp);

async function dream(dice, truth) {
  table.script = [...dice];
  await table.move(gm, at, "dream");
  await table.move(gm, at, "tell", { subject: newest(gm).id, text: "A heron.", ...truth });
  return newest(gm).id;
}

async function interpret(subject, dice) {
  await table.move(ann, at, "share", { subject, uuid: bea });
  const [{ id }] = newest(gm).interpretations;
  table.script = [...dice];
  await table.move(gm, at, "interpret", { subject: id });
  await table.move(gm, at, "conclude", { subject: id, conclusion: "Who knows?" });
}

test("every kind of dream and reading leaves the same writes, and the same for players to see", async () => {
  const traces = [];
  const kinds = [];
  for (const [dice, truth] of [
    [[1, 1], {}],
    [[3, 4], { intrusion: true, meaning: "The ghost wants her ring." }],
    [[4, 5], { meaning: "太".repeat(400) }],
    [[5, 5], {}],
    [[5, 6], {}],
    [[1, 2], { kind: "vision" }],
  ]) {
    setUp();
    table.lock();
    const writes = [];
    table.beforeWrite = (uuid, changes) => writes.push([uuid, JSON.stringify(changes ?? "").length]);
    await interpret(await dream(dice, truth), dice);
    kinds.push(newest(gm).truth.kind);
    traces.push([writes, table.panel(ann, at), table.panel(bob, at), table.seen(ann, at)]);
  }
  expect(kinds).toEqual(["noise", "intrusion", "coded", "lie", "direct", "vision"]);
  for (const trace of traces) expect(trace).toEqual(traces[0]);
});

test("the dreamer's bonus counts for the dream, and the interpreter's for the reading", async () => {
  await table.move(gm, at, "setBonuses", { dreaming: 3, interpreting: -9 });
  await table.move(gm, `dreamer@${bea}`, "setBonuses", { interpreting: 2 });
  await interpret(await dream([3, 4]), [3, 4]);
  expect([newest(gm).truth.kind, newest(gm).interpretations[0].verdict]).toMatchObject([
    "lie",
    { reading: "accurate", isOfLie: true },
  ]);
});

test("a dream is its dreamer's until shared, and nobody reads their own or reads one twice", async () => {
  const subject = await dream([1, 1]);
  const share = (who) => refusal(table.move(ann, at, "share", { subject, ...who }));
  expect([
    table.panel(bob, at).problem.key,
    await share({ uuid: asa }),
    await share({ name: "bea" }),
    await share({ uuid: bea }),
  ]).toEqual(["core.refused.notYours", "dreams.refused.ownDream", "accepted", "dreams.refused.triedAlready"]);
  expect([newest(bob).text, newest(bob).questions]).toEqual(["A heron.", []]);
});

test("a player asks with no GM online, and then each waits for the other in turn", async () => {
  const awaited = () => table.panel(gm, at).waiting?.userIds;
  await table.send(ann, table.request(at, "wonder"), true);
  const turns = [awaited(), await refusal(table.send(ann, table.request(at, "dream"), true))];
  await table.move(gm, at, "dream");
  turns.push(awaited());
  await table.move(ann, at, "answer", { subject: newest(ann).questions[0].id, answer: "Deep water" });
  turns.push(awaited());
  await table.move(gm, at, "tell", { subject: newest(gm).id, text: "You sink." });
  expect([...turns, awaited()]).toEqual([["gm"], "core.refused.notNow", ["ann"], ["gm"], undefined]);
});

test("a browser without the passphrase changes nothing secret, and lets the rest go on", async () => {
  table.lock();
  const subject = await dream([6, 6]);
  const keys = table.held;
  table.held = { current: "aa", held: [] };
  expect([await refusal(table.move(gm, at, "tell", { subject, text: "x" })), newest(gm).isUnreadable]).toEqual([
    "core.refused.locked",
    true,
  ]);
  await table.move(ann, at, "reflect", { subject, thoughts: "Hm." });
  table.held = keys;
  expect([newest(gm).truth.kind, newest(gm).thought]).toEqual(["vision", "Hm."]);
});

test("bonuses under a lost key are replaced only on purpose", async () => {
  table.lock();
  await table.move(gm, at, "setBonuses", { dreaming: 3 });
  table.held.held = [];
  table.lock("bb");
  const set = (more) => refusal(table.move(gm, at, "setBonuses", { interpreting: 1, ...more }));
  expect([await set(), await set({ isAfresh: true })]).toEqual(["core.refused.unreadable", "accepted"]);
});
