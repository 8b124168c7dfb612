// Another module's subsystem, and scripts that are loaded when they are needed.
import { expect, test } from "vitest";
import {
  api,
  button,
  card,
  counts,
  notifications,
  ready,
  say,
  scriptDice,
  select,
  shows,
  stateOf,
  tableFor,
  uuidOf,
  windowOf,
} from "./support/tesserae.js";
import { choose, openBackup, saved } from "./support/backup.js";

const RUN = "smugglers_run";
const EXAMPLE = "examples/smugglers";
const reload = (...pages) => Promise.all(pages.map((page) => page.reload().then(() => ready(page))));
const scriptsOf = (page) =>
  page.evaluate(() =>
    performance
      .getEntriesByType("resource")
      .flatMap(({ name }) => /tesserae\/scripts\/(.*)-.{8}\.js$/.exec(name)?.[1] ?? []),
  );

test("the example module is played from its card, with a secret, an undo and a backup, and waits while it is disabled", async () => {
  const { gm, player1, player2, host, flags } = await tableFor(["gm", "player1", "player2"], { with: [EXAMPLE] });
  await select(gm, "Brannoc", "Isolde");
  await say(gm, "/tess Smuggler’s run");
  await scriptDice(gm, [
    [4, 6],
    [3, 6],
    [5, 6],
    [2, 6],
  ]);
  await button(windowOf(gm, RUN), "Begin with Brannoc and Isolde").click();
  await shows(card(gm, RUN), /He wakes past 17/);
  await button(card(player1, RUN), "Carry a crate").click();
  await shows(card(player2, RUN), /Your move[^]*Noise: 5/);
  const [at] = await api(gm, "plays");
  expect([await card(player2, RUN).innerText(), await stateOf(player2, at)]).toMatchObject([
    expect.not.stringContaining("17"),
    { noise: 5 },
  ]);
  expect([(await stateOf(player2, at)).patience, JSON.stringify(host.received("player2"))]).toEqual([
    undefined,
    expect.stringContaining("tesbox"),
  ]);
  expect((await api(player2, "moves", at)).map(({ move }) => move)).toEqual(["carry", "slip"]);

  await button(card(player2, RUN), "Carry a crate").click();
  await button(card(player1, RUN), "Slip away").click();
  await expect.poll(() => flags("Brannoc").smugglers_crates).toBe(1);
  await button(card(gm, RUN), /^Undo: Brannoc slipped/).click();
  await expect.poll(() => flags("Brannoc").smugglers_crates).toBeUndefined();
  await button(card(player1, RUN), "Slip away").click();
  await shows(card(gm, RUN), /1 crate, away/);

  await host.setModules();
  await reload(gm);
  await shows(gm.locator("#chat-log"), /the module “smugglers”, which is not active/);
  await api(gm, "start", "reaction");
  const backup = await saved(gm, button(await openBackup(gm), "Export everything"));

  await host.setModules(EXAMPLE);
  await reload(gm, player2);
  await button(card(player2, RUN), "Slip away").click();
  await expect.poll(() => flags("Isolde").smugglers_crates).toBe(1);

  const other = await tableFor(["gm"], { with: [EXAMPLE] });
  const there = await openBackup(other.gm);
  await choose(there, backup);
  await saved(other.gm, button(there, "Import"));
  await shows(card(other.gm, RUN), /Noise: 7[^]*He wakes past 17/);
  expect(other.flags("Brannoc").smugglers_crates).toBe(1);
});

test("a page loads only what it needs, and a card whose script fails shows its summary, says so, and is tried again", async () => {
  const { gm, join, problems } = await tableFor(["gm"]);
  const player = await join("player1");
  expect(await scriptsOf(player)).toEqual([]);

  const broken = new Set(["mounts", "duel"]);
  await player.route("**/modules/tesserae/scripts/*", (route) =>
    [...broken].some((name) => route.request().url().includes(`/${name}-`)) ? route.abort() : route.continue(),
  );
  await api(gm, "start", "duel", { duellists: ["Brannoc", "Isolde"].map(uuidOf) });
  const message = player.locator("#chat-log .message").last();
  for (const name of broken) {
    await shows(message, /Brannoc[^]*Isolde[^]*could not be loaded/);
    await shows(message, name === "duel" ? /Card duel could not/ : /Tesserae could not/);
    broken.delete(name);
    await button(message, "Try again").click();
  }
  await counts(card(player, "duel").locator('[data-tes-move="seal"]:visible'), 1);
  expect(await scriptsOf(player)).not.toContain("downtime");
  expect(problems.splice(0).every((each) => each.includes("ERR_FAILED"))).toBe(true);
});

test("a window that has been open once opens again without asking the server for a script", async () => {
  const { gm } = await tableFor(["gm"]);
  await api(gm, "open", "duel");
  await gm.locator('#tesserae-duel [data-action="close"]').click();
  const asked = [];
  gm.on("request", (request) => request.url().endsWith(".js") && asked.push(request.url()));
  expect([await api(gm, "open", "duel"), asked]).toEqual([true, []]);
});

test("a script that fails stops only its own subsystem, whose running play is still kept", async () => {
  const { gm, problems } = await tableFor(["gm"]);
  const at = await api(gm, "start", "journey");
  await gm.route("**/modules/tesserae/scripts/exploration-*", (route) => route.abort());
  await reload(gm);
  await api(gm, "start", "reaction");
  await api(gm, "character");
  await gm.evaluate(async (uuid) => void (await fromUuidSync(uuid).delete()), at.split("@")[1]);
  expect(await notifications(gm)).toEqual([
    expect.stringMatching(/Exploration could not be loaded/),
    expect.stringMatching(/Nothing was deleted/),
  ]);
  // Or it might try once more, after the problems have been read.
  await gm.close();
  expect(problems.splice(0).every((each) => each.includes("ERR_FAILED"))).toBe(true);
});

test("a module whose listener throws is named to the GM, and the others are added", async () => {
  const { gm } = await tableFor(["gm"], { with: ["test/e2e/modules/broken", EXAMPLE] });
  await expect
    .poll(() => notifications(gm))
    .toEqual([
      expect.stringMatching(/“broken” could not add its subsystem.*“id” is missing/),
      "The module “broken” failed: Out of cheese",
    ]);
  expect((await gm.evaluate(() => game.modules.get("tesserae").api.subsystems)).at(-1)).toBe(RUN);
});
