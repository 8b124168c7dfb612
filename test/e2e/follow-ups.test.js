// One campaign, played from card to card.
import { expect, test } from "vitest";
import { crowd, csvFile } from "../bench/crowd.js";
import {
  api,
  button,
  card,
  counts,
  prepareCrypt,
  scriptDice,
  shows,
  stateOf,
  tableFor,
  userIdOf,
  uuidOf,
  windowOf,
} from "./support/tesserae.js";

const [brannoc, isolde] = ["Brannoc", "Isolde"].map(uuidOf);

test("from a week of downtime to a character's death, each step is an offer on the last one's card", async () => {
  const { gm, player1, flags } = await tableFor(["gm", "player1"]);
  const move = (at, name, options) => api(gm, "move", at, name, options);
  await move(`body@${brannoc}`, "set", { vigor: 2 });
  await move(`heart@${isolde}`, "strike", { uuid: brannoc });
  await move(`sacrament@${isolde}`, "tick", { neverKilled: true });

  await scriptDice(gm, [
    [3, 20],
    [15, 20],
  ]);
  await api(player1, "start", "attempt", { uuid: brannoc, deed: "Climbing", isPlain: true });
  await button(card(player1, "attempt"), "Mark it for advancement").click();
  await counts(button(card(player1, "attempt"), "Mark it for advancement"), 0);

  const weeks = await api(gm, "start", "downtime", { members: [brannoc, isolde] });
  await move(`routine@${brannoc}`, "plan", { week: 1, actions: [{ kind: "carouse" }] });
  await move(`routine@${isolde}`, "plan", { week: 1, actions: [{ kind: "prayer" }] });
  await move(weeks, "close");
  await button(card(gm, "weeks"), "Roll a dream for Isolde").click();
  await counts(card(gm, "dreamer"), 1);
  await button(card(gm, "weeks"), "Set up a night out for Brannoc").click();
  await button(windowOf(gm, "carousing"), "Begin the night").click();
  await windowOf(gm, "carousing").locator('[data-action="close"]').click();
  await counts(card(player1, "night"), 1);
  await move((await api(gm, "plays"))[0], "lastOrders");
  const morning = card(player1, "night");
  await morning.locator(".tes-follow-ups input").fill("60");
  await button(morning, "Brannoc wasted this much loot").click();
  await button(morning, "Brannoc drank: roll for vigor").click();
  await expect
    .poll(() => flags("Brannoc"))
    .toMatchObject({ spendingRecord: 60, vices: { binge: { vices: ["alcohol"] } } });
  expect(Object.values(flags("Brannoc").marks)).toMatchObject([{ name: "Climbing", gained: 1 }]);

  await move(`domain@${brannoc}`, "addHolding", { name: "The Vale", producers: 100_000 });
  await move(`domain@${brannoc}`, "set", { soldiers: 800 });
  await move(`domain@${brannoc}`, "show");
  await button(card(gm, "domain"), "Muster 800 soldiers as an army").click();
  await expect.poll(() => windowOf(gm, "mass-combat").locator('[name$="weaklings"]').first().inputValue()).toBe("800");
  await gm.locator('.application [data-action="close"]').click();

  const sketch = `sketch@User.${userIdOf("gm")}`;
  await move(sketch, "suggest");
  const { blanks } = (await stateOf(gm, sketch)).originSketch;
  await move(`origin@${brannoc}`, "save", { name: "Brannoc", blanks: { ...blanks, creditor: "Tam" } });
  await move(`origin@${brannoc}`, "show");
  await button(card(player1, "origin"), /^Add Tam/).click();
  await expect.poll(() => Object.values(flags("Brannoc").relationships ?? {})).toMatchObject([{ name: "Tam" }]);

  await api(gm, "open", "village");
  await windowOf(gm, "village")
    .locator('[type="file"]')
    .setInputFiles(csvFile(crowd(2)));
  await windowOf(gm, "village").locator('[data-tes-act="import"]').click();
  await expect.poll(async () => Object.keys((await stateOf(gm, "village@world")).villagers)).toHaveLength(2);
  await gm.locator('.application [data-action="close"]').click();
  const [, cousin] = Object.keys((await stateOf(gm, "village@world")).villagers);
  await move("village@world", "play", { subject: cousin, player: userIdOf("player1") });
  await move("village@world", "show");
  await button(card(player1, "village"), /Add Folk 1 to/).click();
  await expect.poll(() => Object.values(flags("Folk 2").relationships ?? {})).toMatchObject([{ name: "Folk 1" }]);

  await api(gm, "start", "undead", { place: await prepareCrypt(gm), exorcists: [brannoc] });
  await button(card(gm, "encounter"), /^Drink lowers/).click();
  await shows(card(player1, "encounter"), /Sanctity\s+[0-3]/);

  const fight = await api(gm, "start", "skirmish", { fighters: [brannoc, isolde, { name: "Wolf" }, { name: "Wolf" }] });
  for (const subject of ["f1", "f3", "f4"]) await move(fight, "setStatus", { subject, status: "down" });
  const end = card(gm, "skirmish");
  await shows(end, /Wolf/);
  await counts(button(end, /^Brannoc died/), 0);
  await move(fight, "apply");
  await shows(end, "6 things could follow");
  await end.locator(".tes-follow-ups").evaluate((fold) => (fold.open = true));
  for (const followUp of [
    /^Record Brannoc/,
    /^Record 2 others/,
    /has now killed/,
    /^Comrades/,
    /grieves/,
    /^Brannoc died/,
  ]) {
    await button(end, followUp).click();
    await counts(button(end, followUp), 0);
  }
  await shows(card(player1, "legacy"), "Brannoc");
  await expect.poll(async () => Object.values((await stateOf(gm, "graveyard@world")).souls)).toHaveLength(4);
  expect(flags("Isolde")).toMatchObject({ trueLove: { isAlive: false }, sacrament: { neverKilled: false } });
});
