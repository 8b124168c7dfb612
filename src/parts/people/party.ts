import * as v from "valibot";
import { CORE } from "../../engine/definition/catalog";
import { defineRecord } from "../../engine/definition/define";
import { isGM, movesOf } from "../../engine/definition/procedure";
import { uuidSchema } from "../../engine/input";
import { LIMITS } from "../../engine/limits";
import { phrase } from "../../engine/phrase";
import { recordOf } from "../../engine/storage/load";
import { CAMPAIGN, isPerson, type ActorInfo, type World } from "../../engine/world";
import { isDefeated } from "../combat/whereabouts";
import { peopleIn, personFrom, personSchema } from "./person";

const schema = v.object({ party: v.optional(v.array(personSchema), () => []) });
type Party = v.InferOutput<typeof schema>;

export const party = defineRecord({
  id: "party",
  subsystem: CORE,
  home: "world",
  private: true,
  format: 1,
  schema,
  moves: {
    save: movesOf<Party>()({
      payload: v.object({ uuids: v.pipe(v.array(uuidSchema), v.maxLength(LIMITS.roster)) }),
      may: isGM,
      make({ state, world, log }, { uuids }) {
        state.party = uuids
          .flatMap((uuid) => peopleIn(world, uuid))
          .map((uuid) => personFrom(world, { name: "", uuid }));
        log("core.roster.saved");
      },
    }),
  },
  title: () => phrase("core.roster.from.party"),
});

function departedIn(world: World) {
  return world.catalog.subsystems.flatMap((each) => (each.departed && world.isOn(each.id) ? each.departed(world) : []));
}

/** Known to be dead or retired. */
export function hasDeparted(world: World, uuid: string): boolean {
  return departedIn(world).some((each) => each.uuid === uuid);
}

/** An actor, and then each heir in turn. */
function lineOf(world: World, uuid: string, departed = departedIn(world)): { uuid: string; isDeparted: boolean }[] {
  const line = new Set([uuid]);
  for (const each of line) for (const { uuid, heir } of departed) if (uuid === each && heir) line.add(heir);
  return [...line].flatMap((each) =>
    world.actor(each) ? { uuid: each, isDeparted: departed.some(({ uuid }) => uuid === each) } : [],
  );
}

/** The saved party or, until one is saved, the characters that players own. With their heirs, and with the departed. */
export function wholeParty(world: World): { uuid: string; isDeparted: boolean }[] {
  const departed = departedIn(world);
  const among = (uuids: string[]) => [
    ...new Map(uuids.flatMap((uuid) => lineOf(world, uuid, departed)).map((each) => [each.uuid, each])).values(),
  ];
  const saved = among(
    (recordOf(world, party, CAMPAIGN)?.party ?? []).flatMap(({ uuid }) => (uuid ? peopleIn(world, uuid) : [])),
  );
  const played = () =>
    world.actors().filter((actor) => isPerson(actor) && actor.isCharacter && actor.players.length > 0);
  const all = saved.length > 0 ? saved : among(played().map(({ uuid }) => uuid));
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
