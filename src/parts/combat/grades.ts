// Apart from a fight's state, since every page loads what is remembered of fighters.
import * as v from "valibot";

export const GRADES = ["untrained", "competent", "elite"] as const;
export type Grade = (typeof GRADES)[number];

export const treeSchema = v.optional(v.record(v.string(), v.unknown()), () => ({}));
