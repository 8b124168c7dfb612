import { expect, test } from "vitest";
import { checked } from "../../src/builder/definition/file";
import { numberOf } from "../../src/builder/definition/names";
import { outlookOf } from "../../src/builder/odds/outlook";
import { casesOf, chanceOf } from "../../src/builder/odds/rolls";
import { valuesFor } from "../../src/builder/play/sitting";
import { attempt } from "../../src/engine/phrase";
import { say } from "../support/words";
import { everyWay, sittingOf, text } from "./support";

const sitting = (roll, more, seats) => sittingOf({ format: 1, title: "T", rolls: [roll], ...more }, seats);

test.each([
  [{ dice: "2d6" }, { faces: "alike >= 2" }, "1/6"],
  [{ dice: "d4 + d6 + 1" }, { faces: "alike = 2 and face > 2" }, "1/12"],
  [{ dice: "d4 - d4" }, { faces: "alike = 2" }, "1/4"],
  [{ dice: "3d4" }, { faces: "alike = 3" }, "1/16"],
  [{ dice: "4d3" }, { faces: "alike = 2", atLeast: 4 }, "2/9"],
  [{ dice: "3d4", read: "highest", keep: "2" }, { faces: "alike = 2", isKeptOnly: true }, "11/32"],
])("matching dice: %j %j", async (roll, special, expected) => {
  const own = sitting({ ...roll, specials: [{ name: "Match", ...special }] });
  const cases = casesOf(own.definition.rolls[0], [valuesFor(own, null)]);
  expect(text(chanceOf(cases, ({ met }) => met.length > 0))).toBe(expected);
  for (const [key, chance] of await everyWay(own, {}, (parts) => `${parts[0].throws[0].total} ${parts.length - 1}`))
    expect(text(chanceOf(cases, ({ reading, met }) => `${reading} ${met.length}` === key))).toBe(text(chance));
});

test.each([
  { dice: "4d4", read: "highest", keep: "2" },
  { dice: "2d4 + 2d3", read: "lowest", keep: "2" },
  { dice: "4d3", read: "highest", keep: "1", specials: [{ name: "Twos", faces: "face = 2", atLeast: 2 }] },
])("dice that are dropped: %j", async (roll) => {
  const own = sitting(roll);
  const cases = casesOf(own.definition.rolls[0], [valuesFor(own, null)]);
  for (const [key, chance] of await everyWay(own, {}, (parts) => `${parts[0].throws[0].total} ${parts.length - 1}`))
    expect(text(chanceOf(cases, ({ reading, met }) => `${reading} ${met.length}` === key))).toBe(text(chance));
});

test("thirty exploding dice have odds", () => {
  const own = sitting({ dice: "30d6!", rows: [{ to: 31, name: "Low" }, { from: 32, to: 125 }, { from: 126 }] });
  const cases = casesOf(own.definition.rolls[0], [valuesFor(own, null)]);
  expect(text(chanceOf(cases, ({ row }) => row.name === "Low"))).toBe(`31/${6n ** 30n}`);
  expect(text(chanceOf(cases, () => true))).toMatch(/^1(\/1)?$/);
});

test("two comparisons in a row must both hold", () => {
  const { definition } = sitting({ dice: "d6" });
  expect([1, 3, 5].map((face) => numberOf({ definition, lookup: () => face }, "2 <= face <= 4"))).toEqual([0, 1, 0]);
});

test("an option cannot be told from another of the same worth", () => {
  const options = [
    { name: "Swamp", value: 2 },
    { name: "Peaks", value: 2 },
  ];
  const written = { format: 1, title: "T", inputs: [{ name: "Land", kind: "choice", options }] };
  const { problem } = attempt(() => checked({ ...written, rolls: [{ dice: "d6 + (Land = Swamp)" }] }));
  expect(say(problem)).toContain("“Swamp” is worth the same as another option");
});

test("an outlook counts no roll after the scene has ended", () => {
  const [move, end] = [(amount) => [{ do: "move", what: "Rope", amount }], [{ do: "end" }]];
  const thresholds = [
    { at: 1, steps: end },
    { at: -1, isFalling: true, steps: end },
  ];
  const outlook = (steps) => {
    const own = sitting(
      {
        dice: "d2",
        rows: [
          { to: 1, steps },
          { from: 2, steps: move("1") },
        ],
      },
      { tracks: [{ name: "Rope", kind: "counter", on: "scene", thresholds }] },
    );
    const { rolls, tracks } = own.definition;
    return outlookOf(rolls[0], tracks[0], tracks[0].thresholds[0], valuesFor(own, null), 3)?.map(text);
  };
  expect([outlook(move("-1")), outlook(end)]).toEqual([["1/2", "1/2", "1/2"], undefined]);
});

test("a crowd with huge dice is out of reach, and one with usual dice is not", () => {
  const names = Array.from({ length: 30 }, (_, index) => `P${index}`);
  const reach = (dice) => {
    const own = sitting({ dice, rollers: "best" }, {}, names);
    return (
      casesOf(
        own.definition.rolls[0],
        own.seats.map((who) => valuesFor(own, who)),
      ) !== undefined
    );
  };
  expect(["10d10000", "d100", "10d10"].map(reach)).toEqual([false, true, true]);
});
