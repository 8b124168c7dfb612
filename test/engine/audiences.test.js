// Who is shown what, by the rows of the faults that were found in 0.1.0.
import { beforeEach, describe, expect, test } from "vitest";
import { PAGE, SHEET } from "../../src/engine/moves/effect-kinds";
import { currentName, personView } from "../../src/parts/people/person";
import { trueLove } from "../../src/subsystems/true-love";
import { clientAt } from "../support/client.js";
import { ann, bob, gm, refusal, Table } from "../support/table.js";
import { say } from "../support/words.js";

const NOT_YOURS = "core.refused.notYours";
let table, asa, ghost;

const told = () => table.posts.map(({ audience }) => audience);
const logOf = (user, at) => table.panel(user, at).log.map(say);
const idIn = (at, list) => Object.keys(table.state(at)[list])[0];

beforeEach(() => {
  table = new Table();
  table.random = () => 0;
  asa = table.addActor("Asa", { owner: ann });
  ghost = table.addActor("Ghost", { isCharacter: false });
});

describe("an undo is told only to those who saw the move", () => {
  test("an NPC's enemy: the GMs", async () => {
    await table.move(gm, `circle@${ghost}`, "add", { kind: "enemy", name: "The abbot" });
    await table.undo(`circle@${ghost}`);
    expect(told()).toEqual([[]]);
  });

  test("a character's friend: their player, and the table once the record has a card", async () => {
    const at = `circle@${asa}`;
    await table.move(ann, at, "add", { kind: "friend", name: "Tam" });
    await table.undo(at);
    await table.move(ann, at, "show");
    await table.move(ann, at, "add", { kind: "friend", name: "Tam" });
    await table.undo(at);
    expect(told()).toEqual([[ann.id], "table", "table"]);
  });

  test("a steward's honesty: the GMs, though the domain is on a public card", async () => {
    const at = `domain@${asa}`;
    await table.move(gm, at, "addHolding", { name: "Fen", producers: 100 });
    await table.move(gm, at, "appoint", { name: "Reeve" });
    const [holding, subject] = [idIn(at, "holdings"), idIn(at, "intermediaries")];
    await table.move(gm, at, "assign", { subject: holding, intermediary: subject });
    await table.move(gm, at, "account");
    await table.move(gm, at, "judge", { subject, isFalse: false });
    await table.undo(at);
    expect(told()).toEqual(["table", []]);
  });

  test("a wandering check: the GMs' log, and not the chronicle", async () => {
    const at = await table.start(gm, "journey");
    await table.move(gm, at, "check");
    await table.undo(at);
    expect([logOf(gm, at)[0], logOf(ann, at)]).toEqual([
      "gm took back: The GM made a wandering check.",
      ["The party set out."],
    ]);
    await table.move(gm, at, "finish");
    expect(JSON.stringify([[...table.chronicles], table.stored(at.split("@")[1])])).not.toMatch(
      /undo\.done|log\.checked/,
    );
  });
});

test("a wandering check that the GM has written outlasts any number of empty ones", async () => {
  const at = await table.start(gm, "journey");
  await table.move(gm, at, "check");
  await table.move(gm, at, "rule", { subject: idIn(at, "checks"), result: "A pedlar" });
  table.random = (faces) => faces - 1;
  for (let days = 0; days < 2; days++) await table.move(gm, at, "travel", { watches: 24 });
  const results = Object.values(table.state(at).checks).map(({ result }) => result);
  expect([results.length, results[0]]).toEqual([12, "A pedlar"]);
});

test("a hidden creature's second track is the GMs' to roll, until they show it", async () => {
  const sheet = { system: { attributes: { hp: { value: 8, max: 8 } } } };
  const goblin = table.addActor("Goblin", { isCharacter: false, isHidden: true, sheet });
  const at = `tracks@${goblin}`;
  await table.move(gm, "bloodied-rules@world", "split", { uuids: [goblin] });
  await table.write(SHEET + goblin, [{ path: ["system", "attributes", "hp", "value"], after: 0 }]);
  await table.move(gm, at, "call");
  expect([told(), table.panel(gm, at).waiting.userIds, table.panel(ann, at).problem.key]).toEqual([
    [[]],
    [gm.id],
    NOT_YOURS,
  ]);
  expect(await refusal(table.move(ann, at, "roll"))).toBe("core.refused.notNow");
  await table.move(gm, at, "show");
  await table.move(ann, at, "roll");
  expect([told(), table.thrown.map(({ audience }) => audience)]).toEqual([["table"], ["table"]]);
});

