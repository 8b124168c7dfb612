import * as v from "valibot";
import { entryAt, valueAt } from "../../engine/change";
import { CORE } from "../../engine/definition/catalog";
import { defineRecord } from "../../engine/definition/define";
import { isGM, movesOf, NO_PAYLOAD } from "../../engine/definition/procedure";
import { keyed, uuidSchema } from "../../engine/input";
import { LIMITS } from "../../engine/limits";
import { STATUS } from "../../engine/moves/effect-kinds";
import { phrase, refuse } from "../../engine/phrase";
import { recordOf } from "../../engine/storage/load";
import { CAMPAIGN, isPerson, type ActorInfo, type World } from "../../engine/world";

import { addEntry, entryMoves } from "../forms/entries";
import { name } from "../forms/field";
import { actorFrom, isPcActor, peopleIn, personFrom, personSchema, type Person } from "./person";

const membersSchema = v.optional(v.pipe(v.array(personSchema), v.maxLength(LIMITS.roster)), () => []);
const schema = v.object({
  party: membersSchema,
  parties: keyed(v.object({ name: name(), members: membersSchema })),
  /** A named party's id, or a group's UUID. Without it, the usual party is in play. */
  currentParty: v.optional(v.string()),
});
type Parties = v.InferOutput<typeof schema>;

const move = movesOf<Parties>();
const onParty = entryMoves("party", (state: Parties) => state.parties);
const uuidsSchema = v.pipe(v.array(uuidSchema), v.maxLength(LIMITS.roster));

function membersFrom(world: World, uuids: readonly string[]): Person[] {
  return [...new Set(uuids.flatMap((uuid) => peopleIn(world, uuid)))].map((uuid) =>
    personFrom(world, { name: "", uuid }),
  );
}

export const party = defineRecord({
  id: "party",
  subsystem: CORE,
  home: "world",
  private: true,
  // Format 2 added the named parties.
  format: 2,
  schema,
  moves: {
    save: move({
      payload: v.object({ uuids: uuidsSchema }),
      may: isGM,
      make({ state, world, log }, { uuids }) {
        Object.assign(state, { party: membersFrom(world, uuids), currentParty: undefined });
        log("core.roster.saved");
      },
    }),
    add: move({
      payload: v.object({ name: name(), uuids: v.optional(uuidsSchema, []) }),
      may: isGM,
      make(turn, { name, uuids }) {
        addEntry(turn, turn.state.parties, { name, members: membersFrom(turn.world, uuids) });
        turn.log("campaign.parties.changed", { name });
      },
    }),
    edit: onParty(
      v.partial(v.object({ name: name(), uuid: uuidSchema, without: uuidSchema })),
      isGM,
      (own, { name = own.name, uuid, without }, { world, log }) => {
        const joining = membersFrom(world, uuid ? [actorOrGroup(world, uuid)] : []);
        const staying = own.members.filter(
          (each) => ![without, ...joining.map(({ uuid }) => uuid)].includes(each.uuid),
        );
        Object.assign(own, { name, members: [...staying, ...joining] });
        log("campaign.parties.changed", { name });
      },
    ),
    remove: onParty(NO_PAYLOAD, isGM, ({ name }, _, { state, subject, log }) => {
      delete state.parties[subject];
      log("campaign.parties.removed", { name });
    }),
    choose: move({
      payload: v.object({ party: v.string() }),
      may: isGM,
      make({ state, world, log }, { party }) {
        if (party && !listedFor(world, party)) refuse("core.refused.gone");
        state.currentParty = party || undefined;
        log("campaign.parties.chosen");
      },
    }),
  },
  title: () => phrase("core.roster.from.party"),
});

const actorOrGroup = (world: World, uuid: string) => (world.actor(uuid)?.members ? uuid : actorFrom(world, uuid).uuid);

const uuidsOf = (world: World, people: readonly Person[] = []) =>
  people.flatMap(({ uuid }) => (uuid ? peopleIn(world, uuid) : []));

/** A group's mounts and wagons are no part of it. */
const charactersAmong = (world: World, uuids: readonly string[]) =>
  uuids.flatMap((uuid) => peopleIn(world, uuid)).filter((uuid) => isPcActor(world, uuid));

/** Undefined for an id that is neither a named party's nor a group's. */
function listedFor(world: World, id: string): string[] | undefined {
  const named = entryAt(recordOf(world, party, CAMPAIGN)?.parties ?? {}, id);
  if (named) return uuidsOf(world, named.members);
  return world.actor(id)?.members && charactersAmong(world, [id]);
}

/** The saved party, else the game system's own, else the characters that players own. */
function usualParty(world: World): string[] {
  const saved = uuidsOf(world, recordOf(world, party, CAMPAIGN)?.party).filter((uuid) => world.actor(uuid));
  const own = saved.length > 0 ? saved : charactersAmong(world, world.systemParty());
  if (own.length > 0) return own;
  return world
    .actors("played")
    .flatMap((actor) => (isPerson(actor) && actor.isCharacter && actor.players.length > 0 ? actor.uuid : []));
}

/** "" for the usual one. */
export function currentParty(world: World): string {
  const id = recordOf(world, party, CAMPAIGN)?.currentParty;
  return id && listedFor(world, id) ? id : "";
}

function departedIn(world: World) {
  return world.catalog.subsystems.flatMap((each) => (each.departed && world.isOn(each.id) ? each.departed(world) : []));
}

/** Known to be dead or retired. */
export function hasDeparted(world: World, uuid: string): boolean {
  return departedIn(world).some((each) => each.uuid === uuid);
}

export function isDefeated(world: World, uuid: string | null): boolean {
  return uuid !== null && valueAt(world.flags(STATUS + uuid), ["isDefeated"]) === true;
}

/** Departed, or marked as defeated. */
export const isGone = (world: World, uuid: string) => hasDeparted(world, uuid) || isDefeated(world, uuid);

/** An actor, and then each heir in turn. */
function lineOf(world: World, uuid: string, departed = departedIn(world)): { uuid: string; isDeparted: boolean }[] {
  const line = new Set([uuid]);
  for (const each of line) for (const { uuid, heir } of departed) if (uuid === each && heir) line.add(heir);
  return [...line].flatMap((each) =>
    world.actor(each) ? { uuid: each, isDeparted: departed.some(({ uuid }) => uuid === each) } : [],
  );
}

/** By default the one that is in play. With their heirs, and with the departed. */
export function wholeParty(world: World, id = currentParty(world)): { uuid: string; isDeparted: boolean }[] {
  const departed = departedIn(world);
  const lines = ((id && listedFor(world, id)) || usualParty(world)).flatMap((uuid) => lineOf(world, uuid, departed));
  const all = [...new Map(lines.map((each) => [each.uuid, each])).values()];
  return all.map(({ uuid, isDeparted }) => ({ uuid, isDeparted: isDeparted || isDefeated(world, uuid) }));
}

/** Those of the party who are neither dead nor retired. */
export function partyOf(world: World): ActorInfo[] {
  return wholeParty(world).flatMap(({ uuid, isDeparted }) => (!isDeparted && world.actor(uuid)) || []);
}

/** The actor itself while it is in play, and then whoever has taken its place. */
export function heirOf(world: World, uuid: string): string | undefined {
  return lineOf(world, uuid).find(({ isDeparted }) => !isDeparted)?.uuid;
}

/** Without its NPCs, who may be the GM's secret. */
export const playedParty = (world: World) => partyOf(world).filter(({ players }) => players.length > 0);
