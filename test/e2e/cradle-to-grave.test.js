// A character is written, made, mourned and followed, by a GM and by a player.
import { expect, test } from "vitest";
import { seriousFaults } from "./support/accessibility.js";
import {
  api,
  button,
  card,
  countClicks,
  counts,
  notifications,
  press,
  ready,
  scriptDice,
  shows,
  stateOf,
  tableFor,
  unfold,
  userIdOf,
  uuidOf,
  windowOf,
} from "./support/tesserae.js";

const MARKUP = '<img src="x"> [[1d6]]';
const named = (host, name) => host.world.actors.filter((actor) => actor.name === name);
const scoresOf = (actor) => Object.values(actor.system.abilities).map(({ value }) => value);
const step = (scope, ability) => scope.locator(`[data-tes-ability="${ability}"]`);

async function born(host, name) {
  await expect.poll(() => named(host, name).length).toBe(1);
  return named(host, name)[0];
}

async function write(scope, name, text) {
  await scope.locator(`[name="${name}"]`).fill(text);
  await scope.locator(`[name="${name}"]`).press("Tab");
}

/** No serious accessibility fault and no missing word, in every window and card on a page. */
async function check(page) {
  const roots = ".tes-root-window, #chat-log [data-tes-at]";
  expect(await seriousFaults(page, roots, ".tes-root-window")).toEqual([]);
  const html = (await page.locator(roots).evaluateAll((all) => all.map((root) => root.innerHTML))).join();
  expect(html.match(/\b(core|origins|legacy)\.(?!svg)[a-z][\w.]+|\{[a-z]+\}|did not go through/gi) ?? []).toEqual([]);
}

