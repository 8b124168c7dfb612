// What the columns of a village's spreadsheet may be called, and how it may say yes and no.
import type { Word } from "../../sdk";
import { ABILITIES, searchText } from "../../sdk/people";

export const COLUMNS = ["name", ...ABILITIES, "occupation", "want", "tie", "other", "isMinor"] as const;
export type Column = (typeof COLUMNS)[number];

/** Files pass between tables, so English is read in every language. The first of each is what an export uses. */
const ENGLISH: Record<Column | "yes" | "no", string[]> = {
  name: ["name", "villager", "character", "character name", "full name"],
  str: ["str", "strength"],
  dex: ["dex", "dexterity"],
  con: ["con", "constitution"],
  int: ["int", "intelligence"],
  wis: ["wis", "wisdom"],
  cha: ["cha", "charisma", "chr"],
  occupation: ["occupation", "job", "profession", "trade", "background"],
  want: ["want", "wants", "desire", "goal"],
  tie: ["relationship", "relationships", "relation", "tie"],
  other: ["related to", "relationship to"],
  isMinor: ["minor", "child"],
  yes: ["yes", "y", "true", "1", "x"],
  no: ["no", "n", "false", "0", "-", ""],
};

export const headerOf = (column: Column) => ENGLISH[column][0] ?? column;

const plain = (header: string) =>
  searchText(header)
    // A remark in brackets is dropped, but "Str (mod)" is not Strength.
    .replace(/\((?![^()]*(?:mod|bonus|save))[^()]*\)|\bscore\b/g, "")
    .replace(/\P{L}+/gu, " ")
    .trim();

/** Reads English, and the language that `say` speaks. */
export function sheetWords(say: (word: Word) => string) {
  function meaningAmong<Meaning extends keyof typeof ENGLISH>(meanings: readonly Meaning[], tidy: typeof plain) {
    const own = (meaning: Meaning) =>
      ABILITIES.some((ability) => ability === meaning)
        ? ["short", "long"].map((form) => say({ key: `core.ability.${meaning}.${form}` }))
        : say({ key: `village.file.words.${meaning}` }).split(",");
    const known = new Map([
      ...meanings.flatMap((meaning) => own(meaning).map((word) => [tidy(word), meaning] as const)),
      ...meanings.flatMap((meaning) => ENGLISH[meaning].map((word) => [word, meaning] as const)),
    ]);
    return (text: string) => known.get(tidy(text));
  }
  return { columnOf: meaningAmong(COLUMNS, plain), answerOf: meaningAmong(["yes", "no"], searchText) };
}
export type SheetWords = ReturnType<typeof sheetWords>;
