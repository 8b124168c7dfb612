import { beforeEach, describe, expect, test } from "vitest";
import { combatOn } from "../support/combat.js";
import { offersIn } from "../support/offers.js";
import { seeded } from "../support/random.js";
import { ann, bob, DAY, gm, refusal, Table } from "../support/table.js";

describe("a fray", () => {
  let table, asa, goblins;
  beforeEach(() => {
    table = new Table();
    asa = table.addActor("Asa", { owner: ann });
    const base = table.addActor("Goblin", { isCharacter: false });
    goblins = [1, 2].map((n) => table.addActor(`G${n}`, { isCharacter: false }));
    for (const uuid of goblins) table.actor(uuid).token = { base, name: "Goblin" };
  });

  test("remembers grades and traits for the next token of that actor, until they are blanked", async () => {
    const first = await combatOn(table, "skirmish", { fighters: [asa, goblins[0]] });
    await first.move(gm, "setTraits", { grade: "elite" });
    const second = await combatOn(table, "skirmish", { fighters: [asa, { uuid: goblins[1], skill: 9 }] });
    const third = await combatOn(table, "skirmish", { fighters: [asa, goblins[0]] });
    const remembered = third.of("traits")[1].skill;
    await third.move(gm, "setTraits", { subject: "f2", skill: null });
    expect([second.of("grade"), remembered, third.of("traits")[1].skill]).toEqual([["competent", "elite"], 9, 6]);
  });

  test("one goblin does not wipe what was set on another, and a passing state is for one fight", async () => {
    const fighters = [{ uuid: asa, drunk: true }, { uuid: goblins[0], armour: 3, injured: true }, goblins[1]];
    const first = await combatOn(table, "brawl", { fighters }, ["f1"]);
    await first.move(gm, "setOptions", { skipping: true });
    const second = await combatOn(table, "brawl", { fighters: [asa, goblins[1]] }, ["f1"]);
    expect(second.of("typed")).toEqual([{}, { armour: 3 }]);
  });

  test("Apply can spare fallen characters, and whoever is marked starts the next fight down", async () => {
    const combat = await combatOn(table, "skirmish", { fighters: [asa, { name: "Bea", side: 0 }, goblins[0]] });
    for (const subject of ["f1", "f3"]) await combat.move(gm, "setStatus", { subject, status: "down" });
    await combat.move(gm, "apply", { sparesCharacters: true });
    const next = await combatOn(table, "skirmish", { fighters: [asa, ...goblins] });
    expect(next.of("status")).toEqual(["up", "down", "up"]);
  });

  test("needs two sides, takes latecomers, and goes on if one arrives after the end", async () => {
    expect(await refusal(table.start(gm, "skirmish", { fighters: [asa] }))).toBe("fray.refused.oneSided");
    const combat = await combatOn(table, "skirmish", { fighters: [asa, goblins[0]] });
    await combat.move(gm, "setStatus", { subject: "f2", status: "fled" });
    const { ending } = combat.state();
    await combat.move(gm, "join", { names: "Thug x2" });
    expect([ending, combat.state().ending, combat.of("name")]).toEqual([
      { how: "won", winner: 0 },
      null,
      ["Asa", "G1", "Thug 1", "Thug 2"],
    ]);
    expect(await refusal(combat.move(gm, "join", { uuid: asa }))).toBe("core.roster.twice");
  });

  test("marks only the fallen as defeated, on Apply, and an undo takes that back", async () => {
    const combat = await combatOn(table, "skirmish", { fighters: [asa, ...goblins] });
    const marks = () => [asa, ...goblins].map((uuid) => table.flags(`Status.${uuid}`).isDefeated);
    await combat.move(gm, "setStatus", { subject: "f2", status: "down" });
    await combat.move(gm, "setStatus", { subject: "f3", status: "fled" });
    const before = marks();
    await combat.move(gm, "apply");
    const after = marks();
    await table.undo(combat.at);
    expect([before, after, marks()]).toEqual([[false, false, false], [false, true, false], before]);
  });
});

/** What a control's own input would add. */
const TYPED = {
  join: [{ names: "Thug" }, { names: "Wolf x2", side: 2 }, { names: "Friend", side: 0 }],
  setStatus: ["up", "hidden", "down", "fled", "yielded"].map((status) => ({ status })),
  setTraits: [{ side: 0 }, { side: 1 }, { grade: "elite" }],
  setOptions: [{ npcsChoose: true }, { npcsChoose: false }],
  setEvent: Array.from({ length: 12 }, (_, index) => ({ face: index + 1 })),
  boost: [{ boost: 0 }],
  declare: [{ kind: "other" }, { kind: "demand" }, { kind: "humiliate" }, { kind: "down" }, { kind: "down" }],
};
const FIATS = ["join", "setStatus", "setTraits", "setOptions", "truce", "adjust", "raise", "relieve", "skip", "regain"];
/** Forms that were sent half filled in. */
const INCOMPLETE = ["vigor.refused.nobody"];

test.each([
  ["brawl", { slowSpells: true, scrapping: true, skipping: true }],
  ["brawl", {}],
  ["strife", {}],
  ["tag", { version: "mosaic" }],
  ["tag", { version: "5e" }],
  ["tag", { version: "exalted" }],
  ["skirmish", {}],
])(
  "a %s %j played at random from its own buttons can always go on, and ends",
  { timeout: 120_000 },
  async (procedure, options) => {
    for (let seed = 0; seed < 12; seed++) {
      const table = new Table();
      const random = (table.random = seeded(`${procedure} ${seed}`));
      const vices = { until: { [["opium", "tea", "alcohol"][seed % 3]]: DAY } };
      const pcs = [ann, bob].map((owner) =>
        table.addActor(owner.id, { owner, flags: { vices }, facts: { shield: true, armour: "light" } }),
      );
      const npcs = Array.from({ length: 1 + random(3) }, (_, index) => ({ name: "Foe", side: 1 + (index % 2) }));
      const combat = await combatOn(table, procedure, {
        ...options,
        npcsChoose: seed % 2 === 0,
        fighters: [...pcs, ...npcs],
      });

      for (let moves = 0; !table.load(combat.at).head.ended; moves++) {
        expect(moves, `seed ${seed} never ended`).toBeLessThan(1500);
        const panels = [gm, ann, bob].map((user) => ({ user, ...table.panel(user, combat.at) }));
        const offers = panels.flatMap(({ user, view }) => offersIn(view).map((offer) => ({ user, ...offer })));
        const plays = offers.filter(({ move }) => !FIATS.includes(move));
        // Whoever is awaited has something to do, without the GM's fiat.
        const awaited = panels.filter(({ waiting }) => waiting?.isMine).map(({ user }) => user);
        expect(
          [awaited.length > 0, awaited.filter((user) => !plays.some((offer) => offer.user === user))],
          `seed ${seed}`,
        ).toEqual([true, []]);

        const pool = moves < 40 && random(6) === 0 ? offers.filter(({ move }) => move !== "truce") : plays;
        const { user, move, subject, payload } = pool[random(pool.length)];
        const typed = TYPED[move]?.[random(TYPED[move].length)];
        expect(["accepted", ...INCOMPLETE], `${move}, seed ${seed}`).toContain(
          await refusal(table.move(user, combat.at, move, { subject, ...typed, ...payload })),
        );
      }
      expect(table.leftOver).toEqual([]);
    }
  },
);
