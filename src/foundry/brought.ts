// Keeps the catalog in step with the subsystems that are made from what the world has stored.
import type { Catalog } from "../engine/definition/catalog";
import type { Brought } from "../engine/definition/subsystem";
import type { World } from "../engine/world";
import { artPath, guestArt } from "./module";
import { addTemplates } from "./paint/templates";
import { ownWords } from "./words";

const admitted = new WeakMap<Catalog, Map<string, Brought>>();

export function admitBrought(world: World): void {
  const { catalog } = world;
  const known = admitted.get(catalog) ?? new Map<string, Brought>();
  admitted.set(catalog, known);
  const all = catalog.subsystems.flatMap((each) => each.brings?.(world) ?? []);
  for (const [id, brought] of known) {
    if (brought.subsystem.isUnlisted || all.some(({ subsystem }) => subsystem.id === id)) continue;
    // One that is undone stays known, since only it can say which of its stored values are secrets.
    all.push({ ...brought, subsystem: { ...brought.subsystem, isUnlisted: true, acts: {}, followUps: {} } });
  }
  for (const brought of all.filter((each) => known.get(each.subsystem.id) !== each)) {
    const { subsystem, words, picture, templates } = brought;
    known.set(subsystem.id, brought);
    for (const [key, text] of Object.entries(words)) ownWords.set(`${subsystem.id}.${key}`, text);
    guestArt.set(`icons/${subsystem.id}`, artPath(picture));
    addTemplates(
      Object.fromEntries(
        Object.entries(templates).map(([name, shared]) => [`${subsystem.id}/${name}`, `{{> ${shared}}}`]),
      ),
    );
    catalog.add(subsystem);
  }
}
