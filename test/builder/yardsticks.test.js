// The odds that the builder gives for each yardstick, against figures that were worked out elsewhere.
import { expect, test } from "vitest";
import { named } from "../../src/builder/definition/names";
import { CERTAIN, NEVER, otherwise, plus, times } from "../../src/builder/odds/fraction";
import { outlookOf, raceOf } from "../../src/builder/odds/outlook";
import { casesOf, chanceOf } from "../../src/builder/odds/rolls";
import { bagView } from "../../src/builder/play/kept-view";
import { orNobody, valuesFor } from "../../src/builder/play/sitting";
import { act, everyWay, sittingOf, text } from "./support";
import { YARDSTICKS } from "./yardsticks";

/** `given` has each roller's inputs, by their name. */
async function seated(id, given = { Ann: {} }) {
  const sitting = sittingOf(YARDSTICKS[id], Object.keys(given));
  for (const [name, inputs] of Object.entries(given))
    for (const [input, value] of Object.entries(inputs)) await act(sitting, "set", { input, who: { name }, value });
  const values = () => orNobody(sitting.seats).map((who) => valuesFor(sitting, who));
  const { rolls, tracks } = sitting.definition;
  const chance = (holds, roll = rolls[0]) => chanceOf(casesOf(roll, values()), holds);
  const ofRow = (name, roll) => chance(({ row }) => [row?.name, row?.text].includes(name), roll);
  const within = (count, roll = rolls[0]) =>
    outlookOf(roll, tracks[0], tracks[0].thresholds[0], values()[0], count).at(-1);
  return { sitting, values, rolls, tracks, chance, ofRow, within };
}

const cubed = (chance) => [1, 2, 3].reduce((all) => times(all, chance), CERTAIN);
const rowOf = ([{ name, cells }]) => name || cells[0].text;

test("a plain table", async () => {
  const { ofRow } = await seated("events");
  expect(text(otherwise(cubed(otherwise(ofRow("Company")))))).toBe("91/216");
});

test("a table with a modifier and a chosen column", async () => {
  const { ofRow, sitting } = await seated("wilds", { Ann: { Terrain: "Grim", Activity: "Forage" } });
  expect(text(ofRow("A meeting"))).toBe("1/2");
  expect([...(await everyWay(sitting, {}, rowOf)).keys()]).toEqual(["A meeting", "Danger", "Spoilt food", "Nothing"]);
});

test("nested tables", async () => {
  const { ofRow, rolls } = await seated("names");
  expect(text(times(ofRow("Land"), ofRow("Land 1", named(rolls, "Land"))))).toBe("3/200");
});

test("a d66 whose columns are rolled together or apart", async () => {
  const { chance, rolls, sitting } = await seated("seeds", { Ann: { "Mix them": true } });
  const alike = rolls[0].rows.reduce((all, own) => plus(all, cubed(chance(({ row }) => row === own))), NEVER);
  expect(text(alike)).toBe("1/1296");
  const faces = [0, 0, 1, 2, 5, 5];
  const { chain } = await act(sitting, "roll", {}, () => faces.shift());
  expect(chain.parts.flatMap(({ cells }) => cells.map((cell) => cell.text))).toEqual(["Who 11", "What 23", "Twist 66"]);
  const together = await act((await seated("seeds")).sitting, "roll", {}, () => 3);
  expect(together.chain.parts[0].cells.map((cell) => cell.text)).toEqual(["Who 44", "What 44", "Twist 44"]);
});

test("a pool that fills a clock", async () => {
  expect(text((await seated("project")).within(3))).toBe("4669/23328");
  const { sitting } = await seated("project", { Ann: { Rating: 0 } });
  const filled = await everyWay(sitting, {}, (_, after) => valuesFor(after, after.seats[0]).lookup("work"));
  expect([...filled].map(([value, chance]) => `${value} ${text(chance)}`)).toEqual(["1 3/4", "2 2/9", "3 1/36"]);
});

test("counted successes", async () => {
  const { chance } = await seated("number", { Ann: { Ready: true, Skilled: true } });
  expect(text(chance(({ reading }) => reading >= 2))).toBe("1/2");
});

test("rolling under a stat", async () => {
  expect(text((await seated("under", { Ann: { Edge: "Favoured" } })).ofRow("Pass"))).toBe("319/400");
});

test("a race of opposed rolls", async () => {
  const { rolls, tracks, values } = await seated("contest", { Ann: { Skill: 1 }, Bob: {} });
  const [ann, bob] = raceOf(rolls[0], tracks[0], tracks[0].thresholds[0], values());
  expect([text(ann), text(plus(ann, bob))]).toEqual(["4286577807323992569/5242129584514215625", "1/1"]);
});

test("exploding dice", async () => {
  const { ofRow, sitting } = await seated("trait");
  expect(text(ofRow("Better"))).toBe("71/288");
  expect(text((await everyWay(sitting, {}, rowOf, 4)).get("Better"))).toBe("71/288");
});

test("a usage die", async () => {
  expect(text((await seated("usage")).within(5))).toBe("775/3456");
});

test("a sickness", async () => {
  const { sitting, rolls, within } = await seated("plague");
  await act(sitting, "move", { id: "Strain", who: { name: "Ann" }, to: 1 });
  expect(text(within(3, rolls[2]))).toBe("93/125");
});

test("a group check", async () => {
  const { ofRow } = await seated("group", { Ann: {}, Bob: { Bonus: 2 }, Cy: { Bonus: 5 } });
  expect(text(ofRow("All succeed"))).toBe("21/40");
});

test("a bag", async () => {
  const { sitting } = await seated("bag", { Ann: {}, Bob: {} });
  const { left, tokens } = bagView(sitting, () => {}, sitting.definition.bags[0], null, sitting.seats);
  expect([left, tokens[0].name, tokens[0].missed.fraction]).toEqual([15, "Ann: Acts", "1/3"]);
});

test("a stake chosen first", async () => {
  const { chance, sitting, values } = await seated("spell");
  expect(text(chance(({ met }) => met.some(({ name }) => name === "Backlash")))).toBe("91/216");
  const faces = [6, 4, 2, 5, 6].map((face) => face - 1);
  const { chain } = await act(sitting, "roll", {}, () => faces.shift());
  expect(["charges", "will"].map(values()[0].lookup)).toEqual([1, 5]);
  expect(chain.parts.filter(({ kind }) => kind === "roll").map((part) => rowOf([part]))).toEqual([
    "Strength 12, from 3 dice",
    "Buckles",
  ]);
  await expect(async () => act(sitting, "roll", {})).rejects.toThrow("builder.play.barred");
});

test("a secret roll in degrees", async () => {
  const { ofRow, sitting } = await seated("recall");
  expect(text(ofRow("Falsehood"))).toBe("1/5");
  const rolled = await everyWay(sitting, {}, rowOf);
  expect(["Falsehood", "More truth"].map((name) => text(rolled.get(name)))).toEqual(["1/5", "1/20"]);
});
