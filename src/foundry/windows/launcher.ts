import { deskView } from "../../campaign/desk-view";
import type { Tree } from "../../engine/change";
import { shortcutsOf, type Listing } from "../../engine/definition/listing";
import { address, type Target } from "../../engine/definition/procedure";
import type { Client } from "../../engine/definition/screen";
import { rivalsOf } from "../../engine/moves/take-up";
import { attempt, phrase, refuse } from "../../engine/phrase";
import { loadTarget } from "../../engine/storage/load";
import { offerToStart, viewScopeOf } from "../../engine/view/scope";
import { CAMPAIGN } from "../../engine/world";
import { noteRead } from "../changes";
import { campaignEntry, possibleCampaignEntries } from "../documents/homes";
import { idlePlays } from "../documents/journal";

import { MODULE } from "../module";
import { switchTo } from "../settings";
import { notify } from "../words";
import { viewer, world } from "../world";
import { GROUPS } from "../../engine/definition/subsystem";
import { client } from "./client";
import { found } from "./finding";
import { firstRunView } from "./first-run";
import { glanceAt, runningPanels } from "./panels";

const ENDED_SHOWN = 5;

let search = "";
/** The days of the advance that the GM is weighing. */
let ahead: number | undefined;
/** Whether each that has been switched here was on. Its tile stays where it is until the launcher is next opened. */
const wasOn = new Map<string, boolean>();

export function resetLauncher(): void {
  wasOn.clear();
  [search, ahead] = ["", undefined];
}

function unfinishedView(target: Target) {
  const loaded = loadTarget(world, target);
  const [rival] = rivalsOf(world, target);
  return {
    at: address(target),
    subsystem: loaded.procedure.subsystem,
    name: world.nameOf(target.uuid),
    rival: rival && world.nameOf(rival.uuid),
    takeUp: viewScopeOf(viewer(), loaded).offer("takeUp"),
  };
}

function otherCampaignEntries() {
  noteRead(CAMPAIGN);
  return possibleCampaignEntries().flatMap((entry) =>
    entry === campaignEntry() ? [] : { id: entry.id, name: entry.name, rival: campaignEntry()?.name },
  );
}

/** The entry that held the records stays as it is, and is offered in turn. */
async function useCampaignEntry(id: string): Promise<void> {
  const entry = possibleCampaignEntries().find((each) => each.id === id) ?? refuse("core.refused.gone");
  await game.settings.set(MODULE, "book", id);
  notify(phrase("core.book.found", { name: entry.name }), "info");
}

/** A GM may do all of them. What a player may do, only the subsystem itself can say. */
function shortcutsView(here: Client, listing: Listing) {
  const { isGM } = here.user;
  const names = world.isOn(listing.id) ? shortcutsOf(listing) : listing.acts;
  if (!isGM && names.length > 0) world.catalog.want([listing.id]);
  const { procedures = [], acts = {} } = world.catalog.subsystems.find(({ id }) => id === listing.id) ?? {};
  const isAllowed = (name: string) =>
    isGM ||
    (attempt(() => acts[name]?.(here).some(Boolean)).value ??
      procedures.some((each) => each.id === name && offerToStart(here, each)));
  return names.filter(isAllowed).map((id) => ({ id, send: { act: "perform", subject: id } }));
}

const firstOn = (listings: readonly Listing[]) => listings.find(({ id }) => world.isOn(id))?.id;

/** What Enter opens. */
export const bestFor = (text: string) => (text.trim() ? firstOn(found(world.catalog.listings, text)) : undefined);

export function launcherView() {
  const here = client();
  const { isGM } = here.user;
  const idle = isGM ? idlePlays() : { ended: [], unfinished: [] };
  const all = world.catalog.listings.filter(({ id }) => isGM || world.isOn(id));
  const matches = search.trim() ? found(all, search) : undefined;

  const tilesOf = (listings: readonly Listing[]) =>
    listings.map((listing) => ({
      id: listing.id,
      isOn: world.isOn(listing.id),
      shortcuts: shortcutsView(here, listing),
    }));
  const isAbove = ({ id }: Listing) => wasOn.get(id) ?? world.isOn(id);
  const grouped = () => [
    ...[...GROUPS, undefined].map((group) => ({
      group: group ?? "own",
      tiles: tilesOf(all.filter((each) => each.group === group && isAbove(each))),
      fights: isGM && group === "fight" && tilesOf(all.filter((each) => each.group === group && !each.module)),
    })),
    { group: "off", tiles: tilesOf(all.filter((each) => !isAbove(each))), fights: false },
  ];
  return {
    isGM,
    search,
    best: matches && firstOn(matches),
    desk: !search && deskView(here, ahead),
    running: search ? [] : runningPanels(),
    unfinished: search ? [] : idle.unfinished.map(unfinishedView),
    campaignEntries: isGM && !search ? otherCampaignEntries() : [],
    ended: idle.ended.slice(0, ENDED_SHOWN).map(glanceAt),
    firstRun: isGM && !search && firstRunView(),
    groups: (matches ? [{ tiles: tilesOf(matches), fights: false }] : grouped()).filter(
      ({ tiles, fights }) => tiles.length > 0 || fights,
    ),
  };
}

/** Undefined for an act that is not the launcher's own. */
export function launcherAct(name: string, subject: string, payload: Tree): Promise<unknown> | undefined {
  if (name === "switch") {
    if (!wasOn.has(subject)) wasOn.set(subject, world.isOn(subject));
    return switchTo(subject, payload.on === true);
  }
  if (name === "search") return Promise.resolve((search = String(payload.text)));
  if (name === "useCampaignEntry") return useCampaignEntry(subject);
  return name === "lookAhead" ? Promise.resolve((ahead = Number(payload.days))) : undefined;
}
