import * as v from "valibot";
import { dayOf } from "../engine/clock";
import { CAMPAIGN_PAGES } from "../engine/definition/catalog";
import { defineRecord } from "../engine/definition/define";
import { ENDS, MARKS, type Outcome } from "../engine/definition/outcomes";
import {
  isGM,
  movesOf,
  NO_PAYLOAD,
  type Due,
  type MoveName,
  type Scope,
  type Turn,
} from "../engine/definition/procedure";
import { clipped, phrase, refuse, type Phrase } from "../engine/phrase";
import { ownersOf, TABLE } from "../engine/secrets/audience";
import type { ViewScope } from "../engine/view/scope";
import { entryMoves, inOrder } from "../parts/forms/entries";
import { choice, controls, line, name, note, toggle, wholeOrBlank } from "../parts/forms/field";
import {
  CONSEQUENCE_ICONS,
  CONSEQUENCE_KINDS,
  consequencesSchema,
  isOver,
  isShownTo,
  LONGEST_CONSEQUENCE,
  type Consequence,
  type Consequences,
} from "../parts/people/consequences";
import { isGone } from "../parts/people/party";
import { owner, ownName } from "../parts/people/person";
import { addConsequence, daysLeft, secretDays } from "./consequence-terms";

const ID = CAMPAIGN_PAGES;
const NOTICE_DAYS = 7;

const addForm = v.object({
  kind: choice(CONSEQUENCE_KINDS, "wound"),
  text: name(),
  end: choice(["lasts", ...ENDS], "lasts"),
  days: wholeOrBlank(0, 99_999),
  isPrivate: toggle(),
});
const marksForm = v.object(v.entriesFromList(MARKS, toggle()));
const editForm = v.object({
  ...addForm.entries,
  ...marksForm.entries,
  text: note(LONGEST_CONSEQUENCE),
  lostIn: line(),
  lostTo: line(),
});

const onEntry = entryMoves("consequence", (state: Consequences) => state.consequences);
const stands = (scope: Scope<Consequences>, each: Consequence) => isGM(scope) && !isOver(each, scope.world.clock());

function tell(
  turn: Turn<Consequences>,
  key: "added" | "changed" | "healed" | "removed" | "killed",
  each: Pick<Consequence, "text" | "isPrivate">,
): void {
  const data = { name: ownName(turn), what: clipped(each.text, 60) };
  turn.log(`campaign.consequences.${key}`, data, each.isPrivate ? ownersOf(turn.world, turn.target.uuid) : TABLE);
}

/** How long someone has to live is the GM's secret. */
function setTerm(
  turn: Turn<Consequences>,
  each: Consequence,
  end: Consequence["end"],
  days: number | null | undefined,
): void {
  const clock = turn.world.clock();
  const isCounted = end !== undefined && days !== null && days !== undefined;
  const isSecret = isCounted && end === "kills";
  Object.assign(each, {
    end,
    until: isCounted && !isSecret ? clock.now + days * clock.secondsPerDay : undefined,
    secretDays: isSecret ? secretDays.hide(turn, days + dayOf(clock) - dayOf(clock, each.at)) : undefined,
  });
}

const moves = {
  add: movesOf<Consequences>()({
    payload: v.object({
      ...addForm.entries,
      text: note(LONGEST_CONSEQUENCE),
      marks: v.optional(v.array(v.picklist(MARKS))),
      source: line(),
    }),
    may: isGM,
    make(turn, { kind, text, end, days, isPrivate, marks, source }) {
      if (!text) refuse("campaign.consequences.noText");
      const id = turn.newId();
      addConsequence(turn.world, turn.state, id, {
        kind,
        text,
        marks: marks ?? (kind === "wound" ? ["injured"] : undefined),
        isPrivate: isPrivate || undefined,
        source: source || undefined,
      });
      const each = turn.state.consequences[id] ?? refuse("core.refused.gone");
      // Days alone would otherwise be dropped without a word.
      setTerm(turn, each, end === "lasts" ? (days === null ? undefined : "heals") : end, days);
      tell(turn, "added", each);
    },
  }),

  edit: onEntry(
    v.partial(editForm),
    isGM,
    (each, { kind = each.kind, text, end, days, lostIn, lostTo, isPrivate, ...ticks }, turn) => {
      const marks = MARKS.filter((mark) => ticks[mark] ?? each.marks?.includes(mark));
      Object.assign(each, { kind, text: text || each.text, marks: marks.length > 0 ? marks : undefined });
      for (const [key, value] of Object.entries({ lostIn, lostTo, isPrivate }))
        if (value !== undefined) Object.assign(each, { [key]: value || undefined });
      if (end !== undefined || days !== undefined) {
        const next = end === "lasts" ? undefined : (end ?? each.end ?? "heals");
        setTerm(turn, each, next, days === undefined ? daysLeft(turn, each) : days);
      }
      tell(turn, "changed", each);
    },
  ),

  heal: onEntry(
    NO_PAYLOAD,
    (scope, each) => stands(scope, each) && !each.keptBy,
    (each, _, turn) => {
      each.endedAt = turn.world.clock().now;
      tell(turn, "healed", each);
    },
  ),

  die: onEntry(
    NO_PAYLOAD,
    (scope, each) => stands(scope, each) && each.end === "kills",
    (each, _, turn) => {
      Object.assign(each, { endedAt: turn.world.clock().now, isFatal: true });
      turn.markDefeated(turn.target.uuid);
      tell(turn, "killed", each);
      turn.resurface();
    },
  ),

  remove: onEntry(NO_PAYLOAD, isGM, (each, _, turn) => {
    delete turn.state.consequences[turn.subject];
    tell(turn, "removed", each);
  }),
};
type Own = ViewScope<Consequences, MoveName<typeof moves>>;

