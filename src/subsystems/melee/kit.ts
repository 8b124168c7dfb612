import type { Kit } from "../../sdk/combat";
import { tokensOf } from "./bag";
import { EDGES, ID, IMPAIRMENTS, optionsForm, traitsForm, type Melee } from "./state";
import { settle } from "./turns";

const ARMOUR = { none: 0, light: 1, heavy: 4 };

export const kit: Kit<Melee> = {
  subsystem: ID,
  traitsForm,
  optionsForm,
  passing: ["tired", "drunk", "injured", "drugged"],
  suggest: (facts, { isPc }) => ({
    // A monster with nothing on its sheet still has claws.
    armed: facts.weapon === undefined || facts.weapon >= (isPc ? 2 : 1) || (!isPc && (facts.cr ?? 0) >= 1),
    veteran: isPc && facts.isWarrior,
    skilled: isPc && (facts.level ?? 0) >= 5,
    strong: isPc && (facts.strMod ?? 0) >= 3,
    fast: isPc && (facts.abilities?.dex ?? 0) >= 16,
    tired: facts.isTired,
    injured: facts.hp !== undefined && facts.maxHp !== undefined && facts.hp <= facts.maxHp / 2,
    drugged: facts.isSick,
    burdened: facts.armour === "heavy",
    armour: ARMOUR[facts.armour ?? "none"],
    shield: facts.shield,
  }),
  fields: ({ isPc }) => [...(isPc ? EDGES : ["armed"]), ...IMPAIRMENTS, "shield", "armour", "override"],
  figure: tokensOf,
  enter: (_, fighter) => ({ ...fighter, thisRound: {} }),
  settle,
};
