import { valueAt } from "../engine/change";
import type { CommonSheetChange, Facts, Gear, Scores, SheetEdit } from "../engine/facts";
import { ABILITIES } from "../engine/facts";
import type { Paths } from "./paths";

export interface ItemData {
  id?: string | null;
  type: string;
  name: string;
  system: unknown;
}

/** An actor, live or stored. Systems move their data between versions, so nothing about `system` is assumed. */
export interface ActorData {
  type: string;
  system: unknown;
  /** A live actor's `system` as it is stored, before the game system and its effects have worked on it. */
  source?: unknown;
  items: readonly ItemData[];
  /** The conditions on a live actor. */
  statuses?: readonly string[];
  /** The live actor itself, for what a system keeps outside `system`. */
  live?: unknown;
  /** One of the game system's own settings. */
  setting?: (key: string) => unknown;
}

export type Carried = Pick<Gear, "quantity" | "slots">;

export interface GameSystem {
  read(actor: ActorData): Facts;
  /** Without it, a character is whatever a player owns. */
  isCharacter?(actor: { type: string }): boolean;
  write?(actor: ActorData, sheetChange: CommonSheetChange): SheetEdit[];
  /** Where it keeps those facts that have a place of their own. Hit points are written there. */
  paths?(actor: ActorData): Paths;
  /** Its stored maximum of hit points may be below 0, where something else adds more than is wanted. */
  allowsNegativeMax?: boolean;
  /** What an update must say for the system to store it as it is. */
  updateOptions?: object;
  /** Nothing for an item that is not gear, or is not being carried. */
  carried?: (item: ItemData) => Carried | undefined;
  /** The type and `system` data of a new character of level 1. `story` is HTML. */
  blueprint?(scores: Scores | null, story: string): { type: string; system: object };
  spend?(actor: ActorData, slots: readonly number[]): SheetEdit[];
}

export function at(root: unknown, path: string): unknown {
  return valueAt(root, path.split("."));
}

/** Never NaN: what is not a number, or the text of one, is missing. */
export function numberAt(root: unknown, path: string): number | undefined {
  const value = at(root, path);
  const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : undefined;
}

export function textAt(root: unknown, path: string): string | undefined {
  const value = at(root, path);
  return typeof value === "string" && value !== "" ? value : undefined;
}

/** What is a set or a collection on a live document is a list or an object in stored data. */
export function entriesOf(list: unknown): unknown[] {
  if (list instanceof Set || list instanceof Map) return Array.from<unknown>(list.values());
  return typeof list === "object" && list !== null ? Object.values(list) : [];
}

export function identifierOf(item: ItemData): string {
  const slug = item.name
    .toLowerCase()
    .replace(/['’]/g, "")
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");
  return textAt(item.system, "identifier") ?? textAt(item.system, "slug") ?? slug;
}

export function kindOfCaster(isDivine: boolean, isArcane: boolean): Facts["casterKind"] {
  if (isDivine) return isArcane ? "both" : "divine";
  return isArcane ? "arcane" : "none";
}

export function storedOf(owner: ActorData | ItemData): unknown {
  return ("items" in owner ? owner.source : undefined) ?? owner.system;
}

/** The paths of a system that keeps hit points as the `value` and `max` of one object. */
export const hitPointsAt = (path: string) => (): Paths => ({ hp: `${path}.value`, maxHp: `${path}.max` });

function editOf(owner: ActorData | ItemData, path: string, value: unknown): SheetEdit[] {
  if ("items" in owner) return [{ path, value }];
  return owner.id ? [{ item: owner.id, path, value }] : [];
}

/** Sets a value that the sheet has. One that the system has moved is left alone. */
export function setTo(owner: ActorData | ItemData, path: string, value: unknown): SheetEdit[] {
  const isThere = at(owner.system, path) !== undefined;
  return isThere && value !== undefined && value !== at(storedOf(owner), path) ? editOf(owner, path, value) : [];
}

/** Raises a value to its maximum, and never lowers it. */
export function fill(owner: ActorData | ItemData, path: string, maxPath: string): SheetEdit[] {
  const max = numberAt(owner.system, maxPath);
  return max !== undefined && (numberAt(owner.system, path) ?? 0) < max ? setTo(owner, path, max) : [];
}

/** To what is stored, or whatever an effect adds would be added a second time. */
export function addTo(actor: ActorData, path: string, amount: number): SheetEdit[] {
  return setTo(actor, path, Math.max(0, (numberAt(storedOf(actor), path) ?? 0) + amount));
}

export function eachScore(scores: Scores, stored: (score: number) => object): object {
  return Object.fromEntries(ABILITIES.map((ability) => [ability, stored(scores[ability])]));
}
