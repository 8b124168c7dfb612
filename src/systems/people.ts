import { at, entriesOf, textAt } from "./read";

/*
 * Actors that are not one person of their own.
 */

interface Stored {
  type: string;
  system: unknown;
  flags: unknown;
}

const uuidsAt = (system: unknown, path: string) =>
  entriesOf(at(system, path)).flatMap((member) => {
    const id = textAt(member, "actor");
    return id ? `Actor.${id}` : (textAt(member, "uuid") ?? []);
  });

const MEMBERS_AT = new Map([
  ["dnd5e group", "members"],
  ["dnd5e encounter", "members"],
  ["pf2e party", "details.members"],
]);

/** The UUIDs of a group's members, from its stored data. Undefined for any other actor. */
export function membersOf(systemId: string, { type, system }: Stored): string[] | undefined {
  const path = MEMBERS_AT.get(`${systemId} ${type}`);
  return path === undefined ? undefined : uuidsAt(system, path);
}

/** dnd5e and pf2e name one group as the party. OSE flags each member. */
export function systemPartyIn(systemId: string, actors: Iterable<{ uuid: string; flags: unknown }>): string[] {
  if (systemId === "ose") return [...actors].flatMap(({ uuid, flags }) => (at(flags, "ose.party") ? uuid : []));
  return [textAt(actors, "party.uuid") ?? []].flat();
}

/** dnd5e transforms an actor by making a copy, flags and all, which it deletes or leaves lying about afterwards. */
export function originalIdOf({ flags }: Pick<Stored, "flags">): string | undefined {
  return textAt(flags, "dnd5e.originalActor");
}

/** How many transformations deep a copy is, and 0 once it has been left. */
export function depthOf({ flags }: Pick<Stored, "flags">): number {
  return at(flags, "dnd5e.isPolymorphed") ? Math.max(1, entriesOf(at(flags, "dnd5e.previousActorIds")).length) : 0;
}

/** What goes with the body that someone wears. Nothing that Tesserae writes is among them. */
export const BODILY_FACTS = [
  "armourClass",
  "attackBonus",
  "damage",
  "weapon",
  "armour",
  "shield",
  "bulk",
  "stealth",
] as const;
