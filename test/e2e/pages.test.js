// Journal pages that people and Tesserae both write on.
import { buildSync } from "esbuild";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  call,
  duplicate,
  edit,
  entryOf,
  firstRelease,
  folderWith,
  pageOf,
  pageUuid,
  saved,
} from "./support/journal.js";
import { api, button, say, shows, startMorning, stateOf, tableFor, uuidOf, windowOf } from "./support/tesserae.js";

const WEEK = "week000000000001";
const NOTES = [
  "<p>The mayor is lying.</p>",
  '<img src="map.png" />',
  '<section class="secret" id="secret-a"><p>He is a ghoul.</p></section>',
];
const wordsIn = (html) => html.split(/<[^>]*>|\n/).filter(Boolean);

test("notes on a week, a chronicle and an export outlast every rewrite and undo", async () => {
  const { gm, host } = await tableFor(["gm"]);
  const weeks = await api(gm, "start", "downtime", { members: ["Brannoc", "Isolde"].map(uuidOf) });
  await api(gm, "move", weeks, "close");
  const [first, second] = Object.keys((await stateOf(gm, weeks)).reports);
  const week = () => pageOf(host, weeks, WEEK);
  await edit(gm, host, weeks, WEEK, (html) =>
    html
      .replace("</li>", "</li><li>He owes Odile.</li>")
      .replace(/(Isolde<\/h2><ul><li>)[^<]*/, "$1She slept in.")
      .concat(...NOTES),
  );
  await call(gm, pageUuid(weeks, WEEK), "update", { name: "The wet week" });
  const edited = week().text.content;

  await api(gm, "move", weeks, "tell", { subject: first, outcome: "A [[1d6]] raise" });
  await api(gm, "move", weeks, "tell", { subject: second, outcome: "A cold" });
  for (const subject of [first, second]) await api(gm, "move", weeks, "share", { subject });
  expect(week().text.content).toMatch(/Brannoc[^]*raise[^]*He owes Odile[^]*Isolde[^]*She slept in[^]*A cold[^]*mayor/);
  await edit(gm, host, weeks, WEEK, (html) => html);
  for (let moves = 0; moves < 4; moves++) await api(gm, "undo", weeks);
  expect(week().text.content).toBe(edited);
  await api(gm, "undo", weeks);
  expect(wordsIn(week().text.content)).toEqual([
    "He owes Odile.",
    "She slept in.",
    "The mayor is lying.",
    "He is a ghoul.",
  ]);
  await api(gm, "move", weeks, "close");
  expect([week().name, week().text.content.match(/No plan was sent/g).length]).toEqual(["The wet week", 2]);
  expect(week().text.content).toContain(NOTES.join(""));

  // Opened and saved with no change, a page is still only ours.
  await api(gm, "move", weeks, "close");
  await edit(gm, host, weeks, "week000000000002", (html) => html);
  await api(gm, "undo", weeks);
  expect(entryOf(host, weeks).pages).toHaveLength(2);

  const night = await startMorning(gm);
  const chronicle = () => pageOf(host, night).text.content;
  await edit(gm, host, night, undefined, (html) => NOTES[0] + html);
  await api(gm, "move", night, "finish");
  expect(chronicle()).toMatch(/mayor[^]*As it happened/);
  expect(chronicle()).not.toMatch(/still going/);
  await edit(gm, host, night, undefined, (html) => html.replace("</li>", "</li><li>So he says.</li>"));
  await api(gm, "undo", night);
  expect(wordsIn(chronicle())).toEqual(["The mayor is lying.", "So he says.", expect.stringMatching(/still going/)]);

  await api(gm, "move", "lore@world", "begin", { area: "The fens" });
  const exported = async () => {
    await api(gm, "move", "lore@world", "export");
    const { entry, page } = (await stateOf(gm, "lore@world")).worldbuilding;
    return [`JournalEntry.${entry}`, page];
  };
  const [plain] = await exported();
  await api(gm, "undo", "lore@world");
  expect(entryOf(host, plain)).toBeUndefined();
  const lore = await exported();
  await edit(gm, host, ...lore, (html) => html + NOTES[1]);
  await api(gm, "undo", "lore@world");
  expect(pageOf(host, ...lore).text.content.trim()).toBe(`${NOTES[1]}<p></p>`);
});

