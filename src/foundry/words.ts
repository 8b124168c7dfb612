import { entryAt, valueAt } from "../engine/change";
import { Refusal, type Phrase, type Word } from "../engine/phrase";

/** What Foundry falls back on, word by word, where a translation is missing. */
const ENGLISH = "en";

function formatsFor(lang: string) {
  return { plural: new Intl.PluralRules(lang), number: new Intl.NumberFormat(lang), list: new Intl.ListFormat(lang) };
}

/** Kept, because making these costs far more than using them. */
const kept: Record<string, ReturnType<typeof formatsFor>> = {};

const formats = (lang: string) => (kept[lang] ??= formatsFor(lang));

/** The language of our words, or of those under one key. It is Foundry's only as far as they are translated. */
export function language(key?: string): string {
  const path = ["TESSERAE", ...(key?.split(".") ?? [])];
  return valueAt(game.i18n.translations, path) === undefined ? ENGLISH : game.i18n.lang;
}

function template(key: string, count: Word | undefined, lang: string): string | undefined {
  const forms = typeof count === "number" ? [`.${formats(lang).plural.select(count)}`, ".other", ""] : [""];
  // A form that a translation lacks would come in English, so its own are tried first.
  const own = lang === ENGLISH ? [] : forms.filter((form) => language(key + form) === lang);
  for (const form of [...own, ...forms]) {
    const path = `TESSERAE.${key}${form}`;
    // For what is missing, or is an object of plural forms, Foundry hands back the path.
    const text = game.i18n.localize(path);
    if (text !== path) return text;
  }
  return undefined;
}

/** The names and labels of the GM's own procedures, by their keys. They are said as they were typed. */
export const ownWords = new Map<string, string>();

const SHORTENED = /(?<!\p{L})([Dd]|[Qq]u)e (?=\{(\w+)\})/gu;
const VOWEL = /^[aeiouàâéèêëîïôœ]/i;

/** French shortens "de" and "que" before a vowel, and no line can know how a name begins. */
const elided = (line: string, fill: (name: string) => string) =>
  line.replace(SHORTENED, (whole, stem: string, name: string) => (VOWEL.test(fill(name)) ? `${stem}’` : whole));

/** Numbers and lists follow the language of the sentence that they stand in. */
function sayIn(around: string, word: Word): string {
  if (typeof word === "string") return word;
  if (typeof word === "number") return formats(around).number.format(word);
  if (Array.isArray(word)) return formats(around).list.format(word.map((each) => sayIn(around, each)));
  const { key, data = {} } = word;
  const lang = language(key);
  const text = ownWords.get(key) ?? template(key, data.count, lang) ?? sayIn(around, data.or ?? key);
  const fill = (name: string) => sayIn(lang, entryAt(data, name) ?? `{${name}}`);
  return (lang === "fr" ? elided(text, fill) : text).replace(/\{(\w+)\}/g, (_, name: string) => fill(name));
}

/** Plain text, never HTML. `data.or` stands in for a key that the language lacks. */
export function say(word: Word): string {
  return sayIn(language(), word);
}

export function textOf(html: string): string {
  return new DOMParser().parseFromString(html, "text/html").body.textContent;
}

export function escape(text: string): string {
  return foundry.utils.escapeHTML(text);
}

/**
 * HTML for Foundry to store. It enriches stored HTML one text node at a time, so cutting the text around
 * the characters that begin rolls and links keeps `[[/r 1d6]]` or `@UUID[…]` as they were typed.
 */
export function inert(word: Word): string {
  return escape(say(word))
    .replace(/[[@]|:(?=\/\/)/g, '<span class="tes-plain">$&</span>')
    .replace(/\n/g, "<br>");
}

const ECHO = 800;
let last = { text: "", at: 0 };

/** Notifications are HTML. Leaving a bad field by clicking its form's button is refused twice, and said once. */
export function notify(word: Word, level: "info" | "warn" = "warn"): void {
  const next = { text: escape(say(word)), at: Date.now() };
  if (next.text !== last.text || next.at - last.at > ECHO) ui.notifications[level](next.text);
  last = next;
}

/** What to tell the user about any error. Our own faults are also left in the console, with their stack. */
export function explain(error: unknown): Phrase {
  if (error instanceof Refusal) return error.reason;
  console.warn("Tesserae |", error);
  return { key: "core.refused.failed", data: { message: error instanceof Error ? error.message : String(error) } };
}

export async function copy(text: string): Promise<void> {
  // Foundry's own helper, because a table on plain HTTP has no clipboard API.
  await game.clipboard.copyPlainText(text);
  notify({ key: "core.copied" }, "info");
}
