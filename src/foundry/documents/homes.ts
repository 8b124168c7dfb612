import { diff, isTree, patched, valueAt, type Change } from "../../engine/change";
import { refuse } from "../../engine/phrase";
import { pathOfSecret, SECRETS } from "../../engine/secrets/secret-flags";
import { CAMPAIGN } from "../../engine/world";
import { catalog } from "../catalog";
import { steady } from "../changes";
import { MODULE } from "../module";
import { playerHandOn } from "./trust";

export type Home =
  Actor.Implementation | JournalEntry.Implementation | ChatMessage.Implementation | User.Implementation;

/** `instanceof` alone leaves the actor's subtype untyped. */
export const isActor = (value: unknown): value is Actor.Implementation => value instanceof Actor;

/** The flag by which the campaign's records are known under any id. */
export const CAMPAIGN_MARK = "isBook";

/** Those of 0.1.0 have no mark, but name the formats of the campaign's own records. */
export function areRecords(flags: unknown): boolean {
  const formats = valueAt(flags, ["formats"]);
  if (valueAt(flags, [CAMPAIGN_MARK]) === true) return true;
  return isTree(formats) && Object.keys(formats).some((id) => catalog.listed(id)?.home === "world");
}

/** The entries that could be the campaign's records, originals before duplicates. None is a player's to write. */
export function possibleCampaignEntries(): JournalEntry.Stored[] {
  const rank = ({ _stats }: JournalEntry.Stored) => Number(Boolean(_stats.duplicateSource));
  return game.journal
    .filter((entry) => areRecords(flagsOf(entry)) && playerHandOn(entry) === "none")
    .sort((a, b) => rank(a) - rank(b) || (a._stats.createdTime ?? 0) - (b._stats.createdTime ?? 0));
}

export const campaignEntry = steady(
  "campaign entry",
  (): JournalEntry.Implementation | undefined =>
    game.journal.get(game.settings.get(MODULE, "book")) ?? possibleCampaignEntries()[0],
);

/** The records are marked while they hold anything, whatever a backup brings or a removal takes. */
function marked(flags: unknown): unknown {
  const isFilled = isTree(flags) && Object.keys(flags).some((key) => key !== CAMPAIGN_MARK);
  return patched(flags, [{ path: [CAMPAIGN_MARK], after: isFilled || undefined }]);
}

/**
 * Only the world's own documents. Looked up here, because `fromUuidSync` throws for a token's actor once that token has
 * been linked. Such a token is then its sidebar actor.
 */
export function homeAt(uuid: string): Home | undefined {
  if (uuid === CAMPAIGN) return campaignEntry();
  const [, scene = "", token = "", base] = /^Scene\.(\w+)\.Token\.(\w+)\.Actor\.(\w+)$/.exec(uuid) ?? [];
  const placed = game.scenes.get(scene)?.tokens.get(token);
  if (base) return (placed?.actorId === base && placed.actor) || undefined;
  const [, type, id = ""] = /^(\w+)\.(\w+)$/.exec(uuid) ?? [];
  if (type === "Actor") return game.actors.get(id);
  if (type === "User") return game.users.get(id);
  if (type === "JournalEntry") return game.journal.get(id);
  return type === "ChatMessage" ? game.messages.get(id) : undefined;
}

/** The sidebar's, and then those of unlinked tokens. */
export function everyActor(): Actor.Implementation[] {
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  return [...game.actors, ...tokens.flatMap(({ actorLink, actor }) => (!actorLink && actor) || [])];
}

/** A token's actor is made only when it is asked for, so tokens are judged by what they store. */
export function holders(): Home[] {
  const tokens = game.scenes.contents
    .flatMap((scene) => scene.tokens.contents)
    .filter((token) => !token.actorLink && valueAt(token, ["_source", "delta", "flags", MODULE]));
  return [...game.actors, ...game.users, ...tokens.flatMap(({ actor }) => actor ?? [])].filter(
    ({ flags }) => MODULE in flags,
  );
}

export function flagsOf(home: { flags: object }): unknown {
  return Reflect.get(home.flags, MODULE) ?? {};
}

/** Foundry merges an update into what is there, so each removal is sent by name. */
export function entryFor(full: readonly string[], after: unknown): [string, unknown] {
  if (after !== undefined) return [full.join("."), after];
  if (game.release.generation >= 14) return [full.join("."), _del];
  return [[...full.slice(0, -1), `-=${full.at(-1)}`].join("."), null];
}

/**
 * An unlinked token's flags lie over its sidebar actor's. It cannot remove what shows through, and it keeps
 * each list entry that it touches whole, so that nothing half is left if the actor drops its own copy.
 */
function overBase(base: Actor.Implementation, next: unknown, change: Change): Change | [] {
  const { path, after } = change;
  if (after === undefined && valueAt(flagsOf(base), path) !== undefined) {
    // The actor's history is never the token's to undo, so it does no harm where it shows through.
    const [flag, , part] = path[0] === SECRETS ? pathOfSecret(path[1] ?? "") : path;
    return flag === "ledgers" && part === "history" ? [] : refuse("core.refused.inherited", { name: base.name });
  }
  const entry = path.slice(0, 2);
  return after === undefined || path[0] === "ledgers" ? change : { path: entry, after: valueAt(next, entry) };
}

export async function writeFlags(home: Home, changes: readonly Change[]): Promise<void> {
  const asked = patched(flagsOf(home), changes);
  const next = home === campaignEntry() ? marked(asked) : asked;
  const base = home instanceof Actor && home.isToken ? home.token?.baseActor : undefined;
  const leaves = diff(flagsOf(home), next).flatMap((change) => (base ? overBase(base, next, change) : change));
  const entries = leaves.map(({ path, after }) => entryFor(["flags", MODULE, ...path], after));
  // No sheet shows our flags, and a sheet that renders again loses what its user was typing.
  if (leaves.length > 0) await home.update(Object.fromEntries(entries), { render: false, diff: !base });
}
