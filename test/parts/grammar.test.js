import { afterEach, expect, test } from "vitest";
import { valueAt } from "../../src/engine/change";
import { phrase } from "../../src/engine/phrase";
import { language } from "../../src/foundry/words";
import { say } from "../support/words.js";

const english = globalThis.game.i18n;
const marks = (count) => say(phrase("advancement.marked", { count }));
const waiting = () => say(phrase("core.waiting.for", { names: ["Ann", 1500.5] }));

/** Foundry in this language, with English for each word that the translation lacks. */
function speak(lang, words) {
  const translations = words ? { TESSERAE: words } : {};
  const own = (path) => [valueAt(translations, path.split("."))].find((text) => typeof text === "string");
  globalThis.game.i18n = { lang, translations, localize: (path) => own(path) ?? english.localize(path) };
}

afterEach(() => void (globalThis.game.i18n = english));

test.each(["fr", "ru", "ja", "pt_BR"])("English words keep English grammar when Foundry is in %s", (lang) => {
  speak(lang);
  expect([0, 1, 21].map(marks)).toEqual(["0 marks", "1 mark", "21 marks"]);
  expect([waiting(), say(["a", "b"]), language()]).toEqual(["Waiting for Ann and 1,500.5", "a and b", "en"]);
});

test("a translated sentence has its language's grammar, and one that was left out has English", () => {
  speak("ru", { advancement: { marked: { one: "{count} метка", few: "{count} метки", many: "{count} меток" } } });
  expect([21, 3, 0].map(marks)).toEqual(["21 метка", "3 метки", "0 меток"]);
  expect([waiting(), say(["а", "б"]), language()]).toEqual(["Waiting for Ann and 1,500.5", "а и б", "ru"]);
  expect(say(phrase("core.calendar.advanced", { count: 21 }))).toBe("World time moved on 21 days.");
});

test("a form that a translation lacks is not borrowed from English while it has another", () => {
  speak("fr", {
    advancement: { marked: { other: "{count} marque(s)" } },
    core: { waiting: { for: "On attend {names}" } },
  });
  expect([marks(0), marks(1)]).toEqual(["0 marque(s)", "1 marque(s)"]);
  expect(waiting()).toMatch(/^On attend Ann et 1\s500,5$/);
});
