import { afterEach, expect, test, vi } from "vitest";
import { clock, date, moduleDate, sighting } from "../../src/foundry/integrations/clock";
import { todayIn } from "../../src/parts/time/calendar";
import { Table } from "../support/table.js";

const MONTHS = ["Thaw", "Seed", "Bloom", "Hay"].map((name) => ({ name }));

function gameWith({ components = { year: 3, month: 0, dayOfMonth: 4 }, values = MONTHS, ...more } = {}) {
  const calendar = { months: { values }, days: { daysPerYear: 365 } };
  const settings = { get: () => 7 };
  vi.stubGlobal("game", {
    time: { worldTime: 0, components, calendar },
    i18n: { localize: String },
    settings,
    ...more,
  });
}
afterEach(() => vi.unstubAllGlobals());

test("without a module, the date is Foundry's and there is no moon", () => {
  gameWith();
  expect([date(), moduleDate(), sighting()]).toEqual(["5 Thaw 3", undefined, undefined]);
});

test("Seasons & Stars gives its own date, and the moon of that date rather than of world time", () => {
  let today = { year: 1495, month: 3, day: 15 };
  const moonOn = ({ day }) => [{ moon: { cycleLength: 30 }, phase: { icon: day === 15 ? "full" : "new" } }];
  const manager = {
    getCurrentDate: () => today,
    getActiveCalendar: () => ({ months: MONTHS }),
    getActiveEngine: () => ({ getMoonPhaseInfo: moonOn, getMoonPhaseAtWorldTime: () => moonOn({ day: 1 }) }),
  };
  gameWith({ components: today, seasonsStars: { manager } });
  expect([date(), moduleDate(), sighting()]).toEqual([
    undefined,
    "15 Bloom 1495",
    { source: "Seasons & Stars", phase: "full", days: 30 },
  ]);
  today = { year: 1495, month: 1, day: 1, intercalary: "Midwinter" };
  expect(moduleDate()).toBe("Midwinter 1495");
  today = null;
  expect([moduleDate(), sighting()]).toEqual([undefined, undefined]);
});

test("Calendaria, whose months are keyed by id, words its own date", () => {
  gameWith({ values: { a1: MONTHS[0] } });
  const formatDate = (components, preset) => (components === null && preset === "dateLong" ? "5 Thaw, 1203" : "");
  vi.stubGlobal("CALENDARIA", { api: { formatDate } });
  expect(moduleDate()).toBe("5 Thaw, 1203");
});

test("Simple Calendar gives its date, and the lengths of its day and year", () => {
  gameWith();
  const api = {
    currentDateTimeDisplay: () => ({ date: "Hay 02, 88" }),
    getTimeConfiguration: () => ({ hoursInDay: 20, minutesInHour: 50, secondsInMinute: 60 }),
    getAllMonths: () => [{ numberOfDays: 100 }, { numberOfDays: 180 }],
  };
  vi.stubGlobal("SimpleCalendar", { api });
  expect([moduleDate(), clock()]).toMatchObject(["Hay 02, 88", { secondsPerDay: 60_000, daysPerYear: 280 }]);
  api.currentDateTimeDisplay = api.getAllMonths = () => expect.unreachable("It is still starting up.");
  expect([moduleDate(), clock()]).toMatchObject([undefined, { secondsPerDay: 86_400, daysPerYear: 365 }]);
});

test("a module's date is today's from the first week on", () => {
  const table = Object.assign(new Table(), { date: () => "1 January 0" });
  expect(table.say(todayIn(table))).toMatch(/Week 1/);
  table.moduleDate = () => "15 Bloom 1495";
  expect(todayIn(table)).toBe("15 Bloom 1495");
});
