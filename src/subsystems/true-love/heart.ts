import { defineRecord, phrase, type MoveName } from "../../sdk";
import { ownName } from "../../sdk/people";
import { moonOf } from "../../sdk/time";
import { heartAdvice } from "./advice";
import { marriageMoves } from "./marriage-moves";
import { heartMoves } from "./moves";
import { dueOf, outcomesOf } from "./outcomes";
import { moonSavesDue } from "./rules";
import { heartSchema, ID } from "./state";
import { heartView } from "./view";

export type HeartMove = MoveName<typeof heartMoves | typeof marriageMoves>;

export const heart = defineRecord({
  id: "heart",
  subsystem: ID,
  home: "actor",
  format: 1,
  schema: heartSchema,
  moves: { ...heartMoves, ...marriageMoves },
  shownTo: "owners",
  outcomes: outcomesOf,
  due: dueOf,
  rename({ trueLove }, isMeant, to) {
    if (trueLove && isMeant(trueLove)) Object.assign(trueLove, to);
  },
  awaited(scope) {
    const { world, state, target } = scope;
    const moon = state.trueLove?.grief ? moonOf(world) : undefined;
    const occasion =
      state.heart.meeting?.name ??
      (state.trueLove?.isCureOffered
        ? "cure"
        : moonSavesDue(state, world.clock(), moon) > 0 && `moon ${moon?.lastFull}`);
    return occasion ? [{ name: ownName(scope), uuid: target.uuid, occasion }] : [];
  },
  title: (scope) => phrase("true-love.of", { name: ownName(scope) }),
  advice: heartAdvice,
  view: heartView,
});
