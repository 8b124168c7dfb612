import { entryAt, type Tree } from "./change";
import type { RestLimits } from "./facts";
import { refuse, type Word } from "./phrase";
import type { Move, Procedure } from "./procedure";
import type { Desk, Screen } from "./screen";
import type { Offer, Sight, Viewer } from "./sight";
import type { World } from "./world";

/** The shared parts' own procedures belong to this subsystem, which is never off. */
export const CORE = "core";

export interface Subsystem {
  id: string;
  /** Its place in the launcher. */
  order: number;
  /** A Font Awesome name that versions 6.7 and 7 both have. */
  icon: string;
  /** `api.start(id)` starts the first. */
  procedures: Procedure[];
  screen: Screen;
  /** Checks that the launcher and `/tess` roll in one click. */
  shortcuts?: string[];
  /** Other things that they do in one click, as the moves for whoever is selected. */
  acts?: Record<string, (desk: Desk) => (Offer | undefined)[]>;
  /** Lines for an actor's page, of what is kept elsewhere than in a record that shows there. */
  about?(viewer: Viewer, uuid: string): Word[];
  /** The actors that it knows to be dead or retired, each with whoever has taken their place. */
  departed?(world: World): { uuid: string | null; heir?: string }[];
  /** What `api.start` fills in from the selection, when the macro does not say. */
  defaults?(desk: Desk, procedure: string): Tree;
  /** Asked when an actor rests through the game system's own sheet. */
  restLimits?(world: World, uuid: string): RestLimits | undefined;
  /** What it offers under the game system's own card of a long rest. */
  afterRest?(viewer: Viewer, uuid: string): Lead[];
  /** Whether damage past this actor's last hit point should be noted in its flag `spareDamage`. */
  countsSpareDamage?(world: World, uuid: string): boolean;
  /** A move that the referee makes when an actor's sheet has changed, or its token has just been placed. */
  reflex?(viewer: Viewer, uuid: string, event: "changed" | "placed"): Offer | undefined;
}

/** What a card offers in another subsystem. It is taken once, unless that is undone. */
export interface Lead {
  /** Unique within its link. It names the occasion too, where one card has several in turn. */
  id: string;
  label: Word;
  /** The other subsystem's own moves, through their own gates. With none allowed, there is no lead. Several on one document each need a `cause`. */
  offers?: (Offer | undefined)[];
  /** In place of moves: the options with which its window opens. */
  opens?: Tree;
  /** A control for what only the user can say. It needs a single offer. */
  field?: object;
}

/** Leads from one procedure into another subsystem. Absent while either is off. */
export interface Link<State = object> {
  id: string;
  from: Procedure<State>;
  to: string;
  moves?: Record<string, Move<State>>;
  leads?(sight: Sight<State>): Lead[];
  /** The data for the template `links/<id>`, at the place in the view that `anchor` names. */
  view?(sight: Sight<State>, anchor: string): object | undefined;
}

/** A place in one subsystem's rules where a link may do its part, within the same move. */
export class Outlet<Plug> {
  readonly #plugs = new WeakMap<object, Plug>();

  fit<State>(link: Link<State>, plug: Plug): Link<State> {
    this.#plugs.set(link, plug);
    return link;
  }

  plugs(world: World): Plug[] {
    return world.catalog.links.flatMap((link) => (world.isOn(link.to) && this.#plugs.get(link)) || []);
  }
}

export interface Catalog {
  subsystems: readonly Subsystem[];
  procedures: readonly Procedure[];
  links: readonly Link[];
}

export function shortcutsOf({ shortcuts = [], acts = {} }: Subsystem): string[] {
  return [...shortcuts, ...Object.keys(acts)];
}

export function procedureNamed(world: World, id: string): Procedure {
  return world.catalog.procedures.find((each) => each.id === id) ?? refuse("core.refused.noProcedure", { id });
}

export function mustBeOn(world: World, subsystem: string): void {
  if (!world.isOn(subsystem)) refuse("core.refused.off", { subsystem: { key: `${subsystem}.title` } });
}

export function linksFrom(world: World, procedure: { id: string }): Link[] {
  return world.catalog.links.filter((link) => link.from.id === procedure.id && world.isOn(link.to));
}

export function moveNamed(world: World, procedure: Procedure, name: string): Move<object> | undefined {
  const own = entryAt(procedure.moves, name);
  return own ?? linksFrom(world, procedure).flatMap(({ moves = {} }) => entryAt(moves, name) ?? [])[0];
}
