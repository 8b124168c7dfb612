import { expect, test } from "vitest";
import { ann, bob, gm, refusal, Table } from "../support/table.js";

async function nightOf(options = {}) {
  const table = new Table();
  const [asa, bea] = [table.addActor("Asa", { owner: ann }), table.addActor("Bea", { owner: bob })];
  const at = await table.start(gm, "night", { override: 30, revellers: [asa, bea], ...options });
  const draw = (...cards) =>
    cards.reduce(async (earlier, card) => {
      await earlier;
      table.script.push(card);
      await table.move(gm, at, "draw", { subject: table.state(at).turn });
    }, undefined);
  return { table, at, asa, bea, draw };
}

test("the most rakish starts, and only other PCs are companions", async () => {
  const table = new Table();
  const revellers = [
    table.addActor("Asa"),
    { name: "Rake", threshold: 12, isPc: true },
    table.addActor("Hireling", { isCharacter: false }),
  ];
  const { turn, revellers: seated } = table.state(await table.start(gm, "night", { revellers }));
  expect([turn, seated.map(({ companions }) => companions)]).toEqual(["seat1", [1, 1, 2]]);
});

test.each([
  [{ revellers: [] }, "carousing.refused.nobody"],
  [{ revellers: ["Actor.Asa", "Actor.Asa"] }, "core.roster.twice"],
  [{ revellers: ["Actor.Nobody"] }, "core.refused.noActor"],
  [{ population: 0 }, "core.input.field"],
  [{ first: 2 }, "carousing.refused.noSuchFirst"],
  [{ revellers: Array(201).fill({ name: "Guest" }) }, "core.input.field"],
])("a bad set-up is refused: %#", async (options, key) => expect(await refusal(nightOf(options))).toBe(key));

test("one boast a turn, of a comrade, and each deed once, also on a later night", async () => {
  const { table, at, asa, bea } = await nightOf();
  const boast = (night, about, deed) => refusal(table.move(ann, night, "boast", { subject: "seat0", about, deed }));
  expect(await boast(at, "seat0", "Me")).toBe("carousing.refused.ownDeed");
  expect(await boast(at, "seat1", "Slew the troll")).toBe("accepted");
  expect(await boast(at, "seat1", "Swam the moat")).toBe("core.refused.notNow");
  expect(table.panel(ann, at).view.pile.context).toBe(31);
  const later = await table.start(gm, "night", { revellers: [asa, bea] });
  expect(await boast(later, "seat1", " slew the TROLL!")).toBe("carousing.refused.oldDeed");
});

test("a vow in mid-night lowers the stored threshold, and partying too hard adds to that", async () => {
  const { table, asa, draw } = await nightOf();
  await table.move(ann, `habits@${asa}`, "vow", { vow: "No wine" });
  await draw("major-12");
  expect(table.flags(asa).funThreshold).toBe(10);
});

test("what a boon means stays hidden until the morning", async () => {
  const { table, at, draw } = await nightOf();
  await draw("cups-4", "major-5");
  expect(table.panel(ann, at).view.party.revellers[0].boons).toBe(1);
  expect(JSON.stringify(table.panel(ann, at))).not.toContain("carousing.fortune");
  await table.move(gm, at, "lastOrders");
  expect(JSON.stringify(table.panel(ann, at))).toContain("carousing.fortune.boon.cups");
});

test("a reveller guesses only at what they were In for", async () => {
  const { table, at, draw } = await nightOf();
  await draw("cups-1");
  await table.move(bob, at, "leave", { subject: "seat1" });
  await draw("major-15");
  const guess = (subject) => refusal(table.move(bob, at, "guess", { subject, guess: "A goat" }));
  expect([await guess("card0/seat1"), await guess("card1/seat1"), await guess("seat0-trouble1/seat1")]).toEqual([
    "accepted",
    "core.refused.notNow",
    "core.refused.notNow",
  ]);
});

test("picking a missing suit is no override, and changing one is", async () => {
  const { table, at, draw } = await nightOf();
  await draw("major-20");
  const setSuit = (suit) => table.move(gm, at, "setSuit", { subject: "seat0-trouble0", suit });
  await setSuit("wands");
  expect(table.state(at).fortunes["seat0-trouble0"]).toMatchObject({ suit: "wands", byGm: false });
  await setSuit("cups");
  expect(table.state(at).fortunes["seat0-trouble0"]).toMatchObject({ suit: "cups", byGm: true });
});

test("the GM skips a reveller, who stays In", async () => {
  const { table, at } = await nightOf();
  await table.move(gm, at, "skip", { subject: "seat0" });
  expect(table.state(at)).toMatchObject({ turn: "seat1", revellers: [{ status: "in" }, { status: "in" }] });
  expect(table.panel(bob, at).waiting).toMatchObject({ names: ["Bea"], isMine: true });
});

test("the GM pardons one reveller and condemns another, and thresholds and troubles follow", async () => {
  const { table, at, asa, bea, draw } = await nightOf({
    revellers: ["Actor.Asa", { uuid: "Actor.Bea", threshold: 20 }],
    first: 0,
  });
  await draw("major-15");
  await table.move(gm, at, "setStatus", { subject: "seat0", status: "in" });
  await table.move(gm, at, "setStatus", { subject: "seat1", status: "tooHard" });
  expect([asa, bea].map((uuid) => table.flags(uuid).funThreshold)).toEqual([10, 21]);
  expect(Object.keys(table.state(at).fortunes)).toEqual(["seat1-trouble0"]);
  expect(table.state(at)).toMatchObject({ turn: "seat0", revellers: [{ byGm: true }, { byGm: true }] });
});

test("a first vow starts from the character's temperament, and later ones from their threshold", async () => {
  const table = new Table();
  const asa = table.addActor("Asa", { owner: ann });
  for (const temper of [12, 6]) await table.move(ann, `habits@${asa}`, "vow", { vow: "No dice", temper });
  expect(table.flags(asa).funThreshold).toBe(10);
});
