import { expect, onTestFinished, test } from "vitest";
import manifest from "../module.json";
import { faultIn, fingerprint, linesIn, linesOf, shippedWords } from "../scripts/languages.js";
import { faultsIn } from "../src/builder/definition/faults";
import { started, STARTER_NAMES } from "../src/builder/editor/starters";
import { readReply } from "../src/subsystems/downtime/reply";
import { vocabularyOf } from "../src/subsystems/downtime/vocabulary";
import { readVillagers } from "../src/subsystems/village/csv";
import { gameIn, say } from "./support/words.js";

const english = linesOf("en");
const LANGUAGES = manifest.languages.map(({ lang }) => lang).filter((lang) => lang !== "en");

function speak(lang) {
  const before = globalThis.game;
  globalThis.game = gameIn(lang, shippedWords(lang));
  onTestFinished(() => void (globalThis.game = before));
}

test.each(LANGUAGES)("every line that %s ships keeps its placeholders and plurals", (language) => {
  const shipped = [...linesIn(shippedWords(language).TESSERAE)];
  expect(shipped.length).toBeGreaterThan(english.size / 2);
  expect(
    shipped.flatMap(([key, line]) =>
      [faultIn(language, english.get(key), line) ?? []].flat().map((fault) => `${key} ${fault}`),
    ),
  ).toEqual([]);
});

test.each(LANGUAGES)("the builder's templates are sound in %s", (language) => {
  const lines = new Map([...english, ...linesIn(shippedWords(language).TESSERAE)]);
  const faults = STARTER_NAMES.slice(1).flatMap((name) =>
    [...faultsIn(started(name, ({ key }) => lines.get(key)))].map(({ path }) => `${name} ${path}`),
  );
  expect(faults).toEqual([]);
});

test("an outdated line is left out, so that the English stands in", () => {
  const [now, own] = [
    { "a.b": "New", "a.c": "Same", "a.d": "Missing" },
    { "a.b": "Alt", "a.c": "Gleich", "a.e": "Übrig" },
  ].map((each) => new Map(Object.entries(each)));
  const sources = { "a.b": fingerprint("Old"), "a.c": fingerprint("Same") };
  expect(shippedWords("de", now, own, sources)).toEqual({ TESSERAE: { a: { c: "Gleich" } } });
});

test.each([
  ["de", "Hello, {name}", "Hallo", "lacks {name}"],
  ["de", "Hello, {name}", "Hallo, {name} {Name}", "has the unknown placeholder {Name}"],
  ["de", { one: "1 day", other: "{count} days" }, "{count} Tage", "needs the forms one and other"],
  [
    "fr",
    { one: "1 day", other: "{count} days" },
    { one: "1 jour", other: "{count} jours" },
    "its form one is also used for 0, so needs {count}",
  ],
  ["fr", { one: "1 day", other: "{count} days" }, { one: "{count} jour", other: "{count} jours" }, undefined],
])("in %s, %j as %j: %s", (language, source, line, fault) => expect(faultIn(language, source, line)).toBe(fault));

test.each([
  ["de", "Hallo!\nWoche 1: Arbeit, Rast\nWoche zwei: ich trainiere und bete\nViele Grüße"],
  ["fr", "Salut !\nSemaine 1 : travail, repos\nSemaine deux : je m’entraîne et je prie\nMerci"],
  ["es", "¡Hola!\nSemana 1: trabajar, descansar\nSemana dos: entreno y rezo\nGracias"],
  ["pt-BR", "Oi!\nSemana 1: trabalhar, descansar\nSemana dois: treino e rezo\nValeu"],
])("a pasted reply is read in %s, and so is the example that its summary gives", (language, text) => {
  const lines = linesIn(shippedWords(language).TESSERAE);
  const context = {
    words: vocabularyOf(({ key }) => lines.get(key)),
    names: ["Pip"],
    from: "Pip",
    summaries: [],
    open: [1, 2],
  };
  const read = (reply) =>
    readReply(reply, context).entries.flatMap(({ weeks, piece }) => (piece.kind ? `${weeks} ${piece.kind}` : []));
  expect(read(text)).toEqual(["1 work", "1 rest", "2 train", "2 prayer"]);
  const [, example] = /[„«“]\s?([^„«“]+?)\s?[“»”][^“»”]*$/.exec(lines.get("downtime.summary.closing").other);
  expect(read(example.replace("{week}", "1"))).toEqual(["1 work", "1 rest", "1 study"]);
});

test.each([
  ["de", "Name;Stärke;GES;Kon;Int;Weisheit;Cha;Beruf;Wunsch;Beziehung;Zu wem;Kind", "ja", "FALSCH"],
  ["fr", "Nom;Force;Dexterite;Con;Int;Sag;Charisme;Métier;Désir;Lien;Lié à;Enfant", "Oui", "non"],
  ["es", "Nombre;Fue;Des;Constitución;Int;Sab;Car;Oficio;Deseo;Relación;Con quién;Menor", "si", "no"],
  ["pt-BR", "Nome;Força;Des;Con;Int;Sab;Car;Ocupação;Desejo;Laço;Com quem;Criança", "sim", "não"],
])("a village's spreadsheet is read in %s as it is in English", (language, header, yes, no) => {
  speak(language);
  const read = (header, yes, no) =>
    readVillagers(`${header}\nTam;8;13;15;9;7;6;a;b;;;${no}\nWren;6;9;7;8;10;5;c;d;e;Tam;${yes}`, say);
  const folk = read("name;str;dex;con;int;wis;cha;job;want;tie;related to;minor", "yes", "no");
  expect(folk[1]).toMatchObject({ occupation: "c", want: "d", tie: "e", other: 0, isMinor: true });
  expect(read(header, yes, no)).toEqual(folk);
});

test.each([
  ["fr", "Isolde", "d’Isolde"],
  ["fr", "Éric", "d’Éric"],
  ["fr", "Brannoc", "de Brannoc"],
  ["fr", "Hugo", "de Hugo"],
  ["es", "Isolde", "de Isolde"],
])("in %s, what belongs to %s is %s", (language, name, words) => {
  speak(language);
  expect(say({ key: "dreams.of", data: { name } })).toContain(words);
});
