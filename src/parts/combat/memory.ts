import * as v from "valibot";
import type { Tree } from "../../engine/change";
import { CORE } from "../../engine/definition/catalog";
import { defineRecord } from "../../engine/definition/define";
import { HOUSE_RULE, type Tools } from "../../engine/definition/procedure";
import { keyed } from "../../engine/input";
import { phrase } from "../../engine/phrase";
import { recordOf } from "../../engine/storage/load";
import { CAMPAIGN, modelOf, type World } from "../../engine/world";
import { GRADES, treeSchema, type Grade } from "./grades";
import type { Fighter, Kit } from "./state";

const habitsSchema = v.object({
  grade: v.optional(v.picklist(GRADES)),
  /** By subsystem, the traits that the GM has set. */
  fighting: keyed(treeSchema),
});

export const fightingHabits = defineRecord({
  id: "fighting",
  subsystem: CORE,
  home: "actor",
  private: true,
  format: 1,
  schema: habitsSchema,
  moves: {},
  title: () => phrase("core.flag.fighting"),
});

const customsSchema = v.object({ fightOptions: keyed(treeSchema) });

/** The options of the last fight of each kind. */
export const fightCustoms = defineRecord({
  id: "fight-options",
  subsystem: CORE,
  ...HOUSE_RULE,
  format: 1,
  schema: customsSchema,
  moves: {},
  title: () => phrase("core.flag.fightOptions"),
});

/** Unlinked tokens share their sidebar actor's, so that one goblin's grade is the next goblin's too. */
function homeOf(world: World, uuid: string): string {
  return world.actor(uuid)?.token?.base ?? modelOf(uuid);
}

export function recalled(world: World, subsystem: string, uuid: string | null) {
  const habits = uuid ? recordOf(world, fightingHabits, homeOf(world, uuid)) : undefined;
  return { grade: habits?.grade, typed: habits?.fighting[subsystem] };
}

/** Only what these orders say, so that one goblin does not wipe what was set on another. Null forgets a trait. */
export function remember(
  { world, edit }: Tools,
  { subsystem, traitsForm, passing = [] }: Pick<Kit, "subsystem" | "traitsForm" | "passing">,
  { uuid }: Pick<Fighter, "uuid">,
  orders: Tree & { grade?: Grade },
): void {
  const lasting = Object.keys(traitsForm.entries).filter((key) => orders[key] !== undefined && !passing.includes(key));
  const habits = uuid && (orders.grade || lasting.length > 0) && edit(fightingHabits, homeOf(world, uuid));
  if (!habits) return;
  habits.grade = orders.grade ?? habits.grade;
  if (lasting.length === 0) return;
  const traits = { ...habits.fighting[subsystem], ...Object.fromEntries(lasting.map((key) => [key, orders[key]])) };
  habits.fighting[subsystem] = Object.fromEntries(Object.entries(traits).filter(([, value]) => value !== null));
}

export function usualOptions(world: World, subsystem: string): Tree {
  return recordOf(world, fightCustoms, CAMPAIGN)?.fightOptions[subsystem] ?? {};
}

export function rememberOptions({ edit }: Tools, subsystem: string, options: object): void {
  const customs = edit(fightCustoms, CAMPAIGN);
  if (customs) customs.fightOptions[subsystem] = { ...options };
}
