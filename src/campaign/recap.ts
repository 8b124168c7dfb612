// The players' account of what has happened.
import * as v from "valibot";
import { CAMPAIGN_PAGES } from "../engine/definition/catalog";
import { defineCheck, defineRecord } from "../engine/definition/define";
import { defineStart, isGM, movesOf, type Page } from "../engine/definition/procedure";
import { keyed, keySchema } from "../engine/input";
import { phrase, type Word } from "../engine/phrase";
import { recordOf } from "../engine/storage/load";
import { CAMPAIGN, type World } from "../engine/world";
import { choice } from "../parts/forms/field";
import { todayIn } from "../parts/time/calendar";
import { ANYONE, eventsFor, textOf, type TimelineEvent } from "./events";
import { byDate, filterEntries, fitting, partyNamed } from "./timeline";

const MOST_EVENTS = 1000;
const LONGEST_RECAP = 50_000;
/** Discord takes fewer than 2,000 characters in a message. */
const LONGEST_PIECE = 1900;

export const SINCE = ["last", "before", "start"] as const;
export const recapOptions = v.object({ ...filterEntries, since: choice(SINCE, "last") });
export type RecapOptions = v.InferOutput<typeof recapOptions>;

const schema = v.object({
  /** By party, or `all`: the real time of the newest event that the last recap told, and the one before it. */
  recaps: keyed(v.object({ last: v.number(), before: v.number() })),
  /** The id of the journal entry that has them. */
  recapEntry: v.optional(keySchema),
});
type Recaps = v.InferOutput<typeof schema>;

const toldEntries = { upTo: v.number(), party: v.optional(v.string(), "") };
const textSchema = v.pipe(v.string(), v.trim(), v.nonEmpty(), v.maxLength(LONGEST_RECAP));
const keyOfParty = (party = "") => party.replace(/\W/g, "") || "all";

function markTold({ recaps }: Recaps, upTo: number, party: string): void {
  const { last = 0 } = recaps[keyOfParty(party)] ?? {};
  if (upTo > last) recaps[keyOfParty(party)] = { last: upTo, before: last };
}

/** A paragraph of several lines has its first for a heading. */
function sectionsOf(text: string, title: Word): Page["sections"] {
  return text.split(/\n\s*\n/).map((paragraph) => {
    const [first = "", ...lines] = paragraph.split("\n").filter((line) => line.trim());
    return lines.length > 0 ? { heading: first, lines } : { heading: title, lines: [first] };
  });
}

export const recaps = defineRecord({
  id: "recaps",
  subsystem: CAMPAIGN_PAGES,
  home: "world",
  private: true,
  format: 1,
  schema,
  moves: {
    mark: movesOf<Recaps>()({
      payload: v.object(toldEntries),
      may: isGM,
      make({ state, log }, { upTo, party }) {
        markTold(state, upTo, party);
        log("campaign.recap.marked");
      },
    }),
    save: movesOf<Recaps>()({
      payload: v.object({ ...toldEntries, text: textSchema }),
      may: isGM,
      make({ state, world, newId, publish, log }, { upTo, party, text }) {
        markTold(state, upTo, party);
        const title = phrase("campaign.recap.page", { date: todayIn(world) });
        const page = { title, entry: phrase("campaign.recap.entry"), order: Math.floor(world.realTime() / 1000) };
        publish((state.recapEntry ??= newId()), newId(), {
          ...page,
          sections: sectionsOf(text, phrase("campaign.tab.recap")),
        });
        log("campaign.recap.saved");
      },
    }),
  },
  title: () => phrase("campaign.tab.recap"),
});

/** One that has been posted. Its message holds the words too, for a table that has since disabled the module. */
export const recapCard = defineCheck({
  id: "recap",
  subsystem: CAMPAIGN_PAGES,
  format: 1,
  schema: v.object({ text: v.string() }),
  start: defineStart({ options: v.object({ text: textSchema }), may: (user) => user.isGM, make: (_, given) => given }),
  moves: {},
  title: () => phrase("campaign.recap.heading"),
  summary: ({ state }) => phrase("campaign.recap.text", state),
  advice: () => phrase("campaign.advice.recap"),
  view: ({ state }) => ({ sections: sectionsOf(state.text, "") }),
});

/** Only what the whole table may know, whoever asks. */
export function recapOf(world: World, { since, ...filter }: RecapOptions): { text: string; upTo: number } {
  const table = { world, user: ANYONE };
  const marks = recordOf(world, recaps, CAMPAIGN)?.recaps ?? {};
  const party = filter.party && partyNamed(world, filter.party);
  // A party has also heard what everyone has.
  const after =
    since === "start" ? -Infinity : Math.max(...["", party].map((each) => marks[keyOfParty(each)]?.[since] ?? 0));
  const [fits, told] = [fitting(table, filter), Array<TimelineEvent>()];
  for (const event of eventsFor(table, after))
    if (!event.isMinor && fits(event) && told.push(event) >= MOST_EVENTS) break;

  const days = byDate(world, told.toReversed()).map(({ date, events }) => {
    // What happened in one play, or in one subsystem's records, runs on as a paragraph.
    const paragraphs = new Map<string, string[]>();
    for (const { where, home, from, sentences } of events) {
      const source = where ? home : from;
      paragraphs.set(source, [...(paragraphs.get(source) ?? []), textOf(world, sentences).replace(/\s*\n\s*/g, " ")]);
    }
    return [date, ...[...paragraphs.values()].map((each) => each.join(" "))].join("\n");
  });
  // Or one browser whose clock is fast would empty the next recaps.
  const upTo = Math.min(world.realTime(), Math.max(0, ...told.map(({ written }) => written)));
  return { text: days.join("\n\n"), upTo };
}

/** So that Discord shows it as it was typed, and calls nobody. */
const forDiscord = (text: string) =>
  text.replace(/[\\*_~|`>#[\]<]|^ *-/gm, (mark) => `${mark.slice(0, -1)}\\${mark.at(-1)}`).replaceAll("@", "@\u200b");

/** Cut between paragraphs where that is possible, else between lines, sentences or words. */
export function piecesFor(text: string): string[] {
  const pieces: string[] = [];
  let rest = forDiscord(text.trim());
  while (rest.length > LONGEST_PIECE) {
    const head = rest.slice(0, LONGEST_PIECE);
    const breaks = ["\n\n", "\n", ". ", " "].map((mark) => head.lastIndexOf(mark) + 1);
    const whole = head.replace(/(\\+|[\ud800-\udbff])$/, "").length || LONGEST_PIECE;
    const end = breaks.find((index) => index > LONGEST_PIECE / 2) ?? whole;
    pieces.push(rest.slice(0, end).trim());
    rest = rest.slice(end).trim();
  }
  return rest ? [...pieces, rest] : pieces;
}
