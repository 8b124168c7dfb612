import * as v from "valibot";
import { CORE } from "../engine/catalog";
import { dayOf, weekOf } from "../engine/clock";
import { phrase, type Phrase } from "../engine/phrase";
import { isGM, movesOf, type RecordProcedure } from "../engine/procedure";
import { BOOK } from "../engine/world";
import { panel } from "../engine/panel";
import type { Viewer } from "../engine/sight";
import { wholeNumber } from "./field";

/** World time has no state of ours; this record gives its changes a gate and an undo. */
export const calendar: RecordProcedure<object> = {
  id: "calendar",
  subsystem: CORE,
  lifetime: "record",
  home: "world",
  format: 1,
  schema: v.object({}),
  moves: {
    advance: movesOf<object>()({
      payload: v.object({ days: wholeNumber(1, 100_000) }),
      may: isGM,
      make({ world, setTime, log }, { days }) {
        const clock = world.clock();
        setTime(clock.now + days * clock.secondsPerDay);
        log("core.calendar.advanced", { count: days });
      },
    }),
  },
  title: () => phrase("core.flag.worldTime"),
  view({ world, offer }) {
    const clock = world.clock();
    const week = weekOf(clock);
    return {
      today: phrase("core.calendar.today", { week, day: dayOf(clock) - (week - 1) * clock.daysPerWeek + 1 }),
      day: offer("advance", "", { days: 1 }),
      week: offer("advance", "", { days: clock.daysPerWeek }),
    };
  },
};

export function calendarPanel(viewer: Viewer) {
  return panel(viewer, calendar, BOOK);
}

/** For the `deadline` template: how much of a span on the clock is still to run. */
export function deadlineView(label: Phrase, left: number, span: number, isUrgent = false) {
  return { label, isUrgent, percent: Math.round((100 * Math.min(Math.max(left, 0), span)) / span) };
}
