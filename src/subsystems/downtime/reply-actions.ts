import { LIMITS } from "../../sdk";
import { actionOf } from "./rules";
import { KINDS, SOCIAL, type Action } from "./state";
import { anyOf, cutAt, leadIn, pattern, QUOTED, unwrapped, type Vocabulary } from "./vocabulary";

const NAME = /^[^\p{L}\p{N}]+\p{Lu}\S*(?: \p{Lu}\S*)*$/u;
/** The actions of an ordinary week. So many in a row are no accident. */
export const FULL_WEEK = 3;

export type Choice = Action | "same" | "away" | { like: number };

export interface List {
  choices: Choice[];
  /** For each action word, whether it stands without a description. */
  areBare: boolean[];
  /** All from the first thing that is no action, since what follows it may depend on it. */
  left: string;
}

interface Item {
  verb: string;
  detail: string;
}

/** Makes the reader of a list of actions. It takes nothing from a list with any doubt in it. */
export function actionReader(words: Vocabulary) {
  const meanings = (["own", ...KINDS, "same", "away"] as const).map((kind) => ({
    kind,
    said: pattern(`^${anyOf(words[kind])}$`),
  }));
  const meaningOf = (verb: string) => meanings.find(({ said }) => said.test(verb))?.kind;
  const verbs = anyOf(meanings.flatMap(({ kind }) => words[kind]));
  const [defineStart, chatter] = [pattern(`^${leadIn(words)}(${verbs})(.*)`), pattern(`^${leadIn(words)}$`)];
  const joint = pattern(
    `(?:\\s*[,;|+&]|\\s*(?<!(?<!\\p{L})${anyOf(words.beforeSlash)})/|\\s+${anyOf(words.and)})+`,
    "g",
  );
  const anyVerb = pattern(`(?<!\\p{L})${verbs}`);
  const hedge = pattern(`[?¿]|(?<!\\p{L})${anyOf([...words.hedge, ...words.everyWeek])}`);
  // "Work is mad", "work - rest", "study how to train and pray".
  const notDescription = pattern(`^(?:${anyOf(words.notAfter)}|${verbs})|(?:^|\\s)[-–—]\\s*${verbs}|\\s${verbs}$`);
  const [alone, ongoing] = [pattern(`^${anyOf(words.alone)}$`), pattern(`${anyOf(words.ongoing)}$`)];
  const by = `(?:×|${anyOf(words.times)})`;
  const times = pattern(`^\\(?(?:${by}\\s*([2-9])(?![\\p{L}\\p{N}])|${anyOf(words.twice)})\\)?`);
  const likeWeek = pattern(`^${anyOf(words.like)}\\s+${anyOf(words.week)}[\\s.#]*(\\d{1,7})$`);
  const beforeName = pattern(`^(?:${anyOf(words.beforeName)}\\s*)+`);
  const afterName = pattern(`\\s+[-–—]\\s+|\\s*:\\s*|\\s+(?=[("“]|${anyOf(words.afterName)})`);

  function itemsIn(part: string): Item[] {
    const [, verb, detail = ""] = defineStart.exec(part) ?? [];
    if (!verb) return [];
    const strung = `${verb}${detail}`.split(/[\s–—-]+/);
    if (strung.length >= FULL_WEEK && strung.every(meaningOf)) return strung.map((verb) => ({ verb, detail: "" }));
    return [{ verb, detail: chatter.test(detail) || !/[\p{L}\p{N}?]/u.test(detail) ? "" : detail.trim() }];
  }

  /** "The miller and his wife" and "Odile, Tam" are one description each. */
  function goesOn({ verb, detail }: Item, part: string): boolean {
    const isFriend = SOCIAL.some((kind) => kind === meaningOf(verb)) && NAME.test(part);
    return detail !== "" && !anyVerb.test(part) && (isFriend || !/^\s*[,;|]/.test(part));
  }

  function choicesOf({ verb, detail }: Item, index: number, items: readonly Item[]): Choice[] {
    const earlier = items[index - 1];
    const kind = meaningOf(verb);
    const [, like] = (kind === "same" && likeWeek.exec(detail)) || [];
    if (like) return [{ like: Number(like) }];
    if (kind === "same" || kind === "away") return detail ? [] : [kind];
    // "Work at the docks, studying the tides" may be one action.
    const isAside = detail && earlier?.detail && ongoing.test(verb) && !ongoing.test(earlier.verb);
    const isNoun = alone.test(verb) && /^\p{L}/u.test(detail);
    const isDoubtful = isAside || isNoun || notDescription.test(detail) || hedge.test(detail.replace(QUOTED, ""));
    if (!kind || isDoubtful || verb.length + detail.length >= LIMITS.name) return [];
    if (kind === "own") return [{ ...actionOf("other"), note: `${verb} ${detail}`.trim() }];
    const count = times.exec(detail);
    const about = unwrapped(detail.replace(times, "").replace(/^[\s:=–—-]+/, ""));
    const named = SOCIAL.includes(kind) ? ` ${about.replace(beforeName, "")}` : "";
    const cut = afterName.exec(named);
    const [who, note] = cut ? [named.slice(0, cut.index), named.slice(cut.index + cut[0].length)] : [named, ""];
    const action = { ...actionOf(kind), who: unwrapped(who), note: named ? unwrapped(note) : about };
    return Array.from({ length: count ? Number(count[1] ?? 2) : 1 }, () => ({ ...action }));
  }

  return (text: string): List => {
    const items: Item[] = [];
    let left = "";
    for (const part of cutAt(text, joint)) {
      const [last, found] = [items.at(-1), itemsIn(part)];
      if (left) left += part;
      else if (found.length > 0 || chatter.test(part)) items.push(...found);
      else if (last && goesOn(last, part)) last.detail += part;
      else left = part;
    }
    const choices = items.map(choicesOf);
    if (choices.some(({ length }) => length === 0) || hedge.test(left)) return { choices: [], areBare: [], left: text };
    const areBare = items.map(({ detail }) => detail.replace(times, "") === "");
    return { choices: choices.flat(), areBare, left: left.replace(pattern(`^${joint.source}`), "").trim() };
  };
}
