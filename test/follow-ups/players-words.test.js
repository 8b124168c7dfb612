// A name that a player typed, or an actor that they point at, never uncovers the GM's cast.
import { beforeEach, describe, expect, test } from "vitest";
import { ann, bob, gm, refusal, Table } from "../support/table.js";

let table, asa, bram, ghost, weeks;
const bonds = () => Object.values(table.state(`circle@${asa}`).relationships).map(({ name, uuid }) => [name, uuid]);
const befriending = (who) => [{ kind: "befriend", who }];

beforeEach(async () => {
  table = new Table();
  table.random = () => 0;
  asa = table.addActor("Asa", { owner: ann });
  bram = table.addActor("Bram", { owner: bob });
  ghost = table.addActor("Ghost", { isCharacter: false, facts: { level: 1 } });
  table.documents.get(asa).facts = { strMod: 3, chaMod: 3, intimidationBonus: 2 };
  weeks = await table.start(gm, "weeks", { members: [asa], week: 1 });
});

describe("when the GM closes the week", () => {
  const plan = (actions) => table.move(ann, `routine@${asa}`, "plan", { week: table.state(weeks).week, actions });
  test.each(
    Object.entries({
      "the player's own plan": (who) => plan(befriending(who)),
      "a plan to bully": (who) => plan([{ kind: "bully", who }]),
      "a reply that the GM pasted": (who) =>
        table.move(gm, weeks, "file", { plans: [{ uuid: asa, week: 1, actions: befriending(who) }] }),
      "a plan that the GM repeated": async (who) => {
        await plan(befriending(who));
        await table.move(gm, weeks, "close");
        await table.move(ann, `circle@${asa}`, "remove", {
          subject: Object.keys(table.state(`circle@${asa}`).relationships)[0],
        });
        await table.move(gm, weeks, "repeat");
      },
    }).flatMap(([how, file]) => [
      [how, "ghost", ["ghost", null], file],
      [how, "bram", ["Bram", "Actor.Bram"], file],
    ]),
  )("%s for %s gives %j", async (_, who, bond, file) => {
    await file(who);
    await table.move(gm, weeks, "close");
    expect(bonds()).toEqual([bond]);
  });
});

describe("when the GM takes an offer", () => {
  async function take(at) {
    const { offers } = table.panel(gm, at).followUps.find(({ offers }) => offers?.[0]?.move === "add") ?? {};
    for (const { at, move, cause, payload } of offers) await table.move(gm, at, move, { cause, ...payload });
  }

  test("an origin's creditor stays a name", async () => {
    table.documents.get(asa).flags = { origin: { name: "Asa", blanks: { creditor: "ghost", favour: "a horse" } } };
    await take(`origin@${asa}`);
    expect(bonds()).toEqual([["ghost", null]]);
  });

  test("a villager's tie stays a name", async () => {
    const village = "village@world";
    await table.move(gm, village, "begin", { players: [ann.id] });
    for (const card of [{ name: "ghost" }, { name: "Wat", tie: "owes", other: "ghost" }]) {
      await table.move(ann, village, "roll");
      await table.move(ann, village, "describe", { occupation: "miller", want: "rain", ...card });
    }
    const [wat] = Object.entries(table.state(village).villagers).find(([, { name }]) => name === "Wat");
    await table.move(gm, village, "play", { subject: wat, player: ann.id });
    asa = table.state(village).villagers[wat].actor;
    await take(village);
    expect(bonds()).toEqual([["ghost", null]]);
  });
});

const first = (at, list) => Object.keys(table.state(at)[list])[0];
describe.each(
  Object.entries({
    "a new bond": () => [`circle@${asa}`, "add", { kind: "enemy" }],
    "an old bond": async () => {
      await table.move(ann, `circle@${asa}`, "add", { kind: "enemy", name: "Someone" });
      return [`circle@${asa}`, "link", { subject: first(`circle@${asa}`, "relationships") }];
    },
    "an intermediary": () => [`domain@${asa}`, "appoint", {}],
    "a dream's reader": async () => {
      const at = `dreamer@${asa}`;
      table.lock();
      await table.move(gm, at, "dream");
      await table.move(gm, at, "tell", { subject: first(at, "dreams"), text: "A door" });
      return [at, "share", { subject: first(at, "dreams") }];
    },
  }),
)("a player points at an actor for %s", (_, prepare) => {
  async function point(uuid, more) {
    const [at, move, payload] = await prepare();
    const answer = await refusal(table.move(ann, at, move, { ...payload, uuid, ...more }));
    return [answer, JSON.stringify(table.state(at)).includes(uuid.slice("Actor.".length))];
  }

  test("one that they cannot see is not there", async () => {
    expect(await point(ghost)).toEqual(["core.refused.noActor", false]);
  });

  test("one that they can see is linked", async () => {
    table.documents.get(ghost).seenBy = [ann];
    expect(await point(ghost)).toEqual(["accepted", true]);
  });

  test("another player's character is linked", async () => {
    expect(await point(bram)).toEqual(["accepted", true]);
  });
});

test("an unseen actor under a name of the player's own is only that name", async () => {
  await table.move(ann, `circle@${asa}`, "add", { kind: "enemy", name: "The thing", uuid: ghost });
  expect(bonds()).toEqual([["The thing", null]]);
});

test("the GM's own words still link to the GM's cast", async () => {
  await table.move(gm, `circle@${asa}`, "add", { kind: "enemy", name: "ghost" });
  expect(bonds()).toEqual([["Ghost", ghost]]);
});
