import { treeOf, valueAt } from "../change";
import { targetAt } from "../definition/procedure";
import { hashOf } from "../hash";
import { CAMPAIGN, type World } from "../world";

/*
 * A move made as a follow-up leaves its cause in the flag `leads`, as one of its effects. So an undo takes that
 * back too. It is kept at the far end, since a move on a record may write nowhere else.
 */

/** The key is only a safe name for it. The text is what counts, since an import rewrites the ids in that. */
export const causePath = (cause: string) => ["leads", hashOf(cause).slice(0, 12)];

/** What began a play is kept under the play's own name, so that it can be found when the entry is gone. */
export const startPath = (play: string) => causePath(`start ${play}`);

/** A play's entry may be archived, or not exist yet. */
export function homeOfCause(at: string): string {
  const { uuid } = targetAt(at);
  return /^(Actor|Scene|User)\./.test(uuid) ? uuid : CAMPAIGN;
}

/** Where it is noted, among the flags of that home. */
export function pathsOfCause(world: World, home: string, cause: string | undefined): string[][] {
  const taken = valueAt(world.flags(home), ["leads"]);
  return Object.entries(treeOf(taken)).flatMap(([key, each]) => (each === cause ? [["leads", key]] : []));
}

export function isTaken(world: World, { at, cause }: { at: string; cause?: string }): boolean {
  return pathsOfCause(world, homeOfCause(at), cause).length > 0;
}
