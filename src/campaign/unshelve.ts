// A prepared thing, as it starts tonight.
import { isTree, valueAt, type Tree } from "../engine/change";
import type { Client } from "../engine/definition/screen";
import type { Subsystem } from "../engine/definition/subsystem";
import { refuse } from "../engine/phrase";
import { heirOf, partyOf } from "../parts/people/party";
import { isUnique } from "../parts/people/person";
import { withParty } from "../parts/people/pointing";
import { missingFrom, standsForParty, uuidIn, type Prepared } from "./shelf";

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** The party's part of one list: as the subsystem would fill it with nothing selected, else from the selection, else those of the old who are still in it. */
function partyFor(client: Client, saved: unknown[], fresh: unknown[], selected: unknown[]): unknown[] {
  const { world } = client;
  const chosen = selected.filter((each) => standsForParty(world, uuidIn(each) ?? ""));
  const now = fresh.length > 0 ? fresh : chosen.length >= saved.length ? chosen : undefined;
  if (!now)
    return saved.flatMap((each) => {
      const uuid = heirOf(world, uuidIn(each) ?? "");
      if (!uuid || !partyOf(world).some((member) => member.uuid === uuid)) return [];
      return isTree(each) ? { ...each, name: "", uuid } : uuid;
    });
  return now.map((each) => {
    const before = saved.find((other) => uuidIn(other) === uuidIn(each));
    if (!isTree(each)) return each;
    // A newcomer stands with the party, and takes nobody's part in it.
    const side = valueAt(saved[0], ["side"]);
    if (before === undefined && side !== undefined) return { name: each.name, uuid: each.uuid, side };
    return isTree(before) ? { ...each, ...before, name: each.name } : each;
  });
}

/** Its options with today's party in place of the old one. Whoever has no actor any more takes part by name. */
export function unshelved(client: Client, subsystem: Subsystem, prepared: Prepared): Tree {
  const stored: unknown = JSON.parse(prepared.options);
  const saved = isTree(stored) ? stored : {};
  const quiet = { ...client, onLeftOut: undefined };
  const [fresh = {}, selected = {}] = [withParty(client), quiet].map((each) =>
    subsystem.defaults?.(each, prepared.procedure),
  );
  const missing = missingFrom(client.world, prepared);
  const isParty = (entry: unknown) => prepared.people.some((each) => each.isParty && each.uuid === uuidIn(entry));

  const options = { ...fresh, ...saved };
  for (const [key, list] of Object.entries(options)) {
    if (!Array.isArray(list)) continue;
    const [own, takesPeople] = [listOf(saved[key]), Array.isArray(fresh[key])];
    const others = own.filter((each) => !isParty(each));
    const present = others.flatMap((each) => {
      const gone = missing.find(({ uuid }) => uuid === uuidIn(each));
      if (!gone) return [each];
      return isTree(each) || takesPeople ? [{ ...(isTree(each) && each), name: gone.name, uuid: null }] : [];
    });
    const party = takesPeople ? partyFor(client, own.filter(isParty), listOf(fresh[key]), listOf(selected[key])) : [];
    if (takesPeople && party.length === 0 && (others.length < own.length || present.length === 1))
      refuse("campaign.shelf.nobody");
    const isTwice = (each: unknown) =>
      isUnique(uuidIn(each) ?? null) && party.some((member) => uuidIn(member) === uuidIn(each));
    options[key] = [...party, ...present.filter((each) => !isTwice(each))];
  }
  return options;
}
