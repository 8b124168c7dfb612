// Which copies are worth their place. Files cannot be deleted, so the others are written over.
import * as v from "valibot";

export const copySchema = v.object({
  name: v.string(),
  savedAt: v.string(),
  size: v.number(),
  holders: v.number(),
  plays: v.number(),
  /** The last before a loss, an import or a removal. */
  isLandmark: v.boolean(),
});
export type Copy = v.InferOutput<typeof copySchema>;

const KEPT = { newest: 2, hours: 3, days: 6, landmarks: 3 };
/** Those, less the hour and the day that the newest stands for, and with the largest and the one being written. */
export const MOST_COPIES = KEPT.newest + KEPT.hours + KEPT.days + KEPT.landmarks;

/** The newest of each period, where a period is so many characters of an ISO date. */
function lastOfEach(copies: readonly Copy[], length: number): Copy[] {
  const periodOf = ({ savedAt }: Copy) => savedAt.slice(0, length);
  return copies.filter((copy) => copies.find((each) => periodOf(each) === periodOf(copy)) === copy);
}

/** The copy to write over next, if any can be spared. `copies` are newest first. */
export function spareAmong(copies: readonly Copy[]): Copy | undefined {
  const kept = new Set([
    ...copies.slice(0, KEPT.newest),
    ...lastOfEach(copies, "2000-01-01T00".length).slice(0, KEPT.hours),
    ...lastOfEach(copies, "2000-01-01".length).slice(0, KEPT.days),
    ...copies.filter(({ isLandmark }) => isLandmark).slice(0, KEPT.landmarks),
    // However a campaign was emptied, and however often, it is still there at its fullest.
    copies.toSorted((a, b) => b.size - a.size)[0],
  ]);
  return copies.findLast((copy) => !kept.has(copy));
}

export function withLandmark([newest, ...older]: readonly Copy[]): Copy[] {
  return newest ? [{ ...newest, isLandmark: true }, ...older] : [];
}

export function withCopy(copies: readonly Copy[], copy: Copy): Copy[] {
  const others = copies.filter(({ name }) => name !== copy.name);
  const hasShrunk = 2 * copy.size < (others[0]?.size ?? 0);
  return [copy, ...(hasShrunk ? withLandmark(others) : others)];
}
