import { valueAt } from "../engine/change";

export interface ItemData {
  type: string;
  name: string;
  system: unknown;
}

/** An actor, live or stored. Systems move their data between versions, so nothing about `system` is assumed. */
export interface ActorData {
  type: string;
  system: unknown;
  items: readonly ItemData[];
  /** The conditions on a live actor. */
  statuses?: readonly string[];
}

/** Never NaN: what is not a number, or the text of one, is missing. */
export function numberAt(root: unknown, path: string): number | undefined {
  const value = valueAt(root, path.split("."));
  const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : undefined;
}

export function textAt(root: unknown, path: string): string | undefined {
  const value = valueAt(root, path.split("."));
  return typeof value === "string" && value !== "" ? value : undefined;
}
