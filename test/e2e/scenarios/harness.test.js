// The practice table and the test harness themselves.
import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import {
  api,
  card,
  counts,
  ready,
  select,
  showTab,
  startNight,
  tableFor,
  typeHitPoints,
  uuidOf,
} from "../support/tesserae.js";

test("at the practice table damage is dealt, the defeated are marked, and a player cannot drag an actor", async () => {
  const { gm, player1, host } = await tableFor(["gm", "player1"]);
  await select(gm, "Wight");
  await api(gm, "act", "split");
  await typeHitPoints(gm, "-30");
  await card(gm, "tracks").waitFor();
  expect((await api(gm, "facts", uuidOf("Wight"))).hp).toBe(0);

  await select(gm, "Goblin");
  await showTab(gm, "combat");
  await gm.locator("#combat-add").click();
  await gm.locator('#combat [data-action="toggleDefeated"]').click();
  await counts(player1.locator("#board .token.defeated"), 1);
  await counts(gm.locator("#combat .defeated"), 1);

  const draggable = (page) => page.locator('#actors [draggable="true"]');
  expect([await draggable(gm).count(), await draggable(player1).count()]).toEqual([8, 0]);
  host.setPermission("TOKEN_CREATE", true);
  await counts(draggable(player1), 1);
});

test("the harness fails a test on a placeholder in sight, and on a refusal in silence", async () => {
  const { gm, player1, problems } = await tableFor(["gm", "player1"]);
  const words = JSON.parse(await readFile("dist/lang/en.json", "utf8"));
  words.TESSERAE.core.launcher.group.town = "Subsystems{price}";
  await gm.route("**/lang/en.json", (route) => route.fulfill({ json: words }));
  await gm.reload().then(() => ready(gm));
  await api(gm, "open");
  await startNight(gm, { place: "the {typed} inn" });
  await player1.evaluate(() => void (ui.notifications.warn = () => {}));
  await expect(api(player1, "start", "duel")).rejects.toThrow();
  await expect.poll(() => problems.length).toBe(2);
  expect(problems.splice(0)).toEqual([
    expect.stringMatching(/^gm: \{price\} was shown/),
    expect.stringMatching(/^player1: a refusal showed no notification/),
  ]);
});
