import { beforeEach, expect, test } from "vitest";
import { linkTo } from "../../src/subsystems/worldbuilding/state";
import { ann, bob, gm, refusal, Table } from "../support/table.js";
import { say } from "../support/words.js";

const at = "lore@world";
let table;
const post = (user, text, by = user) =>
  refusal(
    table.send(by, table.request(`voice@User.${user.id}`, text ? "post" : "pass", text ? { text } : {}), !by.isGM),
  );
const beliefs = (user = gm) => table.panel(user, at).view.beliefs.toReversed();
const NO = "core.refused.notNow";

beforeEach(() => void (table = new Table()));

test("turns go round from the newest player, who picks the area; the GM writes for others but never posts", async () => {
  await table.move(gm, at, "begin", { first: "bob" });
  const area = (user) => refusal(table.move(user, at, "chooseArea", { area: "Fens" }));
  expect([await area(ann), await area(bob)]).toEqual([NO, "accepted"]);
  const tries = [
    await post(ann, "a"),
    await post(gm, "g"),
    await post(bob, "b"),
    await post(ann, ""),
    await post(bob, "c", gm),
  ];
  expect([tries, beliefs().map(({ text }) => text), table.panel(gm, at).waiting.userIds]).toEqual([
    [NO, NO, "accepted", "accepted", "accepted"],
    ["b", "c"],
    ["ann"],
  ]);
  await table.move(gm, at, "close");
  expect(await post(ann, "late")).toBe(NO);
});

test("online, anyone goes once enough others have, and never for another", async () => {
  await table.move(gm, at, "begin", { mode: "online" });
  expect([
    await post(bob, "1"),
    await post(bob, "2"),
    await post(ann, "3", bob),
    await post(ann, "3"),
    await post(bob, "4"),
  ]).toEqual(["accepted", NO, "core.refused.noGm", "accepted", "accepted"]);
});

test("posts outlast their user", async () => {
  await table.move(gm, at, "begin");
  await post(ann, "Kings are chosen by geese.");
  await table.tidy();
  table.users = () => [gm, bob];
  table.documents.delete("User.ann");
  await table.tidy();
  expect(beliefs()).toMatchObject([{ text: "Kings are chosen by geese.", person: { name: "ann" } }]);
});

test("truths come out one at a time, and only those are exported", async () => {
  await table.move(gm, at, "begin");
  await post(ann, "The moon is hollow.");
  await post(bob, "Salt is holy.");
  const [moon, salt] = beliefs().map(({ id }) => id);
  await table.move(gm, at, "decide", { subject: moon, verdict: "false", truth: "It is an egg." });
  await table.move(gm, at, "decide", { subject: salt, truth: "It is ground bone." });
  expect(JSON.stringify([table.panel(ann, at), table.seen(ann, at)])).not.toMatch(/egg|bone/);
  await table.move(gm, at, "reveal", { subject: moon });
  await table.move(gm, at, "reword", { subject: salt, text: "Salt is sacred." });
  await table.move(gm, at, "export");
  const { entry, page } = table.state(at).worldbuilding;
  const { lines } = JSON.parse(table.flags(`Page.${entry}.${page}`).page).sections[1];
  expect(lines.map(say)).toEqual(["The moon is hollow. (ann)\nIt is false. It is an egg.", "Salt is sacred. (bob)"]);

  await table.move(gm, at, "reveal", { subject: salt });
  await table.move(gm, at, "export");
  expect(table.flags(`Page.${entry}.${page}`).page).toContain("It is ground bone.");
});

test("only a web address becomes a link", () => {
  expect(["https://example.org/?seed=1", "javascript:alert(1)", "ours.map"].map(linkTo)).toEqual([
    "https://example.org/?seed=1",
    undefined,
    undefined,
  ]);
});

test("another round starts with whoever was chosen", async () => {
  await table.move(gm, at, "begin");
  await post(ann, "a");
  await table.move(gm, at, "close");
  await table.move(gm, at, "begin", { first: "ann" });
  expect(table.panel(gm, at).waiting.userIds).toEqual(["ann"]);
});
