import { expect, test } from "vitest";
import { editsFor } from "../../src/systems";
import { holdRest } from "../../src/systems/dnd5e-rest";

const uses = (...periods) => ({ spent: 1, recovery: periods.map((period) => ({ period, type: "recoverAll" })) });
const item = (id, type, system, rest) => ({ id, type, name: id, system, ...rest });
const empty = { value: 0, max: 2 };
const actor = (more) => ({
  type: "character",
  system: {
    attributes: { hp: { value: 3, max: 30, temp: 4 }, exhaustion: 2 },
    spells: { spell1: { value: 3, max: 2 }, spell2: empty, spell3: empty, spell4: empty, pact: empty },
  },
  items: [
    item("warlock", "class", { levels: 3, hd: { denomination: "d8", spent: 3 } }),
    item("fighter", "class", { levels: 3, hd: { denomination: "d10", spent: 2 } }),
    item("surge", "feat", { uses: uses("sr") }, { flags: { dnd5e: { advancementOrigin: "fighter.a" } } }),
    item("luck", "feat", { uses: uses("sr") }, { flags: { dnd5e: { advancementOrigin: "warlock.a" } } }),
    item("arcanum", "spell", { level: 6, uses: uses("lr") }),
    item("wand", "weapon", {
      uses: { spent: 1, recovery: [{ period: "dawn", type: "formula" }] },
      activities: new Map([["a", { _id: "a", uses: uses("lr") }]]),
    }),
  ],
  ...more,
});
const edits = (deed, more) =>
  Object.fromEntries(
    editsFor("dnd5e", actor(more), deed).map(({ item, path, value }) => [
      [item, path].filter(Boolean).join(" "),
      value,
    ]),
  );

test("Rest is a long rest without the higher spells", () => {
  expect(edits({ kind: "rest", level: 2 })).toEqual({
    "attributes.hp.value": 30,
    "attributes.hp.temp": 0,
    "attributes.exhaustion": 1,
    "fighter hd.spent": 0,
    "warlock hd.spent": 0,
    "spells.pact.value": 2,
    "spells.spell2.value": 2,
    "surge uses.spent": 0,
    "luck uses.spent": 0,
    "wand activities.a.uses.spent": 0,
  });
});

test("the 2014 rules give back half the hit dice, the largest first", () => {
  expect(edits({ kind: "rest", level: 2 }, { setting: () => "legacy" })).toMatchObject({
    "fighter hd.spent": 0,
    "warlock hd.spent": 2,
  });
});

test("a renewal touches spells up to its level, and nothing else", () => {
  const renewed = (level) => Object.keys(edits({ kind: "renew", tradition: "arcane", level }));
  expect(renewed(3)).toEqual(["spells.spell2.value", "spells.spell3.value"]);
  expect(renewed(6).slice(2)).toEqual(["spells.spell4.value", "arcanum uses.spent"]);
});

function held(type, isOutOfFavour, more) {
  const result = {
    type,
    updateData: {
      "system.spells.spell3.value": 2,
      "system.spells.pact.value": 2,
      system: { spells: { spell2: { value: 2 }, spell4: { value: 2 } } },
    },
    updateItems: ["surge", "luck", "arcanum"].map((_id) => ({ _id })),
    ...more,
  };
  const rule = holdRest(actor(), result, { highestSpell: 2, isOutOfFavour });
  return [
    rule,
    JSON.stringify(result.updateData).match(/\w+(?=\.value|":\{"value)/g),
    result.updateItems.map(({ _id }) => _id),
  ];
}

test("the sheet's long rest is held to 2nd level, whether its keys are dotted or nested", () => {
  expect(held("long", true)).toEqual(["spells", ["pact", "spell2"], ["surge", "luck"]]);
});

test("a short rest withholds the pact's powers only from the out of favour, and not after a night's sleep", () => {
  expect(held("short", true)).toEqual(["favour", ["spell3", "spell2", "spell4"], ["surge", "arcanum"]]);
  expect([held("short", false)[0], held("short", true, { newDay: true })[0]]).toEqual([undefined, undefined]);
});
