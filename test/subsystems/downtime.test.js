import { beforeEach, describe, expect, test } from "vitest";
import { targetAt } from "../../src/engine/definition/procedure";
import { look } from "../../src/engine/view/scope";
import { weeks } from "../../src/subsystems/downtime/party";
import { seatsOf } from "../../src/subsystems/downtime/party-view";
import { restLimits } from "../../src/subsystems/downtime/rests";
import { summaryOf } from "../../src/subsystems/downtime/summary";
import { render } from "../support/paint.js";
import { ann, bob, DAY, gm, refusal, Table } from "../support/table.js";
import { say } from "../support/words.js";

const PLAIN = {
  level: 3,
  extraAttacks: 0,
  cunningAction: false,
  warlock: false,
  casterKind: "none",
  stealth: 5,
  investigation: -1,
};

function caster(identifier) {
  const spells = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`spell${n}`, { value: 0, max: 2 }]));
  const items = { c: { type: "class", name: identifier, system: { identifier, levels: 9 } } };
  return { system: { spells, attributes: { hp: { value: 1, max: 40 } } }, items };
}

let table, at, asa, cleric, warlock;
const routine = (uuid) => table.state(`routine@${uuid}`);
const act = (user, uuid, move, payload) =>
  table.move(user, `routine@${uuid}`, move, { week: table.state(at).week, ...payload });
const set = (uuid, move, payload) => table.move(gm, `routine@${uuid}`, move, payload);
const plan = (uuid, ...actions) =>
  act(gm, uuid, "plan", { actions: actions.map((each) => (each.kind ? each : { kind: each })) });
const close = (options) => table.move(gm, at, "close", options);
const report = (uuid) => Object.values(table.state(at).reports).find((each) => each.uuid === uuid);
const remarks = (uuid) => report(uuid).remarks.map(({ text }) => say(text));
const did = (uuid) => report(uuid).actions.map(({ kind }) => kind);
const slots = (uuid) => Object.values(table.flags(`Sheet.${uuid}`).system.spells).map(({ value }) => value);
const drain = (uuid) => Object.values(table.flags(`Sheet.${uuid}`).system.spells).forEach((slot) => (slot.value = 0));
async function live(uuid, ...plans) {
  for (const actions of plans) {
    await plan(uuid, ...actions);
    await close();
  }
}

beforeEach(async () => {
  table = new Table();
  asa = table.addActor("Asa", { owner: ann, facts: { ...PLAIN, chaMod: -1, strMod: 1, intimidationBonus: 0 } });
  cleric = table.addActor("Cleric", { owner: bob, sheet: caster("cleric") });
  warlock = table.addActor("Warlock", { facts: { ...PLAIN, warlock: true } });
  at = await table.start(gm, "weeks", { members: [asa, cleric, warlock] });
});