test("a heart is its owner's until it is shared, and again once the GM changes it", async () => {
  const at = `heart@${asa}`;
  const { screen } = trueLove;
  const lovers = (user) => screen.view(clientAt(table, user), { actor: undefined }).lovers.length;
  await table.move(gm, at, "strike", { name: "Odile" });
  expect([table.panel(bob, at).problem.key, lovers(ann), lovers(bob)]).toEqual([NOT_YOURS, 1, 0]);
  await table.move(gm, at, "show");
  expect([table.panel(bob, at).view.love.name, lovers(bob)]).toEqual(["Odile", 1]);
  await table.move(ann, at, "unshare");
  expect([lovers(bob), await refusal(table.move(bob, at, "show"))]).toEqual([0, "core.refused.notNow"]);
  await table.move(gm, at, "show");
  await table.move(gm, at, "setConditions", { isFaithful: false });
  expect([table.panel(bob, at).problem.key, table.panel(ann, at).view.love.isFaithful]).toEqual([NOT_YOURS, false]);
});

test("what came of a Stalk is for its player, on a page of their own, until it is shared", async () => {
  const at = await table.start(gm, "weeks", { members: [asa] });
  await table.move(ann, `routine@${asa}`, "add", { week: 1, kind: "stalk", note: "the miller" });
  await table.move(gm, at, "close");
  const subject = idIn(at, "reports");
  await table.move(gm, at, "tell", { subject, outcome: "He meets a wolf" });
  const readers = () =>
    [...table.documents]
      .filter(([uuid, { flags }]) => uuid.startsWith(PAGE) && flags.page?.includes("wolf"))
      .map(([, { flags }]) => JSON.parse(flags.page).audience ?? "table");
  const sees = (user) => JSON.stringify(table.panel(user, at)).includes("wolf");
  expect([readers(), sees(ann), sees(bob)]).toEqual([[[ann.id]], true, false]);
  expect(await refusal(table.move(bob, at, "share", { subject }))).toBe("core.refused.notNow");
  await table.move(gm, at, "share", { subject });
  expect([readers(), sees(bob)]).toEqual([["table"], true]);
});

describe("a check", () => {
  test.each([
    ["public", gm, "table"],
    ["private", gm, []],
    ["blind", gm, []],
    ["public", ann, "table"],
    ["private", ann, [ann.id]],
    ["blind", ann, []],
  ])("follows the roll mode %s of %o", async (rollMode, user, audience) => {
    await table.start(user, "reaction", { rollMode });
    expect(told()).toEqual([audience]);
  });

  test("about a hidden token is the GMs', encrypted, until it is shown", async () => {
    const lurker = table.addActor("Lurker", { isCharacter: false, isHidden: true });
    const at = await table.start(gm, "morale", { monsters: [ghost, lurker] });
    const isInTheOpen = () => JSON.stringify(table.stored(at.split("@")[1])).includes("Lurker");
    expect([told(), isInTheOpen(), table.panel(ann, at).problem.key]).toEqual([[[]], false, "core.refused.shut"]);
    await table.move(gm, at, "show");
    expect([told(), isInTheOpen(), table.panel(ann, at).view.monsters.length]).toEqual([["table"], true, 2]);
  });
});

describe("a disguise", () => {
  const beggar = { name: "Old Beggar", img: "beggar.png" };
  const queen = { name: "Lich Queen", img: "queen.png" };
  const seenBy = (user, name, uuid) => personView(table.browserOf(user), { name, uuid });

  test("shows its own name and picture, and the true name to a GM alone", () => {
    const uuid = table.addActor("Lich", { ...beggar, trueName: queen.name, faces: [beggar, queen] });
    expect(seenBy(ann, "Old Beggar 2", uuid)).toMatchObject({ img: beggar.img, trueName: undefined });
    expect(seenBy(gm, beggar.name, uuid)).toMatchObject({ ...beggar, trueName: queen.name });
  });

  test("is not linked to the true name when the GM types that", async () => {
    table.addActor("Lich", { ...beggar, trueName: queen.name, faces: [beggar, queen] });
    await table.move(gm, `circle@${asa}`, "add", { kind: "enemy", name: queen.name });
    expect(Object.values(table.flags(asa).relationships)).toMatchObject([{ name: queen.name, uuid: null }]);
  });

  test("that is put on after the GM's preparation is what an encounter shows, unless the token is hidden", async () => {
    const [uuid, graves] = [table.addActor("Lich", { ...queen, trueName: queen.name }), "graveyard@world"];
    await table.move(gm, graves, "addPlace", { name: "Crypt" });
    await table.move(gm, graves, "addSouls", { uuid, place: idIn(graves, "places") });
    await table.move(gm, graves, "editSoul", { subject: idIn(graves, "souls"), override: 9 });
    Object.assign(table.actor(uuid), beggar, { faces: [beggar, queen], isHidden: true });
    const at = await table.start(gm, "encounter", { place: idIn(graves, "places") });
    expect(table.panel(ann, at).view.veiled.dead).toEqual([]);
    table.actor(uuid).isHidden = false;
    await table.tidy();
    expect(table.panel(ann, at).view.haunt.dead).toMatchObject([{ person: beggar }]);
  });

  test("is not given away when its token is gone", () => {
    const uuid = table.addActor("Lich", { ...queen, trueName: queen.name, faces: [queen] });
    expect([seenBy(ann, beggar.name, uuid).img, currentName(table, { ...beggar, uuid })]).toEqual([null, beggar.name]);
  });
});
