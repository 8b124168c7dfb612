import * as v from "valibot";
import { factsSchema, type Facts, type Gear, type Scores, type SheetChange, type SheetEdit } from "../engine/facts";
import { keySchema } from "../engine/input";
import { dnd5e } from "./dnd5e";
import { byTheStack } from "./gear";
import { guestSystem } from "./guest";
import { maxHpBonusOf, setHitPoints } from "./hit-points";
import { mappedSystem } from "./mapped-system";
import { isPath } from "./mapping";
import { MAPPINGS } from "./mappings";
import { ose } from "./ose";
import { MAPPED, pathsOn, readPaths, type Paths } from "./paths";
import { pf2e } from "./pf2e";
import { addTo, setTo, type ActorData, type GameSystem } from "./read";
import { shadowdark } from "./shadowdark";

const SYSTEMS = new Map<string, GameSystem>([
  ...Object.entries({ dnd5e, pf2e, ose, "ose-dev": ose, shadowdark }),
  ...Object.entries(MAPPINGS).map(([id, mapping]) => [id, mappedSystem(mapping)] as const),
]);

/** Another module's word on a game system replaces ours. */
export function registerSystem(id: unknown, definition: unknown): void {
  SYSTEMS.set(...guestSystem(id, definition));
}

export function ownPaths(system: string, actor: ActorData): Paths {
  return SYSTEMS.get(system)?.paths?.(actor) ?? {};
}

/** Those of the GM's paths that this actor has, and that say something new. */
function overrides(system: string, actor: ActorData, paths: Paths): Paths {
  const [own, found] = [ownPaths(system, actor), pathsOn(actor.system, paths)];
  return Object.fromEntries(MAPPED.flatMap((fact) => (found[fact] === own[fact] ? [] : [[fact, found[fact]]])));
}

/** Where under `system` hit points are kept. The system's maximum does not go with other hit points than its own. */
export function hitPointPaths(system: string, actor: ActorData, paths: Paths): Paths {
  const [own, { hp, maxHp }] = [ownPaths(system, actor), overrides(system, actor, paths)];
  return hp ? { hp, maxHp } : { hp: own.hp, maxHp: maxHp ?? own.maxHp };
}

/** The GM's paths come before the system's reader. What neither gives, the windows ask for. */
export function readFacts(system: string, actor: ActorData, paths: Paths = {}): Facts {
  const read = readPaths(actor.system, overrides(system, actor, paths), SYSTEMS.get(system)?.read(actor));
  const facts = v.parse(factsSchema, read);
  const { hp, maxHp } = facts;
  const maxHpBonus = maxHpBonusOf(actor, hitPointPaths(system, actor, paths));
  return {
    ...facts,
    ...(maxHpBonus !== 0 && { maxHpBonus }),
    isInjured: facts.isInjured ?? (hp === undefined || maxHp === undefined ? undefined : hp < maxHp),
  };
}

function written(id: string, actor: ActorData, sheetChange: SheetChange, paths: Paths): SheetEdit[] {
  const system = SYSTEMS.get(id);
  if (sheetChange.kind === "spend") return system?.spend?.(actor, sheetChange.slots) ?? [];
  const places = hitPointPaths(id, actor, paths);
  if (sheetChange.kind === "hitPoints")
    return setHitPoints(actor, places, sheetChange, system?.allowsNegativeMax ? -Infinity : 0);
  const mapped = overrides(id, actor, paths);
  if (sheetChange.kind === "xp" && mapped.xp) return addTo(actor, mapped.xp, sheetChange.amount);
  const own = system?.write?.(actor, sheetChange) ?? [];
  if (sheetChange.kind !== "rest" || !places.hp || !(mapped.hp ?? mapped.maxHp)) return own;
  const { isInjured, maxHp } = readFacts(id, actor, paths);
  const others = own.filter(({ item, path }) => item !== undefined || path !== places.hp);
  return [...others, ...(isInjured ? setTo(actor, places.hp, maxHp) : [])];
}

export function editsFor(system: string, actor: ActorData, sheetChange: SheetChange, paths: Paths = {}): SheetEdit[] {
  // An edit is kept in a ledger, whose paths must be safe as keys.
  return written(system, actor, sheetChange, paths).filter(
    ({ item = "item", path }) => v.is(keySchema, item) && isPath(path),
  );
}

export function updateOptionsFor(system: string): object {
  return { ...SYSTEMS.get(system)?.updateOptions };
}

export function gearOf(system: string, { items }: ActorData): Gear[] {
  const carried = SYSTEMS.get(system)?.carried ?? byTheStack;
  return items.flatMap((item) => {
    const { quantity = 0, slots = 0 } = carried(item) ?? {};
    const { id, name } = item;
    // Tenths of a slot do not multiply exactly.
    return id && quantity > 0 ? [{ id, name, quantity, slots: Math.max(0, Math.round(100 * slots) / 100) }] : [];
  });
}

export function isCharacter(system: string, actor: { type: string }, hasPlayer: boolean): boolean {
  return SYSTEMS.get(system)?.isCharacter?.(actor) ?? hasPlayer;
}

/** In a system that we do not know, a blank actor of the type that sounds most like a character. */
export function blueprintFor(system: string, types: readonly string[], scores: Scores | null, story: string) {
  const own = SYSTEMS.get(system)?.blueprint?.(scores, story);
  const real = types.filter((type) => type !== "base");
  const type = real.find((each) => /^(character|pc|player|hero|adventurer)/i.test(each)) ?? real[0] ?? "base";
  return own && types.includes(own.type) ? own : { type, system: {} };
}
