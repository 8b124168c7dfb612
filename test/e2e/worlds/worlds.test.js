import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readLanguage } from "../../../scripts/sources.js";
import { valueAt } from "../../../src/engine/change";
import { api, ready, repeats, stateOf, tableFor } from "../support/tesserae.js";
import { tour } from "../support/tour.js";

const SAVED = readdirSync(import.meta.dirname).filter((name) => name.endsWith(".json"));

test.each(SAVED.flatMap((name) => repeats(14, 13).map((generation) => [name, generation])))(
  "the world in %s opens whole on generation %i, and its plays go on and undo",
  async (name, generation) => {
    const { states, storage, world } = JSON.parse(readFileSync(path.join(import.meta.dirname, name), "utf8"));
    const folder = mkdtempSync(path.join(tmpdir(), "saved-world-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(path.join(folder, "world.json"), JSON.stringify(world));
    const { gm } = await tableFor(["gm"], { world: folder, generation });
    if (storage) {
      await gm.evaluate((entries) => entries.forEach((entry) => localStorage.setItem(...entry)), storage);
      await gm.reload().then(() => ready(gm));
    }

    expect(Object.keys(states).length).toBeGreaterThan(40);
    for (const [at, state] of Object.entries(states)) expect(await stateOf(gm, at), at).toMatchObject(state);
    const isSound = async (where) => expect(await gm.locator(".tes-problem[role=status]").count(), where).toBe(0);
    await tour(gm, isSound, generation === 13 ? ["launcher", "character"] : undefined);

    const recap = () => api(gm, "recap", { since: "start" });
    await expect.poll(recap).toMatch(/had a night out/);
    // Its plays have no date in the campaign, and are no news.
    if (name === "0.1.0.json")
      expect([await recap(), await api(gm, "recap")]).toEqual([expect.stringMatching(/^Played on /), ""]);

    const plays = await api(gm, "plays");
    for (const at of plays) {
      await api(gm, "move", at, "abandon");
      await api(gm, "undo", at);
      expect(await stateOf(gm, at), at).toMatchObject(states[at]);
    }
    const weeks = plays.find((at) => at.startsWith("weeks@"));
    const { now } = await api(gm, "clock");
    await api(gm, "undo", weeks);
    expect([(await stateOf(gm, weeks)).week, now - (await api(gm, "clock")).now]).toEqual([1, 7 * 86_400]);
  },
);

test.each(SAVED)("every line that the world in %s has logged still has its words", (name) => {
  const text = readFileSync(path.join(import.meta.dirname, name), "utf8").replaceAll("\\", "");
  const keys = [...text.matchAll(/"key":"([^"]+)"(?!,"value")/g)].map(([, key]) => key.split("."));
  const { TESSERAE: words } = readLanguage("en");
  expect(keys.length).toBeGreaterThan(50);
  expect(keys.filter((key) => key[0] in words && valueAt(words, key) === undefined)).toEqual([]);
});
