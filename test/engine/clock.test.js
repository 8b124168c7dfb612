import { expect, test } from "vitest";
import { fullMoonsSince, moonSighted, PHASES } from "../../src/engine/clock";
import { moonOf, todayIn } from "../../src/parts/time/calendar";
import { sanctityNow } from "../../src/subsystems/undead/encounter";
import { DAY, gm, Table } from "../support/table.js";

const setMoon = (table, moon) => table.move(gm, "calendar@world", "setMoon", { moon });

test.each(PHASES)("a moon that is set to %s is so tonight, and a moon earlier and later", async (phase) => {
  const table = new Table();
  table.now = 100.5 * DAY;
  await setMoon(table, phase);
  expect([100, 72, 128, -12].map((day) => ((table.now = day * DAY), moonOf(table).phase))).toEqual(
    Array(4).fill(phase),
  );
});

test("the GM's moon comes before a calendar module's, and without either there is none", async () => {
  const table = new Table();
  const phases = [moonOf(table)?.phase];
  table.sighting = () => ({ source: "Almanac", phase: "new" });
  for (const moon of ["none", "full", "none"]) phases.push((await setMoon(table, moon), moonOf(table).phase));
  expect(phases).toEqual([undefined, "new", "full", "new"]);
});

test("a module's moon is counted once a cycle, on whichever nights it is looked at", () => {
  const table = new Table();
  // One night for each quarter, and the weeks between them, as in Simple Calendar.
  const phaseOn = (day) => PHASES[(4 + 2 * Math.floor((day % 28) / 7) + Math.sign(day % 7)) % 8];
  const moonOn = (day) => moonSighted({ ...table.clock(), now: day * DAY }, { phase: phaseOn(day), days: 28 });
  for (let from = 0; from < 28; from++) {
    for (let to = from; to < 400; to++)
      expect(fullMoonsSince(moonOn(to), moonOn(from).lastFull)).toBe(Math.floor(to / 28));
  }
  expect(fullMoonsSince(moonOn(0), moonOn(400).lastFull)).toBe(0);
});

test("sanctity follows the moon, unless the GM has ticked one", async () => {
  const table = new Table();
  await table.move(gm, "graveyard@world", "addPlace", { name: "Crypt" });
  await setMoon(table, "full");
  const [[id, place]] = Object.entries(table.state("graveyard@world").places);
  const on = (day, ticks) => ((table.now = day * DAY), sanctityNow(table, id, { ...place, ...ticks }).total);
  expect([on(0), on(1), on(14), on(0, { fullMoon: true }), on(0, { darkMoon: true })]).toEqual([5, 4, 3, 5, 3]);
});

test("a world whose time is a date is told by its calendar", () => {
  const table = Object.assign(new Table(), { date: () => "3 Hammer 1492", now: 1492 * 365 * DAY });
  expect(todayIn(table)).toBe("3 Hammer 1492");
});
