import { expect, test } from "vitest";
import { chanceToFall, falls, groupAttacks, spokesman } from "../../src/subsystems/quicker-combat/rules";
import { combatOn } from "../support/combat.js";
import { gm, Table } from "../support/table.js";
import { say } from "../support/words.js";

test("both sides fall at once, and each fall says why", async () => {
  const fighters = [0, 0, 1, 1].map((side) => ({ name: "X", side, skill: 2 }));
  const combat = await combatOn(new Table(), "skirmish", { dice: "2d6", fighters });
  await combat.move(gm, "roll", {}, [6, 6, 1, 1, 1, 1, 2, 2, 5, 5, 1, 1, 6, 6, 1, 1]);
  expect([combat.of("status"), say(combat.of("fate")[1])]).toEqual([
    ["up", "down", "down", "up"],
    "in round 1, with a defence of 6 against 14",
  ]);
});

test.each([[3], [5]])("the odds of falling in a party of %i are those of counting every roll", (size) => {
  const faces = [1, 2, 3];
  const skills = [0, 1];
  let [fallen, all] = [0, 0];
  for (let code = 0; code < 3 ** 5; code++) {
    const [a, b, x, y, extra] = [0, 1, 2, 3, 4].map((digit) => faces[Math.floor(code / 3 ** digit) % 3]);
    const foes = [x, y].map((face, index) => ({ rolls: [face + skills[index]], isBusy: false }));
    const again = extra + skills[foes.indexOf(spokesman(foes, 3))];
    const own = { rolls: [a, b], isBusy: false };
    fallen += Number(falls(own, groupAttacks(Array(size).fill(own), foes, again).foes));
    all += 1;
  }
  const spread = (skill) => faces.map((face) => [face + skill, 1 / 3]);
  expect(chanceToFall(spread(0), skills.map(spread), Math.ceil(size / 2))).toBeCloseTo(fallen / all, 9);
});
