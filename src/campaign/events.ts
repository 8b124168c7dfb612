// What is on the timeline, as it is stored and as it is read.
import * as v from "valibot";
import type { Change } from "../engine/change";
import { wordSchema, type Word } from "../engine/phrase";
import { audienceSchema, isAmong, TABLE } from "../engine/secrets/audience";
import { EVENTS, storedEvents } from "../engine/storage/events";
import type { Viewer } from "../engine/view/scope";
import type { User, World } from "../engine/world";
import { personSchema } from "../parts/people/person";

/** Before any moment of world time. */
export const UNDATED = -9e15;

const eventSchema = v.object({
  key: v.string(),
  /** The subsystem. */
  from: v.string(),
  date: wordSchema,
  /** None if it has been withdrawn. */
  sentences: v.array(wordSchema),
  people: v.array(personSchema),
  /** The title of the play that it happened in. */
  where: v.optional(wordSchema),
  to: v.optional(audienceSchema),
  /** It is left out of a recap. */
  isMinor: v.optional(v.boolean()),
});
export type StoredEvent = v.InferOutput<typeof eventSchema>;

/** A correction has the `at` and `order` of what it corrects, and a later `written`. The last two are real time. */
export interface Place {
  at: number;
  order: number;
  written: number;
}

export interface TimelineEvent extends StoredEvent, Place {
  /** The document that holds it. */
  home: string;
}

/** Its place comes first, so that all can be sorted without being parsed. */
export const eventText = ({ at, order, written }: Place, event: StoredEvent) =>
  JSON.stringify([at, order, written, event]);

function placeIn(text: string): Place {
  const [at = 0, order = 0, written = 0] = text.slice(1, 64).split(",", 3).map(Number);
  return { at, order, written };
}

const newestFirst = (a: Place, b: Place) => b.at - a.at || b.order - a.order || b.written - a.written;

/** Of the last event that this document has under that key. */
export function lastTold(flags: unknown, key: string): (Place & Partial<StoredEvent>) | undefined {
  const texts = Object.values(storedEvents(flags)).map(String);
  const own = texts.filter((text) => text.includes(`{"key":"${key}"`));
  return own.map((text) => ({ ...placeIn(text), ...eventIn(text) })).sort((a, b) => b.written - a.written)[0];
}

const MINOR_KEPT = 20;

/** A record goes on for ever, and need not remember every night's sleep. */
export function withoutOldMinor(flags: unknown): Change[] {
  return Object.entries(storedEvents(flags))
    .filter(([, text]) => String(text).endsWith('"isMinor":true}]'))
    .sort(([, a], [, b]) => placeIn(String(b)).written - placeIn(String(a)).written)
    .slice(MINOR_KEPT)
    .map(([key]) => ({ path: [EVENTS, key] }));
}

const storedSchema = v.pipe(v.string(), v.parseJson(), v.tuple([v.number(), v.number(), v.number(), eventSchema]));
const MOST_KEPT = 100_000;
const parsed = new Map<string, StoredEvent | undefined>();

function eventIn(text: string): StoredEvent | undefined {
  if (!parsed.has(text)) {
    if (parsed.size >= MOST_KEPT) parsed.clear();
    const result = v.safeParse(storedSchema, text);
    parsed.set(text, result.success ? result.output[3] : undefined);
  }
  return parsed.get(text);
}

interface Slot extends Place {
  home: string;
  text: string;
}

/** A page of the timeline needs only the newest days, so the rest are put in order only if they are asked for. */
function* slotsIn(world: World): Generator<Slot> {
  const days = new Map<number, { home: string; text: string }[]>();
  for (const { uuid: home, events } of world.events())
    for (const key in events) {
      const text = String(events[key]);
      const at = parseFloat(text.slice(1, 20)) || 0;
      if (!days.get(at)?.push({ home, text })) days.set(at, [{ home, text }]);
    }
  for (const [, slots] of [...days].sort(([a], [b]) => b - a))
    yield* slots.map((slot) => ({ ...slot, ...placeIn(slot.text) })).sort(newestFirst);
}

/** All that this user may know, newest first, each as it was last corrected. */
export function* eventsFor({ world, user }: Viewer, writtenAfter = -Infinity): Generator<TimelineEvent> {
  const on = new Set(world.catalog.everyListing.flatMap(({ id }) => (world.isOn(id) ? id : [])));
  // Also what a duplicated actor or entry has brought along.
  const seen = new Set<string>();
  for (const { text, ...slot } of slotsIn(world)) {
    const event = slot.written > writtenAfter ? eventIn(text) : undefined;
    if (!event || !on.has(event.from)) continue;
    const isNew = seen.size < seen.add(`${event.key} ${slot.order}`).size;
    if (isNew && event.sentences.length > 0 && isAmong(user, event.to ?? TABLE)) yield { ...event, ...slot };
  }
}

/** Someone who is shown only what the whole table is. */
export const ANYONE: User = { id: "", name: "", isGM: false, online: true };

/** Each with its full stop, which one that ends in a person's own words may have already. */
export function textOf(world: World, sentences: readonly Word[]): string {
  const stopped = (text: string) => (/[.!?…。！？]["”’»)]*$/.test(text) ? text : `${text}.`);
  return sentences.map((each) => stopped(world.say(each).trim())).join(" ");
}
