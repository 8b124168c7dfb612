import {
  CAMPAIGN,
  defineRecord,
  HOUSE_RULE,
  isGM,
  LIMITS,
  movesOf,
  phrase,
  recordOf,
  refuse,
  uuidSchema,
  v,
  valueAt,
  type Phrase,
  type World,
} from "../../sdk";
import { hasFallen } from "../../sdk/combat";
import { choice, settingMove, toggle } from "../../sdk/forms";
import { numbered, spread } from "../../sdk/people";
import { fromHitDice, fromHitPoints, ID, METHODS } from "./rules";
import { restored, tracks, type Split } from "./tracks";

export const customForm = v.object({
  basis: choice(["hitPoints", "hitDice"], "hitPoints"),
  method: choice(METHODS, "exact"),
  isAutomatic: toggle(),
});
const schema = v.object({ bloodiedRules: v.optional(customForm, {}) });
type Custom = v.InferOutput<typeof schema>;

const move = movesOf<Custom>();
const uuidsSchema = v.object({ uuids: v.pipe(v.array(uuidSchema), v.minLength(1), v.maxLength(LIMITS.roster)) });

function creaturesIn(world: World, uuids: readonly string[]): string[] {
  const given = uuids.map((uuid) => ({ name: "", uuid }));
  return spread(world, given).map(({ uuid }) => uuid);
}

export function splitOn(world: World, uuid: string) {
  return valueAt(world.flags(uuid), ["bloodied"]) ? recordOf(world, tracks, uuid)?.bloodied : undefined;
}

/** Copies are numbered, and one that has tracks keeps the number that it was given with them. */
export function namesFor(world: World, uuids: readonly string[]): Map<string, string> {
  const names = new Map(uuids.map((uuid) => [uuid, splitOn(world, uuid)?.name ?? ""]));
  for (const [uuid, name] of names) if (!name) names.set(uuid, numbered(nameOn(world, uuid), [...names.values()]));
  return names;
}

function nameOn(world: World, uuid: string): string {
  return (world.nameOf(uuid) ?? "").trim().slice(0, LIMITS.name) || "?";
}

/** The tracks that an actor would get, or why it can have none. */
export function planFor(
  world: World,
  uuid: string,
): { split: Split; problem?: undefined } | { split?: undefined; problem: Phrase } {
  const { basis, method } = recordOf(world, custom, CAMPAIGN)?.bloodiedRules ?? v.getDefaults(customForm);
  const [name, { hp, maxHp, maxHpBonus = 0, hitDice }] = [nameOn(world, uuid), world.facts(uuid)];
  if (world.actor(uuid)?.isCharacter !== false) return { problem: phrase("bloodied.refused.notNpc", { name }) };
  const isWritable = world.edits(uuid, { kind: "hitPoints", value: -1, max: -1 }).length > 0;
  if (hp === undefined || !maxHp || !isWritable) return { problem: phrase("bloodied.refused.noHitPoints", { name }) };
  if (hasFallen(world, uuid)) return { problem: phrase("bloodied.refused.fallen", { name }) };
  const own = basis === "hitDice" && hitDice ? fromHitDice(hitDice) : fromHitPoints(Math.min(maxHp, 1_000_000), method);
  return { split: { ...own, name, original: { value: hp, max: maxHp, bonus: maxHpBonus }, rolled: null } };
}

/** How tracks are made in this world. Its moves act on many tokens at once, so that one undo takes all back. */
export const custom = defineRecord({
  id: "bloodied-rules",
  subsystem: ID,
  ...HOUSE_RULE,
  format: 1,
  schema,
  moves: {
    set: settingMove(v.partial(customForm), isGM, (state: Custom) => state.bloodiedRules, "bloodied.log.set"),

    /** Wounds that a creature already has come off its new tracks. One that is down stays down. */
    split: move({
      payload: uuidsSchema,
      may: isGM,
      make({ world, edit, onSheet, log }, given) {
        const uuids = creaturesIn(world, given.uuids);
        const fallen = uuids.filter((uuid) => !splitOn(world, uuid) && hasFallen(world, uuid));
        const standing = uuids.filter((uuid) => !fallen.includes(uuid));
        // With nobody else to split, the first of the fallen is refused by name.
        const names = namesFor(world, standing.length > 0 ? standing : fallen);
        for (const [uuid, name] of names) {
          const own = edit(tracks, uuid) ?? refuse("core.refused.noActor", { uuid });
          if (own.bloodied) continue;
          const { split, problem } = planFor(world, uuid);
          if (problem) refuse(problem.key, problem.data);
          const left = split.unbloodied - Math.max(0, split.original.max - split.original.value);
          Object.assign(own, { bloodied: { ...split, name }, spareDamage: Math.max(0, -left) });
          onSheet(uuid, { kind: "hitPoints", value: Math.max(0, left), max: split.unbloodied });
        }
        log("bloodied.log.split", { names: [...names.values()] });
        if (fallen.length > 0) log("bloodied.log.leftDown", { names: fallen.map((uuid) => nameOn(world, uuid)) });
      },
    }),

    restore: move({
      payload: uuidsSchema,
      may: isGM,
      make({ world, edit, onSheet, markDefeated, log }, { uuids }) {
        const names = namesFor(world, creaturesIn(world, uuids));
        for (const uuid of names.keys()) {
          const own = edit(tracks, uuid);
          if (!own?.bloodied) continue;
          const sheetChange = restored(own.bloodied, world.facts(uuid));
          onSheet(uuid, sheetChange);
          if (sheetChange.value > 0) markDefeated(uuid, false);
          Object.assign(own, { bloodied: null, spareDamage: 0 });
        }
        log("bloodied.log.restored", { names: [...names.values()] });
      },
    }),
  },
  title: () => phrase("bloodied.title"),
});
