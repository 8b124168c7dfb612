import { valueAt } from "../../engine/change";
import { PHASES, type Clock } from "../../engine/clock";
import { at, entriesOf, numberAt, textAt } from "../../systems/read";

/** What a calendar module tells of today. Each answer is missing while the module is absent or starting up. */
interface CalendarModule {
  date(): string | undefined;
  /** Of its first moon: the phase's place among the eight, and the days of the cycle. */
  moon(): { index?: number; days?: number };
  /** For one that does not give its calendar to Foundry. */
  lengths?(): Partial<Pick<Clock, "secondsPerDay" | "daysPerYear">>;
}

function call(owner: unknown, method: string, ...args: unknown[]): unknown {
  const target = valueAt(owner, [method]);
  return typeof target === "function" ? Reflect.apply(target, owner, args) : undefined;
}

const indexOf = (icon: string | undefined) => PHASES.findIndex((phase) => phase === icon);

const askSimple = (method: string) => call(at(globalThis, "SimpleCalendar.api"), method);
const simpleCalendar: CalendarModule = {
  date: () => textAt(askSimple("currentDateTimeDisplay"), "date"),
  moon() {
    const [moon] = entriesOf(askSimple("getAllMoons"));
    return { index: indexOf(textAt(moon, "currentPhase.icon")), days: numberAt(moon, "cycleLength") };
  },
  lengths() {
    const time = askSimple("getTimeConfiguration");
    const units = ["hoursInDay", "minutesInHour", "secondsInMinute"].map((unit) => numberAt(time, unit) ?? 0);
    const months = entriesOf(askSimple("getAllMonths")).map((month) => numberAt(month, "numberOfDays") ?? 0);
    return {
      secondsPerDay: units.reduce((product, count) => product * count) || undefined,
      daysPerYear: months.reduce((total, days) => total + days, 0) || undefined,
    };
  },
};

/** Only its manager's date allows for pf2e, whose world time counts from the day on which the world was made. */
const askStars = (method: string) => call(at(game, "seasonsStars.manager"), method);
const seasonsAndStars: CalendarModule = {
  date() {
    const today = askStars("getCurrentDate");
    const [day, month = 0, year] = ["day", "month", "year"].map((key) => numberAt(today, key));
    const name = textAt(entriesOf(at(askStars("getActiveCalendar"), "months"))[month - 1], "name");
    const words = textAt(today, "intercalary") ?? (name && day !== undefined ? `${day} ${name}` : undefined);
    return words && year !== undefined ? `${words} ${year}` : undefined;
  },
  moon() {
    const today = askStars("getCurrentDate");
    const [info] = today ? entriesOf(call(askStars("getActiveEngine"), "getMoonPhaseInfo", today)) : [];
    return { index: indexOf(textAt(info, "phase.icon")), days: numberAt(info, "moon.cycleLength") };
  },
};

const askCalendaria = (method: string, ...args: unknown[]) => call(at(globalThis, "CALENDARIA.api"), method, ...args);
const calendaria: CalendarModule = {
  date() {
    const words = askCalendaria("formatDate", null, "dateLong");
    return typeof words === "string" && words !== "" ? words : undefined;
  },
  moon() {
    const moon = askCalendaria("getMoonPhase", 0);
    // Its own icons are numbered from 01_newmoon; a custom one leaves only the position in the cycle.
    const numbered = /\b0([1-8])_[a-z]+\.svg$/.exec(textAt(moon, "icon") ?? "")?.[1];
    const position = numberAt(moon, "position");
    const [first] = entriesOf(at(askCalendaria("getActiveCalendar"), "moons"));
    const index = numbered ? Number(numbered) - 1 : position && Math.floor(8 * position);
    return { index, days: numberAt(first, "cycleLength") };
  },
};

const MODULES = { "Simple Calendar": simpleCalendar, "Seasons & Stars": seasonsAndStars, Calendaria: calendaria };

/** The first answer that any of them has. */
export function askCalendars<T>(ask: (module: CalendarModule, name: string) => T | undefined): T | undefined {
  for (const [name, module] of Object.entries(MODULES)) {
    try {
      const answer = ask(module, name);
      if (answer !== undefined) return answer;
    } catch {
      // A module that is still starting up has no calendar yet.
    }
  }
  return undefined;
}
