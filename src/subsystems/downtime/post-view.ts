import { hashOf, LIMITS, phrase, same, type ViewScope } from "../../sdk";
import type { Client } from "../../sdk/windows";
import { ownActions } from "./own-actions";
import type { PartyMove } from "./party";
import { seatsOf, type Seat } from "./party-view";
import { weekBefore } from "./plan-moves";
import { tilesOf } from "./planner-view";
import { readReply, type Entry } from "./reply";
import { actionOf, openWeeks } from "./rules";
import { LEVEL, MOST_ACTIONS, planKey, type Action, type Party, type Plan } from "./state";
import { actionWords } from "./story";
import { summaryOf } from "./summary";
import { vocabularyOf } from "./vocabulary";

const LONGEST_REPLY = 3 * LIMITS.note;

/** The part of the window's draft that holds a pasted reply. */
export interface Post {
  /** Whose it is, unless it names someone. */
  seat?: string;
  /** By seat, so that one reply can wait while another player's summary is copied. */
  texts: Record<string, string>;
  withQuoted: boolean;
  /** The reply adds to the plans on file, and does not replace them. */
  isAdding: boolean;
  /** What was not understood, and the GM has taken as Something else. */
  kept: string[];
  /** Counts confirmed replies, so that each gets a fresh box. */
  serial: number;
}

/** Training is for a course that the line names, and otherwise for the level. */
function withCourse(action: Action, { own }: Seat): Action {
  const courses = action.kind === "train" ? Object.entries(own?.record.state.courses ?? {}) : [];
  const named = courses.find(([, { name }]) => action.note.toLowerCase().includes(name.toLowerCase()));
  return named ? { ...action, course: named[0] } : action;
}

const isRepeat = (piece: Entry["piece"]) => piece === "same" || (typeof piece === "object" && "like" in piece);

function draftFor(party: Party, seat: Seat, entries: readonly Entry[], { kept, isAdding }: Post) {
  if (!seat.own) return [];
  const { record, character } = seat.own;
  const routine = structuredClone(record.state);
  const weeks = [...new Set(entries.flatMap((entry) => entry.weeks))].sort((a, b) => a - b);
  return weeks.flatMap((week) => {
    const pieces = entries.filter((entry) => entry.weeks.includes(week)).map(({ piece }) => piece);
    const filed = routine.plans[planKey(week)]?.actions ?? [];
    const said = pieces.flatMap((piece): Action[] => {
      if (typeof piece === "string") return piece === "same" ? weekBefore(routine, party, week) : [];
      if ("like" in piece) return routine.plans[planKey(piece.like)]?.actions ?? [];
      if ("kind" in piece) return [withCourse(piece, seat)];
      return kept.includes(piece.unread) ? [{ ...actionOf("other"), note: piece.unread }] : [];
    });
    const actions = isAdding && said.length > 0 ? [...filed, ...said] : said;
    const plan: Plan = { actions: actions.slice(0, MOST_ACTIONS), isAway: pieces.includes("away"), byGm: false };
    const row = { person: seat.person, uuid: seat.member.uuid, week, plan };
    const isEmpty = actions.length === 0 && !plan.isAway;
    if (isEmpty && !pieces.some(isRepeat)) return [];
    const isLost = (plan.isAway || party.adventures.includes(week)) && actions.some(({ kind }) => kind !== "errand");
    const removed = filed.filter((action) => !plan.actions.some((each) => same(each, action))).map(actionWords);
    const isVague = actions.some(({ kind, course, note }) => kind === "train" && course === LEVEL && note);
    if (!isEmpty) routine.plans[planKey(week)] = plan;
    const goals = plan.actions.map(
      ({ kind, course }) => kind === "train" && character.goals.find(({ id }) => id === course)?.label,
    );
    const tiles = tilesOf(plan.actions, character).map((tile, index) => ({ ...tile, goal: goals[index] }));
    const needsCheck = isEmpty || isLost || isVague || removed.length > 0 || tiles.some(({ fault }) => fault);
    return [{ ...row, needsCheck, isEmpty, isLost, isVague, removed, tiles }];
  });
}

/** Names one reply as it stands, so that the window empties its box only if nothing has been added since. */
export const replyKey = (seat: string, text: string) => hashOf(`${seat} ${text}`);

function replyView(
  client: Client,
  scope: ViewScope<Party, PartyMove>,
  seats: readonly Seat[],
  from: Seat,
  post: Post & { text: string },
) {
  const { state, offer } = scope;
  const { entries, skipped, isRelative } = readReply(post.text, {
    words: vocabularyOf(
      client.say,
      ownActions.entries(client.world).map(({ name }) => name),
    ),
    names: seats.map(({ person }) => person.name),
    from: from.person.name,
    open: openWeeks(state, client.world.clock()),
    summaries: seats.map((seat) => summaryOf(client, state, seat)),
    withQuoted: post.withQuoted,
  });
  const entriesOf = (seat: Seat) =>
    entries.filter(({ name }) => (name === from.person.name ? seat === from : name === seat.person.name));
  const drafts = seats.flatMap((seat) => draftFor(state, seat, entriesOf(seat), post));
  const rows = drafts.filter(({ isEmpty }) => !isEmpty);
  const unread = new Map(
    entries.flatMap(({ piece, weeks }) =>
      typeof piece === "object" && "unread" in piece && !post.kept.includes(piece.unread)
        ? [[piece.unread, weeks]]
        : [],
    ),
  );
  const plans = rows.map(({ uuid, week, plan }) => ({ uuid, week, ...plan }));
  return {
    rows,
    unread: [...unread].map(([text, weeks]) => ({
      text,
      isClosed: weeks.length === 0,
      keep: weeks.length > 0 && text.length <= LIMITS.name && { act: "keep", payload: { text } },
    })),
    unrepeated: drafts.filter(({ isEmpty }) => isEmpty),
    relative: isRelative && phrase("downtime.post.relative", { week: state.week }),
    reword: phrase("downtime.post.reword", { week: String(state.week) }),
    skipped,
    needsCheck: unread.size > 0 || isRelative || skipped > 0 || drafts.some(({ needsCheck }) => needsCheck),
    couldAdd: post.isAdding || rows.some(({ removed }) => removed.length > 0),
    confirm: plans.length > 0 && offer("file", replyKey(from.seat, post.text), { plans }),
  };
}

/** A summary to send to each player, and the draft that their pasted reply makes. */
export function postView(client: Client, scope: ViewScope<Party, PartyMove>, draft: Post) {
  const seats = seatsOf(scope).filter(({ own, isMine }) => own && isMine);
  const from = seats.find(({ seat }) => seat === draft.seat) ?? seats[0];
  if (!from) return {};
  const post = { ...draft, seat: from.seat, text: draft.texts[from.seat] ?? "" };
  const summary = summaryOf(client, scope.state, from);
  const isTooLong = post.text.length > LONGEST_REPLY;
  return {
    chips: seats.map(({ seat, person }) => ({
      person,
      isActive: seat === from.seat,
      send: { act: "from", payload: { seat } },
    })),
    person: from.person,
    summary,
    copy: { act: "copy", payload: { text: summary } },
    paste: scope.offer("file") && {
      ...post,
      problem: isTooLong && phrase("downtime.post.tooLong", { limit: LONGEST_REPLY }),
      reply: post.text.trim() && !isTooLong && replyView(client, scope, seats, from, post),
    },
  };
}
