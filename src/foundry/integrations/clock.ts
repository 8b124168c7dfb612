import { PHASES, type Clock, type Sighting } from "../../engine/clock";
import { TIME } from "../../engine/moves/effect-kinds";
import { noteRead } from "../changes";
import { span } from "../settings";
import { askCalendars } from "./calendar-modules";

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
  const theirs = askCalendars((module) => module.lengths?.());
  return {
    now: game.time.worldTime,
    secondsPerDay: theirs?.secondsPerDay ?? (hoursPerDay ?? 24) * (minutesPerHour ?? 60) * (secondsPerMinute ?? 60),
    daysPerWeek: span("daysPerWeek"),
    weeksPerMoon: span("weeksPerMoon"),
    daysPerYear: theirs?.daysPerYear ?? daysPerYear ?? 365,
  };
}

export function date(): string | undefined {
  const { calendar, components } = game.time;
  const month = calendar.months?.values[components.month]?.name;
  const [day, year] = [components.dayOfMonth + 1, components.year + (calendar.years?.yearZero ?? 0)];
  // A module may have put in a calendar whose components are not Foundry's.
  return month && Number.isFinite(day) ? `${day} ${game.i18n.localize(month)} ${year}` : undefined;
}

export function moduleDate(): string | undefined {
  noteRead(TIME);
  return askCalendars((module) => module.date());
}

export function sighting(): Sighting | undefined {
  noteRead(TIME);
  return askCalendars((module, source) => {
    const { index = -1, days } = module.moon();
    const phase = PHASES[index];
    return phase && { source, phase, days: days !== undefined && days >= 1 ? days : undefined };
  });
}
