// What needs a user now.
import * as v from "valibot";
import { same, valueAt } from "../engine/change";
import { moonFullAt, moonSighted, secondsInWeek } from "../engine/clock";
import { CAMPAIGN_PAGES } from "../engine/definition/catalog";
import { defineRecord } from "../engine/definition/define";
import { address, isGM, movesOf, type Due } from "../engine/definition/procedure";
import type { Client } from "../engine/definition/screen";
import { hashOf } from "../engine/hash";
import { keyed, keySchema } from "../engine/input";
import { attempt, phrase } from "../engine/phrase";
import { load, recordOf, running, type Loaded } from "../engine/storage/load";
import { waitingFor } from "../engine/view/panel";
import { viewScopeOf, type Viewer } from "../engine/view/scope";
import { actsFor, CAMPAIGN, type World } from "../engine/world";
import { toggle } from "../parts/forms/field";
import { isGone } from "../parts/people/party";
import { preparedHere } from "./shelf";

const schema = v.object({ putOff: keyed(v.number()) });
type PutOff = v.InferOutput<typeof schema>;

/** By a hash that says nothing of the item: until when the GM has put it off. */
export const desk = defineRecord({
  id: "desk",
  subsystem: CAMPAIGN_PAGES,
  home: "world",
  private: true,
  format: 1,
  schema,
  moves: {
    putOff: movesOf<PutOff>()({
      payload: v.object({ item: keySchema, isBack: toggle() }),
      may: isGM,
      make({ state: { putOff }, world, log }, { item, isBack }) {
        const clock = world.clock();
        for (const [id, until] of Object.entries(putOff)) if (until <= clock.now || id === item) delete putOff[id];
        if (!isBack) putOff[item] = clock.now + secondsInWeek(clock);
        log(isBack ? "campaign.desk.broughtBack" : "campaign.desk.wasPutOff");
      },
    }),
  },
  title: () => phrase("campaign.desk.title"),
});

export interface DeskItem extends Due {
  /** The address of what it is about, or "". */
  at: string;
  subsystem: string;
  /** Something on the shelf, which a click starts. */
  prepared?: string;
}

/** The running plays, and the records that are this user's to keep. */
function sourcesFor({ world, user }: Viewer): Loaded[] {
  const on = world.catalog.procedures.filter(({ subsystem }) => world.isOn(subsystem));
  const homes = [CAMPAIGN, ...world.holders()].map((uuid) => ({
    uuid,
    formats: valueAt(world.flags(uuid), ["formats"]),
  }));
  const isMine = (uuid: string) => uuid === CAMPAIGN || (actsFor(world, user, uuid) && !world.actor(uuid)?.original);
  return on.flatMap((procedure) => {
    if (procedure.lifetime === "play") return running(world, procedure);
    if (procedure.lifetime !== "record" || !(procedure.due ?? procedure.awaited)) return [];
    // A record of the campaign may wait on what lies elsewhere, before it has stored anything.
    const isKept = ({ uuid, formats }: (typeof homes)[number]) =>
      procedure.home === "world" ? uuid === CAMPAIGN : valueAt(formats, [procedure.id]) !== undefined && isMine(uuid);
    return homes.filter(isKept).flatMap(({ uuid }) => attempt(() => load(world, procedure, uuid)).value ?? []);
  });
}

function dueIn(viewer: Viewer, loaded: Loaded): DeskItem[] {
  const { procedure, target } = loaded;
  const scope = viewScopeOf(viewer, loaded);
  const [own, waiting] = [procedure.due?.(scope) ?? [], waitingFor(viewer, loaded)];
  const isCalled = waiting?.isMine && !own.some(({ isTurn }) => isTurn);
  const turn = isCalled && {
    id: waiting.step,
    text: phrase("campaign.due.turn", { title: procedure.title(scope) }),
    isTurn: true,
  };
  return [...(turn ? [turn] : []), ...own].map((each) => ({
    ...each,
    at: address(target),
    subsystem: procedure.subsystem,
  }));
}

const rankOf = ({ isTurn, isGrave, prepared }: DeskItem) => (isTurn ? 0 : isGrave ? 1 : prepared ? 2 : 3);

function everythingFor(viewer: Viewer): DeskItem[] {
  // Whoever has fallen may yet be dying of something, and has nothing else to see to.
  const isMoot = ({ procedure, target }: Loaded) =>
    procedure.subsystem !== CAMPAIGN_PAGES && !!viewer.world.actor(target.uuid) && isGone(viewer.world, target.uuid);
  return sourcesFor(viewer)
    .filter((each) => !isMoot(each))
    .flatMap((loaded) => attempt(() => dueIn(viewer, loaded)).value ?? []);
}

const byUrgency = (a: DeskItem, b: DeskItem) => rankOf(a) - rankOf(b) || (a.days ?? 0) - (b.days ?? 0);

export const hashOfItem = ({ at, id }: DeskItem) => hashOf(`${at} ${id}`).slice(0, 12);

/** Most urgent first. */
export function deskOf(client: Viewer & Pick<Client, "scene">): { due: DeskItem[]; putOff: DeskItem[] } {
  const { world, user } = client;
  const here = preparedHere(client).map(({ id, name, subsystem }) => ({
    id,
    at: "",
    subsystem,
    prepared: id,
    text: phrase("campaign.due.prepared", { name }),
  }));
  const all = [...everythingFor(client), ...here].filter((each: DeskItem) => !each.isNews).sort(byUrgency);
  const until = (user.isGM && recordOf(world, desk, CAMPAIGN)?.putOff) || {};
  const putOff = same(until, {})
    ? []
    : all.filter((each) => (until[hashOfItem(each)] ?? -Infinity) > world.clock().now);
  return { due: all.filter((each) => !putOff.includes(each)), putOff };
}

/** The world as it will be if only time passes. A calendar module tells only of tonight's moon, so that is moved on here. */
function after(world: World, days: number): World {
  const [today, seen] = [world.clock(), world.sighting()];
  const clock = { ...today, now: today.now + days * today.secondsPerDay };
  const moon = seen && moonSighted(today, seen);
  const phase =
    moon &&
    moonFullAt({ ...clock, daysPerWeek: moon.days, weeksPerMoon: 1 }, moon.lastFull * today.secondsPerDay).phase;
  return { ...world, clock: () => clock, sighting: () => seen && phase && { ...seen, phase } };
}

/** What would be new on the desk after so many days, and what would have happened by itself. */
export function forecastOf(viewer: Viewer, days: number): DeskItem[] {
  const known = new Set(everythingFor(viewer).map(({ at, id }) => `${at} ${id}`));
  return everythingFor({ ...viewer, world: after(viewer.world, days) })
    .filter(({ at, id }) => !known.has(`${at} ${id}`))
    .sort(byUrgency);
}
