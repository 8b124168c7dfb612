import type { LeftOut } from "../../engine/definition/screen";
import { phrase, type Phrase } from "../../engine/phrase";

/** "Left out: Goblin (hidden) and Maren (dead or retired)." */
export function leftOutWords(leftOut: readonly LeftOut[]): Phrase | undefined {
  const names = [...new Set(leftOut.map(({ why }) => why))].map((why) =>
    phrase("core.leftOut.some", {
      names: leftOut.flatMap((each) => (each.why === why ? each.name : [])),
      why: phrase(`core.leftOut.why.${why}`),
    }),
  );
  return names.length > 0 ? phrase("core.leftOut.all", { names }) : undefined;
}
