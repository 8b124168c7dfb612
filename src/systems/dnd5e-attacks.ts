import type { Facts, SheetEdit } from "../engine/facts";
import { at, entriesOf, numberAt, setTo, textAt, type ActorData, type ItemData } from "./read";

const CANTRIP_STEPS = [1, 5, 11, 17];
const POOLS = ["pact", ...Array.from({ length: 9 }, (_, index) => `spell${index + 1}`)];

export interface Training {
  level: number;
  proficiency: number;
  modifier: (ability: string) => number;
}

function average(part: unknown): number | undefined {
  const faces = numberAt(part, "denomination");
  return faces && ((numberAt(part, "number") ?? 1) * (faces + 1)) / 2 + (numberAt(part, "bonus") ?? 0);
}

function weaponAttack({ system }: ItemData, { proficiency, modifier }: Training) {
  const dice = average(at(system, "damage.base"));
  const isFinesse = entriesOf(at(system, "properties")).includes("fin");
  const usual = modifier(textAt(system, "type.value")?.endsWith("R") ? "dex" : "str");
  const bonus =
    (isFinesse ? Math.max(modifier("str"), modifier("dex")) : usual) + (numberAt(system, "magicalBonus") ?? 0);
  return dice ? [{ attackBonus: bonus + proficiency, damage: dice + bonus }] : [];
}

function cantripAttack({ system }: ItemData, ability: string, { level, proficiency, modifier }: Training) {
  const attack = entriesOf(at(system, "activities")).find((each) => textAt(each, "type") === "attack");
  const dice = average(entriesOf(at(attack, "damage.parts"))[0]);
  const times = Math.max(1, CANTRIP_STEPS.filter((step) => level >= step).length);
  return dice ? [{ attackBonus: modifier(ability) + proficiency, damage: dice * times }] : [];
}

/** From stored data, and so without active effects. What is equipped comes first, and proficiency is assumed. */
export function readAttack({ system, items }: ActorData, training: Training): Facts {
  const weapons = items.filter(({ type }) => type === "weapon");
  const held = weapons.filter((item) => at(item.system, "equipped") === true);
  const casting = [
    textAt(system, "attributes.spellcasting"),
    ...items.map((item) => textAt(item.system, "spellcasting.ability")),
  ];
  const cantrips = items.filter((item) => item.type === "spell" && numberAt(item.system, "level") === 0);
  const [best] = [
    ...(held.length > 0 ? held : weapons).flatMap((item) => weaponAttack(item, training)),
    ...cantrips.flatMap((item) => cantripAttack(item, casting.find(Boolean) ?? "int", training)),
  ].sort((a, b) => b.attackBonus + b.damage - a.attackBonus - a.damage);
  return best ? { attackBonus: best.attackBonus, damage: Math.max(0, Math.floor(best.damage)) } : {};
}

/** Pact slots first, since they come back soonest. */
function poolsOf({ system }: ActorData) {
  return POOLS.flatMap((key, index) => {
    const [level, left] = [
      index || numberAt(system, "spells.pact.level"),
      numberAt(system, `spells.${key}.value`) ?? 0,
    ];
    return level && left > 0 ? [{ key, level, left: Math.min(Math.floor(left), 20) }] : [];
  });
}

export function readSlots(actor: ActorData): number[] {
  return poolsOf(actor)
    .flatMap(({ level, left }) => Array<number>(left).fill(level))
    .sort((a, b) => a - b);
}

export function spendSlots(actor: ActorData, slots: readonly number[]): SheetEdit[] {
  const pools = poolsOf(actor);
  for (const level of slots) {
    const pool = pools.find((each) => each.level === level && each.left > 0);
    if (pool) pool.left -= 1;
  }
  return pools.flatMap(({ key, left }) => setTo(actor, `spells.${key}.value`, left));
}
