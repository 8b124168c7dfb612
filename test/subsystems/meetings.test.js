// From a wandering check to a fight, and on.
import { expect, test } from "vitest";
import { withDiceRolled } from "../../src/parts/dice/in-text";
import { bandsIn, bandsListed } from "../../src/parts/people/creatures";
import { ann, gm, refusal, Table } from "../support/table.js";
import { say } from "../support/words.js";

function peopled() {
  const table = new Table();
  table.addActor("Asa", { owner: ann });
  for (const name of ["Goblin", "Wolf", "Harpy"]) table.addActor(name, { isCharacter: false });
  table.addActor("Boss", { isCharacter: false, name: "Goblin Boss", trueName: "Goblin Boss" });
  return table;
}
const told = (bands) => bands.map(({ number, name }) => `${number} ${name}`).join(", ");

test.each([
  ["4 goblins", "4 Goblin"],
  ["Three very hungry wolves", "3 Wolf"],
  ["A goblin boss and 2 goblins, with 5 harpies", "1 Goblin Boss, 2 Goblin, 5 Harpy"],
  ["Goblin: 4", "4 Goblin"],
  ["Wolf ×3, Harpy (2)", "3 Wolf, 2 Harpy"],
  ["After 3 days, a goblin 4 miles off", "1 Goblin"],
  ["2 wolves and goblins", "2 Wolf, 1 Goblin"],
  ["0 goblins", ""],
  ["Goblin ambush: 5 goblins in a ditch", "5 Goblin"],
  ["Goblin Boss: 1 goblin boss, alone", "1 Goblin Boss"],
  ["A hobgoblin, and Asa's boot", ""],
])("“%s” is read as %s", (text, bands) => {
  expect(told(bandsIn(peopled(), text))).toBe(bands);
});

test("a link keeps its disguise, and one whose actor is gone is a name", () => {
  const links = [
    { name: "pedlars", uuid: "Actor.Harpy" },
    { name: "Newt", uuid: "Actor.Gone" },
  ];
  expect(bandsIn(peopled(), "2 pedlars, 3 newts and a wolf", links)).toEqual([
    { name: "pedlars", uuid: "Like.Actor.Harpy", number: 2 },
    { name: "Newt", uuid: null, number: 3, isMissing: true },
  ]);
});

test.each([
  ["Goblin: 5 goblins", ["Goblin"], "5 Goblin"],
  ["Goblin: 5 Goblins", ["Goblin", "Goblins"], "5 Goblin"],
  ["Goblin: a Goblin asleep", ["Goblin", "Goblin"], "1 Goblin"],
  ["2 Goblins ahead and 3 Goblins behind", ["Goblins", "Goblins"], "2 Goblin, 3 Goblin"],
])("“%s”, with links %j to one actor, is read as %s", (text, names, bands) => {
  const links = names.map((name) => ({ name, uuid: "Actor.Goblin" }));
  expect(told(bandsIn(peopled(), text, links))).toBe(bands);
});

test("a link to a group stands for its members", () => {
  const table = peopled();
  const uuid = table.addActor("Patrol", { isCharacter: false, members: ["Actor.Goblin", "Actor.Wolf"] });
  expect(told(bandsIn(table, "A Patrol", [{ name: "Patrol", uuid }]))).toBe("1 Goblin, 1 Wolf");
});

test("a list of who is there takes those who have no actor", () => {
  expect(told(bandsListed(peopled(), "2 x wolves, 3 Xorn\nOgre"))).toBe("2 Wolf, 3 Xorn, 1 Ogre");
});

test.each([
  ["2d4+1 wolves", "5 wolves"],
  ["d6 × 10 gp, and 1D4 - 1 rings", "20 gp, and 1 rings"],
  ["Add6 at R2D2", "Add6 at R2D2"],
])("the dice in “%s” are rolled", async (text, rolled) => {
  expect(await withDiceRolled({ roll: async (count) => Array(count).fill(2) }, text)).toBe(rolled);
});

