import { attempt, loadTarget, refuse, v, type World } from "../../sdk";
import { openWeeks } from "./rules";
import { partySchema, type Party } from "./state";

export const PARTY = "weeks";

/** Found by name rather than by import: a party's moves edit its members' records, whose moves look here. */
export function partyWith(world: World, uuid: string): Party | undefined {
  return world
    .livePlays()
    .filter(({ procedure }) => procedure === PARTY)
    .flatMap((target) => attempt(() => loadTarget(world, target)).value ?? [])
    .flatMap(({ head, state }) => (!head.ended && v.is(partySchema, state) ? [v.parse(partySchema, state)] : []))
    .find(({ members }) => Object.values(members).some((member) => member.uuid === uuid));
}

export function mustBeOpen(world: World, party: Party, week: number): void {
  const weeks = openWeeks(party, world.clock());
  if (!weeks.includes(week)) refuse("downtime.refused.notOpen", { week, from: party.week, to: Math.max(...weeks) });
}
