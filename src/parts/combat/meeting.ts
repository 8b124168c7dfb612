// From a meeting to a fight.
import type { Tree } from "../../engine/change";
import { NOBODY, type Outcome, type Someone } from "../../engine/definition/outcomes";
import type { Procedure } from "../../engine/definition/procedure";
import { phrase } from "../../engine/phrase";
import type { FollowUps } from "../../engine/view/follow-ups";
import { offerToStart } from "../../engine/view/scope";
import { modelOf, type World } from "../../engine/world";
import { line } from "../forms/field";
import { hasDeparted } from "../people/party";
import { isUnique, orJustName } from "../people/person";
import { hasFallen } from "./whereabouts";

/** In a fight's options and its state: the meeting that it came of, if any. */
export const meetingEntries = { meeting: line() };

export function partingFrom({ meeting }: { meeting?: string }, isOver: boolean): Outcome[] {
  return meeting && isOver ? [{ kind: "parted", who: NOBODY, meeting }] : [];
}

/** Tokens that the GM has targeted take the places of their kind, so that the fight shows on them. */
function withTokens(world: World, others: readonly Someone[]): Someone[] {
  const tokens = world.targets().flatMap((uuid) => world.actor(uuid) ?? []);
  const free = tokens.filter(({ uuid, isHidden }) => !isHidden && !hasFallen(world, uuid));
  return others.map((each) => {
    const index = free.findIndex(({ uuid, token }) => (token?.base ?? uuid) === modelOf(each.uuid ?? ""));
    const [token] = index < 0 ? [] : free.splice(index, 1);
    return token ? { name: token.name, uuid: token.uuid } : each;
  });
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
      const options = { ...optionsFor(world, present(able), present(withTokens(world, foes))), meeting };
      const label = phrase("fray.fightThem", { title: phrase(`${play.subsystem}.title`) });
      return { id: "fight", label, settles: meeting, offers: [offerToStart(viewer, play, options)] };
    });
}