describe("planning", () => {
  test("a player plans alone, for their own character and an open week", async () => {
    const alone = (user, payload) => refusal(table.send(user, table.request(`routine@${asa}`, "add", payload), true));
    expect([
      await alone(ann, { week: 4, kind: "work" }),
      await alone(ann, { week: 5, kind: "work" }),
      await alone(bob, { week: 1, kind: "work" }),
      await refusal(table.send(ann, table.request(at, "close"), true)),
    ]).toEqual(["accepted", "downtime.refused.notOpen", "core.refused.noGm", "core.refused.noGm"]);
    expect(Object.keys(routine(asa).plans)).toEqual(["w4"]);
  });

  test.each([
    [["work", "work"], false],
    [["maintain", "maintain"], true],
    [
      [
        { kind: "other", note: "Sail" },
        { kind: "other", note: "sail." },
      ],
      false,
    ],
    [
      [
        { kind: "other", note: "Sail" },
        { kind: "other", note: "Sing" },
      ],
      true,
    ],
    [["work", "rest", "study", "stalk"], false],
    [["work", "rest", "study", { kind: "prayer", isFree: true }], true],
    [["errand"], false],
  ])("%j is legal: %s", async (actions, isLegal) => {
    expect(await refusal(plan(asa, ...actions))).toBe(isLegal ? "accepted" : "downtime.refused.illegal");
  });

  test("only the GM waives an action's cost, and a click on a row that has moved does nothing", async () => {
    await plan(asa, "prayer", "work");
    expect([
      await refusal(act(ann, asa, "edit", { index: 0, kind: "prayer", isFree: true })),
      await refusal(act(ann, asa, "drop", { index: 0, kind: "work" })),
    ]).toEqual(["core.refused.gmOnly", "core.refused.stale"]);
    await act(ann, asa, "edit", { index: 1, kind: "work", note: "at the forge" });
    await act(ann, asa, "edit", { index: 1, kind: "work", who: "x" });
    expect(routine(asa).plans.w1.actions[1]).toMatchObject({ note: "at the forge", who: "x" });
  });

  test("copying for the party fills gaps and overwrites nobody", async () => {
    await live(asa, ["study"]);
    await plan(cleric, "prayer");
    await act(ann, asa, "add", { week: 4, kind: "bully" });
    await table.move(gm, at, "fill");
    const kinds = (uuid) => [2, 3, 4, 5].map((week) => routine(uuid).plans[`w${week}`].actions[0].kind);
    expect([kinds(asa), kinds(cleric)]).toEqual([["study", "study", "bully", "bully"], Array(4).fill("prayer")]);
    expect(await refusal(table.move(gm, at, "repeat"))).toBe("downtime.refused.nothingToFill");
  });

  test("a character who fills the empty weeks copies the week that is shown", async () => {
    await plan(asa, "work");
    await act(ann, asa, "add", { week: 2, kind: "stalk" });
    await act(ann, asa, "fill");
    expect(Object.values(routine(asa).plans).map(({ actions }) => actions[0].kind)).toEqual([
      "work",
      "stalk",
      "work",
      "work",
    ]);
  });

  test("a character is in one party, and must be an actor", async () => {
    expect([
      await refusal(table.start(gm, "weeks", { members: [asa] })),
      await refusal(table.move(gm, at, "join", { name: "Nobody" })),
    ]).toEqual(["downtime.refused.inAnother", "downtime.refused.needsActor"]);
  });
});

