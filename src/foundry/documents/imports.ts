import { diff, isTree, same, valueAt } from "../../engine/change";
import { afterImport } from "../../engine/storage/after-import";
import { catalog } from "../catalog";
import { MODULE } from "../module";
import { explain, notify } from "../words";
import { entryFor, everyActor, flagsOf } from "./homes";
import { uuidOf } from "./uuid";

/*
 * Import Data, adventures and importers replace a document's flags whole. Ours are put into that same update where it
 * is announced beforehand. An importer can switch that hook off, and then they are written back at once.
 */

type Holder = Actor.Implementation | JournalEntry.Implementation | User.Implementation;

/** As of each document's last update. Foundry makes these objects anew, so they need no copying. */
const lastSeen = new Map<string, unknown>();

/** Not what shows through on an unlinked token from its sidebar actor. */
function ownFlags(holder: Holder): unknown {
  if (!(holder instanceof Actor) || !holder.token) return flagsOf(holder);
  return structuredClone(valueAt(holder.token._source, ["delta", "flags", MODULE])) ?? {};
}

export function remember(holder: Holder): void {
  const flags = ownFlags(holder);
  if (same(flags, {})) lastSeen.delete(uuidOf(holder));
  else lastSeen.set(uuidOf(holder), flags);
}

export function rememberAll(): void {
  for (const holder of [...everyActor(), ...game.journal, ...game.users]) remember(holder);
}

/** A pasted token, or a scene's copy, brings its records along. */
export function rememberTokens(placed: TokenDocument.Implementation | Scene.Implementation): void {
  for (const { actorLink, actor } of "tokens" in placed ? placed.tokens : [placed]) {
    if (!actorLink && actor) remember(actor);
  }
}

const isReplacing = (options: object) => valueAt(options, ["recursive"]) === false;

export function beforeImport(holder: Holder, changes: object, options: object): void {
  const [flags, own] = [valueAt(changes, ["flags"]), ownFlags(holder)];
  if (!isReplacing(options) || !isTree(flags) || same(own, {})) return;
  flags[MODULE] = afterImport(catalog.listedProcedures, own, flags[MODULE]);
}

/** Also `==flags` and `_replace`, which show in that our flags have gone without being named. */
function wasReplaced(now: unknown, changes: object, options: object): boolean {
  const isNamed = [MODULE, `-=${MODULE}`, `==${MODULE}`].some((key) => valueAt(changes, ["flags", key]) !== undefined);
  const hasFlags = "flags" in changes || "==flags" in changes;
  return hasFlags && (isReplacing(options) || (same(now, {}) && !isNamed));
}

/** Only the importer's browser writes, so that what a player imported is still marked as a player's. */
export function afterUpdate(holder: Holder, changes: object, options: object, userId: string): void {
  const before = lastSeen.get(uuidOf(holder));
  const now = ownFlags(holder);
  remember(holder);
  if (before === undefined || userId !== game.user.id || !wasReplaced(now, changes, options)) return;
  const next = afterImport(catalog.listedProcedures, before, now);
  const lost = diff(now, next).map(({ path, after }) => entryFor(["flags", MODULE, ...path], after));
  if (lost.length === 0) return;
  // An importer may replace the flags again before this write has landed.
  lastSeen.set(uuidOf(holder), next);
  holder.update(Object.fromEntries(lost), { render: false, diff: false }).catch((error) => notify(explain(error)));
}
