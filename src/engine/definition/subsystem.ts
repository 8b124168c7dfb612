import type { Tree } from "../change";
import type { RestLimits } from "../facts";
import type { Witness } from "../moves/witness";
import type { Word } from "../phrase";
import type { FollowUps } from "../view/follow-ups";
import type { Offer, Viewer } from "../view/scope";
import type { World } from "../world";
import type { Procedure } from "./procedure";
import type { Client, Screen } from "./screen";
import type { Provision } from "./service";

/** A subsystem that is made from what a world has stored. */
export interface Brought {
  subsystem: Subsystem;
  /** By their keys under its id. */
  words: Record<string, string>;
  /** The names of a picture and of templates that are here already. */
  picture: string;
  templates: Record<string, string>;
}

/** What a GM is doing when they want it. */
export const GROUPS = ["town", "road", "fight", "between", "characters"] as const;

export interface Subsystem {
  id: string;
  /** Its place in the launcher. */
  order: number;
  /** Without one, it stands among the GM's own. */
  group?: (typeof GROUPS)[number];
  /** A Font Awesome name that versions 6.7 and 7 both have. */
  icon: string;
  /** It has no tile in the launcher, no switch and no macro. */
  isUnlisted?: boolean;
  /** `api.start(id)` starts the first. */
  procedures: Procedure[];
  screen: Screen;
  /** Checks that the launcher and `/tess` roll in one click. */
  shortcuts?: string[];
  /** Other things that they do in one click, as the moves for whoever is selected. */
  acts?: Record<string, (client: Client) => (Offer | undefined)[]>;
  /** Lines for an actor's page, of what is kept elsewhere than in a record that shows there. */
  about?(viewer: Viewer, uuid: string): Word[];
  /** The actors that it knows to be dead or retired, each with whoever has taken their place. */
  departed?(world: World): { uuid: string | null; heir?: string }[];
  /** What `api.start` fills in from the selection, when the macro does not say. */
  defaults?(client: Client, procedure: string): Tree;
  /** Asked when an actor rests through the game system's own sheet. */
  restLimits?(world: World, uuid: string): RestLimits | undefined;
  /** What it offers on any card that reports such an outcome. */
  followUps?: FollowUps;
  /** The services that it performs for others, and those that its own moves call on. */
  provides?: Provision[];
  uses?: { id: string }[];
  /** Whether damage past this actor's last hit point should be noted in its flag `spareDamage`. */
  countsSpareDamage?(world: World, uuid: string): boolean;
  /** Only the builder has this: the GM's own subsystems. */
  brings?(world: World): Brought[];
  /** Only the campaign's own has one. */
  witness?: Witness;
  /** A move that the referee makes when an actor's sheet has changed, or its token has just been placed. */
  reflex?(viewer: Viewer, uuid: string, event: "changed" | "placed"): Offer | undefined;
}