test("whatever is typed wherever on a page stays, and our lines come out right", async () => {
  const { gm } = await tableFor(["gm"]);
  const bundle = {
    entryPoints: ["src/foundry/documents/page-text.ts"],
    bundle: true,
    write: false,
    globalName: "pageText",
  };
  await gm.evaluate(`${buildSync(bundle).outputFiles[0].text}; void (globalThis.pageText = pageText)`);
  const lines = fc.array(fc.constantFrom("Work", "Rest", "Study", "Pray"), { minLength: 1, maxLength: 4 });
  const text = fc
    .array(fc.tuple(fc.constantFrom("Asa", "Bea", "Cai", "Dov"), lines), { maxLength: 4 })
    .map((all) => all.map(([name, own]) => `<h2>${name}</h2><ul><li>${own.join("</li><li>")}</li></ul>`).join(""));
  const typed = ["", "", "<li>note</li>", "</ul><p>note</p><ul>", "</ul><h2>note</h2><ul>"];
  const cases = fc.sample(fc.tuple(text, text, fc.infiniteStream(fc.constantFrom(...typed))), {
    seed: 1,
    numRuns: 500,
  });
  const pages = cases.map(([old, next, notes]) => {
    let count = 0;
    const html = old.replace(/<\/li>/g, (end) => end + notes.next().value.replace("note", `note ${count++}`));
    return { old, next, html: saved(html.replaceAll("<ul></ul>", "")) };
  });
  const results = await gm.evaluate(
    (pages) =>
      pages.map(({ old, next, html }) => globalThis.pageText.rewritten(html, globalThis.pageText.printsOf(old), next)),
    pages,
  );
  const isNote = (words) => words.startsWith("note");
  for (const [index, { next, html }] of pages.entries()) {
    const words = wordsIn(results[index]);
    expect(words.filter(isNote), html).toEqual(wordsIn(html).filter(isNote));
    expect(
      words.filter((each) => !isNote(each)),
      `${html} to ${next}`,
    ).toEqual(wordsIn(next));
  }
});

test("the pages of 0.1.0 keep their notes too, also in a duplicate and under an import", async () => {
  const { world, states } = firstRelease();
  const plays = Object.keys(states).filter((at) => at.includes("@JournalEntry."));
  const weeks = plays.find((at) => at.startsWith("weeks@"));
  const ended = plays.find((at) => at.startsWith("night@") && pageOf({ world }, at).text.content.includes("<h2>"));
  for (const { text } of [pageOf({ world }, weeks, WEEK), pageOf({ world }, weeks), pageOf({ world }, ended)]) {
    text.content = saved(text.content + NOTES[0]);
  }
  world.journal.push({ ...structuredClone(entryOf({ world }, weeks)), _id: "copy".padEnd(16, "0"), name: "Spare" });
  const { gm, host } = await tableFor(["gm"], { world: folderWith(world) });

  await api(gm, "undo", ended);
  const underWay = wordsIn(pageOf(host, ended).text.content);
  expect(underWay.slice(-2)).toEqual(["The mayor is lying.", expect.stringMatching(/still going/)]);
  await say(gm, "/tess backup");
  const desk = windowOf(gm, "backup");
  const [download] = await Promise.all([gm.waitForEvent("download"), button(desk, "Export everything").click()]);
  await api(gm, "move", ended, "abandon");
  // Only a line whose wording has changed since 0.1.0 may have stayed: it cannot be told from one that a person reworded.
  const today = wordsIn(pageOf(host, ended).text.content).slice(underWay.length - 1);
  expect(today).toEqual(expect.arrayContaining(["Brannoc", "Isolde", "As it happened"]));
  expect(underWay.filter((words) => today.includes(words))).toEqual([]);
  await edit(gm, host, ended, undefined, (html) => `${html}<p>Since the backup.</p>`);
  await api(gm, "undo", weeks);
  expect(wordsIn(pageOf(host, weeks, WEEK).text.content)).toEqual(["The mayor is lying."]);

  await desk.locator('[type="file"]').setInputFiles(await download.path());
  await button(desk, /^Import/).click();
  await shows(gm.locator("#notifications"), /was imported/);
  expect(wordsIn(pageOf(host, ended).text.content)).toEqual(underWay.toSpliced(-1, 0, "Since the backup."));
  expect(pageOf(host, weeks, WEEK).text.content).toMatch(/mayor[^]*Brannoc/);

  const spare = `weeks@JournalEntry.${"copy".padEnd(16, "0")}`;
  for (const copy of [spare, await duplicate(gm, weeks, "Another")]) {
    await api(gm, "move", copy, "takeUp");
    expect((await api(gm, "plays")).filter((at) => at.startsWith("weeks@"))).toEqual([copy]);
  }
  await api(gm, "move", spare, "takeUp");
  await api(gm, "move", spare, "finish");
  expect(entryOf(host, spare).pages).toHaveLength(2);
  expect(entryOf(host, spare).pages[0].text.content).toMatch(/^\s*<p>The mayor[^]*As it happened/);
});
