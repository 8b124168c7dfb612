import { LIMITS, refuse, type Word } from "../../sdk";
import { inOrder, readSheet, writeSheet, type Row } from "../../sdk/forms";
import { ABILITIES, abilityName, HIGHEST_SCORE, scoresFrom } from "../../sdk/people";
import { COLUMNS, headerOf, sheetWords, type Column, type SheetWords } from "./headers";
import type { Imported, Villager } from "./state";

/** Namesakes are told apart as "Tam", "Tam #2". */
function labelsOf(names: readonly string[]): string[] {
  const [taken, counts] = [new Set(names), new Map<string, number>()];
  return names.map((name) => {
    let count = (counts.get(name) ?? 0) + 1;
    while (count > 1 && taken.has(`${name} #${count}`)) count += 1;
    counts.set(name, count);
    return count === 1 ? name : `${name} #${count}`;
  });
}

/** Finds a label as it is spelt, or failing that in any case and spacing. */
function placesAmong(labels: readonly string[]): (label: string) => number | undefined {
  const loose = (label: string) => label.normalize("NFKC").toLowerCase().replace(/\s+/g, " ");
  const exactly = new Map(labels.map((label, index) => [label, index]));
  const loosely = new Map(labels.map((label, index) => [loose(label), index] as const).reverse());
  return (label) => exactly.get(label) ?? loosely.get(loose(label));
}

/** The ways to read "rival of Old Tam" as a tie and a name, the longest name first. */
function endings(text: string): (readonly [string, string])[] {
  return [...text.matchAll(/(?<!\S)\S/g)]
    .filter(({ index }) => text.length - index <= LIMITS.name)
    .map(({ index }) => [text.slice(0, index).trim(), text.slice(index)]);
}

function villagerIn({ number, cells }: Row<Column>, { answerOf }: SheetWords): Omit<Imported, "other"> {
  const fault = (key: string, data?: Record<string, Word>) =>
    refuse(`village.file.${key}`, { row: String(number), ...data });
  const text = (column: Column, limit: number) => {
    const cell = cells[column] ?? "";
    return cell.length > limit ? fault("tooLong", { column: headerOf(column), limit }) : cell;
  };
  const name = text("name", LIMITS.name) || fault("nameless");
  const scores = scoresFrom((ability) => {
    const cell = (cells[ability] ?? "").normalize("NFKC");
    if (!cell) fault("noScore", { ability: abilityName(ability) });
    const score = /^\+?\d+([.,]\d+)?(e\+?\d+)?$/i.test(cell) ? Number(cell.replace(",", ".")) : NaN;
    const isScore = Number.isInteger(score) && score >= 1 && score <= HIGHEST_SCORE;
    return isScore
      ? score
      : fault("notAScore", { ability: abilityName(ability), cell: cell.slice(0, 40), highest: HIGHEST_SCORE });
  });
  const minor = cells.isMinor ?? "";
  const isMinor = (answerOf(minor) ?? fault("notYesOrNo", { cell: minor.slice(0, 40) })) === "yes";
  const [occupation, want, tie] = [
    text("occupation", LIMITS.note),
    text("want", LIMITS.note),
    text("tie", LIMITS.note),
  ];
  return { name, scores, occupation, want, tie, isMinor };
}

export function readVillagers(text: string, say: (word: Word) => string): Imported[] {
  const words = sheetWords(say);
  const { columns, headerRow, rows } = readSheet(text, words.columnOf);
  const missing = (["name", ...ABILITIES] as const).filter((column) => !columns.has(column));
  if (columns.size === 0) refuse("village.file.noHeader");
  if (missing.length > 0) refuse("village.file.noColumn", { row: String(headerRow), columns: missing });
  if (rows.length === 0) refuse("village.file.empty");
  if (rows.length > LIMITS.villagers) refuse("village.refused.full", { limit: LIMITS.villagers });
  const villagers = rows.map((row) => villagerIn(row, words));
  const placeOf = placesAmong(labelsOf(villagers.map(({ name }) => name)));
  return villagers.map((villager, index) => {
    const readings = columns.has("other")
      ? [[villager.tie, rows[index]?.cells.other ?? ""] as const]
      : endings(villager.tie);
    for (const [tie, named] of readings) {
      const other = placeOf(named);
      if (other !== undefined && other !== index) return { ...villager, tie, other };
    }
    // Someone who is not in the file stays in the words.
    const tie = `${villager.tie} ${rows[index]?.cells.other ?? ""}`.trim().slice(0, LIMITS.note);
    return { ...villager, tie, other: null };
  });
}

export function writeVillagers(villagers: Record<string, Villager>): string {
  const all = inOrder(villagers);
  const labels = labelsOf(all.map(([, { name }]) => name));
  const labelOf = new Map(all.map(([id], index) => [id, labels[index] ?? ""]));
  const rows = all.map(([, { name, scores, occupation, want, tie, other, isMinor }]) => [
    name,
    ...ABILITIES.map((ability) => scores[ability]),
    occupation,
    want,
    tie,
    labelOf.get(other ?? "") ?? "",
    isMinor ? "yes" : "",
  ]);
  return writeSheet([COLUMNS.map(headerOf), ...rows]);
}
