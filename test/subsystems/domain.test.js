import { beforeEach, describe, expect, test } from "vitest";
import { render } from "../support/paint.js";
import { ann, bob, gm, refusal, Table } from "../support/table.js";

let table, at, vale, mine, reeve;
const move = (user, name, payload) => table.move(user, at, name, payload);
const view = (user = gm) => table.panel(user, at).view;
const reaction = (id) => table.seen(gm, at).holdings[id].reaction;
async function rolling(dice, name, payload) {
  table.script = [...dice];
  await move(gm, name, payload);
  expect(table.script).toEqual([]);
}

beforeEach(async () => {
  table = new Table();
  at = `domain@${table.addActor("Asa", { owner: ann })}`;
  await move(gm, "addHolding", { name: "Vale", producers: 1050, land: "fair" });
  await move(gm, "addHolding", { name: "Mine", producers: 155, land: "rare", oppressed: true });
  await move(ann, "appoint", { name: "Reeve" });
  [vale, mine] = Object.keys(table.state(at).holdings);
  [reeve] = Object.keys(table.state(at).intermediaries);
});

test("the ruler spends no more than there is, and may cut back when it falls", async () => {
  const spend = (soldiers) => refusal(move(ann, "set", { soldiers }));
  expect([view().total, await spend(53), await spend(52)]).toEqual([52, "domain.refused.overspent", "accepted"]);
  await move(ann, "oppress", { subject: mine, oppressed: false });
  expect([view().overspent, await spend(40), table.state(at).holdings[mine].wasOppressed]).toEqual([
    16,
    "accepted",
    true,
  ]);
  expect(await refusal(move(ann, "addEnd", { purpose: "Scholars" }))).toBe("domain.refused.overspent");
});

test("land is the GM's to say, and so is oppression that is entrenched", async () => {
  await move(gm, "editHolding", { subject: mine, isEntrenched: true });
  const tries = [
    move(ann, "editHolding", { subject: vale, land: "rare" }),
    move(ann, "oppress", { subject: mine }),
    move(bob, "set", {}),
  ];
  expect(await Promise.all(tries.map(refusal))).toEqual(Array(3).fill("core.refused.notNow"));
});

test("a large surplus is drawn to scale", async () => {
  await move(gm, "override", { override: 1863 });
  expect([view().picture.scale, view().picture.figures.length]).toEqual([50, 38]);
});

describe("an accounting", () => {
  test("shows the ruler the same whatever was rolled, and the GM what is true", async () => {
    await rolling([6], "account");
    const honest = view(ann).accounting;
    await rolling([2], "account");
    expect(view(ann).accounting).toEqual(honest);
    expect([view().accounting.truth.real, view().accounting.reports[0].truth]).toMatchObject([
      37,
      { real: 37, pocketed: 21 },
    ]);
    await move(gm, "expose", { subject: reeve });
    expect(view(ann).accounting.reports[0].exposed).toEqual({ real: 37, pocketed: 21 });
  });

  test("shares out the GM's own total, and those who were squeezed remember it once it is out", async () => {
    await move(gm, "override", { override: 104 });
    await rolling([1], "account");
    await move(gm, "expose", { subject: reeve });
    expect([view().accounting.reports[0].exposed, table.state(at).holdings[vale].wasOppressed]).toEqual([
      { real: 73, pocketed: 42 },
      true,
    ]);
  });

  test("can be overruled", async () => {
    await move(ann, "setOffice", { subject: reeve, office: "elected" });
    await rolling([5], "account");
    await move(gm, "judge", { subject: reeve, isFalse: true });
    expect(view().accounting.reports[0].truth).toMatchObject({ real: 26, pocketed: 0, byGm: true });
  });

  test("is the latest still, after an undo has brought back the oldest", async () => {
    for (let count = 1; count <= 13; count++) await rolling([count === 12 ? 1 : 6], "account");
    await table.undo(at);
    expect([view().earlier.length, view().accounting.truth.real]).toEqual([11, 37]);
  });
});

