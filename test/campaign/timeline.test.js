import { expect, test } from "vitest";
import { castFor } from "../../src/campaign/cast";
import { eventsFor, textOf } from "../../src/campaign/events";
import { piecesFor, recapOf } from "../../src/campaign/recap";
import { clientAt } from "../support/client.js";
import { seeded } from "../support/random.js";
import { ann, bob, gm, Table } from "../support/table.js";

function seated() {
  const table = Object.assign(new Table(), { random: seeded(1) });
  const [asa, bo] = [table.addActor("Asa", { owner: ann }), table.addActor("Bo", { owner: bob })];
  const told = (user) =>
    [...eventsFor(clientAt(table, user))].map(({ sentences }) => textOf(table, sentences)).reverse();
  const names = (user) => [...castFor(clientAt(table, user)).values()].map(({ person }) => person.name).sort();
  return { table, asa, bo, told, names };
}

test("a play is one event, which is corrected as it goes on and as it is undone", async () => {
  const { table, asa, bo, told } = seated();
  const at = await table.start(gm, "duel", { duellists: [asa, bo] });
  await table.move(gm, at, "interrupt");
  expect(told(ann)).toEqual(["Asa and Bo fought a duel. It was broken off."]);
  await table.undo(at);
  expect(told(ann)).toEqual(["Asa and Bo fought a duel."]);
  await table.move(gm, at, "abandon");
  expect(told(gm)).toEqual([]);
});

test("a downtime answer is its own player's until it is shared", async () => {
  const { table, asa, told } = seated();
  const at = await table.start(gm, "weeks", { members: [asa] });
  await table.move(ann, `routine@${asa}`, "plan", { week: table.state(at).week, actions: [{ kind: "study" }] });
  await table.move(gm, at, "close");
  const subject = Object.keys(table.state(at).reports)[0];
  await table.move(gm, at, "tell", { subject, outcome: "A map" });
  expect([ann, bob].map((user) => told(user).join().includes("A map"))).toEqual([true, false]);
  expect(recapOf(table, { since: "start" }).text).toMatch(/Asa studied\.$/);
  await table.move(gm, at, "share", { subject });
  expect(told(bob).filter((text) => text.includes("A map"))).toHaveLength(1);
  expect(told(ann)).toEqual(told(bob));
});

test("a consequence that is made private, or removed, leaves the table's timeline", async () => {
  const { table, asa, told } = seated();
  const at = `consequences@${asa}`;
  await table.move(gm, at, "add", { text: "Lycanthropy" });
  const [subject] = Object.keys(table.flags(asa).consequences);
  const counts = () => [ann, bob].map((user) => told(user).length);
  expect(counts()).toEqual([1, 1]);
  await table.move(gm, at, "edit", { subject, isPrivate: true });
  expect(counts()).toEqual([1, 0]);
  await table.move(gm, at, "remove", { subject });
  expect(counts()).toEqual([0, 0]);
});

test("whoever is asked to read one dream hears no other", async () => {
  const { table, asa, bo, told } = seated();
  const at = `dreamer@${asa}`;
  for (const text of ["Wolves", "Towers", "Tides"]) {
    await table.move(gm, at, "dream");
    const subject = Object.keys(table.state(at).dreams).at(-1);
    await table.move(gm, at, "tell", { subject, text });
    if (text === "Towers") await table.move(ann, at, "share", { subject, uuid: bo });
  }
  expect([told(ann).length, told(bob)]).toEqual([3, ["Asa had a dream: Towers."]]);
});

test("making an actor of a spouse does not marry them again", async () => {
  const { table, asa, told, names } = seated();
  await table.move(gm, `heart@${asa}`, "strike", { name: "Odile" });
  await table.move(gm, `heart@${asa}`, "marry");
  const before = told(ann);
  await table.move(gm, "cast@world", "makeActor", { name: "Odile" });
  expect([told(ann), names(ann), names(bob)]).toEqual([before, ["Asa", "Bo", "Odile"], ["Asa", "Bo"]]);
});

