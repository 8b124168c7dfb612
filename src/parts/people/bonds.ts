import type { Clock } from "../../engine/clock";
import type { Tools } from "../../engine/definition/procedure";
import { Service } from "../../engine/definition/service";
import type { Phrase } from "../../engine/phrase";
import type { World } from "../../engine/world";
import type { Person } from "./person";
import type { factsView } from "./sheet";

export const BOND_ICONS = {
  friend: "heart",
  bullied: "hand-fist",
  enemy: "skull",
  debt: "coins",
  favour: "handshake",
  obligation: "scroll",
};

/** A bond that something else gave rise to. */
export interface Occasioned {
  /** Whose bond it is. */
  uuid: string;
  kind: keyof typeof BOND_ICONS;
  /** What it came of. */
  origin: string;
  /** The id that it gets if it is new, by which it is later told from one that was only renewed. */
  key: string;
}

/** Time that a character gives to people. Kinds other than `befriend`, `maintain` and `bully` are passed over. */
export interface Visit {
  kind: string;
  who: string;
  note: string;
}

export interface Remark {
  tone: "good" | "bad" | "plain";
  text: Phrase;
}

export type Visitor = Pick<Tools, "world" | "user" | "edit" | "newId">;

/** Whatever keeps track of whom the characters know. */
export const bonds = new Service<{
  /** What it must know of a character. */
  needs: Parameters<typeof factsView>[2];
  /** Names to suggest. */
  known(world: World, uuid: string): string[];
  /** Whom these words could mean as one new friend. */
  candidates(world: World, uuid: string, who: string): string[];
  /** Who needs attention soon. */
  neglected(world: World, uuid: string): Remark[];
  /** Lives one week of visits. */
  spend(visitor: Visitor, uuid: string, visits: readonly Visit[], clocks: { during: Clock; after: Clock }): Remark[];
  /** Whom the bond is with. Null if there is none yet, and undefined if there can be none. */
  find(world: World, bond: Occasioned): Person | null | undefined;
  record(tools: Tools, bond: Occasioned, who: Person, note: string): void;
  /** Replaces the lines of its note that came of its origin. With null for them, its origin is no more. */
  retell(tools: Tools, bond: Occasioned, was: string, now: string | null): void;
}>("bonds");
