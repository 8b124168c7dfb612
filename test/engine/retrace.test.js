import { beforeEach, expect, test } from "vitest";
import { SHEET } from "../../src/engine/moves/effect-kinds";
import { ann, DAY, gm, refusal, Table } from "../support/table.js";
import { say } from "../support/words.js";

const RULES = "bloodied-rules@world";
const HP = ["system", "attributes", "hp"];
let table, wight, ghoul;
const hp = (uuid) => table.flags(SHEET + uuid).system.attributes.hp;
const wound = (uuid, left) => table.write(SHEET + uuid, [{ path: [...HP, "value"], after: left }]);
const isOffered = (at) => table.panel(gm, at).undo?.offer !== undefined;

beforeEach(async () => {
  table = new Table();
  const sheet = { system: { attributes: { hp: { value: 45, max: 45 } } } };
  [wight, ghoul] = ["Wight", "Ghoul"].map((name) => table.addActor(name, { isCharacter: false, sheet }));
  await table.move(gm, RULES, "split", { uuids: [wight, ghoul] });
});

test("hit points, their maximum and the tracks are undone together or not at all", async () => {
  const at = `tracks@${wight}`;
  await wound(wight, 0);
  table.script = [40];
  await table.move(ann, at, "roll");
  await wound(wight, 35);
  expect([isOffered(at), await refusal(table.undo(at)), hp(wight)]).toEqual([
    false,
    "core.refused.notNow",
    { value: 35, max: 62 },
  ]);
  await wound(wight, 40);
  await table.undo(at);
  expect([hp(wight), table.state(at).bloodied.rolled]).toEqual([{ value: 0, max: 22 }, null]);
});

test("of a move on many, one who has changed since stays whole, and is named", async () => {
  await wound(wight, 17);
  await table.undo(RULES);
  expect([wight, ghoul].map((uuid) => [hp(uuid), !!table.flags(uuid).bloodied])).toEqual([
    [{ value: 17, max: 22 }, true],
    [{ value: 45, max: 45 }, false],
  ]);
  expect(say(table.posts.at(-1).summary)).toMatch(/left alone.*Wight/);
});

test("the fields of one entry stay together", async () => {
  const pip = table.addActor("Pip", { owner: ann });
  const at = `circle@${pip}`;
  await table.move(gm, at, "add", { name: "Tam" });
  const [subject] = Object.keys(table.state(at).relationships);
  await table.move(gm, at, "backdate", { subject, weeksAgo: 2 });
  await table.write(pip, [{ path: ["relationships", subject, "tendedAt"], after: 5 }]);
  expect([isOffered(at), table.state(at).relationships[subject].byGm]).toEqual([false, true]);
});

test("the clock's undo is not offered once a closed week has moved the clock on", async () => {
  const weeks = await table.start(gm, "weeks", { members: [table.addActor("Pip", { owner: ann })] });
  await table.move(gm, "calendar@world", "advance", { days: 1 });
  expect(isOffered("calendar@world")).toBe(true);
  await table.move(gm, weeks, "close");
  expect([table.now > DAY, isOffered("calendar@world")]).toEqual([true, false]);
  await table.undo(weeks);
  await table.undo("calendar@world");
  expect(table.now).toBe(0);
});

test("nor is an undo on a duplicate of the actor that the move was made on", async () => {
  const pip = table.addActor("Pip", { owner: ann });
  await table.move(gm, `circle@${pip}`, "add", { name: "Tam" });
  const twin = table.addActor("Twin", { flags: structuredClone(table.stored(pip)) });
  expect([pip, twin].map((uuid) => isOffered(`circle@${uuid}`))).toEqual([true, false]);
});

test("a marriage's award is not taken back without its XP, to be given twice", async () => {
  const pip = table.addActor("Pip", { owner: ann, sheet: { system: { details: { xp: { value: 0 } } } } });
  const at = `heart@${pip}`;
  const setXp = (after) => table.write(SHEET + pip, [{ path: ["system", "details", "xp", "value"], after }]);
  await table.move(gm, at, "strike", { name: "Odile" });
  await table.move(gm, at, "marry");
  await table.move(gm, at, "award");
  await setXp(1050);
  expect(isOffered(at)).toBe(false);
  await setXp(1000);
  await table.undo(at);
  expect([table.facts(pip).xp, table.state(at).trueLove.marriage.awarded]).toEqual([0, 0]);
});

test("a week is taken back with its training, though the hit points of its rest have changed since", async () => {
  const sheet = { system: { details: { level: 1 }, attributes: { hp: { value: 1, max: 9 } } } };
  const pip = table.addActor("Pip", { owner: ann, sheet });
  const weeks = await table.start(gm, "weeks", { members: [pip] });
  await table.move(gm, `routine@${pip}`, "plan", { week: 1, actions: [{ kind: "train" }, { kind: "rest" }] });
  await table.move(gm, weeks, "close");
  expect([table.flags(pip).training.weeks, hp(pip).value]).toEqual([1, 9]);
  await wound(pip, 4);
  await table.undo(weeks);
  expect([table.state(weeks).week, table.flags(pip).training?.weeks ?? 0, hp(pip).value]).toEqual([1, 0, 4]);
});
