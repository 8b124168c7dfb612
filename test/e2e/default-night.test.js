// Carousing with nothing configured and nothing typed.
import { expect, test } from "vitest";
import {
  api,
  button,
  card,
  countClicks,
  counts,
  pressMacro,
  select,
  shows,
  stackDeck,
  tableFor,
  uuidOf,
  windowOf,
} from "./support/tesserae.js";

test("a GM and two players click through a default night, and a fun threshold rises", async () => {
  const { gm, player1, player2, flags, host } = await tableFor(["gm", "player1", "player2"], { hotbar: true });
  await select(gm, "Brannoc", "Isolde");
  await pressMacro(gm, "Carousing");
  const pane = windowOf(gm, "carousing");
  await shows(pane, /The night ends above\s+20/);
  await button(pane, "Begin the night").click();
  await stackDeck(gm, ["cups-4", "swords-5", "major-6"]);

  const [brannoc, isolde] = [card(player1, "night"), card(player2, "night")];
  await shows(brannoc, "A total of 9 to 13 earns a boon");
  await button(brannoc, "Draw a card").click();
  await shows(isolde, "Brannoc drew");
  await button(isolde, "Draw a card").click();
  await shows(brannoc, "Isolde drew");
  await button(brannoc, "Go to bed").click();
  await shows(isolde, "Brannoc went to bed");
  await button(isolde, "Draw a card").click();
  await shows(brannoc, "The morning after");
  await expect.poll(() => [flags("Brannoc").funThreshold, flags("Isolde").funThreshold]).toEqual([10, 11]);

  const fortune = (scope, id) => scope.locator(`[data-tes-fortune="${id}"]`);
  const suggested = (id) => fortune(pane, id).locator(".tes-suggestion .tes-prose").innerText();
  const passedOver = await suggested("seat0-boon1");
  const clicks = await countClicks(gm);
  await button(fortune(pane, "seat0-boon1"), "Another").click();
  await expect.poll(() => suggested("seat0-boon1")).not.toBe(passedOver);
  const told = [await suggested("seat0-boon1"), await suggested("seat1-boon1"), await suggested("seat1-trouble2")];
  expect(new Set([passedOver, ...told]).size).toBe(4);
  const known = JSON.stringify([host.world, await brannoc.textContent(), await isolde.textContent()]);
  for (const text of told) expect(known).not.toContain(text.slice(-25));

  await button(fortune(pane, "seat0-boon1"), "Tell this").click();
  await shows(fortune(brannoc, "seat0-boon1"), told[0]);
  await counts(button(fortune(brannoc, "seat0-boon1"), "Guess"), 0);
  await button(fortune(pane, "seat0-boon1"), /^Record .+ as a friend/).click();
  await shows(fortune(brannoc, "seat0-boon1"), "is now a friend");
  expect(await clicks()).toBe(3);

  await button(pane, "Tell all 2 suggestions").click();
  await shows(fortune(isolde, "seat1-trouble2"), "is now an enemy");
  await button(pane, "Finish and write the chronicle").click();
  await button(isolde, "Read the chronicle").click();
  for (const text of told) await shows(player2.locator(".journal-sheet"), text);

  const bonds = ["Brannoc", "Isolde"].flatMap((name) => Object.values(flags(name).relationships));
  expect(bonds).toMatchObject([
    { kind: "friend", note: told[0] },
    { kind: "friend", note: told[1] },
    { kind: "enemy", note: told[2] },
  ]);
  for (const { name, note } of bonds) expect(note).toContain(name);
});

test("a night that downtime offers opens its set-up, and is offered until it has begun", async () => {
  const { gm } = await tableFor(["gm"]);
  const weeks = await api(gm, "start", "downtime", { members: ["Brannoc", "Isolde"].map(uuidOf) });
  await api(gm, "move", `routine@${uuidOf("Isolde")}`, "plan", { week: 1, actions: [{ kind: "carouse" }] });
  await api(gm, "move", weeks, "close");
  const [offer, pane] = [button(card(gm, "weeks"), "Set up a night out for Isolde"), windowOf(gm, "carousing")];
  await offer.click();
  await expect.poll(() => pane.locator(".tes-member .tes-name").allInnerTexts()).toEqual(["Isolde"]);
  await pane.locator('[data-action="close"]').click();
  await counts(pane, 0);
  expect(await api(gm, "plays")).toEqual([weeks]);

  await offer.click();
  await button(pane, "Begin the night").click();
  await counts(card(gm, "night"), 1);
  await api(gm, "move", await card(gm, "night").getAttribute("data-tes-at"), "abandon");
  await counts(button(pane, "Begin the night"), 1);
  await counts(offer, 0);
});
