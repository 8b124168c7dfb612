// What the campaign remembers, over a month of six subsystems.
import { expect, test } from "vitest";
import { seriousFaults } from "./support/accessibility.js";
import { playMonth } from "./support/month.js";
import {
  api,
  button,
  card,
  countClicks,
  counts,
  notifications,
  prepareCrypt,
  pressMacro,
  ready,
  say,
  select,
  shows,
  stateOf,
  tableFor,
  unfold,
  uuidOf,
  windowOf,
} from "./support/tesserae.js";

const launcherOf = async (page) => (await api(page, "open"), windowOf(page, "launcher"));
const tabOf = async (page, tab) => (await api(page, "open", "campaign", { tab }), windowOf(page, "campaign"));
const shut = (page) =>
  page.evaluate(() =>
    Promise.all(
      [...foundry.applications.instances.values()]
        .filter(({ id }) => id.startsWith("tesserae-"))
        .map((app) => app.close()),
    ),
  );
const countOn = (page) => expect.poll(() => page.locator('[data-tool="tesserae"]').getAttribute("data-tes-due"));
const fightersIn = async (gm) =>
  Object.values((await stateOf(gm, (await api(gm, "plays"))[0])).fighters).map(({ name }) => name);

test("a month leaves consequences, a desk, a cast, a timeline and a recap, each as far as its reader may know", async () => {
  const { gm, player1, player2, host, flags } = await tableFor(["gm", "player1", "player2"]);
  await playMonth(gm);

  // Consequences.
  await shows(card(player1, "weeks"), "A limb lost");
  await api(player1, "character", uuidOf("Brannoc"));
  const own = windowOf(player1, "character").locator('[data-tes-at^="consequences@"]');
  await shows(own, /A limb lost, of their own choosing\s+.+ · .*Brannoc.*Isolde/);
  await shows(own, "Won a goat at dice");
  await counts(own.locator("[data-tes-move]:not([data-tes-move=show])"), 0);

  // The desk.
  const [gms, isoldes] = [await api(gm, "due"), await api(player2, "due")];
  expect(gms).toEqual([
    expect.stringMatching(/^Isolde has 2 days to live/),
    expect.stringContaining("say what came of a week for Isolde"),
    expect.stringContaining("2 weeks of downtime behind"),
    expect.stringContaining("no accounting yet"),
    "Brannoc’s friendship with Old Tam lapses when this week ends.",
  ]);
  expect(isoldes).toEqual([expect.stringMatching(/^Your move/), "Isolde will die unless healed: A poisoned cut"]);
  await countOn(gm).toBe("5");
  await countOn(player2).toBe("2");
  const item = (desk, text) => desk.locator(".tes-due", { hasText: text });
  const desk = await launcherOf(gm);
  await button(item(await launcherOf(player1), "Old Tam"), "Maintain").click();
  await button(item(desk, "accounting"), "Put off for a week of world time").click();
  await countOn(gm).toBe("3");
  const { now } = await api(gm, "clock");
  await button(desk, "A week").click();
  await shows(desk.locator('[data-tes-key="forecast"]'), "Isolde’s time is up");
  expect((await api(gm, "clock")).now).toBe(now);
  expect(await seriousFaults(gm, "#tesserae-launcher .tes-desk")).toEqual([]);
  await button(desk, "Let 7 days pass").click();
  const isDead = () => Object.values(flags("Isolde").consequences).some(({ isFatal }) => isFatal);
  await button(desk, "Isolde dies").waitFor();
  expect(isDead()).toBe(false);
  await button(desk, "Isolde dies").click();
  await expect.poll(isDead).toBe(true);
  const isoldesOwn = `consequences@${uuidOf("Isolde")}`;
  await expect.poll(async () => JSON.stringify(await stateOf(gm, isoldesOwn))).toContain('"isFatal":true');
  await api(gm, "undo", isoldesOwn);
  expect([isDead(), await api(gm, "recap")]).toEqual([false, expect.not.stringContaining("Isolde died")]);

  // The recap.
  await gm.evaluate(() => (game.clipboard.copyPlainText = async (text) => void (globalThis.copied = text)));
  const clicks = await countClicks(gm);
  await button(desk, "Recap").click();
  const pages = windowOf(gm, "campaign");
  await button(pages, "Copy for Discord").click();
  await expect
    .poll(() => gm.evaluate(() => globalThis.copied))
    .toMatch(/had a night out at The Drowned Rat[^]*fought a duel[^]*Isolde studied/);
  expect(await clicks()).toBe(2);
  expect(await gm.evaluate(() => globalThis.copied)).not.toMatch(/Rosamund|Ledger|days to live/);
  await expect.poll(() => api(gm, "recap")).toBe("");
  await pages.locator("textarea").fill("It rained <b>all</b> month.");
  await button(pages, "Post to chat").click();
  await shows(card(player2, "recap"), "It rained <b>all</b> month.");
  await button(pages, "Save as a journal page").click();
  await expect
    .poll(() => host.world.journal.find(({ name }) => name === "Recaps")?.pages[0]?.text.content)
    .toContain("It rained &lt;b&gt;");

  // The timeline: Brannoc's love and his answer are his own.
  for (const [page, isKnown] of [
    [gm, true],
    [player1, true],
    [player2, false],
  ]) {
    await shut(page);
    const timeline = await tabOf(page, "timeline");
    await shows(timeline, "Brannoc made a friend of Old Tam.");
    const text = await timeline.textContent();
    expect([text.includes("Rosamund"), text.includes("Ledger")]).toEqual([isKnown, isKnown]);
  }
  await pages.getByLabel("Subsystem").selectOption("duel");
  await counts(pages.locator(".tes-event"), 2);
  expect(await seriousFaults(gm, "#tesserae-campaign .tes-root")).toEqual([]);

  // The cast.
  await button(pages, "Cast").click();
  await pages.getByLabel("Find someone…").fill("tam");
  await shows(pages.locator(".tes-cast-member"), /Old Tam[^]*Known to[^]*Brannoc/i);
  expect(await seriousFaults(gm, "#tesserae-campaign .tes-root")).toEqual([]);
  await button(pages, "Make an actor of this name").click();
  await expect.poll(() => Object.values(flags("Brannoc").relationships)[0].uuid).toMatch(/^Actor\./);
  const tam = Object.values(flags("Brannoc").relationships)[0].uuid;
  // The bond names the actor before that has been made.
  await gm.waitForFunction((uuid) => !!fromUuidSync(uuid), tam);
  await api(gm, "open", "relationships", { actor: tam });
  await shows(windowOf(gm, "relationships"), /Known to[^]*Brannoc/i);
  const cast = await tabOf(player2, "cast");
  await shows(cast, "Old Tam");
  expect(await cast.textContent()).not.toMatch(/Rosamund|Shelf|Recap/);

  const chronicles = host.world.journal.filter(({ flags }) => flags.tesserae?.formats?.night).map(({ name }) => name);
  expect(chronicles).toEqual([expect.stringMatching(/Drowned Rat \(.+\)$/)]);
});

