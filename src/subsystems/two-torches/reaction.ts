import { defineCheck, defineStart, isGM, movesOf, outcomesInPlay, phrase, v } from "../../sdk";
import { line, sum, toggle, whole, wholeNumber } from "../../sdk/forms";
import { rangeOf, rowFor, tableOf } from "../../sdk/tables";

export const ID = "two-torches";

const ATTITUDES = ["hostile", "unfriendly", "indifferent", "friendly", "helpful"] as const;
type Attitude = (typeof ATTITUDES)[number];

export const FACES: Record<Attitude, string> = {
  hostile: "face-angry",
  unfriendly: "face-frown",
  indifferent: "face-meh",
  friendly: "face-smile",
  helpful: "face-laugh-beam",
};

export const reactions = tableOf(ID, "reaction", [
  { id: "hostile", from: 2, to: 3 },
  { id: "unfriendly", from: 4, to: 5 },
  { id: "indifferent", from: 6, to: 8 },
  { id: "friendly", from: 9, to: 10 },
  { id: "helpful", from: 11, to: 12 },
]);

export const reactionForm = v.object({ who: line(), modifier: whole(-20, 20, 0), secret: toggle() });

const attitudeSchema = v.picklist(ATTITUDES);
const rowSchema = v.object({ id: attitudeSchema, from: v.number(), to: v.number(), text: v.string() });

const schema = v.object({
  ...reactionForm.entries,
  /** The meeting that led to the roll. */
  meeting: v.optional(v.string()),
  dice: v.pipe(v.array(wholeNumber(1, 6)), v.length(2)),
  /** The table as it was, so that a later edit rewrites no old card. */
  rows: v.tupleWithRest([rowSchema], rowSchema),
  override: v.nullable(attitudeSchema),
  /** What the GM's RollTable gave, which stands in place of the dice. */
  drawn: v.optional(v.string()),
});
type Reaction = v.InferOutput<typeof schema>;

function outcome({ dice, modifier, rows, override }: Reaction) {
  const total = sum(dice) + modifier;
  const rolled = rowFor(rows, total);
  return { total, rolled, row: rows.find(({ id }) => id === override) ?? rolled };
}

export const reaction = defineCheck({
  id: "reaction",
  subsystem: ID,
  // Format 2 added `meeting`, which is optional.
  format: 2,
  schema,
  start: defineStart({
    options: v.object({ ...reactionForm.entries, meeting: line() }),
    may: () => true,
    make: async ({ world, dice }, form): Promise<Reaction> => ({
      ...form,
      meeting: form.meeting || undefined,
      dice: await dice.roll(2, 6),
      rows: reactions.rows(world),
      override: null,
      drawn: await reactions.drawn({ world, dice }),
    }),
  }),
  isSecret: ({ secret }) => secret,
  // So that the next step is offered here too.
  outcomes: ({ state: { meeting }, ...viewer }) =>
    meeting ? outcomesInPlay(viewer, "encountered").filter((each) => each.meeting === meeting) : [],
  moves: {
    override: movesOf<Reaction>()({
      payload: v.object({ attitude: attitudeSchema }),
      may: isGM,
      make({ state, log }, { attitude }) {
        const isAsRolled = attitude === (state.drawn ? state.override : outcome(state).rolled.id);
        state.override = isAsRolled ? null : attitude;
        log("two-torches.log.overridden", {
          attitude: (!state.override && state.drawn) || reactions.label(outcome(state).row),
        });
      },
    }),
  },
  title: ({ state: { who } }) => phrase(who ? "two-torches.reactionOf" : "two-torches.reaction", { who }),
  summary: ({ state }) => {
    if (state.drawn) return phrase("two-torches.drawn", { text: state.drawn });
    const { total, row } = outcome(state);
    return phrase(state.who ? "two-torches.summaryOf" : "two-torches.summary", {
      who: state.who,
      total,
      attitude: reactions.label(row),
    });
  },
  view({ state, offer }) {
    const { total, rolled, row } = outcome(state);
    return {
      drawn: state.override ? undefined : state.drawn,
      isDrawn: !!state.drawn,
      dice: state.dice,
      modifier: state.modifier,
      total,
      attitude: row.id,
      label: reactions.label(row),
      face: FACES[row.id],
      rolled: state.override && (state.drawn ?? reactions.label(rolled)),

      rows: state.rows.map((each) => ({
        range: rangeOf(each),
        label: reactions.label(each),
        face: FACES[each.id],
        isActive: each === row && (!state.drawn || !!state.override),
        send: offer("override", "", { attitude: each.id }),
      })),
    };
  },
});
