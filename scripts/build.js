// Builds dist/, the installable module folder.
import { cp, mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { compilePack } from "@foundryvtt/foundryvtt-cli";
import { transform } from "esbuild";
import { rollup } from "rollup";
import { tarotDeck } from "../art/tarot/deck.js";
import manifest from "../module.json";
import config from "../rollup.config.js";
import { valueAt } from "../src/engine/change";
import { shippedWords } from "./languages.js";
import { manual } from "./manual.js";
import { macrosOf } from "../src/foundry/module";
import { catalog } from "../src/registry";
import { writeSdkTypes } from "./api/sdk-types.js";
import { apiTypes } from "./api/types.js";
import { readLanguage, readStyles, ROOT } from "./sources.js";

process.chdir(ROOT);

async function put(file, text) {
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, text);
}

/** The libraries inside the bundle ask for their licences to travel with it. */
async function writeNotices(moduleIds) {
  const names = new Set(moduleIds.flatMap((id) => /node_modules[\\/]((?:@[^\\/]+[\\/])?[^\\/]+)/.exec(id)?.[1] ?? []));
  const notices = [...names].sort().map(async (name) => {
    const folder = path.join("node_modules", name);
    const licence = (await readdir(folder)).find((file) => /^licen[cs]e/i.test(file));
    return `${name}\n\n${await readFile(path.join(folder, licence), "utf8")}`;
  });
  await put("dist/THIRD-PARTY.txt", (await Promise.all(notices)).join("\n\n"));
}

async function buildScript() {
  const bundle = await rollup(config);
  const { output } = await bundle.write(config.output);
  await bundle.close();
  await writeNotices(output.flatMap(({ moduleIds = [] }) => moduleIds));
}

/** Foundry's CLI silently skips a document that has no `_key`. */
async function buildPack(name, documents) {
  const source = await mkdtemp(path.join(tmpdir(), "tesserae-pack-"));
  for (const each of documents) await put(path.join(source, `${each._id}.json`), JSON.stringify(each));
  await compilePack(source, `dist/packs/${name}`);
  await rm(source, { recursive: true });
}

function macros() {
  const { TESSERAE: words } = readLanguage("en");
  return macrosOf(catalog).map(({ id, title, img, script }, sort) => ({
    _id: id,
    _key: `!macros!${id}`,
    name: valueAt(words, title.split(".")),
    type: "script",
    scope: "global",
    img,
    command: script,
    sort,
    ownership: { default: 2 },
  }));
}

await rm("dist", { recursive: true, force: true });
await buildScript();
await buildPack("macros", macros());
const { entries, pictures } = manual();
await buildPack("manual", entries);
await put("dist/tesserae.css", (await transform(readStyles(), { loader: "css", minify: true })).code);
for (const { lang, path: file } of manifest.languages)
  await put(`dist/${file}`, JSON.stringify(shippedWords(lang), null, 2));
for (const [id, svg] of Object.entries(tarotDeck())) await put(`dist/art/tarot/${id}.svg`, svg);
for (const file of ["art/icons", ...pictures, "module.json", "LICENSE", "README.md", "CHANGELOG.md"])
  await cp(file, `dist/${file}`, { recursive: true });
await cp("docs/procedure.schema.json", "dist/procedure.schema.json");
await put("dist/types/tesserae.d.ts", await apiTypes());
await writeSdkTypes("dist/types");
console.error(`Built Tesserae ${manifest.version} in dist/`);
