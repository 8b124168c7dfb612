import { valueAt } from "../engine/change";
import { PHASES, type Clock, type Sighting } from "../engine/clock";
import { TIME } from "../engine/world";
import { at, entriesOf, numberAt, textAt } from "../systems/read";
import { noteRead } from "./changes";
import { span } from "./settings";

/** Calendar modules load after we first paint, and can change their moon while world time stands still. */
export const CLOCK_HOOKS = [
  "updateWorldTime",
  "simple-calendar-ready",
  "simple-calendar-date-time-change",
  "seasons-stars:ready",
  "seasons-stars:calendarChanged",
  "calendaria.ready",
  "calendaria.calendarSwitched",
] as const;

export function clock(): Clock {
  noteRead(TIME);
  const { daysPerYear, hoursPerDay, minutesPerHour, secondsPerMinute } = game.time.calendar.days;
  return {
    now: game.time.worldTime,
    secondsPerDay: (hoursPerDay ?? 24) * (minutesPerHour ?? 60) * (secondsPerMinute ?? 60),
    daysPerWeek: span("daysPerWeek"),
    weeksPerMoon: span("weeksPerMoon"),
    daysPerYear: daysPerYear ?? 365,
  };
}

export function date(): string | undefined {
  const { calendar, components } = game.time;
  const month = calendar.months?.values[components.month]?.name;
  const year = components.year + (calendar.years?.yearZero ?? 0);
  return month ? `${components.dayOfMonth + 1} ${game.i18n.localize(month)} ${year}` : undefined;
}

function call(owner: unknown, method: string, ...args: unknown[]): unknown {
  const target = valueAt(owner, [method]);
  return typeof target === "function" ? Reflect.apply(target, owner, args) : undefined;
}

/** The first moon of each module: its phase's place among the eight, and the days of its cycle. */
const MOONS: Record<string, () => [number | undefined, number | undefined]> = {
  "Simple Calendar"() {
    const [moon] = entriesOf(call(at(globalThis, "SimpleCalendar.api"), "getAllMoons"));
    return [PHASES.findIndex((phase) => phase === textAt(moon, "currentPhase.icon")), numberAt(moon, "cycleLength")];
  },
  "Seasons & Stars"() {
    const engine = call(at(game, "seasonsStars.manager"), "getActiveEngine");
    const [info] = entriesOf(call(engine, "getMoonPhaseAtWorldTime", game.time.worldTime));
    return [PHASES.findIndex((phase) => phase === textAt(info, "phase.icon")), numberAt(info, "moon.cycleLength")];
  },
  Calendaria() {
    const api = at(globalThis, "CALENDARIA.api");
    const moon = call(api, "getMoonPhase", 0);
    // Its own icons are numbered from 01_newmoon; a custom one leaves only the position in the cycle.
    const numbered = /\b0([1-8])_[a-z]+\.svg$/.exec(textAt(moon, "icon") ?? "")?.[1];
    const position = numberAt(moon, "position");
    const [first] = entriesOf(at(call(api, "getActiveCalendar"), "moons"));
    return [numbered ? Number(numbered) - 1 : position && Math.floor(8 * position), numberAt(first, "cycleLength")];
  },
};

export function sighting(): Sighting | undefined {
  noteRead(TIME);
  for (const [source, look] of Object.entries(MOONS)) {
    try {
      const [index = -1, days] = look();
      const phase = PHASES[index];
      if (phase) return { source, phase, days: days !== undefined && days >= 1 ? days : undefined };
    } catch {
      // A module that is still starting up has no moon yet.
    }
  }
  return undefined;
}
