import fc from "fast-check";
import { beforeEach, describe, expect, test } from "vitest";
import { countOf, goneSince, isSuperseded, mendsFor, stillGone, together } from "../../src/backup/gone";
import { changesIn } from "../../src/backup/changes";
import { MOST_COPIES, spareAmong, withCopy, withLandmark } from "../../src/backup/ring";
import { whenOf } from "../../src/backup/when";
import { address } from "../../src/engine/definition/procedure";
import { gm, Table } from "../support/table.js";

describe("what has gone", () => {
  let table, asa, party, copy;
  const copyOf = () =>
    structuredClone({
      book: table.flags("world"),
      holders: [{ uuid: asa, name: "Asa", flags: table.flags(asa) }],
      entries: table.live.map(({ uuid }) => ({ id: uuid.slice(-16), flags: table.flags(uuid) })),
      livePlays: table.live.map(address),
    });
  const empty = (uuid) => void (table.documents.get(uuid).flags = {});
  const befriend = (name) => table.move(gm, `circle@${asa}`, "add", { kind: "friend", name });
  const addPlace = (name) => table.move(gm, "graveyard@world", "addPlace", { name });
  const names = (list) => Object.values(list).map(({ name }) => name);
  function mend(gone) {
    for (const { uuid, flags } of mendsFor(table, gone)) table.documents.get(uuid).flags = flags;
  }
  beforeEach(async () => {
    table = new Table();
    asa = table.addActor("Asa");
    await befriend("Tam");
    await addPlace("Crypt");
    party = await table.start(gm, "weeks", { members: [asa] });
    copy = copyOf();
  });

  test("undoing, ending a play and deleting an actor are no loss", async () => {
    await table.undo(`circle@${asa}`);
    await table.undo("graveyard@world");
    await table.move(gm, party, "abandon");
    expect(countOf(goneSince(table, copy))).toBe(0);
    table.documents.delete(asa);
    table.documents.delete(party.split("@")[1]);
    expect(countOf(goneSince(table, { ...copy, livePlays: [] }))).toBe(0);
  });

  test("a loss keeps the date of its copy, and names what the campaign's records held", async () => {
    await table.move(gm, "party@world", "save", { uuids: [asa] });
    copy = { ...copyOf(), savedAt: "2026-03-01T20:15:07.000Z" };
    empty("world");
    const later = goneSince(table, { ...copyOf(), savedAt: "2026-03-02T00:00:00.000Z" });
    const gone = stillGone(table, together(goneSince(table, copy), later));
    expect(gone.savedAt).toBe(copy.savedAt);
    const { subsystems } = changesIn(table, mendsFor(table, gone)[0]);
    expect(Object.fromEntries(subsystems.map(({ data }) => [data.title.key, data.things[0].key]))).toEqual({
      "backup.general": "core.flag.party",
      "undead.title": "undead.flag.places",
    });
  });

  test("emptied records come back beside what has been written since, which wins", async () => {
    await table.move(gm, `body@${asa}`, "set", { vigor: 4 });
    copy = copyOf();
    [asa, "world"].forEach(empty);
    await table.move(gm, `body@${asa}`, "set", { vigor: 2 });
    const gone = goneSince(table, copy);
    await befriend("Odile");
    await addPlace("Barrow");
    expect(countOf(stillGone(table, gone))).toBe(2);
    mend(gone);
    expect(names(table.state(`circle@${asa}`).relationships)).toEqual(["Tam", "Odile"]);
    expect(names(table.state("graveyard@world").places)).toEqual(["Crypt", "Barrow"]);
    expect([table.state(`body@${asa}`).vigor, countOf(stillGone(table, gone))]).toEqual([2, 0]);
    await table.undo(`circle@${asa}`);
    expect(names(table.state(`circle@${asa}`).relationships)).toEqual(["Tam"]);
  });

  test("a second loss does not replace the first", async () => {
    empty(asa);
    const first = goneSince(table, copy);
    await befriend("Odile");
    copy = copyOf();
    empty(asa);
    mend(together(first, goneSince(table, copy)));
    expect(names(table.state(`circle@${asa}`).relationships)).toEqual(["Tam", "Odile"]);
  });

  test("a play whose duplicate has been taken up has not gone", () => {
    const uuid = party.split("@")[1];
    table.documents.set("JournalEntry.twin", { flags: { ...table.flags(uuid), origin: uuid.slice(-16) } });
    table.documents.delete(uuid);
    expect(countOf(goneSince(table, copy))).toBe(1);
    table.live = [{ procedure: "weeks", uuid: "JournalEntry.twin" }];
    expect(countOf(goneSince(table, copy))).toBe(0);
  });

  test("a running play cannot come back beside a new one with its people", async () => {
    table.documents.delete(party.split("@")[1]);
    await table.tidy();
    const gone = goneSince(table, copy);
    await table.start(gm, "weeks", { members: [table.addActor("Bea")] });
    expect([countOf(gone), isSuperseded(table, gone, gone.entries[0])]).toEqual([1, false]);
    await table.start(gm, "weeks", { members: [asa] });
    expect(isSuperseded(table, gone, gone.entries[0])).toBe(true);
  });
});

describe("the ring", () => {
  function after(steps) {
    let [copies, files, minutes] = [[], 0, 0];
    for (const { wait, size, isLoss } of steps) {
      if (isLoss) copies = withLandmark(copies);
      const savedAt = new Date((minutes += wait) * 60_000).toISOString();
      copies = withCopy(copies, { name: spareAmong(copies)?.name ?? `${files++}`, savedAt, size, isLandmark: false });
    }
    return { copies, files };
  }
  const evening = (size) => [{ wait: 7 * 24 * 60 - 240, size }, ...Array(48).fill({ wait: 5, size })];

  test("whatever happens, it stays small, and keeps the newest and the fullest", () => {
    const step = fc.record({ wait: fc.constantFrom(0, 1, 60, 1440), size: fc.nat(1000), isLoss: fc.boolean() });
    const property = fc.property(fc.array(step, { minLength: 1, maxLength: 200, size: "max" }), (steps) => {
      const { copies, files } = after(steps);
      const sizes = (list) => list.map(({ size }) => size);
      expect(files).toBeLessThanOrEqual(MOST_COPIES);
      expect([copies[0].size, Math.max(...sizes(copies))]).toEqual([steps.at(-1).size, Math.max(...sizes(steps))]);
    });
    fc.assert(property, { seed: 14, numRuns: 100 });
  });

  test("it has the last six evenings, and the last before a campaign shrank however long ago", () => {
    const { copies } = after([2000, 1900, ...Array(9).fill(10)].flatMap(evening));
    const days = new Set(copies.filter(({ size }) => size === 10).map(({ savedAt }) => savedAt.slice(0, 10)));
    expect(days.size).toBeGreaterThanOrEqual(6);
    expect(copies.filter(({ size }) => size > 10)).toMatchObject([{ size: 1900, isLandmark: true }, { size: 2000 }]);
  });
});

test("a copy is dated to the second, and a date that is none is shown as it stands", () => {
  expect(whenOf(new Date(2026, 2, 1, 20, 15, 7).toISOString(), "en")).toMatch(/^Mar 1, 2026, 8:15:07\sPM$/);
  expect(whenOf("last week", "en")).toBe("last week");
});
