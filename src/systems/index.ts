import * as v from "valibot";
import { factsSchema, type Deed, type Facts, type Scores, type SheetEdit } from "../engine/facts";
import { keySchema } from "../engine/input";
import { dnd5e } from "./dnd5e";
import { leafOf, readMapped, writeMapped, type Paths } from "./mapping";
import { ose } from "./ose";
import { pf2e } from "./pf2e";
import { setTo, type ActorData, type GameSystem } from "./read";
import { guestSystem } from "./guest";
import { shadowdark } from "./shadowdark";

const SYSTEMS = new Map<string, GameSystem>(Object.entries({ dnd5e, pf2e, ose, "ose-dev": ose, shadowdark }));

/** Another module's word on a game system replaces ours. */
export function registerSystem(id: unknown, definition: unknown): void {
  SYSTEMS.set(...guestSystem(id, definition));
}

/** The GM's paths come before the system's reader. What neither gives, the windows ask for. */
export function readFacts(system: string, actor: ActorData, paths: Paths = {}): Facts {
  const facts = v.parse(factsSchema, { ...SYSTEMS.get(system)?.read(actor), ...readMapped(actor, paths) });
  const { hp, maxHp } = facts;
  return { ...facts, isInjured: facts.isInjured ?? (hp === undefined || maxHp === undefined ? undefined : hp < maxHp) };
}

function written(system: GameSystem | undefined, actor: ActorData, deed: Deed): SheetEdit[] {
  if (deed.kind === "spend") return system?.spend?.(actor, deed.slots) ?? [];
  if (deed.kind !== "hitPoints") return system?.write?.(actor, deed) ?? [];
  const path = system?.hitPoints;
  return path ? (["max", "value"] as const).flatMap((key) => setTo(actor, `${path}.${key}`, deed[key])) : [];
}

/** Where under `system` an actor's present hit points are kept. */
export function hitPointsPath(system: string, actor: ActorData, paths: Paths): string | undefined {
  const own = SYSTEMS.get(system)?.hitPoints;
  return paths.hp ? leafOf(actor.system, paths.hp) : own && `${own}.value`;
}

export function editsFor(system: string, actor: ActorData, deed: Deed, paths: Paths = {}): SheetEdit[] {
  const mapped = writeMapped(actor, deed, paths, readFacts(system, actor, paths));
  const isMapped = (deed.kind === "xp" && paths.xp) || (deed.kind === "hitPoints" && paths.hp);
  const own = isMapped ? [] : written(SYSTEMS.get(system), actor, deed);
  // An edit is kept in a ledger, whose paths must be safe as keys.
  return [...own, ...mapped].filter(({ item, path }) =>
    [item ?? "item", ...path.split(".")].every((key) => v.is(keySchema, key)),
  );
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
