import { describe, expect, test } from "vitest";
import { targetAt } from "../../src/engine/definition/procedure";
import { look } from "../../src/engine/view/scope";
import { battle } from "../../src/subsystems/mass-combat/battle";
import { battleView } from "../../src/subsystems/mass-combat/view";
import { render } from "../support/paint.js";
import { seeded } from "../support/random.js";
import { ann, bob, gm, Table } from "../support/table.js";

/** The text of each button that seals but a surrender, starred if it is the main one. */
function sealButtons({ template, view }) {
  const buttons =
    render(template, view)
      .replace(/<details class="tes-sure".*?<\/details>/gs, "")
      .match(/<button[^>]*data-tes-move="seal"[^]*?<\/button>/g) ?? [];
  return buttons.map((html) => html.replace(/<[^>]*>/g, "").trim() + (html.includes("tes-primary") ? "*" : ""));
}

function seated() {
  const table = Object.assign(new Table(), { random: seeded(1) });
  return { table, asa: table.addActor("Asa", { owner: ann }), bram: table.addActor("Bram", { owner: bob }) };
}

describe("a button that would replace someone else's sealed choice says whose", () => {
  test("in a duel", async () => {
    const { table, asa, bram } = seated();
    const at = await table.start(gm, "duel", { duellists: [asa, bram] });
    await table.seal(ann, at, "A", { card: 4 });
    expect(sealButtons(table.panel(gm, at))).toEqual(["Replace ann’s choice", "Seal the bid*"]);
    expect(sealButtons(table.panel(ann, at))).toEqual(["Change the bid"]);
    await table.seal(gm, at, "A", { card: 5 });
    expect(sealButtons(table.panel(ann, at))).toEqual(["Replace gm’s choice"]);
  });

  test("in quick combat, where such seats are never among those that one click seals", async () => {
    const { table, asa, bram } = seated();
    const party = [asa, bram].map((uuid) => ({ uuid, side: "attackers" }));
    const at = await table.start(gm, "fight", { combatants: [...party, { name: "Rat" }, { name: "Cat" }] });
    await table.seal(ann, at, "seat0", { morale: 7 });
    await table.seal(bob, at, "seat1", { morale: 7 });
    const panel = table.panel(gm, at);
    expect(sealButtons(panel)).toEqual(["Seal this morale*", "Replace ann’s choice", "Replace bob’s choice"]);
    expect(panel.view.picker.seats.map(({ name }) => name)).toEqual(["Rat", "Cat"]);
    expect(panel.view.replacing.map(({ offer }) => offer.subject)).toEqual(["seat0", "seat1"]);
  });

  test("in a battle, where the board does not open on that army, and a line that nobody chose cannot be sealed", async () => {
    const { table } = seated();
    const army = (commander) => ({ weaklings: 0, rook: 1, commander });
    const at = await table.start(gm, "battle", { white: army("ann"), black: army("bob") });
    await table.seal(ann, at, "white", { squares: { w0: "a1" } });
    const board = (seat) => ({
      template: "mass-combat/battle",
      view: battleView(look({ world: table, user: gm }, battle, targetAt(at).uuid), { plans: {}, ...seat }),
    });
    expect(board().view.near.side).toBe("black");
    expect(sealButtons(board({ facing: "white" }))).toEqual([]);
    expect(sealButtons(board({ facing: "white", plans: { white: { w0: "b1" } } }))).toEqual(["Replace ann’s choice"]);
  });
});
