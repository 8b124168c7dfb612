// What subsystems make of the facts that differ between systems.
import path from "node:path";
import { expect, test } from "vitest";
import { STATUS } from "../../src/engine/moves/effect-kinds";
import { partyLevelIn } from "../../src/subsystems/two-torches/morale";
import { readFacts } from "../../src/systems";
import { readJSON } from "../host/server/json-file.js";
import { ann, gm, refusal, Table } from "../support/table.js";

const RULES = "bloodied-rules@world";
const factsOf = (system, name) =>
  readFacts(system, readJSON(path.join(import.meta.dirname, "actors", system, `${name}.json`)));

function monsters(...values) {
  const table = new Table();
  const uuids = values.map((value, index) =>
    table.addActor(`Ogre${index}`, {
      isCharacter: false,
      sheet: { system: { attributes: { hp: { value, max: 30 } } } },
    }),
  );
  const hp = (uuid = uuids[0]) => table.flags(`Sheet.${uuid}`).system.attributes.hp;
  return { table, uuids, hp, status: (uuid = uuids[0]) => table.flags(STATUS + uuid) };
}

test("a creature that is down gets no tracks, and does not keep the others from theirs", async () => {
  const { table, uuids, hp, status } = monsters(0, 12, 30);
  status(uuids[1]).isDefeated = true;
  expect(await refusal(table.move(gm, RULES, "split", { uuids: uuids.slice(0, 2) }))).toBe("bloodied.refused.fallen");
  await table.move(gm, RULES, "split", { uuids });
  expect(uuids.map((uuid) => [hp(uuid).max, Boolean(table.flags(uuid).bloodied)])).toEqual([
    [30, false],
    [30, false],
    [15, true],
  ]);
});

test("the mark of the defeated goes with a second track that leaves it standing, or with a restoring", async () => {
  const { table, uuids, hp, status } = monsters(30);
  const at = `tracks@${uuids[0]}`;
  await table.move(gm, RULES, "split", { uuids });
  [hp().value, status().isDefeated, table.script] = [0, true, [9, 4]];
  const marks = [];
  for (const step of [
    () => table.move(ann, at, "roll"),
    () => table.undo(at),
    () => table.move(gm, at, "roll", { spare: 4 }),
    () => table.move(gm, RULES, "restore", { uuids }),
  ]) {
    await step();
    marks.push(status().isDefeated);
  }
  expect(marks).toEqual([false, true, true, false]);
});

test("tracks of format 1, which kept no bonus, are restored to the maximum that they noted", async () => {
  const { table, uuids, hp } = monsters(15);
  const bloodied = {
    name: "Ogre",
    unbloodied: 32,
    faces: 65,
    times: 1,
    original: { value: 65, max: 65 },
    rolled: null,
  };
  Object.assign(table.documents.get(uuids[0]), {
    flags: { formats: { tracks: 1 }, bloodied },
    facts: { maxHpBonus: 15 },
  });
  await table.move(gm, RULES, "restore", { uuids });
  expect(hp()).toEqual({ value: 65, max: 65 });
});

test("monsters that never check morale in their own game roll no die", async () => {
  const table = new Table();
  const all = [
    ["ose", "bone-walker"],
    ["shadowdark", "barrow-king"],
    ["morkborg", "hollow-knight"],
    ["shadowdark", "raider"],
  ];
  const uuids = all.map(([system, name]) => table.addActor(name, { isCharacter: false, facts: factsOf(system, name) }));
  table.script = [7];
  const at = await table.start(gm, "morale", { monsters: uuids });
  expect(Object.values(table.state(at).monsters).map(({ face }) => face)).toEqual([null, null, null, 7]);
});

test("a dnd5e character with no class yet counts as of the first level", () => {
  const table = new Table();
  table.addActor("Tam", { owner: ann, sheet: { system: { details: { level: 0 } } } });
  expect(partyLevelIn(table)).toBe(1);
});

test.each([
  ["ose", "sellsword", 1000],
  ["mausritter", "mouse", 1000],
  ["pf2e", "duellist", 500],
  ["dcc", "warrior", 20],
  ["shadowdark", "shieldbearer", 5],
  ["wwn", "expert", 2],
])("in %s, a wedding gives the %s %i XP", async (system, name, xp) => {
  const table = new Table();
  const sheet = { system: { details: { xp: { value: 0 } } } };
  const uuid = table.addActor("Tam", { owner: ann, sheet, facts: { xpPerGold: factsOf(system, name).xpPerGold } });
  const at = `heart@${uuid}`;
  await table.move(gm, at, "strike", { name: "Odile" });
  await table.move(gm, at, "marry");
  expect(JSON.stringify(table.panel(gm, at).view)).toContain(`"due":{"xp":${xp},`);
  await table.move(gm, at, "award");
  expect([table.facts(uuid).xp, await refusal(table.move(gm, at, "award"))]).toEqual([
    xp,
    "true-love.refused.nothingDue",
  ]);
});
