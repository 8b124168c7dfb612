import { phrase, type Phrase } from "../../engine/phrase";

/** A line of a chronicle, marked if it was the GM's ruling and not the rules'. */
export function marked(what: Phrase, byGm: boolean): Phrase {
  return byGm ? phrase("core.chronicle.byGm", { what }) : what;
}
