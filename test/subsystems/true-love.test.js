import { beforeEach, describe, expect, test } from "vitest";
import { ann, bob, DAY, gm, refusal, Table } from "../support/table.js";

const YEAR = 365 * DAY;
const NO = "core.refused.notNow";
let table, at, asa;
const move = (user, name, payload) => table.move(user, at, name, payload);
const view = (user = gm) => table.panel(user, at).view;
const xp = () => table.flags(`Sheet.${asa}`).system.details.xp.value;

beforeEach(() => {
  table = new Table();
  asa = table.addActor("Asa", {
    owner: ann,
    facts: { saveSpell: 15, savePoison: 12 },
    sheet: { system: { details: { xp: { value: 0 } } } },
  });
  at = `heart@${asa}`;
});

test("criteria lock once set, and cannot be set with someone already in sight", async () => {
  const set = (user) => refusal(move(user, "setCriteria", { criteria: "Poets" }));
  await move(gm, "meet", { name: "Odile" });
  const late = await set(ann);
  await move(gm, "spare");
  expect([late, await set(bob), await set(ann), await set(ann), await set(gm)]).toEqual([
    NO,
    NO,
    "accepted",
    NO,
    "accepted",
  ]);
});

test.each([
  [[3, 15], undefined],
  [[14, 14], "Odile"],
])("a save of %j against 15 leaves them loving %s", async (dice, name) => {
  await move(gm, "meet", { name: "Odile" });
  expect(view(ann).meeting.odds.percent).toBe(49);
  table.script = dice;
  await move(ann, "save");
  expect([table.state(at).trueLove?.name, await refusal(move(gm, "meet", { name: "Tam" }))]).toEqual([
    name,
    name ? NO : "accepted",
  ]);
});

test("a save that the sheet lacks is asked for", async () => {
  table.documents.get(asa).facts = {};
  await move(gm, "meet", { name: "Odile" });
  expect([view(ann).meeting.facts.fields.length, await refusal(move(ann, "save"))]).toEqual([
    1,
    "true-love.refused.noTarget",
  ]);
});

describe("in love", () => {
  beforeEach(async () => {
    await move(gm, "strike", { name: "Odile" });
    await move(gm, "setConditions", { lovesBack: "yes" });
  });

  test("an anniversary is a day, whatever the hour of the wedding", async () => {
    table.now = DAY / 2;
    await move(gm, "marry");
    table.now = YEAR;
    expect(view().love.marriage).toMatchObject({ worth: 2000, year: { label: { data: { count: 365 } } } });
  });

  test("marriage doubles after each whole good year, and only the increase is awarded, less debt", async () => {
    await move(gm, "marry");
    await move(gm, "award");
    const worths = [];
    const on = async (years, conditions) => {
      table.now = years * YEAR;
      if (conditions) await move(gm, "setConditions", conditions);
      worths.push(view().love.marriage.worth);
    };
    await on(0.99);
    await on(2.5, { isImperilled: true });
    await on(2.6, { isImperilled: false });
    await on(3.9);
    await on(4);
    await move(gm, "setDebt", { xpDebt: 500 });
    await move(gm, "award");
    expect([worths, xp(), table.state(at).xpDebt]).toEqual([[1000, 4000, 4000, 4000, 8000], 7500, 0]);
    table.now = 0;
    expect(await refusal(move(gm, "award"))).toBe("true-love.refused.nothingDue");
  });

  test("peril brings no moon save; loss brings one for each full moon, in one click", async () => {
    await table.move(gm, "calendar@world", "setMoon", { moon: "full" });
    await move(gm, "setConditions", { isImperilled: true });
    const inPeril = view().love.grief;
    await move(gm, "setConditions", { isAlive: false });
    table.now = 27 * DAY;
    const early = await refusal(move(ann, "moonSave"));
    table.now = 90 * DAY;
    table.script = [12, 20, 13];
    await move(ann, "moonSave");
    expect([inPeril, early, table.script, table.state(at).lovesickness, view().love.grief.due]).toEqual([
      null,
      NO,
      [],
      null,
      0,
    ]);
  });

  test("a sickness is dated from the moon that brought it", async () => {
    await table.move(gm, "calendar@world", "setMoon", { moon: "full" });
    await move(gm, "setConditions", { isAlive: false });
    table.now = 90 * DAY;
    table.script = [20, 1, 6, 6];
    await move(ann, "moonSave");
    expect([table.state(at).lovesickness.since / DAY, view().sickness.isDespair]).toEqual([56, true]);
  });

  async function sicken() {
    await move(gm, "setConditions", { lovesBack: "no" });
    table.script = [11, 2, 3];
    await move(gm, "moonSave");
  }

  test("the sickness becomes a despair that outlasts the love, and that only the kiss cures", async () => {
    await sicken();
    table.now = 4 * DAY;
    const before = view().sickness.isDespair;
    table.now = 5 * DAY;
    await move(gm, "abate");
    await move(gm, "offerCure");
    await move(ann, "consent");
    expect([before, view().sickness, await refusal(move(gm, "heal", { by: "medicine" }))]).toMatchObject([
      false,
      { isDespair: true, isAbated: true },
      "true-love.refused.onlyKiss",
    ]);
    await move(gm, "heal", { by: "kiss" });
    expect(table.state(at).lovesickness).toBe(null);
  });

  test("the cure needs the player's own click", async () => {
    await sicken();
    const consent = (user, consents) => refusal(move(user, "consent", { consents }));
    const unoffered = await consent(ann);
    await move(gm, "offerCure");
    expect([
      unoffered,
      await consent(gm),
      await consent(bob),
      await consent(ann, false),
      table.state(at).trueLove.name,
    ]).toEqual([NO, NO, NO, "accepted", "Odile"]);
    await move(gm, "offerCure");
    await consent(ann);
    expect(table.state(at)).toMatchObject({ trueLove: null, lovesickness: null });
  });
});

test("what is posted of a heart is whispered to its players, and to the GMs", async () => {
  const queen = `heart@${table.addActor("Queen")}`;
  await table.move(gm, queen, "meet", { name: "The spy" });
  await table.undo(queen);
  await move(gm, "meet", { name: "Odile" });
  expect(table.posts.map(({ audience }) => audience)).toEqual([[], [], [ann.id]]);
});

test("a player is told of a love that came with no save, and a widower is not called married", async () => {
  await move(gm, "strike", { name: "Odile" });
  const struck = [view(ann).isFated, view(ann).love.standing, table.panel(ann, at).teaching.advice.key];
  expect(struck).toEqual([true, "lovestruck", "true-love.advice.love"]);
  await move(gm, "marry");
  await move(gm, "setConditions", { isAlive: false });
  expect(view(ann)).toMatchObject({ isFated: false, love: { standing: "widowed", marriage: { year: false } } });
});
