import * as v from "valibot";
import { same, valueAt, type Tree } from "../../engine/change";
import type { Tools } from "../../engine/definition/procedure";
import type { Facts } from "../../engine/facts";
import { LIMITS } from "../../engine/limits";
import { refuse } from "../../engine/phrase";
import type { World } from "../../engine/world";
import { nextSerial } from "../forms/entries";
import { factsWithMarks, marksOn } from "../people/consequences";
import {
  isPcActor,
  mustBeDistinct,
  numbered,
  orUuid,
  personFrom,
  spread,
  whoEntries,
  type Person,
} from "../people/person";
import { recalled, remember } from "./memory";
import { GRADES, type Grade } from "./grades";
import { PARTY_SIDE, sideSchema, type CombatState, type Fighter, type Kit, type Recruit } from "./state";
import { isDefeated } from "../people/party";

/** What can be said of a fighter. Whatever is left out is remembered, or read from the actor. */
export interface Orders {
  side?: number;
  grade?: Grade;
  isPc?: boolean;
  [trait: string]: unknown;
}
export type Entry = Person & Orders;

export function ordersEntries({ traitsForm }: Pick<Kit, "traitsForm">) {
  // A blank goes back to what the actor gives.
  const traits = Object.entries(traitsForm.entries).map(
    ([key, schema]) => [key, v.optional(v.nullable(schema))] as const,
  );
  return { ...Object.fromEntries(traits), side: v.optional(sideSchema), grade: v.optional(v.picklist(GRADES)) };
}

export function entriesSchema(kit: Pick<Kit, "traitsForm">) {
  const entry = v.object({ ...ordersEntries(kit), ...whoEntries, isPc: v.optional(v.boolean()) });
  return v.pipe(v.array(orUuid(entry)), v.maxLength(LIMITS.roster));
}

function gradeOf({ cr, level, hitDice }: Facts): Grade {
  const rank = cr === undefined ? (level ?? hitDice) : cr * 2;
  if (rank === undefined) return "competent";
  return rank < 0.25 ? "untrained" : rank < 6 ? "competent" : "elite";
}

/** What the actor suggests, under what the GM has set. */
export function traitsFor<State extends CombatState>(
  kit: Kit<State>,
  world: World,
  options: State["options"],
  who: Omit<Recruit, "traits">,
): Tree {
  const { entries } = kit.traitsForm;
  // A trait that has the name of a mark is ticked by it.
  const marked = Object.fromEntries(marksOn(world, who.uuid).map((mark) => [mark, true]));
  const all = {
    ...kit.suggest(who.uuid ? factsWithMarks(world, who.uuid) : {}, who, options),
    ...marked,
    ...who.typed,
  };
  const differs = (key: string, schema: v.GenericSchema) =>
    all[key] !== undefined && v.is(schema, all[key]) && !same(all[key], v.getDefault(schema));
  return Object.fromEntries(
    Object.entries(entries).flatMap(([key, schema]) => (differs(key, schema) ? [[key, all[key]]] : [])),
  );
}

export function typedWith({ traitsForm }: Pick<Kit, "traitsForm">, typed: Tree | undefined, orders: Orders): Tree {
  const merged = Object.keys(traitsForm.entries).map((key): [string, unknown] => [
    key,
    key in orders ? orders[key] : valueAt(typed, [key]),
  ]);
  return Object.fromEntries(merged.filter(([, value]) => value !== null && value !== undefined));
}

export function recruit<State extends CombatState>(
  kit: Kit<State>,
  world: World,
  options: State["options"],
  entry: Entry,
): Recruit {
  const { name, uuid } = entry;
  const memory = recalled(world, kit.subsystem, uuid);
  const isPc = entry.isPc ?? isPcActor(world, uuid);
  const side = Math.min(entry.side ?? (isPc ? PARTY_SIDE : 1), kit.hasTwoSides ? 1 : Infinity);
  const grade = entry.grade ?? memory.grade ?? gradeOf(uuid ? world.facts(uuid) : {});
  const who = { name, uuid, isPc, side, grade, typed: typedWith(kit, memory.typed, entry) };
  return { ...who, traits: traitsFor(kit, world, options, who) };
}

/** Adds fighters, and gives their seats. A seat is never used twice, since nobody is ever struck off. */
export async function enlist<State extends CombatState>(
  kit: Kit<State>,
  tools: Tools,
  combat: State,
  entries: readonly Entry[],
) {
  const fighters: Record<string, Fighter> = combat.fighters;
  const seats: string[] = [];
  for (const entry of spread(tools.world, entries)) {
    const who = recruit(kit, tools.world, combat.options, { ...entry, ...personFrom(tools.world, entry) });
    const others = Object.values(fighters);
    mustBeDistinct([...others, who]);
    if (others.length >= LIMITS.roster) refuse("core.roster.full", { limit: LIMITS.roster });
    const [serial, name] = [
      nextSerial(fighters),
      numbered(
        who.name,
        others.map((each) => each.name),
      ),
    ];
    remember(tools, kit, who, entry);
    const status = isDefeated(tools.world, who.uuid) ? "down" : "up";
    fighters[`f${serial}`] = await kit.enter(tools, { ...who, name, serial, status }, entry);
    seats.push(`f${serial}`);
  }
  return seats;
}
