import { attempt, type Word } from "../../sdk";
import { decoded, encodingView, type TextFile } from "../../sdk/forms";
import { ABILITIES } from "../../sdk/people";
import { readVillagers } from "./csv";

const ROWS_SHOWN = 8;

/** A file that has been chosen, and is not imported yet. It is read once, and not at every repaint. */
export function previewOf(file: TextFile, say: (word: Word) => string) {
  const { value: villagers = [], problem } = attempt(() => readVillagers(decoded(file), say));
  const rows = villagers.slice(0, ROWS_SHOWN).map(({ scores, other, ...card }) => ({
    ...card,
    scores: ABILITIES.map((ability) => scores[ability]),
    other: villagers[other ?? -1]?.name,
  }));
  const [count, encoding] = [villagers.length, encodingView(file)];
  return { file, villagers, view: { problem, encoding, abilities: ABILITIES, rows, count, more: count - rows.length } };
}
export type Preview = ReturnType<typeof previewOf>;
