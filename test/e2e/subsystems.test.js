import { expect, test } from "vitest";
import {
  api,
  button,
  card,
  counts,
  idle,
  prepareCrypt,
  scriptDice,
  select,
  shows,
  showTab,
  stateOf,
  tableFor,
  unfold,
  uuidOf,
  windowOf,
} from "./support/tesserae.js";

const drop = async (page, name, target) => {
  await showTab(page, "actors");
  await page.locator(`#actors [data-name="${name}"]`).dragTo(target);
  await showTab(page, "chat");
};

test("the set-up takes the selection, the tracker, typed names and dropped actors, and saves a party", async () => {
  const { gm, flags } = await tableFor(["gm"]);
  // The welcome brings the chat to the front.
  await shows(gm.locator("#chat-log"), "What kind of campaign");
  await select(gm, "Goblin", "Goblin", "Goblin", "Pip");
  await showTab(gm, "combat");
  await gm.locator("#combat-add").click();
  await api(gm, "open", "carousing");
  const setup = windowOf(gm, "carousing");
  const names = () => expect.poll(() => setup.locator(".tes-member .tes-name").allInnerTexts());
  await names().toEqual(["Goblin", "Goblin 2", "Pip"]);
  await button(setup, "Party").click();
  await names().toEqual(["Brannoc", "Isolde", "Pip", "Maren"]);
  await button(setup, "Tracker").click();
  await button(setup, "Remove Goblin").click();
  await drop(gm, "Odile", setup.locator(".tes-member").first());
  await button(setup, "Move Odile up").click();
  await names().toEqual(["Goblin 2", "Odile", "Pip"]);
  await button(setup, "Save these actors as the party").click();
  await button(setup, "Hard-living (12)").click();
  await setup.getByLabel("Type names").fill("Thug x2");
  await button(setup, "Begin the night").click();
  await shows(setup, "5 of 5 still partying");

  // A play is painted as soon as it is saved, and its effects follow.
  await expect
    .poll(() => ["Odile", "Pip", "Goblin"].map((name) => flags(name).funThreshold))
    .toEqual([12, 12, undefined]);
  expect((await stateOf(gm, "party@world")).party.map(({ name }) => name)).toEqual(["Goblin", "Odile", "Pip"]);
});

test("bonds are added, tended, lapse, are built again, linked and drawn as a web", async () => {
  const { gm, player2, flags } = await tableFor(["gm", "player2"]);
  await api(player2, "open", "relationships");
  await api(gm, "open", "relationships", { actor: uuidOf("Isolde") });
  const [mine, theirs] = [windowOf(player2, "relationships"), windowOf(gm, "relationships")];
  await shows(mine, /Friendships that one downtime action renews\s+4\s+People kept afraid at once\s+2/);
  for (const name of ["Tam", "The innkeeper"]) {
    await mine.getByRole("textbox", { name: "Name", exact: true }).fill(name);
    await player2.keyboard.press("Enter");
    await shows(theirs, name);
  }
  const weeks = async (count, until) => {
    for (let week = until - count + 1; week <= until; week++) {
      await button(theirs, "+1 week").click();
      await shows(theirs, `Week ${week},`);
      await idle(theirs);
    }
  };
  await weeks(4, 5);
  await shows(mine, /About to lapse: 2[^]*lapses this week/);
  await mine.getByLabel("Choose Tam").uncheck();
  await button(mine, /^Renew ticked friendships/).click();
  await shows(theirs, "About to lapse: 1");
  await weeks(1, 6);
  await shows(mine, /Tam\s+lapsed/);
  await button(mine, "Build again").click();
  await shows(mine, /Tam\s+4 weeks left/);

  await unfold(theirs, "The innkeeper");
  await drop(gm, "Odile", theirs.locator("details[open] .tes-drop"));
  await button(mine, "Web").click();
  await expect.poll(() => mine.locator(".tes-node .tes-name").allInnerTexts()).toEqual(["Isolde", "Tam", "Odile"]);
  expect(Object.values(flags("Isolde").relationships).map(({ uuid }) => uuid)).toEqual([null, uuidOf("Odile")]);
});

test("a player takes a vow, and the GM takes it back in full view", async () => {
  const { gm, player1, flags } = await tableFor(["gm", "player1"]);
  await api(player1, "open", "carousing", { tab: "habits" });
  const habits = windowOf(player1, "carousing");
  await habits.getByLabel("Temperament").selectOption("12");
  await habits.getByLabel("A serious vow").fill("Raise my sister’s boy");
  await button(habits, /^Take the vow/).click();
  await expect.poll(() => flags("Brannoc").funThreshold).toBe(11);
  await button(habits, "Show in chat").click();
  await button(card(gm, "habits"), /^Undo/).click();
  await shows(player1.locator("#chat-log"), "Gamemaster took back: Brannoc vowed");
  expect(flags("Brannoc").funThreshold).toBeUndefined();
});

