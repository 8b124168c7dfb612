import * as v from "valibot";
import type { Moon } from "../../engine/clock";
import {
  dayOf,
  daysAfterFull,
  daysInMoon,
  moonFullAt,
  moonSighted,
  nightsAgo,
  PHASES,
  weekOf,
} from "../../engine/clock";
import { CORE } from "../../engine/definition/catalog";
import { defineRecord } from "../../engine/definition/define";
import { isGM, movesOf } from "../../engine/definition/procedure";
import { phrase, type Phrase, type Word } from "../../engine/phrase";
import { recordOf } from "../../engine/storage/load";
import { panel } from "../../engine/view/panel";
import type { Viewer } from "../../engine/view/scope";
import { CAMPAIGN, type World } from "../../engine/world";
import { listControl, wholeNumber } from "../forms/field";

/** Past this, world time is a date in some calendar rather than the age of the campaign. */
export const MOST_WEEKS = 999;

/** A moment at which the GM's own moon was full. */
const schema = v.object({ fullMoonAt: v.optional(v.number()) });
type Calendar = v.InferOutput<typeof schema>;
const move = movesOf<Calendar>();

export function todayIn(world: World): Word {
  const clock = world.clock();
  const week = weekOf(clock);
  const date = world.moduleDate() ?? (week < 1 || week > MOST_WEEKS ? world.date() : undefined);
  return date ?? phrase("core.calendar.today", { week, day: dayOf(clock) - (week - 1) * clock.daysPerWeek + 1 });
}

/** The GM's own moon, else a calendar module's, else none. */
export function moonOf(world: World): Moon | undefined {
  const fullAt = recordOf(world, calendar, CAMPAIGN)?.fullMoonAt;
  if (fullAt !== undefined) return moonFullAt(world.clock(), fullAt);
  const sighting = world.sighting();
  return sighting && moonSighted(world.clock(), sighting);
}

/** World time is Foundry's; this record gives its changes a gate and an undo, and keeps the GM's moon. */
export const calendar = defineRecord({
  id: "calendar",
  subsystem: CORE,
  home: "world",
  format: 1,
  schema,
  moves: {
    advance: move({
      payload: v.object({ days: wholeNumber(1, 100_000) }),
      may: isGM,
      make({ world, setTime, log }, { days }) {
        const clock = world.clock();
        setTime(clock.now + days * clock.secondsPerDay);
        log("core.calendar.advanced", { count: days });
      },
    }),
    setMoon: move({
      payload: v.object({ moon: v.picklist([...PHASES, "none"]) }),
      may: isGM,
      make({ state, world, log }, { moon }) {
        const clock = world.clock();
        state.fullMoonAt = moon === "none" ? undefined : nightsAgo(clock, daysAfterFull(moon, daysInMoon(clock)));
        log("core.calendar.moonSet");
      },
    }),
  },
  title: () => phrase("core.flag.worldTime"),
  advice: () => phrase("core.calendar.advice"),
  view({ world, state, offer }) {
    const phase = moonOf(world)?.phase;
    const source = world.sighting()?.source;
    const send = offer("setMoon");
    const choices = [
      { value: "none", label: source ? phrase("core.moon.from", { source }) : phrase("core.moon.none") },
      ...PHASES.map((value) => ({ value, label: phrase(`core.moon.${value}`) })),
    ];
    return {
      today: todayIn(world),
      phase,
      moon: send && listControl(CORE, "moon", choices, state.fullMoonAt === undefined ? "none" : phase, send),
      day: offer("advance", "", { days: 1 }),
      week: offer("advance", "", { days: world.clock().daysPerWeek }),
    };
  },
});

export function calendarPanel(viewer: Viewer) {
  return panel(viewer, calendar, CAMPAIGN);
}

/** For the `deadline` template: how much of a span on the clock is still to run. */
export function deadlineView(label: Phrase, left: number, span: number, isUrgent = false) {
  return { label, isUrgent, percent: Math.round((100 * Math.min(Math.max(left, 0), span)) / span) };
}