async function met(row = "1d4 goblins") {
  const table = peopled();
  await table.move(gm, "regions@world", "add", { name: "Fen", every: 1, rows: row });
  const at = await table.start(gm, "journey", { region: "Fen" });
  table.script = [1, row, 3];
  await table.move(gm, at, "travel");
  table.script = [];
  table.random = () => 0;
  const labels = (on, user = gm) => table.panel(user, on).followUps.map(({ label }) => say(label));
  const take = (on, text) => {
    const { offer } = table.panel(gm, on).followUps.find(({ label }) => say(label).includes(text));
    return table.move(gm, offer.at, offer.move, { ...offer.payload, subject: offer.subject, cause: offer.cause });
  };
  return { table, at, labels, take };
}

test.each(["Melee", "Quick combat", "Quicker combat", "Turbo tag", "Vigor"])(
  "a meeting leads to one fight of %s with both sides filled in, and back to the road",
  async (kind) => {
    const { table, at, labels, take } = await met();
    const before = JSON.stringify(table.stored("Actor.Goblin"));
    const fight = await take(at, `them: ${kind}`);
    const { procedure, state } = table.load(fight);
    expect(procedure.participants(state).map(({ name }) => name)).toEqual(["Asa", "Goblin", "Goblin 2", "Goblin 3"]);
    expect(labels(at)).toEqual([]);
    await table.move(gm, fight, "abandon");
    await take(fight, "Back to the road");
    expect([table.state(at).meetings.now.check, labels(fight)]).toEqual(["", []]);
    expect(JSON.stringify(table.stored("Actor.Goblin"))).toBe(before);
  },
);

test("the steps are the GM's alone, a reaction is secret until the check is shared, and who is there stays secret", async () => {
  const { table, at, labels, take } = await met();
  expect(table.load(await take(at, "react")).head.audience).toEqual([]);
  expect(JSON.stringify([table.stored(at.split("@")[1]), table.posts])).not.toMatch(/3 goblins|Like\./);
  await table.move(gm, at, "share", { subject: Object.keys(table.state(at).checks)[0] });
  const reaction = await take(at, "react");
  expect([labels(at, ann), labels(reaction, ann)]).toEqual([[], []]);
  expect(labels(reaction)).toContain("Fight them: Melee");
  expect(JSON.stringify(table.snapshot())).not.toContain("Like.");
  await table.move(gm, at, "travel", { activity: "search" });
  expect(labels(reaction)).toEqual([]);
});

test("a step is absent when its subsystem is off", async () => {
  const { table, at, labels } = await met();
  table.off = ["two-torches", "vigor", "turbo-tag", "quick-combat", "quicker-combat"];
  expect(labels(at)).toEqual(["Fight them: Melee"]);
});

test("the GM says who is there, when the table names nobody", async () => {
  const { table, at, labels } = await met("Something stirs");
  const [subject] = Object.keys(table.state(at).checks);
  expect(labels(at)).toEqual(["Roll how they react"]);
  expect(await refusal(table.move(ann, at, "meet", { subject, met: "Wolf" }))).not.toBe("accepted");
  await table.move(gm, at, "meet", { subject, met: "2 wolves, Ogre" });
  await table.move(gm, at, "meet", { subject, uuid: "Actor.Wolf" });
  expect(told(table.state(at).meetings.now.bands)).toBe("3 Wolf, 1 Ogre");
});

test("once a foe is out the rest can test morale, and those who break leave the fight until that is undone", async () => {
  const { table, at, labels, take } = await met();
  const fight = await take(at, "Melee");
  expect(labels(fight)).toEqual([]);
  await table.move(gm, fight, "setStatus", { subject: "f2", status: "down" });
  table.script = [2, 20];
  const morale = await take(fight, "morale for 2 foes");
  await take(morale, "out of the fight");
  const statuses = () => Object.values(table.state(fight).fighters).map(({ status }) => status);
  expect([statuses(), labels(morale)]).toEqual([["up", "down", "fled", "up"], []]);
  await table.undo(fight);
  expect([statuses()[2], labels(morale).length]).toEqual(["up", 1]);
});

