import { GRADES, traitsIn, type Kit } from "../../sdk/combat";
import { bonusOf } from "./checks";
import { countDown } from "./countdown";
import { ID, optionsForm, traitsForm, type Tag } from "./state";

/** By grade, for an NPC whose sheet does not say. */
const USUAL = { bonus: [0, 1, 3], cr: [0, 1, 5], attribute: [2, 3, 4], ability: [1, 3, 5] };

export const kit: Kit<Tag> = {
  subsystem: ID,
  traitsForm,
  optionsForm,
  passing: ["circumstance"],
  suggest(facts, { isPc, grade }, { version }) {
    const usual = (trait: keyof typeof USUAL) => USUAL[trait][isPc ? 1 : GRADES.indexOf(grade)];
    if (version === "mosaic") return { bonus: isPc ? 0 : usual("bonus") };
    if (version === "exalted") return { attribute: usual("attribute"), ability: usual("ability") };
    if (!isPc) return { isMonster: true, cr: facts.cr ?? usual("cr") };
    const { damage, armourClass, attackBonus, extraAttacks = 0 } = facts;
    return { damage, armourClass, attackBonus, attacks: 1 + extraAttacks };
  },
  fields(who, { version }) {
    const fifth = traitsIn(traitsForm, who).isMonster ? ["cr"] : ["damage", "armourClass", "attackBonus", "attacks"];
    const own = {
      mosaic: ["bonus"],
      "5e": [...fifth, "isMonster"],
      exalted: ["attribute", "ability", "excellency", "charms"],
    };
    return [...own[version], "circumstance", "override"];
  },
  figure: (who, { version }) => bonusOf(version, who),
  enter: (_, fighter) => fighter,
  settle: countDown,
};
