// How clocks, counters and ladders move. A ladder's value is the size of its die, and 0 once that is gone.
import { numberOf, type Values } from "./names";
import { MOST, type Threshold, type Track } from "./schema";

export const rungsOf = ({ rungs }: Track) => [0, ...new Set(rungs)].sort((a, b) => a - b);

export interface Ends {
  min: number;
  max: number;
}

export function endsOf(track: Track, values: Values): Ends {
  if (track.kind === "ladder") return { min: 0, max: Math.max(0, ...track.rungs) };
  const max = numberOf(values, track.max, MOST.number);
  if (track.kind === "clock") return { min: 0, max: Math.max(1, Math.min(MOST.segments, max)) };
  const min = track.min ?? -MOST.number;
  return { min, max: Math.max(min, max) };
}

/** The nearest value that it can hold. */
export function fitted(track: Track, { min, max }: Ends, value: number): number {
  if (track.kind === "ladder") return rungsOf(track).findLast((rung) => rung <= value) ?? 0;
  return Math.max(min, Math.min(max, value));
}

export function startOf(track: Track, values: Values): number {
  const ends = endsOf(track, values);
  return fitted(track, ends, numberOf(values, track.start, track.kind === "ladder" ? ends.max : 0));
}

export function movedBy(track: Track, ends: Ends, value: number, by: number): number {
  if (track.kind !== "ladder") return fitted(track, ends, value + by);
  const rungs = rungsOf(track);
  return rungs[Math.max(0, Math.min(rungs.length - 1, rungs.indexOf(fitted(track, ends, value)) + by))] ?? 0;
}

/** One with no number of its own is at the track's end. */
export const levelOf = ({ at, isFalling }: Threshold, { min, max }: Ends) => at ?? (isFalling ? min : max);

export const isReached = (threshold: Threshold, ends: Ends, value: number) =>
  threshold.isFalling ? value <= levelOf(threshold, ends) : value >= levelOf(threshold, ends);
