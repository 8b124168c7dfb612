import * as v from "valibot";
import { valueAt } from "../../engine/change";
import type { Clock } from "../../engine/clock";
import { ENDS, MARKS, type Mark } from "../../engine/definition/outcomes";
import type { Facts } from "../../engine/facts";
import { keyed } from "../../engine/input";
import { LIMITS } from "../../engine/limits";
import { memo } from "../../engine/memo";
import { wordSchema } from "../../engine/phrase";
import { boxSchema } from "../../engine/secrets/box";
import type { Viewer } from "../../engine/view/scope";
import { actsFor, type World } from "../../engine/world";
import { inOrder } from "../forms/entries";

export const CONSEQUENCE_KINDS = ["wound", "boon", "trouble", "condition"] as const;
export const CONSEQUENCE_ICONS = { wound: "bandage", boon: "star", trouble: "cloud-bolt", condition: "hourglass-half" };
export const LONGEST_CONSEQUENCE = 1000;

const optionalText = v.optional(v.pipe(v.string(), v.maxLength(LIMITS.name)));

/** What does not hold is left out, since a move that leaves one sends it several times. */
const consequenceSchema = v.object({
  serial: v.number(),
  kind: v.picklist(CONSEQUENCE_KINDS),
  text: v.pipe(v.string(), v.maxLength(LONGEST_CONSEQUENCE)),
  /** World time, and that day in the calendar's words. */
  at: v.number(),
  date: wordSchema,
  /** The title and the subsystem of what it came of, unless the GM wrote it. */
  source: optionalText,
  from: optionalText,
  /** The record that says whether it still holds, such as a vice's. */
  keptBy: optionalText,
  /** For this person's players alone. */
  isPrivate: v.optional(v.boolean()),
  marks: v.optional(v.array(v.picklist(MARKS))),
  /** It came of a fight that was lost, on this ground or to this kind of foe. */
  lostIn: optionalText,
  lostTo: optionalText,
  end: v.optional(v.picklist(ENDS)),
  until: v.optional(v.number()),
  /** In place of `until`: the days from `at`, for the GM alone. */
  secretDays: v.optional(boxSchema),
  /** When the GM said that it was over. */
  endedAt: v.optional(v.number()),
  isFatal: v.optional(v.boolean()),
});
export type Consequence = v.InferOutput<typeof consequenceSchema>;

export const consequencesSchema = v.object({ consequences: keyed(consequenceSchema) });
export type Consequences = v.InferOutput<typeof consequencesSchema>;

/** Healing follows from the clock, so that a clock set back, or an undo, brings the wound back. */
export function isOver({ end, until, endedAt }: Consequence, { now }: Clock): boolean {
  return endedAt !== undefined || (end === "heals" && until !== undefined && until <= now);
}

const read = memo<Consequence[]>(200);

/** Newest first, those that are over too. */
export function consequencesOf(world: World, uuid: string | null): Consequence[] {
  const stored = uuid ? valueAt(world.flags(uuid), ["consequences"]) : undefined;
  if (!uuid || stored === undefined) return [];
  return read(uuid, stored, (consequences) => {
    const result = v.safeParse(consequencesSchema, { consequences });
    return result.success
      ? inOrder(result.output.consequences)
          .map(([, each]) => each)
          .reverse()
      : [];
  });
}

const standingOn = (world: World, uuid: string | null) =>
  consequencesOf(world, uuid).filter((each) => !isOver(each, world.clock()));

/** For the factors that ask whether someone is injured, sick and so on. */
export function marksOn(world: World, uuid: string | null): Mark[] {
  return standingOn(world, uuid).flatMap(({ marks = [] }) => marks);
}

/** What the sheet says, with what the consequences add. */
export function factsWithMarks(world: World, uuid: string): Facts {
  const [facts, marks] = [world.facts(uuid), marksOn(world, uuid)];
  return {
    ...facts,
    isInjured: marks.includes("injured") || facts.isInjured,
    isSick: marks.includes("sick") || facts.isSick,
    isTired: marks.includes("tired") || facts.isTired,
  };
}

export function isShownTo({ world, user }: Viewer, uuid: string, { isPrivate }: Consequence): boolean {
  return actsFor(world, user, uuid) || (!isPrivate && !!world.actor(uuid)?.players.length);
}

const BESIDE = 3;

/** For the `consequences` template: the newest that stand, wounds first. */
export function consequencesView(viewer: Viewer, uuid: string) {
  const all = standingOn(viewer.world, uuid)
    .filter((each) => isShownTo(viewer, uuid, each))
    .toSorted((a, b) => Number(b.kind === "wound") - Number(a.kind === "wound"))
    .map(({ kind, text }) => ({ kind, text, icon: CONSEQUENCE_ICONS[kind] }));
  return { first: all.slice(0, BESIDE), rest: all.slice(BESIDE) };
}
