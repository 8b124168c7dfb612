// The GM's own procedures at the table.
import { expect, test } from "vitest";
import { started } from "../../src/builder/editor/starters";
import { deskOf, forecastOf } from "../../src/campaign/desk";
import { recapOf } from "../../src/campaign/recap";
import { admitBrought } from "../../src/foundry/brought";
import { consequencesOf } from "../../src/parts/people/consequences";
import { clientAt, seatParty } from "../support/client";
import { ann, bob, DAY, gm, refusal, Table } from "../support/table";
import { say } from "../support/words";
import { cardText, install, LIBRARY } from "./support";
import { YARDSTICKS } from "./yardsticks";

async function seated(written) {
  const table = new Table();
  const [hero, other, ogre] = seatParty(table).map(({ uuid }) => uuid);
  const id = await install(table, written);
  const sent = () =>
    JSON.stringify([
      [...table.documents.keys()].map(table.stored),
      table.posts.filter(({ audience }) => audience.length).map(({ summary }) => summary),
      table.thrown,
    ]);
  const rolling = (...faces) => void (table.script = faces);
  return {
    table,
    hero,
    other,
    ogre,
    id,
    sent,
    rolling,
    tracks: `${id}--tracks@world`,
    seen: (user, at) => cardText(table, user, at),
  };
}

const table6 = (text, more) => ({
  format: 1,
  title: "Finds",
  rolls: [
    {
      dice: "1d6",
      rows: [
        { from: 1, to: 3, text },
        { from: 4, to: 6, text: "A dragon" },
      ],
    },
  ],
  ...more,
});

