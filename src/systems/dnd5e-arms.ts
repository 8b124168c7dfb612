import { valueAt } from "../engine/change";
import type { Facts } from "../engine/facts";
import { entriesOf, numberAt, textAt, type ActorData, type ItemData } from "./read";

const WARRIORS = ["barbarian", "fighter", "monk", "paladin", "ranger"];
const SIZES = ["lg", "huge", "grg"];

function isMagical({ system }: ItemData): boolean {
  return entriesOf(valueAt(system, ["properties"])).includes("mgc");
}

function weaponWorth(weapon: ItemData): number {
  const bonus = numberAt(weapon.system, "magicalBonus") ?? 0;
  if (bonus > 0 || isMagical(weapon)) return 2 + Math.max(1, bonus);
  const isMakeshift = textAt(weapon.system, "type.value") === "improv";
  if (textAt(weapon.system, "identifier") === "unarmed-strike" || weapon.name === "Unarmed Strike") return 0;
  return isMakeshift ? 1 : 2;
}

/** What an actor brings to a fight: its condition, and what it has equipped. */
export function readArms({ type, system, items, statuses = [] }: ActorData, classes: readonly string[]): Facts {
  // Monsters' weapons are often not marked as equipped.
  const isAtHand = (item: ItemData) =>
    valueAt(item.system, ["equipped"]) === true || (type === "npc" && item.type === "weapon");
  const weapons = items.filter((item) => item.type === "weapon" && isAtHand(item)).map(weaponWorth);
  const worn = items
    .filter((item) => item.type === "equipment" && isAtHand(item))
    .map((item) => textAt(item.system, "type.value"));
  return {
    isSick: statuses.includes("poisoned") || statuses.includes("diseased"),
    frightened: Number(statuses.includes("frightened")),
    isFearless: entriesOf(valueAt(system, ["traits", "ci", "value"])).includes("frightened"),
    isTired: (numberAt(system, "attributes.exhaustion") ?? 0) > 0,
    weapon: Math.max(...weapons, classes.includes("monk") ? 2 : 0, items.some((item) => item.type === "spell") ? 1 : 0),
    armour: worn.includes("heavy") ? "heavy" : worn.includes("light") || worn.includes("medium") ? "light" : "none",
    shield: worn.includes("shield"),
    bulk: SIZES.indexOf(textAt(system, "traits.size") ?? "") + 1,
    isWarrior: classes.length > 0 ? classes.some((id) => WARRIORS.includes(id)) : undefined,
  };
}
