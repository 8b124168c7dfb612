import { CAMPAIGN_PAGES } from "../engine/definition/catalog";
import type { Someone } from "../engine/definition/outcomes";
import { phrase } from "../engine/phrase";
import { offerOn, type Viewer } from "../engine/view/scope";
import { actsFor, CAMPAIGN } from "../engine/world";
import { listControl } from "../parts/forms/field";
import { consequencesView } from "../parts/people/consequences";
import { someone } from "../parts/people/falls";
import { isSameText, personView, searchText, unnumbered } from "../parts/people/person";
import { identifying } from "./aliases";
import { castFor, type Member } from "./cast";
import { names } from "./names";
import { daysView } from "./timeline";

const SHOWN = 60;
const PLACES_SHOWN = 6;

export interface CastDraft {
  search: string;
  /** The keys of the one who is shown, and of the one whom the GM may merge them into. */
  chosen?: string;
  twin?: string;
}

function mergingView(viewer: Viewer, cast: Map<string, Member>, { key, person }: Member, twin: string | undefined) {
  const { world } = viewer;
  const merge = (to: Someone, isSecret: boolean) =>
    offerOn(viewer, names, CAMPAIGN, "merge", "", { from: person, to, isSecret });
  if (!viewer.user.isGM || (person.uuid && world.actor(person.uuid)?.players.length)) return undefined;
  const others = [...cast.values()]
    .filter((each) => each.key !== key)
    .sort((a, b) => a.person.name.localeCompare(b.person.name));
  const actor = twin ? world.actor(twin) : undefined;
  const to = others.find((each) => each.key === twin)?.person ?? (actor && twin !== key ? someone(actor) : undefined);
  const label = ({ name, uuid }: Someone) => (uuid ? name : phrase("campaign.cast.bare", { name }));
  const choices = others.map((each) => ({ value: each.key, label: label(each.person) }));
  return {
    twin: listControl(
      CAMPAIGN_PAGES,
      "twin",
      [
        { value: "", label: phrase("campaign.cast.choose") },
        ...choices,
        ...(to && twin && !cast.has(twin) ? [{ value: twin, label: to.name }] : []),
      ],
      twin ?? "",
      { act: "twin" },
    ),
    other: to?.name,
    merge: to && merge(to, false),
    mergeInSecret: to && merge(to, true),
    makeActor: !person.uuid && offerOn(viewer, names, CAMPAIGN, "makeActor", "", { name: person.name }),
  };
}

function memberView(viewer: Viewer, cast: Map<string, Member>, member: Member, twin: string | undefined, most: number) {
  const { world, user } = viewer;
  const { key, person, events, ties } = member;
  const tiesView = (isTheirs: boolean) =>
    ties.flatMap((tie) => {
      const other = tie.isTheirs === isTheirs && cast.get(tie.other);
      return other
        ? { as: tie.as, person: personView(world, other.person), send: { act: "member", payload: { key: other.key } } }
        : [];
    });
  const places = [...new Set(events.toReversed().flatMap(({ where }) => (where ? world.say(where) : [])))];
  const first = events.at(-1);
  const isActor = !!person.uuid && !!world.actor(person.uuid);
  return {
    key,
    person: personView(world, person),
    aliases: [...member.names].filter((name) => !isSameText(name, unnumbered(person.name))),
    met:
      first &&
      phrase(first.where ? "campaign.cast.metAt" : "campaign.cast.met", { date: first.date, where: first.where ?? "" }),
    places: places.length > 1 && places.slice(-PLACES_SHOWN),
    page: isActor && actsFor(world, user, person.uuid) && { act: "character", subject: person.uuid },
    consequences: isActor && consequencesView(viewer, person.uuid ?? ""),
    own: tiesView(true),
    theirs: tiesView(false),
    days: daysView(world, events.slice(0, most)),
    more: events.length > most && { act: "more" },
    merging: mergingView(viewer, cast, member, twin),
  };
}

/** The best connected first, and the one who is chosen beside the list. */
export function wholeCastView(viewer: Viewer, { search, chosen, twin }: CastDraft, most: number) {
  const { world } = viewer;
  const cast = castFor(viewer);
  const sought = searchText(search);
  const trueNameOf = ({ person }: Member) =>
    (viewer.user.isGM && person.uuid && world.actor(person.uuid)?.trueName) || "";
  const found = [...cast.values()]
    .filter((each) => !sought || [...each.names, trueNameOf(each)].some((name) => searchText(name).includes(sought)))
    .sort(
      (a, b) =>
        b.ties.length - a.ties.length ||
        b.events.length - a.events.length ||
        a.person.name.localeCompare(b.person.name),
    );
  // One who has just been merged is shown as whom they became.
  const named = (chosen?.startsWith("name ") && identifying(viewer)({ name: chosen.slice(5), uuid: null }).key) || "";
  const shown = cast.get(chosen ?? "") ?? cast.get(named) ?? cast.get(twin ?? "") ?? found[0];
  return {
    search,
    rows: found.slice(0, SHOWN).map(({ key, person, ties }) => ({
      id: key,
      person: personView(world, person),
      ties: ties.length,
      isActive: key === shown?.key,
      send: { act: "member", payload: { key } },
    })),
    unlisted: Math.max(0, found.length - SHOWN),
    member: shown && memberView(viewer, cast, shown, twin, most),
  };
}
