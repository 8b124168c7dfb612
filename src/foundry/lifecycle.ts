import { dayOf } from "../engine/clock";
import { TIME } from "../engine/moves/effect-kinds";
import { CAMPAIGN, USER } from "../engine/world";
import { startCopying } from "./backup/copies";
import {
  ACTORS,
  CATALOG,
  changed,
  CONNECTION,
  ENTRIES,
  FACES,
  HISTORY,
  KEYS,
  MAPPING,
  onChanges,
  PLAYS,
  REFEREE,
  SWITCHES,
  TOKENS,
  USERS,
  WANTS_KEY,
} from "./changes";
import { areRecords, campaignEntry, flagsOf, isActor } from "./documents/homes";
import { rememberAll } from "./documents/imports";
import { pointerOf } from "./documents/messages";
import { originalOf } from "./documents/shapes";
import { noteRoleChange } from "./documents/trust";
import { uuidOf } from "./documents/uuid";
import { createApi } from "./entry-points/api";
import { registerJournalLinks } from "./entry-points/journal-links";
import { tellOfUncaught } from "./entry-points/rejections";
import { registerWaysIn } from "./entry-points/ways-in";
import { startWatchingDice } from "./integrations/dice-so-nice";
import { loadPainter, startLoading } from "./loading";
import { MODULE } from "./module";
import { startAnnouncing } from "./referee/announce";
import { startAutomaticMoves } from "./referee/automatic";
import { isBehind, watchConnection } from "./referee/connection";
import { keepHouseSoon } from "./referee/housekeeping";
import { referee, sender, startRefereeing } from "./referee/referee";
import { startKeeping } from "./secrets/key-keeper";
import { startSealing } from "./secrets/sealing";
import { registerSettings } from "./settings";
import { startInviting } from "./windows/invitations";
import { openPassphrase } from "./windows/open";
import { explain } from "./words";
import { mappedPaths, world } from "./world";

export function init(): void {
  registerSettings();
  registerWaysIn();
  registerJournalLinks();

  tellOfUncaught();
  game.modules.get(MODULE).api = createApi();
}

export function ready(): void {
  startLoading();
  watchConnection();
  sender.start();
  startSealing();
  startAutomaticMoves();
  startKeeping();
  startRefereeing();
  keepHouseSoon();
  rememberAll();
  startCopying();
  startInviting();
  startAnnouncing();
  startWatchingDice();
  // By the day, since some calendar modules change world time every second.
  const date = () => JSON.stringify({ ...world.clock(), now: dayOf(world.clock()) });
  const paths = () => JSON.stringify(mappedPaths());
  let [tidiedOn, mapped] = [date(), paths()];
  onChanges((keys) => {
    if (keys.has(CONNECTION)) referee.reconsider();
    if (keys.has(CONNECTION) && isBehind()) loadPainter().catch(explain);
    if ([REFEREE, KEYS, CATALOG].some((key) => keys.has(key))) keepHouseSoon();
    if (keys.has(WANTS_KEY)) openPassphrase().catch(explain);
    if (keys.has(CAMPAIGN) && paths() !== mapped) changed(MAPPING);
    mapped = keys.has(CAMPAIGN) ? paths() : mapped;
    if ([SWITCHES, KEYS, FACES, CATALOG].some((key) => keys.has(key)) || (keys.has(TIME) && date() !== tidiedOn))
      referee.tidySoon();
    tidiedOn = date();
  });
}

/** For an actor, or an item or effect on one. Unlinked tokens show their sidebar actor's changes too. */
export function actorChanged(document: { uuid: string | null; parent: unknown }): void {
  const { parent } = document;
  if (isActor(document)) changed(uuidOf(document), originalOf(document)?.uuid ?? ACTORS, ACTORS, TOKENS);
  else if (parent instanceof Actor || parent instanceof Item) actorChanged(parent);
}

/** An unlinked token's actor goes with the token, and is not announced. */
export function tokensRemoved(): void {
  changed(TOKENS);
}

/** The campaign's records keep a copy of what users have posted on their own documents. */
export function userChanged(user: User.Implementation, changes: object): void {
  changed(USER + user.id, ...(["role", "name", "character"].some((key) => key in changes) ? [USERS, ACTORS] : []));
  if ("flags" in changes && !user.isGM) referee.tidySoon();
  if ("role" in changes) rolesChanged(user);
}

/** A user has been made or deleted, or has a new role. */
export function rolesChanged(user: User.Implementation): void {
  noteRoleChange(user);
  changed(USERS, ACTORS);
  referee.reconsider();
  keepHouseSoon();
  referee.tidySoon();
}

export function entryChanged(entry: JournalEntry.Implementation): void {
  changed(uuidOf(entry), HISTORY, ...(entry === campaignEntry() || areRecords(flagsOf(entry)) ? [CAMPAIGN] : []));
}

/** It may be a duplicate or an import of one of ours. */
export function entryCreated(entry: JournalEntry.Implementation): void {
  entryChanged(entry);
  changed(ENTRIES);
  keepHouseSoon();
}

export function entryDeleted(entry: JournalEntry.Implementation): void {
  changed(uuidOf(entry), CAMPAIGN, PLAYS, HISTORY);
  keepHouseSoon();
  referee.tidySoon();
}

export function messageChanged(message: ChatMessage.Implementation): void {
  changed(uuidOf(message), ...(MODULE in message.flags ? [HISTORY] : []));
}

export function messageDeleted(message: ChatMessage.Implementation): void {
  if (MODULE in message.flags) changed(HISTORY);
  if (pointerOf(message) !== undefined) referee.tidySoon();
}
