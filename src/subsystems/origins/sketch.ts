import {
  actsFor,
  defineRecord,
  movesOf,
  NO_PAYLOAD,
  phrase,
  recordOf,
  refuse,
  uuidSchema,
  v,
  type MoveName,
} from "../../sdk";
import { addEntry, entryMoves, line, settingMove, toggle } from "../../sdk/forms";
import { isOwner } from "../../sdk/people";
import { mustBeWhole, origin } from "./origin";
import {
  BLANKS,
  blanksIn,
  blanksSchema,
  choicesForm,
  ID,
  originSchema,
  sentencesIn,
  unfilled,
  variationForm,
} from "./sentences";
import { suggestions } from "./suggestions";

const MOST_VARIATIONS = 20;

const schema = v.object({
  originSketch: v.optional(originSchema, {}),
  isSketchOffered: toggle(),
  /** What the GM did with the last page, to be shown until the next is offered or begun. */
  sketchAnswer: v.optional(v.nullable(v.object({ name: line(), isMade: v.boolean() })), null),
});
export type Sketch = v.InferOutput<typeof schema>;

const move = movesOf<Sketch>();

const sketchMoves = {
  choose: settingMove(v.partial(choicesForm), isOwner, (state: Sketch) => state.originSketch, "origins.log.written"),

  fill: settingMove(blanksSchema, isOwner, (state: Sketch) => state.originSketch.blanks, "origins.log.written"),

  /** Fills the empty blanks of the sentence that is the subject, or all of them if none is empty. With no subject, every empty blank. */
  suggest: move({
    payload: NO_PAYLOAD,
    subject: "sentence, or none for all",
    may: (scope, sentence) => isOwner(scope) && (!sentence || sentencesIn(scope.state.originSketch).includes(sentence)),
    async make({ world, state: { originSketch: own }, subject, dice, log }) {
      const all = subject ? blanksIn(world, subject) : unfilled(world, own);
      const empty = all.filter((blank) => !own.blanks[blank]);
      for (const blank of empty.length > 0 ? empty : all) {
        const list =
          blank === "age" && (own.body === "child" || own.body === "aged") ? `${own.body}Ages` : BLANKS[blank];
        const drawn = list && (await suggestions.draw({ world, dice }, list, Object.values(own.blanks)));
        if (drawn) own.blanks[blank] = drawn;
      }
      log("origins.log.suggested");
    },
  }),

  vary: move({
    payload: variationForm,
    may: isOwner,
    make(turn, variation) {
      addEntry(
        turn,
        turn.state.originSketch.variations,
        variation.good ? variation : refuse("origins.refused.noGood"),
        MOST_VARIATIONS,
      );
      turn.log("origins.log.written");
    },
  }),

  unvary: entryMoves("variation", (state: Sketch) => state.originSketch.variations)(
    NO_PAYLOAD,
    isOwner,
    (_, __, { state, subject, log }) => {
      delete state.originSketch.variations[subject];
      log("origins.log.written");
    },
  ),

  /** A blank page or, with an actor, a copy of theirs. */
  begin: move({
    payload: v.object({ uuid: v.optional(uuidSchema) }),
    may: isOwner,
    make({ world, user, state, log }, { uuid }) {
      if (uuid && !actsFor(world, user, uuid)) refuse("core.refused.notYours");
      state.originSketch = (uuid && recordOf(world, origin, uuid)?.origin) || v.parse(originSchema, {});
      state.isSketchOffered = false;
      state.sketchAnswer = null;
      log("origins.log.begun");
    },
  }),

  offer: move({
    payload: v.object({ isOffered: toggle(true) }),
    may: isOwner,
    make({ world, state, log }, { isOffered }) {
      if (isOffered) mustBeWhole(world, state.originSketch, true);
      state.isSketchOffered = isOffered;
      state.sketchAnswer = null;
      log("origins.log.offered");
    },
  }),
};

export type SketchMove = MoveName<typeof sketchMoves>;

/** The page that a user is filling in. It is on their own user, so it outlasts a reload and needs no GM. */
export const sketch = defineRecord({
  id: "sketch",
  subsystem: ID,
  home: "user",
  private: true,
  format: 1,
  schema,
  moves: sketchMoves,
  // The GM is never shown a page that could not be made.
  upkeep({ world, state }) {
    state.isSketchOffered &&= state.originSketch.name !== "" && unfilled(world, state.originSketch).length === 0;
  },
  title: () => phrase("origins.title"),
});
