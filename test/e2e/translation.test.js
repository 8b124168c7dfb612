import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { cramped } from "./support/cramped.js";
import { ready, repeats, seedDice, tableFor, unfoldAll } from "./support/tesserae.js";
import { playEverything, playOn, tour } from "./support/tour.js";

const GREEK = "αβψδεφγηιξκλμνοπςρστθωϑχυζ";

/** No Latin letter is left, and every word is 40% longer. Placeholders stay. */
function pseudo(node) {
  if (typeof node !== "string")
    return Object.fromEntries(Object.entries(node).map(([key, each]) => [key, pseudo(each)]));
  const greek = (word) => [...word.toLowerCase()].map((letter) => GREEK[letter.charCodeAt(0) - 97]).join("");
  return node.replace(/\{\w+\}|[a-z]+/gi, (word) =>
    word[0] === "{" ? word : greek(word.padEnd(Math.round(word.length * 1.4), "a")),
  );
}

test.each(repeats("de", "fr", "es", "pt-BR"))(
  "in %s, no word is broken and no text box is crushed",
  async (language) => {
    const { gm } = await tableFor(["gm"], { language });
    const faults = [];
    async function check(selector) {
      await unfoldAll(gm.locator(selector));
      faults.push(...(await gm.locator(selector).evaluateAll(cramped)));
    }
    await seedDice(gm);
    const plays = await playEverything(gm);
    await check("#chat-log .tes-root");
    await playOn(gm, plays);
    await check("#chat-log .tes-root");
    await tour(gm, () => check(".tes-root-window"));
    expect(faults).toEqual([]);
  },
);

test("in a language with longer words, no window or card shows English or runs out of its frame", async () => {
  const { gm } = await tableFor(["gm"]);
  await gm.route("**/lang/en.json", async (route) =>
    route.fulfill({ json: pseudo(JSON.parse(await readFile("dist/lang/en.json", "utf8"))) }),
  );
  await gm.reload();
  await ready(gm);
  await seedDice(gm);
  await playEverything(gm, "Οδιλη");
  const names = await gm.evaluate(() =>
    [
      ...game.actors,
      ...game.users,
      ...game.scenes,
      ...game.packs.contents.flatMap(({ documentName, title, index }) =>
        documentName === "RollTable" ? [{ name: title }, ...index] : [],
      ),
    ]
      .flatMap((each) => [each, ...(each.items ?? [])])
      .map(({ name }) => name)
      .join(" "),
  );
  const folder = await gm.evaluate(() => `worlds/${game.world.id}/tesserae`);
  // The list's "and" and a copy's month are the browser's, by the language's code.
  const months = Array.from({ length: 12 }, (_, month) =>
    new Date(2000, month).toLocaleString("en", { month: "short" }),
  );
  const given = new Set(
    [names, "and", ...months]
      .join(" ")
      .toLowerCase()
      .match(/[a-z]+/g),
  );

  const faults = [];
  async function check(selector, where) {
    await unfoldAll(gm.locator(selector));
    const roots = await gm.locator(selector).evaluateAll((all) =>
      all.map((root) => ({
        text: [
          root.innerText,
          // A game system's paths are not words.
          ...[...root.querySelectorAll(':not([list="tes-paths"])')].flatMap((each) =>
            ["title", "placeholder", "aria-label"].map((name) => each.getAttribute(name)),
          ),
        ].join(" "),
        at: root.querySelector("[data-tes-at]")?.dataset.tesAt,
        spill: Math.max(
          ...[root, ...root.querySelectorAll(".tes-page")].map((box) => box.scrollWidth - box.clientWidth),
        ),
      })),
    );
    expect(roots.length).toBeGreaterThan(0);
    for (const { text, spill, at } of roots) {
      faults.push(
        ...[...new Set(text.replaceAll(folder, "").match(/[a-z]{3,}/gi))]
          .filter((word) => !given.has(word.toLowerCase()))
          .map((word) => `${where}: ${word}`),
      );
      if (spill > 1) faults.push(`${where}, ${at}: ${spill} px too wide`);
    }
  }
  await check("#chat-log .tes-root", "chat");
  await tour(gm, (where) => check(".tes-root-window", where));
  await gm.evaluate(() => void (document.documentElement.style.fontSize = "20px"));
  await check("#chat-log .tes-root", "chat in a larger font");
  expect(faults).toEqual([]);
});