function termWords(scope: Own, each: Consequence): Phrase | undefined {
  if (each.isFatal) return phrase("campaign.term.fatal");
  if (isOver(each, scope.world.clock())) return phrase("campaign.term.over");
  const count = daysLeft(scope, each);
  if (count === undefined) return each.end === "kills" ? phrase("campaign.term.mortal") : undefined;
  return (
    each.end && (count > 0 ? phrase(`campaign.term.${each.end}`, { count }) : phrase(`campaign.term.${each.end}Now`))
  );
}

const healWords = ({ kind }: Consequence) =>
  phrase(kind === "wound" ? "campaign.consequences.heal" : "campaign.consequences.settle");

function entryView(scope: Own, id: string, each: Consequence) {
  const { world, offer } = scope;
  const send = offer("edit", id);
  const ticks = Object.fromEntries((each.marks ?? []).map((mark) => [mark, true]));
  const days = daysLeft(scope, each);
  const fields =
    send && controls(ID, editForm, { ...each, ...ticks, days: days === undefined ? null : Math.max(0, days) }, send);
  return {
    id,
    kind: each.kind,
    icon: CONSEQUENCE_ICONS[each.kind],
    text: each.text,
    origin: phrase(each.source ? "campaign.consequences.from" : "campaign.consequences.byHand", {
      date: each.date,
      source: each.source ?? "",
    }),
    term: termWords(scope, each),
    isGrave: each.end === "kills",
    isPrivate: each.isPrivate,
    isOver: isOver(each, world.clock()),
    fields,
    ticks: fields && MARKS.map((mark) => fields[mark]),
    heal: offer("heal", id),
    healWords: healWords(each),
    die: offer("die", id),
    remove: offer("remove", id),
  };
}

function due(scope: Own): Due[] {
  const { world, state, offer } = scope;
  const name = ownName(scope);
  if (Object.values(state.consequences).some(({ isFatal }) => isFatal) && isGone(world, scope.target.uuid)) return [];
  return Object.entries(state.consequences).flatMap(([id, each]): Due | [] => {
    const [data, days] = [{ name, what: clipped(each.text, 120) }, daysLeft(scope, each)];
    if (each.endedAt !== undefined || !each.end) return [];
    if (each.end === "heals")
      return isOver(each, world.clock()) ? { id, text: phrase("campaign.due.heals", data), isNews: true } : [];
    const isNow = days !== undefined && days <= 0;
    const heal = { label: healWords(each), offer: offer("heal", id) };
    if (each.end === "due") {
      const text = isNow
        ? phrase("campaign.due.dueNow", data)
        : phrase("campaign.due.due", { ...data, count: days ?? 0 });
      return days !== undefined && days <= NOTICE_DAYS ? { id: `${id} ${isNow}`, text, days, buttons: [heal] } : [];
    }
    const die = { label: phrase("campaign.consequences.die", data), offer: isNow ? offer("die", id) : undefined };
    const key = days === undefined ? "campaign.due.mortal" : isNow ? "campaign.due.killsNow" : "campaign.due.kills";
    return {
      id: `${id} ${isNow}`,
      text: phrase(key, { ...data, count: days ?? 0 }),
      days,
      isGrave: true,
      buttons: [die, heal],
    };
  });
}

const TOLD_AS = { wound: "wounded", boon: "gainedBoon", trouble: "gotIntoTrouble", condition: "afflicted" } as const;

/** Of what the GM did here by hand. The rest has been told by whatever it came of. */
function outcomes(scope: Scope<Consequences>): Outcome[] {
  const who = owner(scope);
  return Object.entries(scope.state.consequences).flatMap(([id, each]): Outcome[] => {
    const audience = each.isPrivate ? ownersOf(scope.world, who.uuid) : TABLE;
    const told = (key: "gained" | "recovered" | "settled"): Outcome => {
      const text = phrase(`campaign.told.${key === "gained" ? TOLD_AS[each.kind] : key}`, {
        name: who.name,
        what: each.text,
      });
      // One that is removed while it stands was a mistake. One that is over has only made room.
      const isFact = !isOver(each, scope.world.clock());
      return { kind: "happened", who, text, audience, isFact, occasion: `${id} ${key}` };
    };
    const isEnded = each.endedAt !== undefined && !each.isFatal && !each.keptBy;
    return [
      ...(each.from ? [] : [told("gained")]),
      ...(isEnded ? [told(each.kind === "wound" ? "recovered" : "settled")] : []),
      ...(each.isFatal ? [{ kind: "died" as const, who, by: [], comrades: [], foe: "", occasion: id }] : []),
    ];
  });
}

/** One person's lasting wounds, boons, troubles and conditions. */
export const consequences = defineRecord({
  id: "consequences",
  subsystem: ID,
  home: "actor",
  format: 1,
  schema: consequencesSchema,
  moves,
  outcomes,
  due,
  title: (scope) => phrase("campaign.consequences.of", { name: ownName(scope) }),
  advice: () => phrase("campaign.advice.consequences"),
  view(scope) {
    const all = inOrder(scope.state.consequences)
      .filter(([, each]) => isShownTo(scope, scope.target.uuid, each) || (scope.isShared && !each.isPrivate))
      .map(([id, each]) => entryView(scope, id, each))
      .reverse();
    const isPast = (each: (typeof all)[number]) => each.isOver && !scope.state.consequences[each.id]?.isFatal;
    return {
      name: ownName(scope),
      standing: all.filter((each) => !isPast(each)),
      past: all.filter(isPast),
      add: scope.offer("add"),
      fields: controls(ID, addForm),
    };
  },
});