describe("closing a week", () => {
  test("with no plan: Work, Rest, and the errand or the running streak", async () => {
    await live(cleric, ["prayer"]);
    await close();
    expect([did(asa), did(cleric), did(warlock)]).toEqual([
      ["work", "rest"],
      ["work", "rest", "prayer"],
      ["work", "rest", "errand"],
    ]);
    await act(gm, asa, "choose", { choice: "study" });
    await close();
    expect([did(asa), report(asa).byGm]).toEqual([["work", "rest", "study"], true]);
  });

  test("what is no longer legal is dropped by name, and the rest goes ahead", async () => {
    await plan(asa, "work", "train", "study");
    await plan(cleric, "prayer");
    await set(asa, "set", { actions: 2 });
    table.documents.delete(warlock);
    await close();
    expect([did(asa), did(cleric), remarks(asa)[0]]).toEqual([
      ["work", "train"],
      ["prayer"],
      "Study is dropped: no action is left for it.",
    ]);
  });

  test("Rest renews two levels, each week of Prayer one more, and Research none of a cleric's", async () => {
    const after = async (...actions) => (drain(cleric), await live(cleric, actions), slots(cleric));
    expect([
      await after("rest"),
      await after("prayer"),
      await after("prayer"),
      await after("research"),
      await after("prayer"),
    ]).toEqual([
      [2, 2, 0, 0, 0],
      [2, 2, 2, 0, 0],
      [2, 2, 2, 2, 0],
      [0, 0, 0, 0, 0],
      [2, 2, 2, 0, 0],
    ]);
  });

  test("a level takes its weeks with an unbroken half, and starts again once it is taken", async () => {
    await live(asa, ["train"], ["work"], ["train"], ["work"], ["train"]);
    expect(remarks(asa)).toContain("Level 4: 1 more week of training.");
    await live(asa, ["train"]);
    expect(remarks(asa)).toContain("Level 4: the training is done.");
    table.documents.get(asa).facts.level = 4;
    await live(asa, ["train"]);
    expect(remarks(asa)).toContain("Level 5: 3 more weeks of training.");
  });

  test("a language takes the GM's weeks, and an early ability a mentor", async () => {
    const enrol = (payload) => refusal(table.move(ann, `routine@${asa}`, "enrol", payload));
    expect([await enrol({ goal: "ability", name: "Parry" }), await enrol({ name: "Elvish" })]).toEqual([
      "downtime.refused.noMentor",
      "accepted",
    ]);
    const [course] = Object.keys(routine(asa).courses);
    await set(asa, "setCourse", { subject: course, needed: 4, weeks: 3, run: 1 });
    await live(asa, [{ kind: "train", course }]);
    expect([remarks(asa)[0], routine(asa).training.weeks]).toEqual(["Elvish: the training is done.", 0]);
  });

  test("opening balances count as weeks that were played", async () => {
    await set(cleric, "set", { prayer: 2, stress: 1 });
    await live(cleric, ["prayer", "carouse"]);
    expect([slots(cleric), routine(cleric).stress]).toEqual([[2, 2, 2, 2, 2], 0]);
  });

  test("favour goes with a week without the errand, and comes back with one", async () => {
    await table.move(gm, "rests@world", "set", { holdsRests: true });
    await live(warlock, ["work"]);
    expect([remarks(warlock), restLimits(table, warlock)]).toEqual([
      ["The patron’s favour is lost."],
      { highestSpell: 2, isOutOfFavour: true },
    ]);
    await live(warlock, ["errand"]);
    expect(restLimits(table, warlock).isOutOfFavour).toBe(false);
  });

  test("Stalk rolls Stealth and Investigation", async () => {
    table.script = [12, 7];
    await live(asa, ["work", "stalk"]);
    expect(remarks(asa)).toEqual([
      "Stealth 17 (12 + 5), to go unnoticed.",
      "Investigation 6 (7 − 1), to find things out.",
    ]);
  });

  test("an adventuring week breaks streaks, and is not what the next week repeats", async () => {
    await live(cleric, ["prayer"]);
    await table.move(gm, at, "adventure", { week: 2 });
    await live(cleric, ["prayer", "study"]);
    expect([did(cleric), routine(cleric).downtime.prayer, routine(cleric).lastActions.length]).toEqual([[], 0, 1]);
  });

  test.each([
    [0, 7],
    [3, 7],
    [400, 400],
    [-400, -393],
  ])("with world time at day %i, it ends on day %i, one week on", async (now, then) => {
    table.now = now * DAY;
    await close();
    expect([table.now / DAY, table.state(at).week]).toEqual([then, 2]);
  });

  test("a party that is behind world time catches up before it moves the clock, or skips to today", async () => {
    const days = [];
    table.now = 17 * DAY;
    for (let week = 1; week <= 4; week++) days.push((await close(), table.now / DAY));
    table.now = 50 * DAY;
    await table.move(gm, at, "today");
    await close();
    expect([...days, table.now / DAY]).toEqual([17, 17, 21, 28, 57]);
  });

  test.each([
    [2, /2 weeks ahead of this party\. Its weeks close without/],
    [9, /9 weeks ahead of this party, too far to catch up/],
    [57, /57 weeks ahead of this party, too far to catch up/],
  ])("world time that is %i weeks ahead is said to be", (count, words) => {
    table.now = (7 * count + 3) * DAY;
    expect(render("card", table.panel(gm, at))).toMatch(words);
  });

  test("plans go with the party that they were made in", async () => {
    await plan(asa, "study");
    await plan(cleric, "study");
    await table.move(gm, at, "leave", { subject: Object.keys(table.state(at).members)[0] });
    expect([routine(asa).plans, Object.keys(routine(cleric).plans)]).toEqual([{}, ["w1"]]);
    await table.move(gm, at, "finish");
    expect(routine(cleric).plans).toEqual({});
  });

  test("one undo takes back sheets, records, bonds, time and the page", async () => {
    await plan(asa, "train", { kind: "befriend", who: "Tam" });
    await plan(cleric, "rest", "prayer");
    const page = `Page.${at.split(".")[1]}.week000000000001`;
    const facts = () => [
      table.state(at),
      routine(asa),
      routine(cleric),
      table.state(`circle@${asa}`),
      slots(cleric),
      table.now,
      table.flags(page).page,
    ];
    const before = facts();
    await close();
    expect(facts().filter((fact, index) => JSON.stringify(fact) === JSON.stringify(before[index]))).toEqual([]);
    await table.undo(at);
    expect(facts()).toEqual(before);
  });

  test.each([1, 2, 3, 4, 5, 6, 7, 8])("a referee who stops at write %i loses and doubles nothing", async (fatal) => {
    await plan(cleric, "rest", "prayer");
    let writes = 0;
    table.beforeWrite = () => {
      if (++writes >= fatal) throw new Error("gone");
    };
    const request = table.request(at, "close");
    await table.send(gm, request).catch(() => {});
    table.beforeWrite = () => {};
    await table.send(gm, request);
    await table.tidy();
    expect([routine(cleric).downtime.prayer, slots(cleric), table.now, table.load(at).head.doubts]).toEqual([
      1,
      [2, 2, 2, 0, 0],
      7 * DAY,
      [],
    ]);
  });
});

