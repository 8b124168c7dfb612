// From a meeting to a fight.
import type { Tree } from "../../engine/change";
import { NOBODY, type Outcome, type Someone } from "../../engine/definition/outcomes";
import type { Procedure } from "../../engine/definition/procedure";
import { phrase } from "../../engine/phrase";
import type { FollowUps } from "../../engine/view/follow-ups";
import { offerToStart } from "../../engine/view/scope";
import { modelOf, type ActorInfo, type World } from "../../engine/world";
import { line } from "../forms/field";
import { hasDeparted } from "../people/party";
import { isSameText, isUnique, orJustName, unnumbered } from "../people/person";
import { hasFallen } from "./whereabouts";

/** In a fight's options and its state: the meeting that it came of, if any. */
export const meetingEntries = { meeting: line() };

export function partingFrom({ meeting }: { meeting?: string }, isOver: boolean): Outcome[] {
  return meeting && isOver ? [{ kind: "parted", who: NOBODY, meeting }] : [];
}

const isCopyOf = ({ uuid, token }: ActorInfo, foe: Someone) => (token?.base ?? uuid) === modelOf(foe.uuid ?? "");

/** A token does not say which compendium it came from, and some foes are only a name. */
function isNamesake(world: World, token: ActorInfo, { name, uuid }: Someone): boolean {
  if (isUnique(uuid) || token.players.length > 0) return false;
  const names = [name, world.creature(uuid ?? "")?.name ?? name];
  return [token.name, token.trueName].some((own) => names.some((each) => isSameText(unnumbered(own), each)));
}

/** Tokens that the GM has targeted take the places of their kind, so that the fight shows on them. */
function withTokens(world: World, party: readonly Someone[], foes: readonly Someone[]): Someone[] {
  const taken = new Set([...party, ...foes].map(({ uuid }) => uuid));
  const targeted = world.targets().flatMap((uuid) => world.actor(uuid) ?? []);
  const tokens = targeted.filter(({ uuid, isHidden }) => !isHidden && !hasFallen(world, uuid));
  function take(fits: (token: ActorInfo) => boolean): Someone | undefined {
    const token = tokens.find((each) => !taken.has(each.uuid) && fits(each));
    if (token) taken.add(token.uuid);
    return token && { name: token.name, uuid: token.uuid };
  }
  // Copies first, so that a namesake takes no token from the foe whose actor it has.
  const copies = foes.map((foe) => take((token) => isCopyOf(token, foe)));
  return foes.map((foe, index) => copies[index] ?? take((token) => isNamesake(world, token, foe)) ?? foe);
}

/** Offers to fight whoever has been met. Once one kind of fight has begun, no other is offered. */
export function fightOffer(
  play: Procedure,
  optionsFor: (world: World, party: Someone[], others: Someone[]) => Tree,
): NonNullable<FollowUps["encountered"]> {
  return (viewer, meetings) =>
    meetings.flatMap(({ meeting, party, others }) => {
      const { world } = viewer;
      const able = party.filter(({ uuid }) => !hasFallen(world, uuid) && !(uuid && hasDeparted(world, uuid)));
      // A table's row may link to a traveller, and nobody can be in a fight twice.
      const foes = others.filter(({ uuid }) => !isUnique(uuid) || !party.some((each) => each.uuid === uuid));
      if (able.length === 0 || foes.length === 0) return [];
      const present = (people: Someone[]) => people.map((each) => orJustName(world, each));
      const placed = withTokens(world, party, foes);
      const options = { ...optionsFor(world, present(able), present(placed)), meeting };
      const count = placed.filter((each, index) => each !== foes[index]).length;
      const hint = count > 0 ? phrase("fray.targeted", { count, all: foes.length }) : phrase("fray.targetHint");
      const label = phrase("fray.fightThem", { title: phrase(`${play.subsystem}.title`) });
      return { id: "fight", label, hint, settles: meeting, offers: [offerToStart(viewer, play, options)] };
    });
}
