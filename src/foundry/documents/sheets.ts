import { valueAt, type Change } from "../../engine/change";
import { refuse } from "../../engine/phrase";
import { updateOptionsFor } from "../../systems";
import type { ActorData } from "../../systems/read";
import { MODULE } from "../module";
import { entryFor, flagsOf, homeAt } from "./homes";

function systemSetting(key: string): unknown {
  try {
    // The typings know only the settings that are declared to them.
    const settings: { get(scope: string, key: string): unknown } = game.settings;
    return settings.get(game.system.id, key);
  } catch {
    return undefined;
  }
}

export function dataOf(actor: Actor.Implementation): ActorData {
  const { type, system, items, statuses } = actor;
  const source = storedSystem(actor).system;
  return { type, system, source, items: items.contents, statuses: [...statuses], live: actor, setting: systemSetting };
}

function actorOf(sheet: string): Actor.Implementation | undefined {
  const home = homeAt(sheet);
  return home instanceof Actor ? home : undefined;
}

function storedSystem({ _source }: { _source: { system: unknown } }) {
  return { system: _source.system };
}

/** As stored, without active effects: an undo must put back what was written, not what was shown. */
export function storedSheet(sheet: string): unknown {
  const actor = actorOf(sheet);
  if (!actor) return undefined;
  const items = actor.items.map((item): [string, unknown] => [item.id ?? "", storedSystem(item)]);
  return {
    ...storedSystem(actor),
    items: Object.fromEntries(items),
    receipts: valueAt(flagsOf(actor), ["receipts"]),
  };
}

/** The items first, so that the receipt on the actor means that all of it is done. */
export async function writeSheet(sheet: string, changes: readonly Change[]): Promise<void> {
  const actor = actorOf(sheet) ?? refuse("core.refused.gone");
  const items = new Map<string, [string, unknown][]>();
  const own: [string, unknown][] = [];
  for (const { path, after } of changes) {
    const [root, id = "", ...rest] = path;
    if (root === "items" && rest[0] === "system") items.set(id, [...(items.get(id) ?? []), entryFor(rest, after)]);
    else if (root === "system") own.push(entryFor(path, after));
    else if (root === "receipts") own.push(entryFor(["flags", MODULE, root], after));
  }
  const updates = [...items]
    .filter(([id]) => actor.items.has(id))
    .map(([_id, entries]) => ({ ...Object.fromEntries(entries), _id }));
  if (updates.length > 0) await actor.updateEmbeddedDocuments("Item", updates);
  await actor.update(Object.fromEntries(own), updateOptionsFor(game.system.id));
}
