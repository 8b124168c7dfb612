import { ABILITIES, type Ability, type Facts } from "../engine/facts";
import { addTo, at, eachScore, entriesOf, fill, kindOfCaster, numberAt, setTo, textAt } from "./read";
import type { ActorData, GameSystem, ItemData } from "./read";

const DIVINE = ["priest", "seer"];
const ARCANE = ["wizard", "witch", "knight-of-st-ydris", "knight-of-st.-ydris", "necromancer"];
/** Leather's base is 11, and chainmail's 13. */
const HEAVY_FROM = 13;

function read({ type, system, items }: ActorData): Facts {
  if (type !== "Player" && type !== "NPC") return {};
  const isPlayer = type === "Player";
  const score = (ability: Ability) =>
    numberAt(system, `abilities.${ability}.value`) ?? numberAt(system, `abilities.${ability}.base`);
  const modifier = (ability: Ability) => {
    const value = score(ability);
    const derived = value === undefined ? undefined : Math.max(-4, Math.min(4, Math.floor((value - 10) / 2)));
    return numberAt(system, `abilities.${ability}.mod`) ?? derived;
  };
  // `system.class` is only a compendium's UUID, which cannot be read at once; casters are named here.
  const classes = entriesOf(at(system, "spellcasting.classes")).filter((id) => typeof id === "string");
  const casts = (known: string[]) => classes.some((id) => known.includes(id));
  const caster = kindOfCaster(casts(DIVINE), casts(ARCANE));
  const hasSpells = items.some((item) => item.type === "Spell");
  const held = (wanted: string) => items.filter((item) => item.type === wanted && at(item.system, "equipped") === true);
  const weapons = held("Weapon").map((item) => (at(item.system, "magicItem") === true ? 3 : 2));
  const worn = held("Armor").map((item) => numberAt(item.system, "ac.base") ?? 0);
  const level = numberAt(system, "level.value");
  return {
    level,
    hitDice: level,
    hp: numberAt(system, "attributes.hp.value"),
    maxHp: numberAt(system, "attributes.hp.max"),
    xp: isPlayer ? numberAt(system, "level.xp") : undefined,
    gold: numberAt(system, "coins.gp"),
    abilities: isPlayer ? Object.fromEntries(ABILITIES.map((each) => [each, score(each)])) : undefined,
    strMod: modifier("str"),
    intMod: modifier("int"),
    wisMod: modifier("wis"),
    chaMod: modifier("cha"),
    intimidationBonus: 0,
    stealth: modifier("dex"),
    investigation: modifier("int"),
    armourClass: numberAt(system, "attributes.ac.value"),
    extraAttacks: 0,
    cunningAction: false,
    warlock: textAt(system, "patron") !== undefined,
    classes,
    casterKind: caster === "none" && hasSpells ? undefined : caster,
    weapon: Math.max(...weapons, items.some((item) => item.type === "NPC Attack") ? 2 : 0, hasSpells ? 1 : 0),
    armour: worn.some((base) => base >= HEAVY_FROM) ? "heavy" : worn.some((base) => base > 0) ? "light" : "none",
    shield: worn.includes(0),
  };
}

export const shadowdark: GameSystem = {
  read,
  // Its migration reads `attributes.hp` without looking whether it is there.
  blueprint: (scores, notes) => ({
    type: "Player",
    system: {
      ...(scores && { abilities: eachScore(scores, (value) => ({ value })) }),
      level: { value: 1 },
      attributes: { hp: { value: 1, max: 1 } },
      notes,
    },
  }),
  hitPoints: "attributes.hp",
  isCharacter: ({ type }) => type === "Player",
  write(actor, deed) {
    if (deed.kind === "xp") return actor.type === "Player" ? addTo(actor, "level.xp", deed.amount) : [];
    const regain = (item: ItemData) => setTo(item, "lost", false);
    const spells = actor.items
      .filter(({ type, system }) => type === "Spell" && (numberAt(system, "tier") ?? 1) <= deed.level)
      .flatMap(regain);
    if (deed.kind === "renew") return spells;
    const abilities = actor.items
      .filter(({ type }) => type === "Class Ability")
      .flatMap((item) => [...regain(item), ...fill(item, "uses.available", "uses.max")]);
    return [...fill(actor, "attributes.hp.value", "attributes.hp.max"), ...spells, ...abilities];
  },
};
