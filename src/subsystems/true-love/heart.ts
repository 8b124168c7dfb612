import { phrase } from "../../engine/phrase";
import type { RecordProcedure } from "../../engine/procedure";

import { moonOf } from "../../parts/calendar";
import { ownName } from "../../parts/person";
import { marriageMoves } from "./marriage-moves";
import { heartMoves } from "./moves";
import { moonSavesDue } from "./rules";
import { heartSchema, ID, type Heart } from "./state";
import { heartView } from "./view";

export const heart: RecordProcedure<Heart> = {
  id: "heart",
  subsystem: ID,
  lifetime: "record",
  home: "actor",
  format: 1,
  schema: heartSchema,
  moves: { ...heartMoves, ...marriageMoves },
  shownTo: "owners",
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
  view: heartView,
};
