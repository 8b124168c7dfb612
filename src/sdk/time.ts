// The clock, the calendar and the moon.
export {
  dayOf,
  daysInMoon,
  fullMoonsSince,
  nightsAgo,
  nightsSince,
  secondsInWeek,
  weekOf,
  type Clock,
  type Moon,
  type Phase,
} from "../engine/clock";
export { calendarPanel, deadlineView, moonOf, MOST_WEEKS, todayIn } from "../parts/time/calendar";
