import * as v from "valibot";
import { CAMPAIGN_PAGES } from "../engine/definition/catalog";
import type { Someone } from "../engine/definition/outcomes";
import { address } from "../engine/definition/procedure";
import { phrase, refuse } from "../engine/phrase";
import { TABLE } from "../engine/secrets/audience";
import type { Viewer } from "../engine/view/scope";
import { actsFor, type World } from "../engine/world";
import { listControl, type Sender } from "../parts/forms/field";
import { partiesIn } from "../parts/people/parties";
import { wholeParty } from "../parts/people/party";
import { isSameText, searchText } from "../parts/people/person";
import { identifying } from "./aliases";
import { eventsFor, textOf, type TimelineEvent } from "./events";

export const filterEntries = {
  /** A party's id or name, or a group's UUID. */
  party: v.optional(v.string()),
  /** An actor's UUID, or part of a name. */
  person: v.optional(v.string()),
  subsystem: v.optional(v.string()),
};
export type Filter = v.InferOutput<v.ObjectSchema<typeof filterEntries, undefined>>;

/** In a list to choose from, "" is for no filter. */
export const USUAL_PARTY = "usual";

/** Its id, given that or its name. */
export function partyNamed(world: World, party: string): string {
  const found = partiesIn(world).find(
    ({ id, name }) => (id || USUAL_PARTY) === party || isSameText(world.say(name), party),
  );
  return (found ?? refuse("campaign.parties.unknown", { name: party })).id || USUAL_PARTY;
}

export function fitting(viewer: Viewer, { party, person, subsystem }: Filter): (event: TimelineEvent) => boolean {
  const { world } = viewer;
  const members = party ? wholeParty(world, partyNamed(world, party)).map(({ uuid }) => uuid) : undefined;
  const [sought, identify] = [searchText(person ?? ""), identifying(viewer)];
  const isSought = (each: Someone) =>
    [each, identify(each).person].some(({ name, uuid }) => uuid === person || searchText(name).includes(sought));
  return ({ from, people }) =>
    (!subsystem || from === subsystem) &&
    (!members || people.some(({ uuid }) => uuid && members.includes(uuid))) &&
    (!sought || people.some(isSought));
}

/** Runs of events that share a date, in the order given. */
export function byDate(world: World, events: readonly TimelineEvent[]): { date: string; events: TimelineEvent[] }[] {
  const days: ReturnType<typeof byDate> = [];
  for (const event of events) {
    const [date, last] = [world.say(event.date), days.at(-1)];
    if (last?.date === date) last.events.push(event);
    else days.push({ date, events: [event] });
  }
  return days;
}

function eventView(world: World, { key, order, from, sentences, home, to }: TimelineEvent) {
  const players =
    to === undefined || to === TABLE
      ? undefined
      : world.users().flatMap(({ id, name }) => (to.includes(id) ? name : []));
  return {
    id: `${key}-${order}`,
    subsystem: from,
    text: textOf(world, sentences),
    seenBy: players && phrase("core.audience.only", { names: [...players, phrase("core.audience.gms")] }),
    read: home.startsWith("JournalEntry.") && { act: "chronicle", subject: address({ procedure: "", uuid: home }) },
  };
}

/** For the `campaign/days` template: the newest day first, and each day in the order in which it went. */
export function daysView(world: World, newestFirst: readonly TimelineEvent[]) {
  return byDate(world, newestFirst).map(({ date, events }) => {
    const views = (isMinor: boolean) =>
      events.flatMap((each) => (!!each.isMinor === isMinor ? eventView(world, each) : [])).reverse();
    return { date, events: views(false), minor: views(true) };
  });
}

export function partyControl({ world, user }: Viewer, chosen: string | undefined, send: Sender) {
  const isTheirs = (id: string) => wholeParty(world, id).some(({ uuid }) => actsFor(world, user, uuid));
  const parties = partiesIn(world).filter(({ id }) => user.isGM || isTheirs(id));
  const choices = parties.map(({ id, name }) => ({ value: id || USUAL_PARTY, label: name }));
  return listControl(
    CAMPAIGN_PAGES,
    "party",
    [{ value: "", label: phrase("campaign.timeline.anyParty") }, ...choices],
    chosen ?? "",
    send,
  );
}

/** Without a party that has since been removed. */
export function standingFilter(world: World, filter: Filter): Filter {
  return partiesIn(world).some(({ id }) => (id || USUAL_PARTY) === filter.party)
    ? filter
    : { ...filter, party: undefined };
}

export function timelineView(viewer: Viewer, asked: Filter, most: number) {
  const { world } = viewer;
  const filter = standingFilter(world, asked);
  const [fits, found] = [fitting(viewer, filter), Array<TimelineEvent>()];
  for (const event of eventsFor(viewer)) if (fits(event) && found.push(event) > most) break;
  const on = world.catalog.everyListing.filter(
    ({ id, isUnlisted }) => world.isOn(id) && (!isUnlisted || id === CAMPAIGN_PAGES),
  );
  const subsystems = on.map(({ id }) => ({ value: id, label: phrase(`${id}.title`) }));
  const send = { act: "filter" };
  return {
    person: filter.person,
    party: partyControl(viewer, filter.party, send),
    subsystem: listControl(
      CAMPAIGN_PAGES,
      "subsystem",
      [{ value: "", label: phrase("campaign.timeline.anySubsystem") }, ...subsystems],
      filter.subsystem ?? "",
      send,
    ),
    isFiltered: Object.values(filter).some(Boolean),
    days: daysView(world, found.slice(0, most)),
    more: found.length > most && { act: "more" },
  };
}
