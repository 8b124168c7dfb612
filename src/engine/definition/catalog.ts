import { isTree, valueAt } from "../change";
import { phrase, Refusal, refuse, type Phrase } from "../phrase";
import type { World } from "../world";
import { listedProcedure, listingOf, type ListedProcedure, type Listing } from "./listing";
import type { Procedure } from "./procedure";
import type { Subsystem } from "./subsystem";

/** The shared parts' own procedures belong to this subsystem, which is never off. */
export const CORE = "core";

/** Consequences, the desk, the shelf, the cast and the timeline. It is loaded like a subsystem, and has no switch. */
export const CAMPAIGN_PAGES = "campaign";

/** Where the GM makes procedures of their own. It has no switch either. */
export const BUILDER = "builder";

/** Those procedures have ids as if they came from a module of this name, which no other module can take. */
export const OWN = "tesserae";

export const LOADING = "core.load.waiting";
export const NOT_LOADED = "core.load.failed";

const byOrder = (a: { order: number }, b: { order: number }) => a.order - b.order;

/** Every subsystem is listed from the start. Its definition is here once it has been loaded. */
export class Catalog {
  /** Those that have a switch, and all. */
  listings: readonly Listing[] = [];
  everyListing: readonly Listing[] = [];
  listedProcedures: readonly ListedProcedure[];
  subsystems: readonly Subsystem[] = [];
  procedures: readonly Procedure[];
  /** Other modules have yet to add theirs. */
  expectsGuests = false;
  readonly #core: readonly Procedure[];
  readonly #loaders = new Map<string, () => Promise<Subsystem>>();
  readonly #loads = new Map<string, Promise<void>>();
  readonly #failures = new Map<string, Phrase>();
  readonly #changed: () => void;

  constructor(core: readonly Procedure[], changed = () => {}) {
    this.procedures = this.#core = core;
    this.listedProcedures = core.map(listedProcedure);
    this.#changed = changed;
  }

  /** In place of any that has its id. */
  list(listing: Listing, loader: () => Promise<Subsystem>): void {
    this.everyListing = [...this.everyListing.filter(({ id }) => id !== listing.id), listing].sort(byOrder);
    this.listings = this.everyListing.filter(({ isUnlisted }) => !isUnlisted);
    this.listedProcedures = [
      ...this.listedProcedures.filter(({ subsystem }) => subsystem !== listing.id),
      ...listing.procedures,
    ];
    this.#loaders.set(listing.id, loader);
  }

  /** For one that is at hand already. */
  add(subsystem: Subsystem, module?: string): void {
    this.list({ ...listingOf(subsystem), module }, () => Promise.resolve(subsystem));
    // One that uses a service is whole only with its provider.
    if (!subsystem.uses?.length) this.#loads.set(subsystem.id, Promise.resolve());
    this.#admit([subsystem]);
  }

  #admit(subsystems: readonly Subsystem[]): void {
    this.subsystems = [...new Map([...this.subsystems, ...subsystems].map((each) => [each.id, each])).values()].sort(
      byOrder,
    );
    this.procedures = [...this.#core, ...this.subsystems.flatMap(({ procedures }) => procedures)];
    this.#changed();
  }

  /** With those whose services it uses, since its rules would go wrong without them. */
  async #fetch(id: string): Promise<void> {
    const { uses = [] } = this.listings.find((each) => each.id === id) ?? {};
    const providers = this.listings.filter(({ provides }) => provides.some((each) => uses.includes(each)));
    let missing = id;
    const fetch = (each: string) =>
      this.#loaders
        .get(each)?.()
        .catch((error: unknown) => {
          missing = each;
          throw error;
        }) ?? [];
    try {
      const loaded = await Promise.all([id, ...providers.map((each) => each.id)].flatMap(fetch));
      this.#failures.delete(id);
      this.#admit(loaded);
    } catch (error) {
      const reason = phrase(NOT_LOADED, { name: phrase(`${missing}.title`) });
      this.#loads.delete(id);
      this.#failures.set(id, reason);
      this.#changed();
      throw new Refusal(reason, { cause: error });
    }
  }

  /** Refuses, by name, if one cannot be loaded. One that failed before is tried again. */
  async load(ids: Iterable<string>): Promise<void> {
    const known = [...new Set(ids)].filter((id) => this.#loaders.has(id));
    for (const id of known) if (!this.#loads.has(id)) this.#loads.set(id, this.#fetch(id));
    await Promise.all(known.flatMap((id) => this.#loads.get(id) ?? []));
  }

  /** For what can go on without those that fail. */
  async loadAny(ids: readonly string[]): Promise<void> {
    await Promise.allSettled(ids.map((id) => this.load([id])));
  }

  /** For a reader that cannot wait, and will read again when the catalog changes. A failure is not tried again unasked. */
  want(ids: readonly string[]): void {
    const due = ids.filter((id) => !this.#loads.has(id) && !this.#failures.has(id));
    if (due.length > 0) this.load(due).catch(() => undefined);
  }

  get failures(): ReadonlyMap<string, Phrase> {
    return this.#failures;
  }

  listed(procedure: string): ListedProcedure | undefined {
    return this.listedProcedures.find(({ id }) => id === procedure);
  }

  /** The subsystems that have something in these flags of ours. */
  keepersOf(flags: unknown): string[] {
    if (!isTree(flags)) return [];
    const isKept = ({ id, flags: own = [] }: ListedProcedure) =>
      valueAt(flags, ["formats", id]) !== undefined || own.some((flag) => flag in flags);
    return this.listedProcedures.filter(isKept).map(({ subsystem }) => subsystem);
  }
}

/** Another module's ids begin with its own and this, which none of ours holds. */
export const GUEST_MARK = "_";

/** The module that an id or a flag belongs to, or "" for one of ours. */
export const moduleOf = (id: string) => id.slice(0, Math.max(0, id.lastIndexOf(GUEST_MARK)));

/** Whether an id is that of something made in the builder. */
export const isBuilt = (id: string) => moduleOf(id) === OWN;

export function procedureNamed({ catalog }: World, id: string): Procedure {
  const procedure = catalog.procedures.find((each) => each.id === id);
  if (procedure) return procedure;
  const listed = catalog.listed(id);
  if (!listed && catalog.expectsGuests) refuse(LOADING);
  const isOwn = !listed && isBuilt(id);
  if (isOwn && catalog.subsystems.some((each) => each.id === BUILDER)) refuse("core.refused.gone");
  if (!listed && !isOwn && moduleOf(id)) refuse("core.guest.absent", { module: moduleOf(id) });
  const subsystem = listed?.subsystem ?? (isOwn ? BUILDER : refuse("core.refused.noProcedure", { id }));
  catalog.want([subsystem]);
  throw new Refusal(catalog.failures.get(subsystem) ?? phrase(LOADING));
}

export function subsystemNamed({ catalog }: World, id: string): Subsystem {
  const subsystem = catalog.subsystems.find((each) => each.id === id);
  return subsystem ?? refuse("core.refused.noSubsystem", { id, known: catalog.listings.map((each) => each.id) });
}

export function mustBeOn(world: World, subsystem: string): void {
  if (!world.isOn(subsystem)) refuse("core.refused.off", { subsystem: { key: `${subsystem}.title` } });
}
