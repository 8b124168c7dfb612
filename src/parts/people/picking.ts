import { LIMITS } from "../../engine/limits";
import type { Viewer } from "../../engine/view/scope";
import { actsFor, type ActorInfo } from "../../engine/world";
import { partyOf } from "./party";
import { isKnownTo, numbered, peopleIn, personView, searchText } from "./person";

/** What a place takes: several people or only one, and anyone or only an actor whose records the user may keep. */
export interface Wanted {
  isMany: boolean;
  isOwn: boolean;
}

/** Where to look, besides the sidebar. */
export interface Places {
  /** The actors of the tokens on the scene in view. */
  scene: string[];
  compendiums: { uuid: string; from: string }[];
}

const SHOWN = 40;

/** Everyone who could be dropped there, for the `picker` template. Compendiums are too long to show unsearched. */
export function pickingView(viewer: Viewer, { isMany, isOwn }: Wanted, places: Places, search: string) {
  const { world, user } = viewer;
  const fits = ({ uuid, members, original, isHidden, name, trueName }: ActorInfo) =>
    !original &&
    // It would be listed under the name of its hidden token.
    (!isHidden || name === trueName || actsFor(world, user, uuid)) &&
    (!members || (isMany && peopleIn(world, uuid).length > 0)) &&
    (isOwn ? actsFor(world, user, uuid) : isKnownTo(viewer, uuid));
  const seen = new Set<string>();

  function group(id: string, uuids: readonly string[], from?: (uuid: string) => string | undefined) {
    const names: string[] = [];
    const people = uuids.flatMap((given) => {
      const actor = world.actor(world.actor(given)?.original ?? given);
      const uuid = actor?.uuid ?? given;
      if (seen.has(uuid) || (actor && !fits(actor))) return [];
      seen.add(uuid);
      const name = (world.nameOf(uuid) ?? "").slice(0, LIMITS.name);
      const known = actor && actsFor(world, user, uuid) ? `${name} ${actor.trueName}` : name;
      if (!searchText(known).includes(searchText(search))) return [];
      return { uuid, name, isHidden: user.isGM && actor?.isHidden, isGroup: !!actor?.members };
    });
    const rows = people.slice(0, SHOWN).map(({ name, ...each }) => {
      // Namesakes are told apart by number, or by their compendium.
      names.push(from ? name : numbered(name, names));
      const person = personView(world, { uuid: each.uuid, name: names.at(-1) ?? name });
      return { ...each, person, from: from?.(each.uuid), send: { act: "pick", subject: each.uuid } };
    });
    return rows.length > 0 ? [{ id, rows, more: people.length - rows.length }] : [];
  }

  const sidebar = world.actors().toSorted((a, b) => a.name.localeCompare(b.name));
  const packs = new Map(isOwn || !search.trim() ? [] : places.compendiums.map(({ uuid, from }) => [uuid, from]));
  const groups = [
    ...group(
      "party",
      partyOf(world).map(({ uuid }) => uuid),
    ),
    ...group(
      "scene",
      places.scene.filter((uuid) => user.isGM || !world.actor(uuid)?.isHidden),
    ),
    ...group(
      "sidebar",
      sidebar.map(({ uuid }) => uuid),
    ),
    ...group("compendiums", [...packs.keys()], (uuid) => packs.get(uuid)),
  ];
  const hasCompendiums = !isOwn && places.compendiums.length > 0;
  return { search, groups, isMany, hasCompendiums, first: search.trim() && groups[0]?.rows[0]?.send };
}