test.each(["Melee", "Quick combat"])("abandoning %s offers the fights again, until that is undone", async (kind) => {
  const { table, at, labels, take } = await met();
  const offered = labels(at);
  const fight = await take(at, `them: ${kind}`);
  await table.move(gm, fight, "abandon");
  expect(labels(at)).toEqual(offered);
  await table.undo(fight);
  expect(labels(at)).toEqual([]);
  await table.move(gm, fight, "abandon");
  const second = await take(at, "Vigor");
  await table.move(gm, second, "truce");
  await table.move(gm, second, "finish");
  expect(labels(at)).toEqual([]);
});

test.each(["Actor.Goblin", "Actor.Asa"])("a meeting still leads to a fight when %s has been deleted", async (uuid) => {
  const { table, at, take } = await met();
  table.documents.delete(uuid);
  const { fighters } = table.state(await take(at, "Melee"));
  expect(Object.values(fighters).map(({ name }) => name)).toEqual(["Asa", "Goblin", "Goblin 2", "Goblin 3"]);
});

test("morale is still rolled for foes whose actor has been deleted", async () => {
  const { table, at, take } = await met();
  const fight = await take(at, "Melee");
  await table.move(gm, fight, "setStatus", { subject: "f2", status: "down" });
  table.documents.delete("Actor.Goblin");
  await take(await take(fight, "morale"), "out of the fight");
  expect(table.state(fight).ending).toEqual({ how: "won", winner: 0 });
});

test("a traveller who is named among those met fights for the party", async () => {
  const { table, at, take } = await met();
  await table.move(gm, at, "meet", { subject: Object.keys(table.state(at).checks)[0], uuid: "Actor.Asa" });
  const { fighters } = table.state(await take(at, "Melee"));
  expect(Object.values(fighters).map(({ side }) => side)).toEqual([0, 1, 1, 1]);
});

test.each([
  ["Something stirs", "2 wolves", true, ""],
  ["3 goblins", "3 Goblin, Harpy", true, "3 × Goblin"],
  ["3 goblins", "12 Goblin", true, "Goblin"],
  ["A goblin boss", "Goblin Boss, 4 Goblin", true, "Goblin Boss"],
  ["3 goblins", "3 Goblin", false, ""],
])("of “%s”, who are really %s, shared: %s, a reaction names “%s”", async (row, who, isShared, named) => {
  const { table, at, take } = await met(row);
  const [subject] = Object.keys(table.state(at).checks);
  await table.move(gm, at, "meet", { subject, met: who });
  if (isShared) await table.move(gm, at, "share", { subject });
  expect(table.state(await take(at, "react")).who).toBe(named);
});

test("the reaction is offered before the fights", async () => {
  const { at, labels } = await met();
  expect(labels(at).map((label) => label.split(":")[0])).toEqual([
    "Roll how they react",
    ...Array(5).fill("Fight them"),
  ]);
});

test("targeted tokens take the places of a compendium's creatures by name, and the offer says so once", async () => {
  const { table, at, take } = await met("Something stirs");
  const [[subject], uuid] = [Object.keys(table.state(at).checks), "Compendium.bestiary.all.Actor.Owlbear"];
  table.compendium.set(uuid, { name: "Owlbear", img: null });
  await table.move(gm, at, "meet", { subject, uuid });
  await table.move(gm, at, "meet", { subject, met: "4 Owlbear" });
  const token = (id, more) =>
    table.addActor(id, { isCharacter: false, name: "Owlbear", token: { base: "Actor.Imported" }, ...more });
  const fitting = [token("One", { name: "Owlbear 7" }), token("Two", { name: "Shape", trueName: "Owlbear" })];
  const others = [
    token("Hidden", { isHidden: true }),
    token("Pet", { players: [ann.id], token: undefined }),
    "Actor.Wolf",
  ];
  token("Untargeted");
  const hints = () => table.panel(gm, at).followUps.flatMap(({ hint }) => (hint ? say(hint) : []));
  expect(hints()).toEqual([expect.stringMatching(/^Target their tokens/)]);
  table.targets = () => [...others, ...fitting, ...fitting];
  expect(hints()).toEqual([expect.stringMatching(/^2 of 4 are targeted/)]);
  const { fighters } = table.state(await take(at, "Melee"));
  expect(Object.values(fighters).map(({ uuid }) => uuid)).toEqual(["Actor.Asa", ...fitting, uuid, uuid]);
});

