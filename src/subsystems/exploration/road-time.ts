// How much of the world's time journeys have put on the clock, so that one party does not eat for another's march.
import { CAMPAIGN, defineRecord, phrase, recordOf, v, type Turn, type World } from "../../sdk";
import type { Journey } from "./journey-state";
import { ID, watchLength } from "./rules";

/** It is the campaign's, since it must outlast the journeys that it counts. */
export const roadTime = defineRecord({
  id: "road-time",
  subsystem: ID,
  home: "world",
  format: 1,
  schema: v.object({ roadSeconds: v.optional(v.number(), 0) }),
  moves: {},
  title: () => phrase("exploration.flag.roadSeconds"),
});

export const roadSecondsIn = (world: World) => recordOf(world, roadTime, CAMPAIGN)?.roadSeconds ?? 0;

export function advanceClock({ world, state, edit, setTime }: Turn<Journey>, watches: number): void {
  const seconds = watches * watchLength(world.clock());
  setTime(world.clock().now + seconds);
  const total = edit(roadTime, CAMPAIGN);
  // Uncounted, this time passes for the GM's, and must not be the journey's own as well.
  if (!total) return;
  total.roadSeconds += seconds;
  state.clocked += watches;
}
