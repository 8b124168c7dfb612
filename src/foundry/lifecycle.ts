import { BOOK, TIME } from "../engine/world";
import { createApi } from "./api";
import { ACTORS, changed, onChanges, PLAYS, SWITCHES, TOKENS } from "./changes";
import { book } from "./documents";
import { pointerOf } from "./messages";
import { MODULE } from "./module";
import { startPrompts } from "./prompts";
import { startRefereeing, tidySoon } from "./referee";
import { listenForAnswers } from "./send";
import { registerSettings } from "./settings";
import { registerWaysIn } from "./ways-in";
import { closeSwitchedOff } from "./windows";

export function init(): void {
  registerSettings();
  registerWaysIn();
  game.modules.get(MODULE).api = createApi();
}

export function ready(): void {
  listenForAnswers();
  startRefereeing();
  startPrompts();
  onChanges((keys) => {
    if (keys.has(SWITCHES)) closeSwitchedOff();
    if (keys.has(SWITCHES) || keys.has(TIME)) tidySoon();
  });
}

export function actorChanged(actor: { uuid: string } | null | undefined): void {
  if (actor) changed(actor.uuid, ACTORS);
}

/** An unlinked token's actor goes with the token, and is not announced. */
export function tokensRemoved(): void {
  changed(TOKENS);
}

export function entryChanged(entry: JournalEntry.Implementation): void {
  changed(entry.uuid, ...(entry === book() ? [BOOK] : []));
}

export function entryDeleted(entry: JournalEntry.Implementation): void {
  changed(entry.uuid, BOOK, PLAYS);
  tidySoon();
}

export function messageDeleted(message: ChatMessage.Implementation): void {
  if (pointerOf(message) !== undefined) tidySoon();
}
