import { expect, test } from "vitest";
import {
  api,
  button,
  card,
  scriptDice,
  shows,
  stateOf,
  tableFor,
  unfold,
  uuidOf,
  windowOf,
} from "./support/tesserae.js";

test("a journey through the GM's own region is shelved and started, and a player camps in it", async () => {
  const { gm, player1, host } = await tableFor(["gm", "player1"]);
  await api(gm, "open", "exploration", { tab: "regions" });
  const pane = windowOf(gm, "exploration");
  await pane.getByLabel("Name of a new region").fill("The Fen");
  await button(pane, "Add").click();
  await pane.getByLabel(/What is met/).fill("Quixote");
  await pane.getByLabel("Watches between checks").fill("1");
  await pane.getByLabel("Watches between checks").press("Enter");
  await expect
    .poll(async () => Object.values((await stateOf(gm, "regions@world")).regions))
    .toMatchObject([{ rows: "Quixote", every: 1 }]);

  await button(pane, "Journey").click();
  await pane.getByLabel("Name", { exact: true }).fill("Fenwick");
  await pane.getByLabel(/Watches to go/).fill("5");
  await pane.getByLabel("Region").selectOption("The Fen");
  await button(pane, "Save for later").click();
  await expect.poll(async () => Object.keys((await stateOf(gm, "shelf@world")).prepared)).toHaveLength(1);
  await api(gm, "move", `body@${uuidOf("Brannoc")}`, "set", { vigor: 5 });
  await api(gm, "start", Object.keys((await stateOf(gm, "shelf@world")).prepared)[0]);

  const [led, own] = [card(gm, "journey"), card(player1, "journey")];
  await shows(own, /The Fen[^]*5 watches to go[^]*Brannoc[^]*slots/);
  await unfold(led, "Distance and supplies");
  await led.getByLabel("Supply").fill("Food");
  await led.getByLabel("Days it lasts").fill("2");
  await button(led, "Add").click();
  await expect.poll(() => api(player1, "due")).toEqual([expect.stringContaining("Food runs out in 2 days")]);

  await button(own, "Camp").click();
  await expect.poll(() => button(led, "Camp for a watch").getAttribute("class")).toContain("tes-primary");
  await scriptDice(gm, [[2, 10]]);
  await button(led, "Camp for a watch").click();
  await shows(led, "Quixote");
  expect(JSON.stringify([host.world, await own.textContent()])).not.toContain("Quixote");
  await button(own, /Brannoc rests for the night/).click();
  await expect.poll(async () => (await stateOf(gm, `body@${uuidOf("Brannoc")}`)).lastRecovery).not.toBeNull();
});
