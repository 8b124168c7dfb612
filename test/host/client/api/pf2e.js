// The rules of pf2e that bear on hit points and on NPCs' skills.
import { fallInTracker } from "./falling.js";

/** By the highest level that each is for. */
const ELITE = { 1: 10, 4: 15, 19: 20, 100: 30 };
const WEAK = { 0: 0, 2: -10, 5: -15, 20: -20, 100: -30 };
const SKILLS = { intimidation: "cha", stealth: "dex" };

const clamp = (value, max) => Math.max(0, Math.min(value, max));

/** An NPC's maximum is the stored one plus its modifiers, and it has every skill, trained or not. */
export function prepareActor(actor) {
  const { abilities, attributes, details } = actor.system;
  if (actor.type !== "npc" || !attributes?.hp) return;
  const level = details?.level?.value ?? 1;
  const [table = {}, step = 0] = { elite: [ELITE, 1], weak: [WEAK, -1] }[attributes.adjustment] ?? [];
  actor.level = level + step;
  const [, adjustment = 0] = Object.entries(table).find(([highest]) => level <= highest) ?? [];
  const drained = actor.items.find(({ type, system }) => type === "condition" && system.slug === "drained");
  const { hp } = attributes;
  hp.base = hp.max;
  hp.max += adjustment - (drained?.system.value.value ?? 0) * Math.max(1, actor.level);
  hp.value = Math.min(hp.value, hp.max);

  const skills = (actor.system.skills ??= {});
  actor.skills = {};
  for (const [slug, ability] of Object.entries(SKILLS)) {
    const mod = (skills[slug]?.base ?? abilities?.[ability]?.mod ?? 0) + 2 * step;
    actor.skills[slug] = { mod, rank: null, proficient: slug in skills };
    skills[slug] = { base: 0, ...skills[slug], mod };
  }
}

/** Hit points are held to the maximum from before the update, even by one that raises it. */
export function preUpdate(actor, changes, { diff = true, recursive = true, allowHPOverage }) {
  const hp = changes.system?.attributes?.hp;
  if (typeof hp?.value !== "number" || !diff || !recursive) return;
  const { max = Infinity, unrecoverable = 0 } = actor.system.attributes?.hp ?? {};
  hp.value = clamp(hp.value, allowHPOverage ? Infinity : max - unrecoverable);
}

export async function damage(actor, { damage: amount }) {
  const { value, max } = actor.system.attributes.hp;
  await actor.update({ "system.attributes.hp.value": clamp(value - amount, max) }, { damageTaken: amount });
  if (actor.type === "npc" && actor.system.attributes.hp.value === 0) await fallInTracker(actor);
  return actor;
}
