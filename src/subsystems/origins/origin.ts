import { defineRecord, movesOf, phrase, refuse, v, type World } from "../../sdk";
import { actorView, isOwner, owner, ownName } from "../../sdk/people";
import { ID, originSchema, proseOf, unfilled, type Origin } from "./sentences";

const schema = v.object({ origin: v.optional(v.nullable(originSchema), null) });
type Told = v.InferOutput<typeof schema>;

export function mustBeWhole(world: World, told: Origin, needsName: boolean): void {
  const blanks = unfilled(world, told).map((blank) => phrase(`origins.field.${blank}`));
  if (blanks[0]) refuse("origins.refused.unfilled", { count: blanks.length, first: blanks[0] });
  if (needsName && !told.name) refuse("origins.refused.nameless");
}

export const origin = defineRecord({
  id: "origin",
  subsystem: ID,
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
  outcomes(scope) {
    const { body, blanks = {} } = scope.state.origin ?? {};
    const { creditor = "", favour = "", vice = "", buddy1 = "", buddy2 = "", buddy3 = "" } = blanks;
    const buddies = [...new Set(body === "dissolute" ? [buddy1, buddy2, buddy3] : [])];
    const ties = [
      { name: creditor, as: "favour", note: favour } as const,
      ...buddies.map((name) => ({ name, as: "friend", note: vice }) as const),
    ];
    return ties.flatMap(({ name, ...tie }) =>
      name ? { ...tie, kind: "met", who: owner(scope), other: { name, uuid: null } } : [],
    );
  },
  title: (scope) => phrase("origins.of", { name: ownName(scope) }),
  advice: (scope) =>
    phrase(!scope.state.origin ? "origins.advice.none" : isOwner(scope) ? "origins.advice.own" : "origins.advice.read"),
  view: ({ world, target, state }) => ({
    person: actorView(world, target.uuid),
    prose: state.origin && proseOf(world, state.origin),
  }),
});