test("the rows of a table that only the GM rolls reach no player until they come up", async () => {
  const { table, id, sent, rolling, seen } = await seated(table6("2d4 rats for { name } <b>"));
  rolling(2, 3, 4);
  const at = await table.start(gm, `${id}--card`);
  expect(seen(ann, at)).toMatch(/7 rats for someone &lt;b&gt; \(2d4 rats.*Its chance was 50%/);
  expect(sent()).not.toContain("dragon");
  expect(recapOf(table, { since: "start" }).text).toContain("Finds: 7 rats");
  expect(await refusal(table.start(ann, `${id}--card`))).toBe("core.refused.notYours");
});

test("an edit, a removal and an erasure leave an old card as it was", async () => {
  const { table, id, rolling, seen } = await seated(YARDSTICKS.events);
  rolling(5);
  const at = await table.start(ann, `${id}--card`, { rollers: ["Actor.ann"] });
  const before = seen(ann, at);
  await install(table, { ...YARDSTICKS.usage, title: "events" });
  for (const move of ["remove", "erase"]) await table.move(gm, LIBRARY, move, { subject: "events" });
  admitBrought(table);
  expect([seen(ann, at), table.catalog.listings.some((each) => each.id === id)]).toEqual([before, false]);
  const [choice] = Object.entries(table.state(at).board).find(([, each]) => each.kind === "choice");
  expect(await refusal(table.move(bob, at, "choose", { choice, label: "Rest" }))).toBe("core.refused.notYours");
  rolling(1);
  await table.move(ann, at, "choose", { choice, label: "Rest" });
  expect(seen(ann, at)).toMatch(/Chosen: Rest.*Company.*This world has no RollTable called “Local foes”/);
});

test("a running scene keeps its rules, ends at its threshold, and undoes", async () => {
  const { table, id, hero, ogre, rolling, seen } = await seated(YARDSTICKS.contest);
  const at = await table.start(gm, `${id}--scene`, { rollers: [{ uuid: hero, inputs: { Skill: 1 } }, ogre] });
  await install(table, table6("Other", { id: "contest" }));
  expect(seen(ann, at)).toContain("Chance of winning in the end ann 81.77% Ogre 18.23%");
  for (const user of [ann, gm]) {
    rolling(3, 3, 2, 2, 2, 2, 2, 2);
    await table.move(user, at, "roll");
  }
  expect([table.load(at).head.ended, table.chronicles.size]).toEqual([true, 1]);
  expect(recapOf(table, { since: "start" }).text).toContain("ann takes it.");
  await table.undo(at);
  expect(seen(ann, at)).toMatch(/2 of 3.*Roll/);
});

test("a card that is asked for waits for each roller, and shows them their odds", async () => {
  const { table, id, hero, other, rolling, seen } = await seated(YARDSTICKS.under);
  table.documents.get(hero).facts = { abilities: { str: 16 } };
  const at = await table.start(gm, `${id}--card`, { rollers: [hero, other], ask: true });
  expect(seen(ann, at)).toMatch(/Stat from the sheet.*≤15 Pass 3\/4 75%/);
  await table.move(ann, at, "set", { input: "Edge", who: hero, value: "Favoured" });
  expect(await refusal(table.move(ann, at, "roll", { rollers: [other] }))).toBe("core.refused.notYours");
  rolling(19, 2);
  await table.move(ann, at, "roll", { rollers: [hero] });
  expect(table.state(at).asked.of.map(({ name }) => name)).toEqual(["bob"]);
  expect(await refusal(table.move(ann, at, "roll", { rollers: [hero] }))).toBe("builder.play.notSeated");
});

test("of a secret roll a player gets the GM's answer, and neither die, target nor degree", async () => {
  const { table, id, hero, sent, rolling, seen } = await seated(YARDSTICKS.recall);
  const at = await table.start(ann, `${id}--card`, { rollers: [hero] });
  expect(seen(ann, at)).toContain("The GM will roll this unseen.");
  expect(await refusal(table.move(ann, at, "roll", { roll: "" }))).toBe("core.refused.notYours");
  await table.move(gm, at, "set", { input: "Target", value: 4321 });
  rolling(3);
  await table.move(gm, at, "roll");
  await table.move(gm, at, "tell", { result: 1, answer: "It fears salt." });
  expect(seen(gm, at)).toMatch(/against 4,321 Falsehood/);
  expect(seen(ann, at)).toContain("The GM says It fears salt.");
  expect([
    sent()
      .replace(/tesbox~[^"]+/g, "")
      .match(/Falsehood|4321/),
    table.thrown,
  ]).toEqual([null, []]);
  await table.move(gm, at, "reveal", { result: 1 });
  expect(seen(ann, at)).toContain("Falsehood");
});

test("a ladder is each person's own, an NPC's is secret, and an undo takes a roll back", async () => {
  const { table, hero, ogre, tracks, rolling, seen, sent } = await seated(YARDSTICKS.usage);
  rolling(2, 1);
  await table.move(ann, tracks, "roll", { rollers: [hero] });
  await table.move(gm, tracks, "roll", { rollers: [ogre] });
  expect(seen(bob, tracks)).toMatch(/ann: Supply goes from d8 to d6.*bob Supply d8/);
  expect([seen(gm, tracks).includes("Ogre: Supply goes"), sent().includes("Ogre")]).toEqual([true, false]);
  await table.undo(tracks);
  await table.undo(tracks);
  expect(seen(ann, tracks)).toContain("ann Supply d8");
});

test("the clock moves a track, and the desk asks before a threshold has its way", async () => {
  const scheme = started("scheme", say);
  const { table, tracks, sent, seen } = await seated(scheme);
  const due = () => deskOf(clientAt(table)).due.map(({ text }) => say(text));
  await table.move(gm, tracks, "move", { id: "The scheme" });
  expect(forecastOf(clientAt(table), 21).map(({ text }) => say(text))).toEqual(["The scheme: Rumours reach the town."]);
  table.now = 22 * DAY;
  expect([due().length, seen(gm, tracks).includes("3 of 6")]).toEqual([1, true]);
  await table.move(gm, tracks, "move", { id: "The scheme" });
  expect([due(), sent().includes("Rumours")]).toEqual([[], false]);
  const tracksNow = scheme.tracks.map((track) => ({ ...track, isSecret: false }));
  await install(table, { ...scheme, tracks: tracksNow });
  await table.tidy();
  expect(seen(ann, tracks)).toContain("3 of 6");
});

test("a timer falls due on the desk, and a consequence outlasts its result", async () => {
  const { table, hero, tracks, rolling } = await seated(YARDSTICKS.plague);
  rolling(3);
  await table.move(gm, tracks, "roll", { roll: "Infect", rollers: [hero] });
  expect(deskOf(clientAt(table, ann)).due).toEqual([]);
  table.now = 3 * DAY;
  const [{ text, buttons }] = deskOf(clientAt(table, ann)).due;
  expect(say(text)).toBe("ann: Onset is due");
  await table.move(ann, tracks, "attend", buttons[0].offer.payload);
  await table.move(gm, tracks, "move", { id: "Strain", who: hero, to: 6 });
  for (let round = 0; round < 14; round++) {
    rolling(1);
    await table.move(gm, tracks, "roll", { roll: "Infect", rollers: ["Actor.bob"] });
  }
  expect(consequencesOf(table, hero).map((each) => each.text)).toEqual(["Dead of the sickness"]);
});

test("a loop that runs away stops and says so, and what is out of reach is said", async () => {
  const rows = [{ to: 5, steps: [{ what: "Again", amount: "2" }] }, { from: 6 }];
  const { table, id, seen } = await seated({
    format: 1,
    title: "Loop",
    rolls: [
      { name: "Again", dice: "1d6", rows },
      { name: "Wild", dice: "d6!", rollers: "opposed" },
    ],
  });
  table.random = () => 0;
  expect(seen(gm, await table.start(gm, `${id}--card`))).toContain(
    "This led on more than 200 times, so it stops here.",
  );
  expect(
    seen(gm, await table.start(gm, `${id}--card`, { roll: "Wild", rollers: ["Actor.ann", "Actor.bob"] })),
  ).toContain("too many ways for exact odds");
});

test("a different version is not saved over one's own unasked", async () => {
  const { table } = await seated(table6("Mine"));
  expect(await refusal(install(table, table6("Theirs"), false))).toBe("builder.library.taken");
  expect(await refusal(install(table, table6("Mine"), false))).toBe("accepted");
});

test("a later roll that a secret one has set is as secret", async () => {
  const { table, hero, tracks, sent, seen } = await seated({
    format: 1,
    title: "Curse",
    isForPlayers: true,
    rolls: [
      { name: "Touch", isSecret: true, steps: [{ do: "wait", what: "Onset", amount: "1" }] },
      { name: "Onset", hasButton: false, dice: "d6", rows: [{ text: "Fangs" }] },
    ],
  });
  await table.move(ann, tracks, "roll", { rollers: [hero] });
  table.now = 2 * DAY;
  table.random = () => 0;
  await table.move(gm, tracks, "attend", deskOf(clientAt(table)).due[0].buttons[0].offer.payload);
  expect([seen(gm, tracks).includes("Fangs"), sent().includes("Fangs")]).toEqual([true, false]);
});

test("a player can leave nobody out of a roll that all were asked for", async () => {
  const rolls = [{ dice: "d20", rollers: "worst" }];
  const { table, id, hero, other } = await seated({ format: 1, title: "Sneak", isForPlayers: true, rolls });
  table.random = () => 0;
  const at = await table.start(gm, `${id}--card`, { rollers: [hero, other], ask: true });
  expect(await refusal(table.move(ann, at, "roll", { rollers: [hero] }))).toBe("core.refused.notYours");
  expect(await refusal(table.move(ann, at, "roll"))).toBe("accepted");
});

test("on a card, the odds and each roll count all who were asked", async () => {
  const rolls = [{ dice: "d6 + rollers" }];
  const { table, id, hero, other, seen } = await seated({ format: 1, title: "Haul", isForPlayers: true, rolls });
  table.random = () => 0;
  const at = await table.start(gm, `${id}--card`, { rollers: [hero, other], ask: true });
  expect(seen(ann, at)).toContain("d6 + 2");
  await table.move(ann, at, "roll", { rollers: [hero] });
  await table.move(bob, at, "roll", { rollers: [other] });
  expect(JSON.stringify(table.state(at).board).match(/d6 \+ \d/g)).toEqual(["d6 + 2", "d6 + 2"]);
});

test("a player moves the track of no other party", async () => {
  const { table, tracks } = await seated({
    format: 1,
    title: "Food",
    tracks: [{ name: "Food", on: "party", max: "6", playersMove: true }],
  });
  const moving = (more) => refusal(table.move(ann, tracks, "move", { id: "Food", by: 1, ...more }));
  expect([await moving({ party: "other" }), await moving()]).toEqual(["core.refused.notYours", "accepted"]);
});

test("a later roll is still made after it is renamed", async () => {
  const written = (name) => ({
    format: 1,
    title: "Seed",
    rolls: [
      { name: "Sow", steps: [{ do: "wait", what: name, amount: "1" }] },
      { name, hasButton: false, dice: "d6", rows: [{ text: "Beans" }] },
    ],
  });
  const { table, tracks, seen, rolling } = await seated(written("Reap"));
  await table.move(gm, tracks, "roll");
  await install(table, written("Harvest"));
  await table.tidy();
  table.now = 2 * DAY;
  rolling(1);
  await table.move(gm, tracks, "attend", deskOf(clientAt(table)).due[0].buttons[0].offer.payload);
  expect(seen(ann, tracks)).toContain("Beans");
});

test("a bag that only a secret roll draws from is not sent to players", async () => {
  const rolls = [{ isSecret: true, steps: [{ do: "draw", what: "Fates" }] }];
  const bags = [{ name: "Fates", tokens: [{ name: "Drowning" }] }];
  const { sent } = await seated({ format: 1, title: "Fate", isForPlayers: true, rolls, bags });
  expect(sent()).not.toContain("Drowning");
});
