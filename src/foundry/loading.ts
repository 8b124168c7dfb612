import { BUILDER, CORE, isBuilt, NOT_LOADED } from "../engine/definition/catalog";
import { phrase, Refusal } from "../engine/phrase";
import { CAMPAIGN } from "../engine/world";
import { admitBrought } from "./brought";
import { catalog } from "./catalog";
import { CATALOG, KEYS, USERS, changed, onChanges, PLAYS } from "./changes";
import { campaignEntry, everyActor, flagsOf, homeAt } from "./documents/homes";
import { unloaded } from "./paint/unloaded";
import { explain, notify } from "./words";
import { world } from "./world";

/*
 * A subsystem is loaded when it is first asked for, and at once if it has records or a running play in this world. So
 * whatever goes through all the loaded ones misses nothing that is stored.
 */

const inUse = new Set<string>();
export const isInUse = (id: string) => inUse.has(id);
let guests: Promise<unknown> = Promise.resolve();

/** A script of ours, or a refusal that says what is missing. */
export async function fetched<Script>(script: Promise<Script>): Promise<Script> {
  return script.catch((cause: unknown) => {
    throw new Refusal(phrase(NOT_LOADED, { name: phrase(`${CORE}.title`) }), { cause });
  });
}

type Painter = typeof import("./windows/mounts");

let painter: Painter | undefined;
let fetching: Promise<void> | undefined;
/** The cards that show only their summaries, each with the way to paint it. */
const waiting = new Map<HTMLElement, { summary(): string; mount(painter: Painter, root: HTMLElement): void }>();

/** With the templates that all cards and windows share. */
export function loadPainter(): Promise<void> {
  return (fetching ??= fetched(import("./windows/mounts")).then(
    (loaded) => {
      painter = loaded;
      loaded.startPainting();
      for (const [root, card] of waiting) card.mount(loaded, root);
      waiting.clear();
    },
    (error: Refusal) => {
      fetching = undefined;
      for (const [root, card] of waiting) {
        root.innerHTML = unloaded(card.summary(), error.reason);
        root.querySelector("button")?.addEventListener("click", () => void tryAgain().catch(() => undefined));
      }
      throw error;
    },
  ));
}

/** The root of a card, which is mounted now if the painter is here, and otherwise when it has come. */
export function onceLoaded(summary: () => string, mount: (painter: Painter, root: HTMLElement) => void): HTMLElement {
  const root = Object.assign(document.createElement("div"), { className: "tes-root tes-root-card" });
  if (painter) mount(painter, root);
  else {
    root.innerHTML = unloaded(summary());
    waiting.set(root, { summary, mount });
    loadPainter().catch(() => undefined);
  }
  return root;
}

const called = new WeakSet<object>();

/** The SDK as a whole is fetched only if another module asks for it. */
export function callGuests(): void {
  const fresh = (Hooks.events["tesserae.register"] ?? []).filter(({ fn }) => !called.has(fn));
  for (const { fn } of fresh) called.add(fn);
  const listeners = fresh.map(
    ({ fn }) =>
      (sdk: object): unknown =>
        Reflect.apply(fn, undefined, [sdk]),
  );
  if (listeners.length === 0) return;
  catalog.expectsGuests = true;
  guests = guests
    .then(() => fetched(import("./entry-points/guests")))
    .then(({ welcomeGuests }) => welcomeGuests(listeners))
    .catch((error: unknown) => notify(explain(error)))
    .finally(() => {
      catalog.expectsGuests = false;
      changed(CATALOG);
    });
}

/** Those named, with all that are in use. One of the latter that fails holds up only what would write beside its data. */
export async function loadSubsystems(ids: readonly string[] = []): Promise<void> {
  await guests;
  await Promise.all([catalog.load(ids), catalog.loadAny([...inUse])]);
  admitBrought(world);
}

export async function loadAll(): Promise<void> {
  await guests;
  await catalog.loadAny(catalog.everyListing.map(({ id }) => id));
  admitBrought(world);
}

export async function loadProcedure(id: string): Promise<void> {
  await guests;
  await catalog.load([catalog.listed(id)?.subsystem ?? (isBuilt(id) ? BUILDER : CORE)]);
  admitBrought(world);
}

export async function tryAgain(): Promise<void> {
  await Promise.all([loadPainter(), catalog.load([...catalog.failures.keys()])]);
}

function use(ids: readonly string[]): void {
  for (const id of ids) inUse.add(id);
  catalog.want(ids);
  // For the prompts.
  if (ids.some((id) => id !== CORE) && !painter) loadPainter().catch(() => undefined);
}

const playing = () => world.livePlays().flatMap(({ procedure }) => catalog.listed(procedure)?.subsystem ?? []);

export function startLoading(): void {
  const holders = [campaignEntry() ?? [], everyActor(), game.users.contents].flat();
  use([...holders.flatMap((holder) => catalog.keepersOf(flagsOf(holder))), ...playing()]);
  // For those who begin to listen in their own `ready`.
  setTimeout(callGuests);
  const told = new Set<string>();
  onChanges((keys) => {
    // Its rules for rests and damage are not kept meanwhile, and it may have no card to say so.
    for (const [id, reason] of game.user.isGM ? catalog.failures : [])
      if (told.size < told.add(id).size) notify(reason);
    if ([CATALOG, CAMPAIGN, KEYS, USERS].some((key) => keys.has(key))) admitBrought(world);
    if (keys.has(PLAYS)) use(playing());
    for (const key of keys) {
      const holder = key === CAMPAIGN || /^(Actor|Scene|User)\./.test(key) ? homeAt(key) : undefined;
      if (holder) use(catalog.keepersOf(flagsOf(holder)));
    }
  });
}
