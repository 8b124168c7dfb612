import * as v from "valibot";
import { phrase, refuse } from "../../engine/phrase";
import { movesOf, type RecordProcedure } from "../../engine/procedure";
import type { World } from "../../engine/world";
import { actorView, ownName } from "../../parts/person";
import { isOwner } from "../../parts/sheet";
import { ID, originSchema, proseOf, unfilled, type Origin } from "./sentences";

const schema = v.object({ origin: v.optional(v.nullable(originSchema), null) });
type Told = v.InferOutput<typeof schema>;

export function mustBeWhole(world: World, told: Origin, needsName: boolean): void {
  const blanks = unfilled(world, told).map((blank) => phrase(`origins.field.${blank}`));
  if (blanks[0]) refuse("origins.refused.unfilled", { count: blanks.length, first: blanks[0] });
  if (needsName && !told.name) refuse("origins.refused.nameless");
}

export const origin: RecordProcedure<Told> = {
  id: "origin",
  subsystem: ID,
  lifetime: "record",
  home: "actor",
  format: 1,
  schema,
  moves: {
    save: movesOf<Told>()({
      payload: originSchema,
      may: isOwner,
      make(turn, told) {
        mustBeWhole(turn.world, told, false);
        turn.state.origin = told;
        turn.log("origins.log.saved", { name: ownName(turn) });
        turn.resurface();
      },
    }),
  },
  title: (scope) => phrase("origins.of", { name: ownName(scope) }),
  view: ({ world, target, state }) => ({
    person: actorView(world, target.uuid),
    prose: state.origin && proseOf(world, state.origin),
  }),
};
