// Puts phrases into English without Foundry, through the code that ships.
import assert from "node:assert/strict";
import { readLanguage } from "../../scripts/sources.js";
import { valueAt } from "../../src/engine/change";
import { say } from "../../src/foundry/words";

export { say };

const words = readLanguage("en");
/** Foundry's `game`, as far as words need it. */
export function gameIn(lang, translations) {
  const localize = (path) => {
    const line = valueAt(translations, path.split("."));
    return typeof line === "string" ? line : path;
  };
  return { i18n: { lang, translations, localize } };
}
globalThis.game = gameIn("en", words);

export const addWords = ({ TESSERAE }) => void Object.assign(words.TESSERAE, TESSERAE);

const UNREAD = new RegExp(
  `NaN|undefined|\\[object|\\{\\w+\\}|\\b(${Object.keys(words.TESSERAE).join("|")})\\.[a-z]\\w+`,
);

/** No broken value, no unfilled placeholder, and no key without words. */
export function mustRead(what, text) {
  const at = text.search(UNREAD);
  if (at >= 0) assert.fail(`${what} shows: ${text.slice(Math.max(0, at - 60), at + 60)}`);
}

/** All that decides whether a word can be said: its keys, which values it is given, and its plural forms. */
function shapeOf(word) {
  if (typeof word === "number") return Number.isNaN(word) || word === 1 ? word : "n";
  if (typeof word !== "object" || word === null) return typeof word;
  if (Array.isArray(word)) return [...new Set(word.map(shapeOf))].join();
  return `${word.key}(${Object.entries(word.data ?? {}).map(([name, each]) => `${name}:${shapeOf(each)}`)})`;
}

const spoken = new Set();

export function mustBeInWords(word) {
  const shape = shapeOf(word);
  if (!spoken.has(shape)) mustRead(shape, say(word));
  spoken.add(shape);
}