describe("reactions", () => {
  test("the free roll as the oppressed once their intermediary squeezes them", async () => {
    await rolling([1], "react", { subject: vale });
    const before = reaction(vale).mood;
    await rolling([1], "account");
    await rolling([1], "react", { subject: vale });
    expect([before, reaction(vale).mood]).toEqual(["patriots", "cowed"]);
  });

  test("7 or 8 is a d6 on the other table, and the trusting may know better", async () => {
    for (const subject of [vale, mine]) await move(gm, "editHolding", { subject, isMixed: true });
    await rolling([7, 3, 4], "react", { subject: vale });
    await rolling([8, 3], "react", { subject: mine });
    expect([reaction(vale), reaction(mine).mood]).toMatchObject([
      { mood: "trusting", chance: { holds: true } },
      "petitioners",
    ]);
  });

  test.each([
    ["petitioners", "fixed", [], "patriots"],
    ["opportunists", "victories", [], "patriots"],
    ["opportunists", "defeats", [], "wary"],
    ["cowed", "nearbyRevolt", [3], "revolt"],
    ["cowed", "nearbyRevolt", [4], "cowed"],
    ["simmering", "weakness", [], "revolt"],
    ["simmering", "punished", [], "cowed"],
    ["crisis", "helped", [], "climbers"],
    ["crisis", "failed", [], "revolt"],
  ])("%s, after %s %j, are %s", async (mood, event, dice, after) => {
    await move(gm, "setMood", { subject: vale, mood });
    await rolling(dice, "followUp", { subject: vale, event });
    expect([reaction(vale).mood, JSON.stringify(view(ann)).includes(after)]).toEqual([after, false]);
    await move(gm, "share", { subject: vale });
    expect(table.seen(ann, at).holdings[vale].known).toBe(after);
  });
});

test("an earlier accounting can still be judged and exposed, and an intermediary alone means the latest", async () => {
  await rolling([6], "account");
  await rolling([6], "account");
  const send = ({ move: name, subject }, payload) => move(gm, name, { subject, ...payload });
  const reports = (user) => [view(user).earlier[0].reports[0], view(user).accounting.reports[0]];
  await send(reports()[0].truth.judge, { isFalse: true });
  expect(reports().map(({ truth }) => truth.isFalse)).toEqual([true, false]);
  await send(reports()[0].truth.expose);
  expect(reports(ann).map(({ exposed }) => exposed)).toEqual([{ real: 37, pocketed: 21 }, null]);
  await move(gm, "expose", { subject: reeve });
  expect(reports(ann)[1].exposed).toEqual({ real: 52, pocketed: 0 });
});

test("a blank for a number that needs a value is refused, and the old one stays", async () => {
  expect(await refusal(move(gm, "editHolding", { subject: vale, producers: null }))).toBe("core.input.field");
  expect(table.state(at).holdings[vale].producers).toBe(1050);
});

test("a reworded mood has none of our meaning, and nothing follows from it or leads to it", async () => {
  const reword = (id, index) => {
    const rows = [1, 2, 3, 4, 5, 6].map((to) => ({ to, text: to === index ? "Plague" : "" }));
    return table.move(gm, `${id}-table@world`, "edit", { rows });
  };
  const events = () => view().holdings[0].reaction.events.map(({ event }) => event);
  await rolling([6], "react", { subject: vale });
  expect(events()).toEqual(["victories", "defeats"]);
  await reword("free", 1);
  expect(events()).toEqual(["defeats"]);
  await reword("free", 6);
  const card = render("card", table.panel(gm, at));
  expect([events(), card.includes("Plague"), card.includes("side with a winner")]).toEqual([[], true, false]);
  expect(await refusal(move(gm, "followUp", { subject: vale, event: "defeats" }))).toBe("core.refused.stale");
  await reword("oppressed", 3);
  await rolling([3], "react", { subject: mine });
  expect(reaction(mine)).toMatchObject({ mood: "trusting", chance: null });
});