test("offerings and all four rituals are worked by clicking", async () => {
  const { gm, flags } = await tableFor(["gm"]);
  await prepareCrypt(gm);
  await api(gm, "open", "undead");
  const graves = windowOf(gm, "undead");
  const wight = graves.locator(".tes-soul").first();
  const reaches = (level) => expect.poll(() => flags("Wight").spookiness).toBe(level);
  await unfold(wight, "Wight");
  await wight.getByLabel("Properly buried").check();
  await wight.getByLabel("Nightly offerings").selectOption("presence");
  await wight.getByLabel("Nights offered").waitFor();
  await button(graves, "+1 week").click();
  await reaches(7);

  async function work(ritual, action, more) {
    const form = graves.locator(`[data-tes-ritual="${ritual}"]`);
    await form.locator("summary").click();
    await form.getByLabel("Worked by").fill("Maren");
    for (const tick of await form.getByRole("checkbox").all()) await tick.check();
    await more?.(form);
    await button(form, action).click();
  }
  await scriptDice(gm, [
    [2, 6],
    [3, 6],
    [4, 6],
  ]);
  await work("voice", /tongue and roll/);
  await reaches(8);
  await shows(wight, "it answers over sanctity 4");
  await work("stallion", /blood and roll/);
  await reaches(10);
  await work("caul", /year and a night/, (form) => form.getByLabel("Nights kept").fill("366"));
  await unfold(graves.locator(".tes-soul").last().filter({ hasText: "Maren" }), "Maren");
  await button(graves, "Die, and wake in Wight").click();
  await reaches(13);
  await work("turret", /turret and roll/);
  // The Voice is lost with the grave.
  await reaches(15);
});

test("hidden ratings stay off the players' screens", async () => {
  const { gm, player1 } = await tableFor(["gm", "player1"]);
  await api(gm, "start", "undead", { place: await prepareCrypt(gm) });
  await shows(card(player1, "encounter"), /Sanctity[^]*in 36/);
  await api(gm, "open", "undead");
  await windowOf(gm, "undead").getByLabel("Hide spookiness and sanctity").check();
  await counts(card(player1, "encounter").locator(".tes-odds, .tes-haunt"), 0);
  expect(await card(player1, "encounter").innerHTML()).not.toMatch(/Sanctity|Spookiness/);
  await shows(card(player1, "encounter"), /Wight\s+walks/);
});

test("the GM edits the reaction table, rolls in secret and overrules the dice", async () => {
  const { gm, player1 } = await tableFor(["gm", "player1"]);
  await api(gm, "open", "two-torches");
  const torches = windowOf(gm, "two-torches");
  await button(torches, "House rules").click();
  await torches.getByLabel("Hostile: to").fill("4");
  await torches.getByLabel("Hostile: your wording").fill("Murderous");
  await button(torches, "Save the table").click();
  await torches.locator('[data-tes-move="reset"]').waitFor();
  await button(torches, "Back to play").click();
  await shows(torches, /2–4 Murderous\s+6 in 36[^]*5 Unfriendly/);
  await torches.getByLabel("GMs only").check();
  await scriptDice(gm, [
    [1, 6],
    [3, 6],
  ]);
  await button(torches, "Roll a reaction").click();
  await button(card(gm, "reaction"), "Make it Helpful").click();
  await shows(card(gm, "reaction"), /Helpful[^]*The dice said Murderous/);
  await counts(player1.locator("#chat-log .message"), 0);
});

test("an unlinked token keeps its own bonds, and cannot drop its sidebar actor's", async () => {
  const { gm, flags } = await tableFor(["gm"]);
  await api(gm, "move", `circle@${uuidOf("Goblin")}`, "add", { kind: "enemy", name: "Pip" });
  const [one, two] = await gm.evaluate(() =>
    canvas.tokens.placeables.filter((token) => token.actor.isToken).map((token) => `circle@${token.actor.uuid}`),
  );
  const [subject] = Object.keys(flags("Goblin").relationships);
  await expect(api(gm, "move", one, "remove", { subject })).rejects.toThrow("from the actor “Goblin” in the sidebar");
  await api(gm, "move", one, "edit", { subject, note: "Stole my knife" });
  await api(gm, "move", `circle@${uuidOf("Goblin")}`, "remove", { subject });
  expect((await stateOf(gm, one)).relationships[subject]).toMatchObject({ name: "Pip", note: "Stole my knife" });
  expect((await stateOf(gm, two)).relationships).toEqual({});
});