test("a player writes an origin, and two clicks of the GM's make it their actor", async () => {
  const { gm, join, host } = await tableFor(["gm"]);
  const player = await join("player1", { theme: "light" });
  const page = windowOf(player, "origins");
  await api(player, "open", "origins");
  await write(page, "name", "Wren");
  await page.locator('[name="body"]').selectOption("bookish");
  await write(page, "subject", MARKUP);
  await shows(page.locator(".tes-reading"), MARKUP);

  await player.reload();
  await ready(player);
  await api(player, "open", "origins");
  await button(page, "Suggest the rest").click();
  await counts(button(page, "Suggest the rest"), 0);
  await page.locator('[name="good"]').fill("I never forget a face");
  await page.locator('[name="bad"]').fill("I never recall a name");
  await button(page, "Add").click();
  await shows(page.locator(".tes-reading"), "I never forget a face, but I never recall a name.");
  await write(page, "equipment", "a lantern");
  await button(page, "Ask the GM for a new actor").click();
  await shows(page, "It is with the GM");
  await check(player);

  const clicks = await countClicks(gm);
  await button(gm, "Show the card").click();
  await button(gm, "Create this actor for Player 1").click();
  const wren = await born(host, "Wren");
  expect([await clicks(), wren.type, wren.ownership[userIdOf("player1")]]).toEqual([2, "character", 3]);
  expect(wren.flags.tesserae.origin).toMatchObject({ body: "bookish", blanks: { subject: MARKUP } });
  expect(wren.system.details.biography.value).toMatch(/^<p>My people are .*I carry a lantern\.<\/p>$/);
  expect(wren.system.details.biography.value).not.toMatch(/<img|\[\[/);
  await shows(page, "Wren is now among the actors.");
});

test("a GM writes origins for an old character and a new one", async () => {
  const { join, host, flags } = await tableFor([]);
  const gm = await join("gm", { theme: "dark" });
  const page = windowOf(gm, "origins");
  await api(gm, "open", "origins", { actor: uuidOf("Brannoc") });
  await button(page, "Save on Brannoc").click();
  await expect.poll(async () => (await notifications(gm)).join()).toMatch(/11 blanks are still empty/);
  const clicks = await countClicks(gm);
  await press(button(page, "Suggest the rest"));
  await button(page, "Save on Brannoc").click();
  await shows(card(gm, "origin"), /My people are/);
  expect([await clicks(), Object.keys(flags("Brannoc").origin.blanks).length]).toEqual([2, 11]);
  await check(gm);

  await page.locator('[name="player"]').selectOption({ label: "Player 2" });
  await page.locator('[name="name"]').fill("Hob");
  await button(page, "Create a new actor").click();
  expect((await born(host, "Hob")).ownership[userIdOf("player2")]).toBe(3);
});

test("a character falls, and their player scores the next from the card alone", async () => {
  const { gm, join, host } = await tableFor(["gm"]);
  const [player, other] = [await join("player1", { theme: "light" }), await join("player2")];
  const hall = windowOf(gm, "legacy");
  const old = named(host, "Brannoc")[0].system.abilities;
  await api(gm, "open", "legacy", { actor: uuidOf("Brannoc") });
  await hall.getByLabel("Fell in battle").check();
  await hall.getByLabel("Killed by a trap").check();
  await button(hall, "Died or retired").click();

  const own = card(player, "legacy");
  await button(own, "Constitution").click();
  await shows(step(own, "str"), new RegExp(`3d6 beats ${21 - old.str.value}\\s+\\d+ in 216`));
  await counts(card(other, "legacy").locator('[data-tes-move="take"]'), 0);
  await scriptDice(
    gm,
    [6, 5, 3].map((face) => [face, 6]),
  );
  await button(step(own, "str"), "Roll 3d6").click();
  await shows(step(own, "str"), /14/);
  await counts(step(own, "str").getByRole("button"), 0);
  await check(player);
  await button(step(own, "con"), "Spend a card for 16").click();
  for (const ability of ["dex", "int", "wis", "cha"]) await button(step(own, ability), /^Take/).click();
  await own.locator('[name="name"]').fill("Wren");
  await button(own, "Ask the GM for the actor").click();
  await shows(own, "The GM has been asked to create Wren");
  expect(named(host, "Wren")).toEqual([]);
  await expect.poll(() => hall.locator('[name="name"]').inputValue()).toBe("Wren");
  await button(hall, "Create the actor").click();

  const wren = await born(host, "Wren");
  const mirrored = (ability) => 21 - old[ability].value;
  expect(scoresOf(wren)).toEqual([14, mirrored("dex"), 16, ...["int", "wis", "cha"].map(mirrored)]);
  expect([wren.ownership[userIdOf("player1")], wren.prototypeToken.actorLink]).toEqual([3, true]);
  expect((await stateOf(gm, "legacy@world")).legacyCards).toEqual({});
  await shows(card(other, "legacy"), "Followed by Wren");
});

test("in an unknown game system a GM types the old scores, grants a boon, and the heir's are kept in flags", async () => {
  const { join, host } = await tableFor([], { system: "worldbuilding" });
  const gm = await join("gm", { theme: "dark" });
  const hall = windowOf(gm, "legacy");
  await api(gm, "open", "legacy", { actor: uuidOf("Brannoc") });
  const abilities = ["str", "dex", "con", "int", "wis", "cha"];
  for (const [index, ability] of abilities.entries()) await hall.locator(`[name="${ability}"]`).fill(`${15 + index}`);
  await hall.locator('[name="boon"]').first().fill(MARKUP);
  await button(hall, "Died or retired").click();
  await shows(hall.locator(".tes-heirloom"), MARKUP);
  for (const ability of abilities) await button(step(hall, ability), /^Take/).click();
  await write(step(hall, "cha"), "score", "12");
  await counts(step(hall, "cha").locator(".tes-gm"), 1);
  await unfold(hall, "Give a legacy card or a boon");
  await hall.locator('[name="ability"]').selectOption("wis");
  await hall.locator('[name="player"]').last().selectOption({ label: "Player 1" });
  await button(hall, "Give it").click();
  await counts(hall.locator(".tes-heirloom"), 2);
  await check(gm);
  await hall.locator('[name="name"]').fill("Hob");
  await button(hall, "Create the actor").click();
  expect((await born(host, "Hob")).flags.tesserae.scores).toEqual({ str: 6, dex: 5, con: 4, int: 3, wis: 3, cha: 12 });
});