test("a half-filled brawl survives a reload, waits on the shelf in secret, and starts in a click with the party of the day", async () => {
  const { gm, player1, host } = await tableFor(["gm", "player1"]);
  await select(gm, "Brannoc", "Wight");
  await api(gm, "open", "melee");
  const setup = windowOf(gm, "melee");
  await setup.locator('[name="names"]').fill("Zanzibar");
  await setup.locator('[name="names"]').press("Enter");
  await shows(setup, "Zanzibar");
  await gm.reload().then(() => ready(gm));
  await api(gm, "open", "melee");
  await shows(setup, /Brannoc[^]*Wight[^]*Zanzibar/);
  await button(setup, "Save for later").click();
  await expect.poll(() => notifications(gm)).toContainEqual(expect.stringContaining("is on the shelf"));
  await shut(gm);

  await say(gm, "/tess parties");
  const pages = windowOf(gm, "campaign");
  await select(gm, "Isolde");
  await pages.getByLabel("Name of a new party").fill("Scouts");
  await button(pages, "Add, with the selected token").click();
  await button(pages, "Bring into play").click();
  await shows(pages.locator(".tes-party").last(), "In play");
  expect(await seriousFaults(gm, "#tesserae-campaign .tes-root")).toEqual([]);
  await select(gm);

  await button(pages, "Shelf").click();
  await pages.getByLabel("Name", { exact: true }).fill("Quixote");
  await button(pages, /^Tie to /).click();
  await shows(gm.locator(".tes-root-prompts"), /Prepared for this scene\s+Quixote/);
  await button(pages, "Make a copy of Quixote").click();
  await counts(pages.locator(".tes-prepared"), 2);
  expect(await seriousFaults(gm, "#tesserae-campaign .tes-root")).toEqual([]);
  await pages.locator("[data-tes-prepared]").last().dragTo(gm.locator('#hotbar [data-slot="1"]'));
  await expect.poll(() => host.world.macros.map(({ name }) => name)).toContain("Prepared: Melee");
  expect(JSON.stringify(host.world)).not.toMatch(/Quixote|Zanzibar/);
  expect(await api(player1, "due")).toEqual([]);

  const clicks = await countClicks(gm);
  await pressMacro(gm, "Prepared: Melee");
  await card(player1, "brawl").waitFor();
  expect([await clicks(), await fightersIn(gm)]).toEqual([1, ["Isolde", "Wight", "Zanzibar"]]);
});