describe("the friendship actions", () => {
  const bonds = () =>
    Object.values(table.state(`circle@${asa}`).relationships).map(({ name, tendedAt }) => [name, tendedAt / DAY]);
  const add = (name) => table.move(ann, `circle@${asa}`, "add", { name });

  test("build, tend the named and then the neglected, and warn of a lapse", async () => {
    for (const name of ["Odile", "Old Tam", "Wat"]) await add(name);
    for (let week = 1; week <= 4; week++) await close();
    await plan(asa, { kind: "maintain", who: "tam, Zed" }, "maintain", { kind: "befriend", who: "Ivo" });
    const preview = table.panel(gm, at).view.preview[0].remarks.map(({ text }) => say(text));
    await close();
    expect(bonds()).toEqual([
      ["Odile", 28],
      ["Old Tam", 28],
      ["Wat", 0],
      ["Ivo", 28],
    ]);
    expect(preview).toEqual(remarks(asa));
    expect(preview).toEqual(expect.arrayContaining(["No friend is called “Zed”.", "Friendship lapses with Wat."]));
    await live(asa, [{ kind: "befriend", who: "wat" }]);
    expect(bonds().slice(2)).toEqual([
      ["Wat", 35],
      ["Ivo", 28],
    ]);
  });

  test.each([0, 3, 6])("bonds age with each closed week, though the clock stays at day %i", async (day) => {
    await add("Odile");
    table.now = day * DAY;
    const left = [];
    for (let week = 1; week <= 5; week++) {
      await close({ days: 0 });
      left.push(say(table.panel(ann, `circle@${asa}`).view.groups[0].bonds[0].deadline.label ?? "lapsed"));
    }
    expect([left, table.now]).toEqual([
      ["3 weeks left", "2 weeks left", "lapses next week", "lapses this week", "lapsed"],
      day * DAY,
    ]);
    expect(remarks(asa)).toContain("Friendship lapses with Odile.");
  });

  test("a bond that is tended off the clock holds, and one that the clock has aged is not aged again", async () => {
    await add("Odile");
    for (let week = 1; week <= 6; week++) {
      await plan(asa, "maintain");
      await close({ days: 0 });
    }
    expect(bonds()).toEqual([["Odile", -7]]);
    table.now = 14 * DAY;
    for (let week = 1; week <= 2; week++) await close();
    expect([bonds(), table.now]).toEqual([[["Odile", -7]], 14 * DAY]);
  });

  describe("Build friendship with several names", () => {
    const which = () => table.panel(ann, at).view.mine[0].planners[0].rows[0].which;
    const answer = ({ at, move, payload }, more) => table.move(ann, at, move, { ...payload, ...more });
    beforeEach(() => plan(asa, { kind: "befriend", who: "Tam and Odile" }));

    test("asks the player which", async () => {
      expect(which().names.map(({ name }) => name)).toEqual(["Tam", "Odile"]);
      await answer(which().names[1].send);
      expect(which()).toBe(false);
      await close();
      expect(bonds()).toEqual([["Odile", 0]]);
    });

    test("takes it as one name on their word, and then knows it", async () => {
      await answer(which().one);
      await close();
      await live(asa, [{ kind: "befriend", who: "Tam and Odile" }]);
      expect(bonds()).toEqual([["Tam and Odile", 7]]);
    });

    test("records nobody if the week closes first, and can still be answered once", async () => {
      await close();
      expect([bonds(), remarks(asa)[0]]).toEqual([[], expect.stringMatching(/names Tam and Odile\. Which one\?/)]);
      const [{ offer, field }] = table.panel(ann, at).followUps;
      await answer(offer, { name: field.options[0].value, cause: offer.cause });
      expect([bonds(), table.panel(ann, at).followUps]).toEqual([[["Tam", 7]], []]);
    });
  });

  test("bully as many as can be kept afraid", async () => {
    await live(asa, [{ kind: "bully", who: "Ned and Col" }]);
    expect([bonds(), remarks(asa)[1]]).toEqual([[["Ned", 0]], "Col is not cowed: only 1 can be kept afraid."]);
  });

  test("are only words while relationships is off", async () => {
    table.off = ["relationships"];
    await live(asa, ["work", { kind: "befriend", who: "Ivo" }]);
    expect([did(asa), remarks(asa), bonds()]).toEqual([["work", "befriend"], [], []]);
  });
});

