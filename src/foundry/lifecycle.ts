import { dayOf } from "../engine/clock";
import { BOOK, TIME, USER } from "../engine/world";
import { startAnnouncing } from "./announce";
import { createApi } from "./api";
import { startAttending } from "./attendant";
import { startCopying } from "./backup/copies";
import {
  ACTORS,
  changed,
  CONNECTION,
  FACES,
  KEYS,
  ENTRIES,
  onChanges,
  PLAYS,
  REFEREE,
  SWITCHES,
  TOKENS,
  USERS,
} from "./changes";
import { watchConnection } from "./connection";
import { startWatchingDice } from "./dice-so-nice";
import { areRecords, book, flagsOf, isActor } from "./documents";
import { keepHouseSoon } from "./housekeeping";
import { rememberAll } from "./imports";
import { registerJournalLinks } from "./journal-links";
import { startKeeping } from "./key-keeper";
import { pointerOf } from "./messages";
import { MODULE } from "./module";

import { pickWith } from "./paint/controls";
import { openPicker } from "./picker";
import { startPrompts } from "./prompts";
import { reconsider, startRefereeing, tidySoon } from "./referee";
import { tellOfUncaught } from "./rejections";
import { startSealing } from "./sealing";
import { listenForAnswers } from "./send";
import { originalOf } from "./shapes";
import { registerSettings } from "./settings";
import { noteRoleChange } from "./trust";
import { uuidOf } from "./uuid";
import { registerWaysIn } from "./ways-in";
import { closeSwitchedOff } from "./windows";
import { world } from "./world";

export function init(): void {
  registerSettings();
  registerWaysIn();
  registerJournalLinks();
  pickWith(openPicker);
  tellOfUncaught();
  game.modules.get(MODULE).api = createApi();
}

export function ready(): void {
  watchConnection();
  listenForAnswers();
  startSealing();
  startAttending();
  startKeeping();
  startRefereeing();
  keepHouseSoon();
  rememberAll();
  startCopying();
  startPrompts();
  startAnnouncing();
  startWatchingDice();
  // By the day, since some calendar modules change world time every second.
  const date = () => JSON.stringify({ ...world.clock(), now: dayOf(world.clock()) });
  let tidiedOn = date();
  onChanges((keys) => {
    if (keys.has(CONNECTION)) reconsider();
    if (keys.has(REFEREE) || keys.has(KEYS)) keepHouseSoon();
    if (keys.has(SWITCHES)) closeSwitchedOff();
    if ([SWITCHES, KEYS, FACES].some((key) => keys.has(key)) || (keys.has(TIME) && date() !== tidiedOn)) tidySoon();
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
  if ("flags" in changes && !user.isGM) tidySoon();
  if ("role" in changes) rolesChanged(user);
}

/** A user has been made or deleted, or has a new role. */
export function rolesChanged(user: User.Implementation): void {
  noteRoleChange(user);
  changed(USERS, ACTORS);
  reconsider();
  keepHouseSoon();
  tidySoon();
}

export function entryChanged(entry: JournalEntry.Implementation): void {
  changed(uuidOf(entry), ...(entry === book() || areRecords(flagsOf(entry)) ? [BOOK] : []));
}

/** It may be a duplicate or an import of one of ours. */
export function entryCreated(entry: JournalEntry.Implementation): void {
  entryChanged(entry);
  changed(ENTRIES);
  keepHouseSoon();
}

export function entryDeleted(entry: JournalEntry.Implementation): void {
  changed(uuidOf(entry), BOOK, PLAYS);
  keepHouseSoon();
  tidySoon();
}

export function messageDeleted(message: ChatMessage.Implementation): void {
  if (pointerOf(message) !== undefined) tidySoon();
}
