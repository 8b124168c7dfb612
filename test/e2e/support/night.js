import { expect } from "vitest";
import {
  button,
  card,
  countClicks,
  counts,
  pressMacro,
  select,
  shows,
  stackDeck,
  unfold,
  windowOf,
} from "./tesserae.js";

/** A whole night by clicking, for a table with a GM, two players and the hotbar macros. */
export async function playWholeNight({ gm, player1, player2, flags, host }) {
  await select(gm, "Brannoc", "Isolde");
  await pressMacro(gm, "Carousing");
  const setup = windowOf(gm, "carousing");
  await setup.getByLabel("Name of the place").fill("the Drowned Rat");
  await shows(setup, /The first card ends it\s+1 in 78/);
  await setup.getByLabel("How long it lasts").selectOption("3");
  await shows(setup, /The first card ends it\s+7 in 78/);
  await button(setup, "Begin the night").click();
  await stackDeck(gm, ["cups-4", "major-5", "swords-6"]);

  const [brannoc, isolde] = [card(player1, "night"), card(player2, "night")];
  await shows(isolde, "Waiting for Brannoc");
  await unfold(brannoc, "Boast first");
  await brannoc.getByLabel("The deed").fill("Stared down a basilisk");
  await button(brannoc, "Boast").click();
  await shows(brannoc, /The night ends\s+6 in 78/);
  const turnClicks = await countClicks(player1);
  await button(brannoc, "Draw a card").click();
  await shows(isolde, "Isolde’s turn");
  expect(await turnClicks()).toBe(1);

  await button(isolde, "Draw a card").click();
  await shows(brannoc, "Isolde drew");
  await button(brannoc, "Go to bed").click();
  await shows(isolde, "Brannoc went to bed");
  await button(isolde, "Draw a card").click();
  await shows(brannoc, "The morning after");

  const boon = (scope) => scope.locator('[data-tes-fortune="seat0-boon1"]');
  await boon(brannoc).getByLabel("What do you think").fill("I think I joined a choir");
  await button(boon(brannoc), "Guess").click();
  await shows(boon(setup), "I think I joined a choir");
  await boon(setup).getByLabel("What really happened").fill("The choirmaster adores you");
  await button(boon(setup), "Tell").click();
  await shows(boon(brannoc), "The choirmaster adores you");

  const friendClicks = await countClicks(gm);
  await boon(setup).getByLabel("Name the new friend").click();
  await gm.keyboard.type("Master Quill");
  await button(boon(setup), "Add to relationships").click();
  await shows(boon(brannoc), "Master Quill is now a friend");
  expect(await friendClicks()).toBe(2);

  // Typed and never sent: finishing must not lose it.
  await setup.locator('[data-tes-fortune="seat1-trouble2"]').getByLabel("Obliged to whom?").fill("Odile");
  await button(setup, "Finish and write the chronicle").click();
  await button(isolde, "Read the chronicle").click();
  await shows(player2.locator(".journal-sheet"), /A new ally.*The choirmaster adores you[^]*Stared down a basilisk/);
  await counts(isolde.locator("[data-tes-move]"), 0);

  expect([flags("Brannoc").funThreshold, flags("Isolde").funThreshold]).toEqual([10, 11]);
  expect(Object.values(flags("Brannoc").relationships)).toMatchObject([
    { kind: "friend", name: "Master Quill", uuid: null },
  ]);
  expect(Object.values(flags("Isolde").relationships)).toMatchObject([
    { kind: "obligation", uuid: "Actor.Odile00000000000" },
  ]);
  expect(
    await card(player1, "night")
      .locator(".tes-tarot img")
      .first()
      .evaluate((img) => img.naturalWidth),
  ).toBe(120);
  expect(host.world.messages.filter(({ flags }) => flags.tesserae?.card?.startsWith("night@"))).toHaveLength(1);
}