test.each([
  [[], "The fight was over."],
  [["Actor.Goblin"], "Goblin was marked as defeated."],
])("with targets %j, all are said to die, and only a foe who has an actor to be marked", async (targets, line) => {
  const { table, at, take } = await met();
  table.targets = () => targets;
  const fight = await take(at, "Melee");
  for (const subject of ["f2", "f3", "f4"]) await table.move(gm, fight, "setStatus", { subject, status: "down" });
  expect(say(table.panel(gm, fight).view.ending.applyLabel)).toBe("Finish: the 3 fallen NPCs have died");
  await table.move(gm, fight, "apply");
  expect(say(table.panel(gm, fight).log[0])).toBe(line);
});

test.each([
  ["rule", { result: "2 wolves and three owlbears" }],
  ["meet", { met: "2 wolves, 3 owlbears" }],
])("after “%s”, a compendium's creature that is still named keeps its link", async (move, payload) => {
  const { table, at } = await met();
  const [[subject], uuid] = [Object.keys(table.state(at).checks), "Compendium.bestiary.all.Actor.Owlbear"];
  table.compendium.set(uuid, { name: "Owlbear", img: null });
  await table.move(gm, at, "meet", { subject, uuid });
  await table.move(gm, at, move, { subject, ...payload });
  expect(table.state(at).meetings.now.bands).toEqual([
    { name: "Wolf", uuid: "Like.Actor.Wolf", number: 2 },
    { name: "Owlbear", uuid, number: 3 },
  ]);
});

test("one whom the text lists and no actor fits is pointed out, until the GM has typed it in", async () => {
  const { table, at } = await met("1d4 goblins, cold and hungry, and a bear");
  const leftOut = () => table.panel(gm, at).view.recent[0].leftOut;
  expect(say(leftOut())).toMatch(/^Not among them: “a bear”\./);
  await table.move(gm, at, "meet", { subject: Object.keys(table.state(at).checks)[0], met: "3 Goblin, Bear" });
  expect(leftOut()).toBe(false);
});

test.each([
  ["running", 6],
  ["finished", 0],
])("deleting the entry of a %s fight leaves %i offers", async (how, count) => {
  const { table, at, labels, take } = await met();
  const fight = await take(at, "Melee");
  if (how === "finished") for (const move of ["truce", "finish"]) await table.move(gm, fight, move);
  table.documents.delete(fight.split("@")[1]);
  await table.tidy();
  expect(labels(at)).toHaveLength(count);
});

const SIDES = [{ uuid: "Actor.Asa", side: "attackers" }, { name: "Thug" }];
test.each([
  ["reaction", 1, {}, "override", { attitude: "helpful" }],
  ["morale", 1, { monsters: [{ name: "Thug" }] }, "rule", { subject: "m0", conduct: "yields" }],
  ["fight", 5, { combatants: SIDES }, "abandon", {}],
  ["brawl", 2, { fighters: ["Actor.Asa", { name: "Thug" }] }, "truce", {}],
])("a %s of format %i, from before meetings, opens and is stamped anew", async (id, format, options, move, payload) => {
  const table = peopled();
  table.random = () => 0;
  const at = await table.start(gm, id, options);
  const uuid = at.split("@")[1];
  await table.write(uuid, [{ path: ["formats", id], after: format }]);
  await table.move(gm, at, move, payload);
  expect(table.stored(uuid).formats[id]).toBe(format + 1);
});