test("a duplicated actor does not rewrite the original's history", async () => {
  const { table, asa, told } = seated();
  await table.move(gm, `consequences@${asa}`, "add", { text: "Limp" });
  const twin = table.addActor("Twin", { owner: ann, flags: structuredClone(table.stored(asa)) });
  await table.move(gm, `consequences@${twin}`, "edit", {
    subject: Object.keys(table.flags(twin).consequences)[0],
    text: "Squint",
  });
  expect(told(gm)).toEqual([expect.stringMatching(/Asa.*Limp/), expect.stringMatching(/Twin.*Squint/)]);
});

test("a journey is of the players' characters who set out", async () => {
  const { table, asa, bo } = seated();
  await table.move(gm, "party@world", "save", { uuids: [asa, table.addActor("Spy")] });
  const at = await table.start(gm, "journey");
  await table.move(gm, "party@world", "save", { uuids: [bo] });
  await table.move(gm, at, "finish");
  expect([...eventsFor(clientAt(table, bob))].map(({ people }) => people)).toEqual([[{ name: "Asa", uuid: asa }]]);
});

test("an actor remembers only so many nights' sleep", async () => {
  const { table, asa } = seated();
  await table.move(gm, `body@${asa}`, "roll");
  for (let night = 0; night < 30; night++) {
    await table.move(gm, "calendar@world", "advance", { days: 1 });
    await table.move(ann, `body@${asa}`, "rest");
  }
  expect(Object.keys(table.flags(asa).events)).toHaveLength(21);
});

test("a recap begins where the last one ended, and can be narrowed", async () => {
  const { table, asa, bo } = seated();
  await table.move(ann, `circle@${asa}`, "add", { name: "Odile" });
  await table.move(gm, "recaps@world", "mark", { upTo: recapOf(table, { since: "last" }).upTo });
  await table.move(bob, `circle@${bo}`, "add", { name: "Hask", kind: "enemy" });
  await table.move(gm, "party@world", "add", { name: "Scouts", uuids: [asa] });
  const heard = (options) => recapOf(table, options).text.match(/Odile|Hask/g);
  const asked = [
    { since: "last" },
    { since: "before" },
    { since: "start", party: "scouts" },
    { since: "start", person: "hask" },
  ];
  expect(asked.map(heard)).toEqual([["Hask"], ["Odile", "Hask"], ["Odile"], ["Hask"]]);
});

test("the parts for Discord are under 2,000 characters, lose no word and call nobody", () => {
  const random = seeded("discord");
  const words = ["@everyone", "a*b", "😀".repeat(1500), "plain", "end.", "\n", "\n\n", "x".repeat(300)];
  for (let trial = 0; trial < 20; trial++) {
    const text = Array.from({ length: random(60) }, () => words[random(words.length)]).join(" ");
    const pieces = piecesFor(text);
    expect(pieces.filter((piece) => piece.length >= 2000 || !piece.isWellFormed() || piece.includes("@e"))).toEqual([]);
    expect(pieces.join("").replace(/[\s\\\u200b]/g, "")).toBe(text.replace(/\s/g, ""));
  }
});

test("a merge renames the bonds, and a secret one changes nothing for the players", async () => {
  const { table, asa, bo, names } = seated();
  await table.move(ann, `circle@${asa}`, "add", { name: "Odile" });
  await table.move(bob, `circle@${bo}`, "add", { name: "The widow" });
  const merge = (isSecret) =>
    table.move(gm, "cast@world", "merge", {
      from: { name: "The widow", uuid: null },
      to: { name: "Odile", uuid: null },
      isSecret,
    });
  const bond = () => Object.values(table.flags(bo).relationships)[0].name;

  await merge(true);
  expect([names(gm), names(bob), bond()]).toEqual([
    ["Asa", "Bo", "Odile"],
    ["Asa", "Bo", "Odile", "The widow"],
    "The widow",
  ]);
  await table.undo("cast@world");
  await merge(false);
  expect([names(bob), bond()]).toEqual([["Asa", "Bo", "Odile"], "Odile"]);
  await table.undo("cast@world");
  expect(bond()).toBe("The widow");
});
