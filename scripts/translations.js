// npm run translations: lists the lines that are missing or outdated. With --done, records that some have been brought up to date.
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { runCommand } from "./command.js";
import { fingerprint, linesOf, sourcesFile, sourcesOf, standingOf } from "./languages.js";
import { ROOT } from "./sources.js";

await runCommand(() => {
  const { values, positionals } = parseArgs({ options: { done: { type: "boolean" } }, allowPositionals: true });
  const known = JSON.parse(readFileSync(path.join(ROOT, "module.json"), "utf8")).languages.flatMap(({ lang }) =>
    lang === "en" ? [] : lang,
  );
  const [asked, ...keys] = positionals;
  if (asked ? !known.includes(asked) : values.done) throw new Error(`Name one of the languages: ${known.join(", ")}.`);
  const english = linesOf("en");
  const isMeant = (key) => keys.length === 0 || keys.some((each) => `${key}.`.startsWith(`${each}.`));
  const stray = keys.find((each) => ![...english.keys()].some((key) => `${key}.`.startsWith(`${each}.`)));
  if (stray) throw new Error(`The English has no line "${stray}".`);

  for (const language of asked ? [asked] : known) {
    const [own, before] = [linesOf(language), sourcesOf(language)];
    const done = [...english].flatMap(([key, line]) =>
      own.has(key) ? [[key, isMeant(key) ? fingerprint(line) : before[key]]] : [],
    );
    if (values.done) writeFileSync(sourcesFile(language), `${JSON.stringify(Object.fromEntries(done), null, 2)}\n`);
    const standing = Object.entries(standingOf(english, own, sourcesOf(language)));
    console.log(
      `${language}: ${english.size} lines, ${standing.map(([kind, all]) => `${all.length} ${kind}`).join(", ")}`,
    );
    for (const [kind, all] of standing)
      for (const key of all.filter(isMeant))
        console.log(`  ${kind} ${key}: ${JSON.stringify(english.get(key) ?? own.get(key))}`);
  }
});
