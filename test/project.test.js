// What must hold of the registry, the words and the templates, whichever subsystems there are.
import { existsSync, readFileSync } from "node:fs";
import Handlebars from "handlebars";
import { expect, test } from "vitest";
import manifest from "../module.json";
import pack from "../package.json";
import { filesIn, readLanguage, readStyles, readTemplates } from "../scripts/sources.js";
import { valueAt } from "../src/engine/change";
import { macrosOf } from "../src/foundry/module";
import { catalog } from "../src/registry";
import { parts } from "../src/sdk/whole";

const { TESSERAE: words } = readLanguage("en");
const templates = readTemplates();
const source = [...filesIn("src", ".ts").map(([, text]) => text), ...Object.values(templates)].join("\n");
const found = (text, pattern) => [...new Set([...text.matchAll(pattern)].map((match) => match[1]))];

test("the manifest and the package have one version", () => expect(manifest.version).toBe(pack.version));

test("procedure ids and macro ids are unique", () => {
  for (const ids of [catalog.procedures.map(({ id }) => id), macrosOf(catalog).map(({ id }) => id)]) {
    expect([...new Set(ids)]).toEqual(ids);
  }
});

test("no two records claim the same flag", () => {
  const records = catalog.procedures.filter(({ lifetime }) => lifetime === "record");
  const flags = [
    "ledgers",
    "formats",
    "receipts",
    "leads",
    ...records.flatMap(({ schema }) => Object.keys(schema.entries)),
  ];
  expect([...new Set(flags)]).toEqual(flags);
});

test.each(catalog.subsystems)("$id has its words, window, icon and page", ({ id }) => {
  expect(Object.keys(words[id])).toEqual(expect.arrayContaining(["title", "when", "help"]));
  expect(templates).toHaveProperty([`${id}/window`]);
  expect([`art/icons/${id}.svg`, `docs/${id}.md`].filter((file) => !existsSync(file))).toEqual([]);
});

test("no shared source but the registry's one line imports a subsystem", () => {
  const shared = filesIn("src", ".ts").filter(([name]) => !name.startsWith("subsystems/"));
  expect(shared.filter(([, text]) => /from "[./]*\/subsystems\/\w/.test(text)).map(([name]) => name)).toEqual([]);
  const lines = readFileSync("src/subsystems/index.ts", "utf8").match(/^export .*/gm);
  expect(lines.map((line) => /"\.\/(.+)"/.exec(line)[1]).sort()).toEqual(catalog.listings.map(({ id }) => id).sort());
});

test("the page for module authors names all that the SDK has", () => {
  const page = readFileSync("docs/modules.md", "utf8");
  const names = Object.entries(parts).flatMap(([name, part]) => [
    name,
    ...(page.includes(`\n| \`${name}\` |`) ? Object.keys(part) : []),
  ]);
  expect(names.length).toBeGreaterThan(200);
  expect(names.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});

test("every key that is written out has words", () => {
  const keys = found(source, new RegExp(`"((?:${Object.keys(words).join("|")})\\.[\\w.]+)"`, "g"));
  expect(keys.length).toBeGreaterThan(200);
  expect(keys.filter((key) => valueAt(words, key.split(".")) === undefined)).toEqual([]);
});

test("every word of the language is used", () => {
  const leaves = (node, path) =>
    typeof node === "string" || ("other" in node && "one" in node)
      ? [path.join(".")]
      : Object.keys(node).flatMap((key) => leaves(node[key], [...path, key]));
  const built = [
    ...found(source, /`((?:TESSERAE\.)?(?:[\w-]+|\$\{[^}]+\})\.(?:[\w.-]|\$\{[^}]+\})+)`/g).map((key) =>
      key.replace("TESSERAE.", "").replace(/\$\{[^}]+\}/g, "*"),
    ),
    ...found(source, /\(keyOf ([^()]+)\)/g).map((parts) =>
      parts
        .split(" ")
        .map((part) => /^"(.*)"$/.exec(part)?.[1] ?? "*")
        .join("."),
    ),
  ].filter((key) => /[a-z]/.test(key));
  const patterns = built.map((key) => new RegExp(`^${key.replaceAll(".", "\\.").replaceAll("*", "(.+)")}$`));
  // What fills a gap in a built key must stand somewhere in the source too.
  const names = new Set([...source.match(/\w+/g), ...source.match(/[\w-]+/g)]);
  const isJoined = (name) => /[A-Z]/.test(name) && source.includes(`}${name.replace(/^[a-z]+/, "")}`);
  const isNamed = (gap) =>
    gap
      .split(".")
      .every((name) => name.split("-").every((part) => names.has(part)) || isJoined(name) || /\d/.test(name));
  const isUsed = (key) =>
    source.includes(`${key}"`) || patterns.some((pattern) => pattern.exec(key)?.slice(1).every(isNamed));
  expect(leaves(words, []).filter((key) => !isUsed(key))).toEqual([]);
});

test("every template compiles, and none writes raw HTML", () => {
  for (const template of Object.values(templates)) Handlebars.precompile(template);
  expect(Object.keys(templates).filter((name) => /\{\{[{&]/.test(templates[name]))).toEqual([]);
});

test("every class in the styles is ours, or says where in Foundry ours stand", () => {
  const classes = found(readStyles().replace(/\/\*[^]*?\*\//g, ""), /\.([a-z][\w-]*)/g);
  const places = ["theme-light", "theme-dark", "chat-popout", "window-content", "message", "detached"];
  expect(classes.filter((name) => !name.startsWith("tes-"))).toEqual(places);
});

test("no class is defined in two style sheets", () => {
  const defined = filesIn("styles", ".css").flatMap(([, css]) => found(css, /^\.(tes-[\w-]+) \{/gm));
  expect(defined.filter((name, index) => defined.indexOf(name) < index)).toEqual([]);
});

test.each(["fontawesome-6", "@fortawesome/fontawesome-free"])("every icon that is written out is in %s", (font) => {
  const maps = found(source, /(?:ICONS|FACES)\b[^=\n]*= \{([^}]+)\}/g).flatMap((map) => found(map, /"([\w-]+)"/g));
  const icons = [...maps, ...found(source, /\bicon(?:=|: | )"([\w-]+)"/g)];
  const css = readFileSync(`node_modules/${font}/css/fontawesome.css`, "utf8");
  expect(icons.length).toBeGreaterThan(50);
  expect(icons.filter((icon) => !css.includes(`.fa-${icon} {`))).toEqual([]);
});
