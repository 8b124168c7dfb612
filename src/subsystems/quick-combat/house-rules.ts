import { phrase, type Word, type World } from "../../sdk";
import { ownFactorsOf } from "../../sdk/forms";
import { isSameText } from "../../sdk/people";
import { tableOf } from "../../sdk/tables";
import { FACTORS, ID, WOUNDS, type Fight, type Result } from "./state";

export const capabilityFactors = ownFactorsOf(ID, "capability");

const byFace = (id: string, index: number) => ({ id, from: index + 2, to: index + 2 });

export const decisiveTable = tableOf(
  ID,
  "decisive",
  [{ id: "numbers", from: 1, to: 1 }, ...FACTORS.slice(1, -1).map(byFace), { id: "ruin", from: 6, to: 20 }],
  ({ id }) => phrase(`quick-combat.factor.${id}`),
);

export const injuryTable = tableOf(
  ID,
  "injury",
  [{ id: "scratch", from: 1, to: 1 }, ...WOUNDS.slice(2).map(byFace)],
  ({ id }) => phrase(`quick-combat.option.wound.${id}`),
);

/** The GM's own words for wounds and factors: as they were when the fight was finished, or else today's. */
export function wordingsFor(world: World, fight?: Fight): Record<string, string> {
  const rows = [...decisiveTable.rows(world), ...injuryTable.rows(world)];
  return fight?.wordings ?? Object.fromEntries(rows.flatMap(({ id, text }) => (text ? [[id, text]] : [])));
}

export function woundName(world: World, fight: Fight, { wound, drawn }: Result): Word {
  return drawn ?? wordingsFor(world, fight)[wound] ?? phrase(`quick-combat.option.wound.${wound}`);
}

export function factorName(world: World, factor: string, fight?: Fight): Word {
  return wordingsFor(world, fight)[factor] ?? phrase(`quick-combat.factor.${factor}`);
}

/** The face of our die for the factor that a RollTable's row names, alone or before a colon. */
export function faceNamed(world: World, drawn: string): number | undefined {
  const [name = ""] = drawn.split(":");
  return decisiveTable.standard.find(({ id }) =>
    [factorName(world, id), phrase(`quick-combat.factor.${id}`)].some((each) => isSameText(world.say(each), name)),
  )?.from;
}
