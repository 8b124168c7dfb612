import { moveNamed } from "../definition/procedure";
import { audienceOf, isAmong, TABLE } from "../secrets/audience";
import { isLocked } from "../secrets/box";
import { maySeal } from "../secrets/seals";
import { newestEntry } from "../storage/ledger";
import { isLive, type Loaded } from "../storage/load";
import { actsFor, type User, type World } from "../world";
import { isOvertaken } from "./retrace";

/** Whether `user` may make this move now. Buttons are drawn, and requests admitted, by this answer alone. */
export function may(world: World, user: User, loaded: Loaded, move: string, subject: string): boolean {
  const { procedure, target, head, state, flags } = loaded;
  if (!world.isOn(procedure.subsystem) || !(user.isGM || isAmong(user, audienceOf(world, loaded)))) return false;
  const isPlay = procedure.lifetime === "play";
  const isOver = isPlay && (head.ended || !isLive(world, target));
  const isIdle = isOver && !head.ended;
  switch (move) {
    case "undo": {
      const entry = user.isGM && !isIdle ? newestEntry(flags, procedure.id, head) : undefined;
      return entry?.id === subject && !isOvertaken(world, loaded, entry);
    }
    case "settle":
      return user.isGM && head.doubts.some((doubt) => doubt.id === subject);
    case "seal":
      return !isOver && maySeal(world, user, loaded, subject);
    case "abandon":
      return user.isGM && isPlay && !isOver;
    case "takeUp":
      return user.isGM && isIdle;
    case "show":
      if (procedure.lifetime !== "record") return user.isGM && (isPlay || audienceOf(world, loaded) !== TABLE);
      return !procedure.private && actsFor(world, user, target.uuid);
    case "unshare":
      return procedure.lifetime === "record" && head.audience !== undefined && actsFor(world, user, target.uuid);
    default: {
      const rule = moveNamed(procedure, move);
      if (isOver || !rule || (rule.isSecret && isLocked(world.keys()))) return false;
      return rule.may({ world, user, target, state }, subject);
    }
  }
}
