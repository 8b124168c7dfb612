import { beforeEach, expect, test } from "vitest";
import { goneSince, mendsFor, NOTHING, stillGone } from "../../src/backup/gone";
import { forExport, forImport } from "../../src/backup/secrets";
import { fileOfKeys, keysInFile, NO_LOCK } from "../../src/engine/secrets/lock";
import { sweep } from "../../src/engine/secrets/secret";
import { CAMPAIGN } from "../../src/engine/world";
import { ann, gm, refusal, Table } from "../support/table.js";

const GRAVES = "graveyard@world";
const NO_KEY = { current: null, held: [] };
let table;

const places = () => Object.values(table.state(GRAVES).places).map(({ name }) => name);
const inTheOpen = (uuid) => JSON.stringify(table.stored(uuid));

beforeEach(async () => {
  table = new Table();
  table.random = () => 0;
  await table.move(gm, GRAVES, "addPlace", { name: "Xanadu" });
});

test("a place and its history are stored only encrypted, and an edit writes only that place", async () => {
  await table.move(gm, GRAVES, "addPlace", { name: "Erewhon" });
  const [first, second] = Object.keys(table.state(GRAVES).places);
  const boxes = () => [first, second].map((id) => table.stored(CAMPAIGN).secrets[`places/${id}`]);
  const before = boxes();
  await table.move(gm, GRAVES, "editPlace", { subject: second, name: "Lyonesse" });
  expect(inTheOpen(CAMPAIGN)).not.toMatch(/Xanadu|Erewhon|Lyonesse/);
  expect(boxes().map((box, index) => box === before[index])).toEqual([true, false]);
  await table.undo(GRAVES);
  expect([places(), table.browserOf(ann).flags(CAMPAIGN).places]).toEqual([["Xanadu", "Erewhon"], {}]);
});

test("a wandering check that found something is stored like one that did not", async () => {
  const sizes = [];
  for (const face of [1, 10]) {
    const at = await table.start(gm, "journey");
    table.script = [face];
    await table.move(gm, at, "check");
    sizes.push(inTheOpen(at.split("@")[1]).length);
  }
  expect(sizes[0]).toBe(sizes[1]);
});

test("with no key a new secret is refused, and all else goes on", async () => {
  const [held, at] = [table.held, await table.start(gm, "journey")];
  table.held = NO_KEY;
  const before = table.snapshot();
  for (const attempt of [
    () => table.move(gm, GRAVES, "addPlace", { name: "Erewhon" }),
    () => table.move(gm, at, "travel", { watches: 2 }),
    () => table.start(gm, "reaction", { secret: true }),
  ])
    expect(await refusal(attempt())).toBe("core.refused.locked");
  expect(table.snapshot()).toEqual(before);
  await table.move(gm, at, "finish");
  await table.move(gm, "calendar@world", "advance", { days: 1 });
  table.held = held;
  expect(places()).toEqual(["Xanadu"]);
});

test("what is under a lost key is kept, beside what is made under a new one, and opens when it is found", async () => {
  const rows = [1, 2, 3, 4, 5, 6].map((to) => ({ to, text: `Goat ${to}` }));
  await table.move(gm, "wandering-table@world", "edit", { rows });
  const { held } = table.held;
  table.held = NO_KEY;
  table.lock("bb");
  await table.move(gm, GRAVES, "addPlace", { name: "Erewhon" });
  await sweep(table, CAMPAIGN);
  const at = await table.start(gm, "journey");
  await table.move(gm, at, "check");
  expect([places(), table.panel(gm, at).view.recent[0].result.key]).toEqual([["Erewhon"], "exploration.tableShut"]);
  expect(table.panel(gm, GRAVES).keyProblem.key).toBe("secrets.problem.foreign");
  const box = table.stored(CAMPAIGN).secrets.wanderingTable;
  await table.move(gm, "wandering-table@world", "edit", { rows: rows.map(({ to }) => ({ to, text: "Wolf" })) });
  expect(table.stored(CAMPAIGN).secrets.wanderingTable).toBe(box);
  table.held.held.push(...held);
  expect([places(), table.state("wandering-table@world").wanderingTable[0].text]).toEqual([
    ["Xanadu", "Erewhon"],
    "Wolf",
  ]);
});

test("what 0.1.0 left in the open waits for a key, and is then encrypted with its undo whole", async () => {
  const { held } = table;
  table.documents.set(CAMPAIGN, { flags: structuredClone(table.flags(CAMPAIGN)) });
  table.held = NO_KEY;
  await table.move(gm, "calendar@world", "advance", { days: 1 });
  expect(places()).toEqual(["Xanadu"]);
  table.held = held;
  await sweep(table, CAMPAIGN);
  expect([inTheOpen(CAMPAIGN).includes("Xanadu"), places()]).toEqual([false, ["Xanadu"]]);
  await table.undo(GRAVES);
  expect(places()).toEqual([]);
});

test("a referee without the key leaves an encounter as players see it, and it follows the moon", async () => {
  await table.move(gm, GRAVES, "addSouls", { names: "Ghoul", place: Object.keys(table.state(GRAVES).places)[0] });
  await table.move(gm, GRAVES, "editSoul", { subject: Object.keys(table.state(GRAVES).souls)[0], override: 9 });
  const at = await table.start(gm, "encounter", { place: Object.keys(table.state(GRAVES).places)[0] });
  await table.move(gm, "calendar@world", "setMoon", { moon: "full" });
  table.held = NO_KEY;
  await table.tidy();
  expect(table.panel(ann, at).view.haunt).toMatchObject({ holy: 5, dead: [{ level: 9 }] });
});

test("a copy's encrypted records count as gone, also once others have been made", async () => {
  const copy = { ...NOTHING, book: table.stored(CAMPAIGN) };
  table.documents.set(CAMPAIGN, { flags: {} });
  const gone = goneSince(table, copy);
  await table.move(gm, GRAVES, "addPlace", { name: "Erewhon" });
  const [{ flags }] = mendsFor(table, stillGone(table, gone));
  expect(Object.values(flags.places).map(({ name }) => name)).toEqual(["Xanadu", "Erewhon"]);
});

test("an export under a passphrase stays encrypted, and a browser with no key refuses an import whole", () => {
  const backup = { scope: "all", book: table.stored(CAMPAIGN), entries: [], checks: [] };
  const lock = { ...NO_LOCK, current: "00", rings: [{ salt: "00", ids: ["00"], sealed: "" }] };
  const [open, shut] = [NO_LOCK, lock].map((each) => forExport(table, each, backup));
  expect([open, shut].map((file) => JSON.stringify(file).includes("Xanadu"))).toEqual([true, false]);
  table.held = NO_KEY;
  expect(() => forImport(table, open)).toThrow("core.refused.locked");
});

test("a key's file with one digit changed is damaged", () => {
  const text = fileOfKeys({ aa: "00ff" });
  expect([text, `\ufeff${text}\r\n`, text.replace("00ff", "00fe"), text.slice(0, 20)].map(keysInFile)).toEqual([
    { aa: "00ff" },
    { aa: "00ff" },
    undefined,
    undefined,
  ]);
});