test("a macro prepares a set-up, which only a GM starts, and a deleted actor is named", async () => {
  const { gm, player1 } = await tableFor(["gm", "player1"]);
  await expect(api(gm, "prepare", "carousing", { population: "many" })).rejects.toThrow(/population|people/i);
  await expect(api(player1, "prepare", "carousing")).rejects.toThrow(/GM/);
  const id = await api(gm, "prepare", "melee", { fighters: [{ uuid: uuidOf("Wight"), side: 1 }] });
  await expect(api(player1, "start", id)).rejects.toThrow(/GM/);
  await gm.evaluate(async (uuid) => void (await fromUuidSync(uuid).delete()), uuidOf("Wight"));
  await shows(await tabOf(gm, "shelf"), "The actor of Wight no longer exists");

  const dragged = await windowOf(gm, "campaign")
    .locator("[data-tes-prepared]")
    .evaluate((icon) => {
      const dataTransfer = new DataTransfer();
      icon.dispatchEvent(new DragEvent("dragstart", { dataTransfer, bubbles: true }));
      return dataTransfer.getData("text/plain");
    });
  await gm.evaluate(async (content) => {
    const entry = await JournalEntry.create({
      name: "Notes",
      pages: [{ name: "Barrow", type: "text", text: { content } }],
    });
    await entry.sheet.render({ force: true });
  }, `<p>${dragged}</p>`);
  await button(gm.locator(".journal-sheet"), "Wight").click();
  await card(player1, "brawl").waitFor();
  expect(await fightersIn(gm)).toEqual(expect.arrayContaining(["Brannoc", "Isolde", "Wight"]));
});

test("the dead of a place are rated together, and the place goes on the shelf", async () => {
  const { gm } = await tableFor(["gm"]);
  const place = await prepareCrypt(gm);
  await api(gm, "move", "graveyard@world", "addSouls", { place, names: "Abel, Cain" });
  await api(gm, "open", "undead");
  const pane = windowOf(gm, "undead");
  await unfold(pane, "Rate several at once");
  const rating = pane.locator('[data-tes-key="rating"]');
  await rating.getByLabel("Wight").uncheck();
  await rating.locator('[name="tragicDeath"]').check();
  await button(rating, "Add to each of them").click();
  const rated = async () =>
    Object.values((await stateOf(gm, "graveyard@world")).souls).map((soul) => [soul.tragicDeath, soul.override]);
  await expect.poll(rated).toEqual([
    [false, 6],
    [true, null],
    [true, null],
  ]);
  await button(pane, "Save for later").click();
  await expect.poll(() => notifications(gm)).toContainEqual(expect.stringContaining("“Crypt” is on the shelf"));
  await button(await tabOf(gm, "shelf"), "Start").click();
  await shows(card(gm, "encounter"), "Crypt");
});
