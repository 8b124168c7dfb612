// Set-ups that wait for their evening.
import * as v from "valibot";
import { entryAt, valueAt, type Tree } from "../engine/change";
import { CAMPAIGN_PAGES } from "../engine/definition/catalog";
import { defineRecord } from "../engine/definition/define";
import { inSecret, isGM, movesOf, NO_PAYLOAD, type MoveName } from "../engine/definition/procedure";
import type { Client } from "../engine/definition/screen";
import { keyed, uuidSchema } from "../engine/input";
import { LIMITS } from "../engine/limits";
import { phrase, refuse } from "../engine/phrase";
import { recordOf } from "../engine/storage/load";
import type { Viewer } from "../engine/view/scope";
import { CAMPAIGN, type World } from "../engine/world";
import { PREPARED_ID } from "../parts/forms/cue";
import { entryMoves, inOrder, nextSerial } from "../parts/forms/entries";
import { line, name } from "../parts/forms/field";
import { crowdWords } from "../parts/people/crowd";
import { wholeParty } from "../parts/people/party";
import { isPcActor, peopleIn, personSchema } from "../parts/people/person";

export const PREPARED = "prep";
const MOST_PREPARED = 500;

const sceneSchema = v.nullable(v.object({ uuid: v.pipe(uuidSchema, v.startsWith("Scene.")), name: v.string() }));
const optionsSchema = v.record(v.string(), v.unknown());

const preparedSchema = v.object({
  serial: v.number(),
  name: name(),
  procedure: v.string(),
  /** What `api.start` takes, as JSON, so that it is stored whole. */
  options: v.string(),
  /** The actors in it, by the names that they had, and whether each stood for the party. */
  people: v.array(v.object({ name: v.string(), uuid: uuidSchema, isParty: v.boolean() })),
  scene: v.optional(sceneSchema, null),
});
export type Prepared = v.InferOutput<typeof preparedSchema>;

const schema = v.object({ prepared: keyed(preparedSchema) });
export type Shelf = v.InferOutput<typeof schema>;

const onPrepared = entryMoves("prepared thing", (state: Shelf) => state.prepared);

/** An entry of a list of people is a UUID, or has one. */
export function uuidIn(entry: unknown): string | undefined {
  const uuid = typeof entry === "string" ? entry : valueAt(entry, ["uuid"]);
  return typeof uuid === "string" && uuid.includes("Actor.") ? uuid : undefined;
}

export function standsForParty(world: World, uuid: string): boolean {
  const isOne = (each: string) =>
    (isPcActor(world, each) && !!world.actor(each)?.players.length) ||
    wholeParty(world).some((member) => member.uuid === each);
  return peopleIn(world, uuid).some(isOne);
}

const listsIn = (options: Tree) =>
  Object.values(options).flatMap((list): unknown[] => (Array.isArray(list) ? list : []));

function peopleOf(world: World, options: Tree): Prepared["people"] {
  return listsIn(options).flatMap((entry) => {
    const uuid = uuidIn(entry);
    if (!uuid) return [];
    const given = valueAt(entry, ["name"]);
    const name = (typeof given === "string" && given) || world.nameOf(uuid) || refuse("core.refused.noActor", { uuid });
    return { name, uuid, isParty: standsForParty(world, uuid) };
  });
}

/** Its own name or place, else whom the party will meet, else its subsystem's title. */
function usualName(world: World, subsystem: string, options: Tree, people: Prepared["people"]): string {
  const own = [options.name, options.place].find((each) => typeof each === "string" && each.trim());
  const bare = listsIn(options).flatMap((entry) => (v.is(personSchema, entry) && !entry.uuid ? entry : []));
  const others = crowdWords([...people.filter(({ isParty }) => !isParty), ...bare]);
  return world.say(typeof own === "string" ? own : others.length > 0 ? others : phrase(`${subsystem}.title`));
}

function put({ prepared }: Shelf, id: string, entry: Omit<Prepared, "serial">): void {
  if (Object.keys(prepared).length >= MOST_PREPARED) refuse("core.refused.listFull", { limit: MOST_PREPARED });
  prepared[id] = { ...entry, serial: nextSerial(prepared), name: entry.name.slice(0, LIMITS.name) };
}

const moves = {
  shelve: inSecret(
    movesOf<Shelf>()({
      payload: v.object({
        id: v.pipe(v.string(), v.regex(PREPARED_ID)),
        name: line(),
        procedure: v.string(),
        options: optionsSchema,
        scene: v.optional(sceneSchema, null),
      }),
      may: isGM,
      make({ world, state, log }, { id, name, procedure, options, scene }) {
        const { subsystem } = world.catalog.listed(procedure) ?? refuse("core.refused.noProcedure", { id: procedure });
        if (entryAt(state.prepared, id)) refuse("core.refused.stale");
        const people = peopleOf(world, options);
        put(state, id, {
          name: name || usualName(world, subsystem, options, people),
          procedure,
          options: JSON.stringify(options),
          people,
          scene,
        });
        log("campaign.shelf.saved", { name: state.prepared[id]?.name ?? "" });
      },
    }),
  ),
  edit: inSecret(
    onPrepared(v.partial(v.object({ name: name(), scene: sceneSchema })), isGM, (each, changes, { log }) => {
      Object.assign(each, changes);
      log("campaign.shelf.changed", { name: each.name });
    }),
  ),
  copy: inSecret(
    onPrepared(NO_PAYLOAD, isGM, (each, _, { state, world, newId, log }) => {
      put(state, PREPARED + newId().slice(-12), {
        ...structuredClone(each),
        name: world.say(phrase("campaign.shelf.copyOf", { name: each.name })),
      });
      log("campaign.shelf.copied", { name: each.name });
    }),
  ),
  remove: inSecret(
    onPrepared(NO_PAYLOAD, isGM, ({ name }, _, { state, subject, log }) => {
      delete state.prepared[subject];
      log("campaign.shelf.removed", { name });
    }),
  ),
};
export type ShelfMove = MoveName<typeof moves>;

export const shelf = defineRecord({
  id: "shelf",
  subsystem: CAMPAIGN_PAGES,
  home: "world",
  private: true,
  format: 1,
  schema,
  secrets: { prepared: () => true },
  moves,
  title: () => phrase("campaign.tab.shelf"),
});

/** Newest first, without those of subsystems that are off or absent. */
export function preparedFor({ world, user }: Viewer) {
  return inOrder((user.isGM && recordOf(world, shelf, CAMPAIGN)?.prepared) || {})
    .flatMap(([id, each]) => {
      const { subsystem } = world.catalog.listed(each.procedure) ?? {};
      return subsystem && world.isOn(subsystem) ? { ...each, id, subsystem } : [];
    })
    .reverse();
}

export function preparedHere(client: Viewer & Pick<Client, "scene">) {
  const tied = preparedFor(client).filter(({ scene }) => scene);
  return tied.filter(({ scene }) => scene?.uuid === client.scene()?.uuid);
}

export function missingFrom(world: World, { people }: Prepared): Prepared["people"] {
  return people.filter(({ uuid, isParty }) => !isParty && !world.actor(uuid) && !world.creature(uuid));
}