test("a course that is begun again is the same course", async () => {
  for (const name of ["Elvish", "elvish"]) await set(asa, "enrol", { name, mentor: name });
  expect(Object.values(routine(asa).courses)).toMatchObject([{ name: "Elvish", mentor: "elvish" }]);
});

test("a summary is one character's own, and under 2,000 characters however much is written", async () => {
  const summary = () => {
    const scope = look({ world: table, user: gm }, weeks, targetAt(at).uuid);
    return summaryOf({ world: table, say }, scope.state, seatsOf(scope)[0]);
  };
  await plan(cleric, { kind: "stalk", note: "the cleric’s business" });
  table.script = [1, 1];
  await live(asa, ["work", "train"]);
  expect(summary()).toMatch(/Work and Train[^]*Level 4: 2 more weeks[^]*Week 5: no plan yet[^]*3 actions/);
  expect(summary()).not.toMatch(/cleric/i);
  await set(asa, "set", { actions: 30 });
  await table.move(gm, at, "tell", { subject: Object.keys(table.state(at).reports)[0], outcome: "😀".repeat(5000) });
  await plan(asa, ...Array.from({ length: 30 }, (_, n) => ({ kind: "other", note: `${n} `.padEnd(200, "x") })));
  await act(ann, asa, "fill");
  expect(summary().length).toBeLessThan(2000);
  expect([summary().isWellFormed(), /Week 5: [^]*For example/.test(summary())]).toEqual([true, true]);
});

describe("what is still to be answered", () => {
  const questions = (user = gm) => table.panel(user, at).view.questions;
  const page = (week) => JSON.stringify(table.flags(`Page.${at.split(".")[1]}.week${String(week).padStart(12, "0")}`));

  beforeEach(async () => {
    await plan(asa, "work", { kind: "stalk", note: "the miller" });
    table.script = [12, 3];
    await close();
    await close();
    await close();
  });

  test("outlasts later weeks, with its rolls, for the GM alone", () => {
    const [{ ofWeek, described, remarks }, ...others] = questions().list;
    expect([questions().owed, others, ofWeek, say(described)]).toEqual([1, [], 1, "Stalk (the miller)"]);
    expect(remarks.map(({ text }) => say(text))).toEqual([
      expect.stringMatching(/^Stealth 17/),
      expect.stringMatching(/^Investigation 2/),
    ]);
    expect(questions(ann).list).toEqual([]);
  });

  test("is answered later, to the player and the chronicle, and then makes way", async () => {
    await table.move(gm, at, "tell", { subject: questions().list[0].seat, outcome: "He meets a wolf" });
    expect([questions().owed, questions(ann).list[0].outcome]).toEqual([0, "He meets a wolf"]);
    const scope = look({ world: table, user: gm }, weeks, targetAt(at).uuid);
    const [own, other] = seatsOf(scope).map((seat) => summaryOf({ world: table, say }, scope.state, seat));
    expect(own).toContain("What came of Stalk (the miller) in week 1: He meets a wolf");
    expect(other).not.toContain("wolf");
    await table.move(ann, at, "share", { subject: questions().list[0].seat });
    await close();
    expect(page(3)).toContain("He meets a wolf");
    expect(table.state(at).questions).toEqual({});
  });

  test("can be let go by the GM, and undo brings it back", async () => {
    expect(await refusal(table.move(ann, at, "letGo"))).not.toBe("accepted");
    await table.move(gm, at, "letGo");
    expect([questions().list, questions().letGo]).toEqual([[], undefined]);
    await table.undo(at);
    expect(questions().owed).toBe(1);
  });
});
