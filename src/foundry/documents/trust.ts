import { MODULE } from "../module";
import { listed } from "../settings";

/*
 * Whose writes count as a GM's. Foundry names a document's last writer, but not the role that they had then. So the
 * setting `gms` lists the GMs, and keeps one who is demoted or deleted until the referee has taken over what they wrote.
 */

interface Stamped {
  _stats: { lastModifiedBy: string | null; modifiedTime?: number | null };
}

/** The server's time of each change of role that this browser has seen. */
const roleChanges = new Map<string, number | null | undefined>();

export function noteRoleChange(user: User.Implementation): void {
  if (user.id) roleChanges.set(user.id, user._stats.modifiedTime);
}

const isGm = (id: string) => game.users.get(id)?.isGM === true;

/** Release 0.1.0 kept no list, but only a GM can have written its settings. */
export function knownGms(): string[] {
  if (listed("gms").length > 0) return listed("gms");
  const settings = game.settings.storage.get("world");
  if (!settings || settings instanceof Storage) return [];
  return settings.contents.flatMap(({ key, _stats }) => (key.startsWith(`${MODULE}.`) && _stats.lastModifiedBy) || []);
}

export const wasGm = (id: string) => isGm(id) || knownGms().includes(id);

export const formerGms = () => knownGms().filter((id) => !isGm(id));

/** Only a GM can change a role, so a user's last change by another is the latest that it can have happened. */
function isBeforeDemotion(id: string, { _stats }: Stamped): boolean {
  const user = game.users.get(id);
  if (!user) return true;
  const demoted = roleChanges.get(id) ?? (user._stats.lastModifiedBy === id ? null : user._stats.modifiedTime);
  return typeof demoted === "number" && (_stats.modifiedTime ?? Infinity) <= demoted;
}

/** Whether a message is as a GM posted it. Its author can rewrite it, whatever their role. */
export function isByGm(message: ChatMessage.Implementation): boolean {
  const id = message._source.author ?? "";
  return isGm(id) || (wasGm(id) && isBeforeDemotion(id, message));
}

export function isWrittenByPlayer(entry: JournalEntry.Implementation): boolean {
  const id = entry._stats.lastModifiedBy;
  if (!id || isGm(id)) return false;
  const user = game.users.get(id);
  // Of someone deleted before there was a list, nothing is known.
  if (!wasGm(id)) return user !== undefined || listed("gms").length > 0;
  // One who does not own it cannot have written it as a player.
  return user !== undefined && entry.testUserPermission(user, "OWNER") && !isBeforeDemotion(id, entry);
}

/** Whether a player was the last to write an entry, could write it, or neither. */
export function playerHandOn(entry: JournalEntry.Implementation): "wrote" | "may" | "none" {
  if (isWrittenByPlayer(entry)) return "wrote";
  return game.users.some((user) => !wasGm(user.id) && entry.testUserPermission(user, "OWNER")) ? "may" : "none";
}
