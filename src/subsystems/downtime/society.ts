import { Outlet } from "../../engine/catalog";
import type { Clock } from "../../engine/clock";
import type { Tools } from "../../engine/procedure";
import type { World } from "../../engine/world";
import type { factsView } from "../../parts/sheet";
import type { Action, Remark } from "./state";

export type Hands = Pick<Tools, "world" | "user" | "edit" | "newId">;

/** Whatever keeps track of the people whom the friendship actions are for. */
export const society = new Outlet<{
  /** What it must know of a character. */
  needs: Parameters<typeof factsView>[2];
  /** Names to suggest. */
  known(world: World, uuid: string): string[];
  /** Whom these words of Build friendship could mean. With more than one, the planner asks. */
  candidates(world: World, uuid: string, who: string): string[];
  /** Who needs attention soon. */
  neglected(world: World, uuid: string): Remark[];
  spend(hands: Hands, uuid: string, actions: readonly Action[], clocks: { during: Clock; after: Clock }): Remark[];
}>();
