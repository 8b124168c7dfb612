import * as v from "valibot";
import { valueAt } from "../../engine/change";
import type { RecordProcedure, Target } from "../../engine/definition/procedure";
import { actsOf, screen, WITH_HIDDEN, type Client, type Screen } from "../../engine/definition/screen";
import { uuidSchema } from "../../engine/input";
import { refuse } from "../../engine/phrase";
import { panel } from "../../engine/view/panel";
import { actsFor, isPerson } from "../../engine/world";
import { heirOf } from "./party";
import { actorFrom, numbered, peopleIn, personView } from "./person";
import { choose } from "./selection";

/** The part of a window's draft that says whose record it shows. */
export interface Casting {
  actor: string | undefined;
}

export const castOptions = { actor: v.optional(uuidSchema) };

/** The actors whose records this user may open: the selection, the party, and anyone who has `flag`. */
function castOf(client: Client, flag: string, chosen?: string): string[] {
  const { world, user } = client;
  const others = world
    .actors()
    .filter(({ original }) => !original)
    .filter(
      (actor) =>
        valueAt(world.flags(actor.uuid), [flag]) !== undefined || (actor.isCharacter && isPerson(actor) && !user.isGM),
    );
  const uuids = [...client.party(), ...others, ...client.selected(WITH_HIDDEN), { uuid: chosen }].flatMap(
    ({ uuid }) => uuid ?? [],
  );
  return [...new Set(uuids)].filter((uuid) => world.actor(uuid) && actsFor(world, user, uuid));
}

/** Whom a window opens on: the macro's choice, the selected token, the one shown before, or the user's own. */
export function firstActor(
  client: Client,
  asked: string | undefined,
  earlier: Casting | undefined,
): string | undefined {
  if (asked !== undefined) return mineAt(client, asked);
  // One who has departed since the window was last open has made way for their heir.
  const before = earlier?.actor && heirOf(client.world, earlier.actor);
  return client.selected(WITH_HIDDEN)[0]?.uuid ?? before ?? earlier?.actor ?? client.character();
}

/** For a window whose draft is no more than whose record it shows. */
export const casting = {
  options: v.object(castOptions),
  open: (client: Client, { actor }: { actor?: string }, earlier: Casting | undefined): Casting => ({
    actor: firstActor(client, actor, earlier),
  }),
};

/** The selected actors that this user may act for, or with no selection their own character. */
export function mineIn(client: Client): string[] {
  const { picks, leftOut } = choose(client, ["selected"], [], WITH_HIDDEN);
  if (picks.length + leftOut.length === 0) return [client.character() ?? []].flat();
  return [...new Set(picks.flatMap(({ uuid }) => (uuid && actsFor(client.world, client.user, uuid) ? uuid : [])))];
}

/** A card of an actor's record opens the window on that actor, for those who may see it there. */
export function actorOptions({ world, user }: Client, { uuid }: Target): object {
  return world.actor(uuid) && actsFor(world, user, uuid) ? { actor: uuid } : {};
}

/** A group opens on the first of its members that is this user's, unless records have been kept on the group itself. */
function mineAt({ world, user }: Client, uuid: string): string {
  const isMine = (each: string) => world.actor(each) && actsFor(world, user, each);
  const { members, name = "" } = world.actor(uuid) ?? {};
  if (members && valueAt(world.flags(uuid), ["formats"]) && isMine(uuid)) return uuid;
  const people = members ? peopleIn(world, uuid) : [actorFrom(world, uuid).uuid];
  return (
    people.find(isMine) ?? refuse(people.length > 0 ? "core.refused.notYours" : "core.refused.noMembers", { name })
  );
}

export const castActs = {
  cast: actsOf<Casting>()({
    payload: v.object({ uuid: uuidSchema }),
    run: (draft, { uuid }, client) => void (draft.actor = mineAt(client, uuid)),
  }),
};

/** For the `cast` template, a row of faces to choose from. */
export function castView(client: Client, flag: string, draft: Casting, fits: (uuid: string) => boolean = () => true) {
  const hasRecord = (uuid: string) => valueAt(client.world.flags(uuid), [flag]) !== undefined;
  const uuids = castOf(client, flag, draft.actor).filter((uuid) => fits(uuid) || hasRecord(uuid));
  const names: string[] = [];
  for (const uuid of uuids) names.push(numbered(client.world.nameOf(uuid) ?? "?", names));
  const actor = uuids.find((uuid) => uuid === draft.actor) ?? uuids[0];
  const chips = uuids.map((uuid, index) => ({
    person: personView(client.world, { uuid, name: names[index] ?? "?" }),
    send: { act: "cast", payload: { uuid } },
    isActive: uuid === actor,
  }));
  return { uuids, actor, chips };
}

/** A window that shows one actor's record at a time. `more` adds to its view. */
export function castScreen(
  size: Screen["size"],
  record: RecordProcedure<object>,
  flag: string,
  more?: (client: Client) => object,
): Screen {
  return screen({
    size,
    ...casting,
    optionsFor: actorOptions,
    acts: castActs,
    view(client, draft) {
      const cast = castView(client, flag, draft);
      return { cast, record: cast.actor && panel(client, record, cast.actor), ...more?.(client) };
    },
  });
}
