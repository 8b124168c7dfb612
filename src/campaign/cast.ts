// Everyone whom the campaign has met, as far as one user may know.
import { valueAt } from "../engine/change";
import { outcomesOf, type Someone } from "../engine/definition/outcomes";
import type { RecordProcedure } from "../engine/definition/procedure";
import { attempt, phrase, type Word } from "../engine/phrase";
import { audienceOf, isAmong } from "../engine/secrets/audience";
import { load, type Loaded } from "../engine/storage/load";
import type { Viewer } from "../engine/view/scope";
import { CAMPAIGN, type World } from "../engine/world";
import { partyOf } from "../parts/people/party";
import { currentName, unnumbered } from "../parts/people/person";
import { identifying } from "./aliases";
import { eventsFor, type TimelineEvent } from "./events";

export interface Member {
  key: string;
  person: Someone;
  names: Set<string>;
  /** Newest first. */
  events: TimelineEvent[];
  /** With `isTheirs`, this person's own tie to the other. Without, the other's to them. */
  ties: { other: string; as: Word; isTheirs: boolean }[];
}

/** Every record that is kept, and that `fits`. */
export function recordsIn(world: World, fits: (record: RecordProcedure<object>) => unknown): Loaded[] {
  const records = world.catalog.procedures.filter(
    (each) => each.lifetime === "record" && fits(each) && world.isOn(each.subsystem),
  );
  const homes = [CAMPAIGN, ...world.holders()].filter((uuid) => !world.actor(uuid)?.original);
  return homes.flatMap((uuid) =>
    records
      .filter(({ id }) => valueAt(world.flags(uuid), ["formats", id]) !== undefined)
      .flatMap((record) => attempt(() => load(world, record, uuid)).value ?? []),
  );
}

function tiesFor(viewer: Viewer): { who: Someone; other: Someone; as: Word }[] {
  const { world, user } = viewer;
  return recordsIn(world, (each) => "outcomes" in each)
    .filter((loaded) => isAmong(user, audienceOf(world, loaded)))
    .flatMap((loaded) => attempt(() => outcomesOf(viewer, loaded)).value ?? [])
    .flatMap((each) =>
      each.kind === "tied" ? each : each.kind === "met" ? { ...each, as: phrase("campaign.cast.tie") } : [],
    );
}

export function castFor(viewer: Viewer): Map<string, Member> {
  const [cast, identify] = [new Map<string, Member>(), identifying(viewer)];
  function memberFor(someone: Someone): Member {
    const { key, person } = identify(someone);
    const name = person.uuid?.startsWith("Actor.") ? currentName(viewer.world, person) : unnumbered(person.name);
    const member = cast.get(key) ?? {
      key,
      person: { name, uuid: person.uuid },
      names: new Set([name]),
      events: [],
      ties: [],
    };
    member.names.add(unnumbered(someone.name));
    cast.set(key, member);
    return member;
  }

  for (const actor of partyOf(viewer.world)) if (viewer.user.isGM || actor.players.length > 0) memberFor(actor);
  for (const { who, other, as } of tiesFor(viewer)) {
    const [own, theirs] = [memberFor(who), memberFor(other)];
    own.ties.push({ other: theirs.key, as, isTheirs: true });
    theirs.ties.push({ other: own.key, as, isTheirs: false });
  }
  for (const event of eventsFor(viewer))
    for (const member of new Set(event.people.map(memberFor))) member.events.push(event);
  return cast;
}
