// Fights on the map and in the tracker.
import { expect, test } from "vitest";
import {
  api,
  button,
  card,
  counts,
  repeats,
  scriptDice,
  shows,
  stateOf,
  tableFor,
  unfold,
  uuidOf,
  windowOf,
} from "./support/tesserae.js";

const textsOf = (locator) => expect.poll(() => locator.allTextContents());
const labels = (page, name) => textsOf(page.locator(`#board .token[data-name="${name}"]:not(.concealed) .children`));
const tracked = (page) => textsOf(page.locator("#combat .combatant"));

/** Brannoc against two goblins, all in the tracker. */
async function startBrawl(gm) {
  const goblins = await gm.evaluate(async () => {
    const scene = game.scenes.contents[0];
    const named = (name) => scene.tokens.filter((token) => token.name === name && !token.hidden);
    const tokens = [...named("Brannoc"), ...named("Goblin").slice(0, 2)];
    const combat = await Combat.create({ scene: scene.id, active: true });
    await combat.createEmbeddedDocuments(
      "Combatant",
      tokens.map(({ id, actorId }) => ({ tokenId: id, actorId, sceneId: scene.id })),
    );
    return tokens.slice(1).map(({ actor }) => actor.uuid);
  });
  // The first counter in the bag is Brannoc's.
  await scriptDice(gm, [[1, 1000]]);
  return api(gm, "start", "melee", { fighters: [uuidOf("Brannoc"), ...goblins] });
}

test.each(repeats(14, 13))(
  "on generation %i a brawl labels its tokens, takes a target, follows an undo and leaves no trace",
  async (generation) => {
    const { gm, player1, host } = await tableFor(["gm", "player1"], { generation });
    const at = await startBrawl(gm);
    const stored = () => JSON.stringify([host.world.scenes, host.world.combats]);
    const before = stored();
    for (const page of [gm, player1]) {
      await labels(page, "Brannoc").toEqual(["▶ Turn"]);
      await labels(page, "Goblin").toEqual(expect.arrayContaining(["", "Goblin 2"]));
      await tracked(page).toEqual([expect.stringContaining("▶ Turn"), "Goblin", "GoblinGoblin 2"]);
    }

    const aimed = (page) => card(page, "brawl").locator('[data-tes-key="aimed"]');
    await player1.locator("#board .token", { hasText: "Goblin 2" }).click({ button: "right" });
    await shows(aimed(player1), "Goblin 2");
    await counts(aimed(gm), 0);
    await aimed(player1).getByRole("button").click();
    await labels(gm, "Goblin").toContain("Goblin 2\nDown");
    await api(gm, "undo", at);
    await labels(player1, "Goblin").toContain("Goblin 2");

    await api(gm, "move", at, "abandon");
    await counts(player1.locator("#board .children b, .tes-on-map"), 0);
    expect(stored()).toBe(before);
  },
);

test("with the canvas off the tracker shows the fight, and what down meant becomes a consequence", async () => {
  const { join, flags } = await tableFor([]);
  const gm = await join("gm", { canvas: false });
  const at = await startBrawl(gm);
  await api(gm, "move", at, "setStatus", { subject: "f1", status: "down" });
  await tracked(gm).toContain("BrannocDown");

  await api(gm, "open", "melee");
  const pane = windowOf(gm, "melee");
  await button(pane, "House rules").click();
  const table = pane.locator('[data-tes-at="aftermath-table@world"]');
  await table.locator('[name="rows.2.text"]').fill("Cracked ribs");
  await table.locator("[data-tes-submit]").click();
  await expect
    .poll(async () => (await stateOf(gm, "aftermath-table@world")).aftermathTable?.[2].text)
    .toBe("Cracked ribs");

  const brawl = card(gm, "brawl");
  const wounds = () =>
    expect.poll(() => Object.values(flags("Brannoc").consequences).map(({ text, end, until }) => [text, end, until]));
  const { now } = await api(gm, "clock");
  await scriptDice(gm, [[3, 10]]);
  await button(brawl, "Roll what befell the fallen characters").click();
  await wounds().toEqual([["Cracked ribs", "heals", now + 28 * 86_400]]);
  await unfold(brawl, "What “down” meant");
  await brawl.getByLabel("What befell Brannoc").selectOption("dying");
  await wounds().toEqual([["Dying", "kills", undefined]]);
  await api(gm, "move", at, "finish");
  await tracked(gm).toContain("Brannoc");
  expect(await api(gm, "due")).toEqual(["Brannoc will die unless healed: Dying"]);
});

test("a tracker row that has another name, or whose name is withheld, gives no name away", async () => {
  const { gm, player1 } = await tableFor(["gm", "player1"]);
  const at = await startBrawl(gm);
  await tracked(player1).toContain("GoblinGoblin 2");
  await player1.evaluate(() =>
    Hooks.on("renderCombatTracker", () => {
      for (const name of document.querySelectorAll("#combat .token-name")) name.textContent = "?";
    }),
  );
  await gm.evaluate(() => game.combat.combatants.contents[1].update({ name: "Pedlar" }));
  await api(gm, "move", at, "setStatus", { subject: "f2", status: "hidden" });
  await labels(gm, "Goblin").toContain("Hidden");
  await tracked(gm).toEqual(expect.arrayContaining(["Pedlar", "GoblinGoblin 2"]));
  await tracked(player1).toEqual(["?▶ Turn", "?", "?"]);
});
