import { isTree, valueAt, type Change } from "../change";

/*
 * What each move has put on the timeline is kept on the move's own document, in the flag `events`, one text each.
 * It is outside the ledger, so that it outlasts an archive. A key says who may read it, and which move wrote it.
 */

export const EVENTS = "events";

export const eventPath = (isForGms: boolean, move: string, index: number) => [
  EVENTS,
  `${isForGms ? "g" : "s"}${move}-${index}`,
];

export function storedEvents(flags: unknown): Record<string, unknown> {
  const events = valueAt(flags, [EVENTS]);
  return isTree(events) ? events : {};
}

export function withoutEventsOf(flags: unknown, move: string): Change[] {
  return Object.keys(storedEvents(flags)).flatMap((key) =>
    key.startsWith(`${move}-`, 1) ? { path: [EVENTS, key] } : [],
  );
}
