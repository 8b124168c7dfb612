// What journals, sheets and other modules get from Tesserae.
import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import {
  api,
  button,
  card,
  counts,
  fillCampaign,
  notifications,
  shows,
  startNight,
  stateOf,
  tableFor,
  uuidOf,
  windowOf,
} from "./support/tesserae.js";

test("every browser hears once that a play started, moved and ended", async () => {
  const { gm, player1 } = await tableFor(["gm", "player1"]);
  for (const page of [gm, player1])
    await page.evaluate(() => {
      globalThis.heard = [];
      for (const hook of ["playStarted", "playMoved", "playEnded"])
        Hooks.on(`tesserae.${hook}`, (at, { subsystem }) => void globalThis.heard.push([hook, at, subsystem]));
    });
  const at = await startNight(gm);
  await api(gm, "move", at, "draw", { subject: (await stateOf(gm, at)).turn });
  await api(gm, "move", at, "abandon");
  for (const page of [gm, player1])
    await expect
      .poll(() => page.evaluate(() => globalThis.heard))
      .toEqual(["playStarted", "playMoved", "playMoved", "playEnded"].map((hook) => [hook, at, "carousing"]));
});

test("a link in a journal starts the play that it prepares, and a bad one says why", async () => {
  const { gm, player1 } = await tableFor(["gm", "player1"]);
  const revellers = ["Pip", "Maren"].map(uuidOf).join(" ");
  const content = `<p>@Tesserae[carousing place=“the Eel” revellers=(${revellers})]{A night out} @Tesserae[duel dek=tarot] @Tesserae[dreams]</p>`;
  await gm.evaluate(async (content) => {
    const entry = await JournalEntry.create({
      name: "Notes",
      pages: [{ name: "Town", type: "text", text: { content } }],
    });
    await entry.sheet.render({ force: true });
  }, content);
  await button(gm, "A night out").dblclick();
  await shows(card(player1, "night"), /the Eel[^]*Pip/);
  await button(gm.locator(".journal-sheet"), "Card duel").click();
  await expect.poll(async () => JSON.stringify(await notifications(gm))).toMatch(/dek/);
  await button(gm.locator(".journal-sheet"), "Dreams").press("Enter");
  await counts(windowOf(gm, "dreams"), 1);
  expect(await api(gm, "plays")).toHaveLength(1);
});

test.each([13, 14])(
  "a character's page opens from both kinds of sheet and the context menu on generation %i, for its owners",
  async (generation) => {
    const { gm, player1 } = await tableFor(["gm", "player1"], { generation });
    await fillCampaign(gm);
    // The stand-in draws neither headers' controls nor context menus, so their hooks are fired here as Foundry documents them.
    const use = (way, name) =>
      player1.evaluate(
        ([way, actor]) => {
          const [list, document, row] = [[], game.actors.get(actor), { dataset: { entryId: actor } }];
          Hooks.callAll(way, { actor: document, document }, list);
          const [entry] = list.filter(({ condition, visible }) => (condition ?? visible)?.(row) ?? true);
          if (entry?.callback) entry.callback(row);
          else (entry?.onClick ?? entry?.onclick)?.(new Event("click"), row);
          return entry !== undefined;
        },
        [way, uuidOf(name).slice(6)],
      );
    const page = windowOf(player1, "character");
    for (const way of ["getActorSheetHeaderButtons", "getHeaderControlsActorSheetV2", "getActorContextOptions"]) {
      expect([await use(way, "Wight"), await use(way, "Brannoc")]).toEqual([false, true]);
      for (const record of ["domain", "dreamer", "heart", "pack"])
        await counts(page.locator(`[data-tes-at^="${record}@"]`), 1);
      await page.locator('[data-action="close"]').click();
      await counts(page, 0);
    }
    await api(player1, "character", uuidOf("Brannoc"));
    await button(page, "Relationships").click();
    await counts(windowOf(player1, "relationships"), 1);
    await expect(api(player1, "character", uuidOf("Wight"))).rejects.toThrow(/someone else/);
  },
);

test("every example in the API's page runs", async () => {
  const { gm } = await tableFor(["gm"]);
  const page = await readFile("docs/api.md", "utf8");
  const examples = [...page.matchAll(/```js\n([^]*?)```/g)].map(([, code]) => code);
  for (const code of examples) await gm.evaluate(`(async () => { ${code} })()`);
  await expect.poll(async () => JSON.stringify(await notifications(gm))).toMatch(/salt road.* is over/);
  const link = /@Tesserae.*/.exec(page)[0].replace("Actor.abc", uuidOf("Pip")).replace("Actor.def", uuidOf("Maren"));
  await gm.evaluate((content) => void ChatMessage.create({ content }), link);
  await button(gm, "A night out").click();
  await expect.poll(() => api(gm, "plays")).toHaveLength(2);
  const nights = await Promise.all((await api(gm, "plays")).map((at) => stateOf(gm, at)));
  expect(nights.map(({ venue, pile }) => [venue.population, pile.length])).toEqual([
    [5000, 0],
    [5000, 1],
  ]);
});
