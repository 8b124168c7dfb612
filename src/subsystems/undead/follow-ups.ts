import {
  CAMPAIGN,
  offerOn,
  outcomesAbout,
  phrase,
  recordOf,
  type FollowUp,
  type FollowUps,
  type Outcome,
  type Viewer,
  type ViewScope,
} from "../../sdk";
import { charactersIn, isPcActor, isSameOne, isUnique, type Person } from "../../sdk/people";
import type { EncounterMove } from "./encounter";
import type { Encounter } from "./exorcism";
import { graveyard } from "./graveyard";
import { sacrament } from "./sacrament";

/** Characters one by one, since each is a decision; the others together. */
function souls(viewer: Viewer, deaths: Outcome<"died">[]): FollowUp[] {
  const known = Object.entries(recordOf(viewer.world, graveyard, CAMPAIGN)?.souls ?? {});
  const offerFor = (dead: Person) => {
    // One who is only a name and already dead is a namesake from another fight.
    const [id, soul] = known.find(([, each]) => isSameOne(each, dead) && (each.living || isUnique(dead.uuid))) ?? [];
    if (soul) return offerOn(viewer, graveyard, CAMPAIGN, "die", id);
    const who =
      dead.uuid && viewer.world.actor(dead.uuid)
        ? { uuid: dead.uuid }
        : { names: `"${dead.name.replace(/["“”]/g, "'")}"` };
    return offerOn(viewer, graveyard, CAMPAIGN, "addSouls", "", who);
  };
  const due = deaths.flatMap(({ who }) => {
    const offer = offerFor(who);
    return offer ? { ...who, offer: { ...offer, cause: who.name } } : [];
  });
  const others = due.filter(({ uuid }) => !isPcActor(viewer.world, uuid));
  return [...due.flatMap((each) => (others.includes(each) ? [] : [[each]])), others].map((group) => ({
    id: `soul ${group[0]?.name}`,
    label: phrase("undead.followUp.souls", { name: group[0]?.name ?? "", count: group.length }),
    offers: group.map(({ offer }) => offer),
  }));
}

function kills(viewer: Viewer, deaths: Outcome<"died">[]): FollowUp[] {
  return charactersIn(
    viewer.world,
    deaths.flatMap(({ by }) => by),
  )
    .filter(({ uuid }) => recordOf(viewer.world, sacrament, uuid)?.sacrament.neverKilled)
    .map(({ name, uuid }) => ({
      id: `kill ${uuid}`,
      label: phrase("undead.followUp.killed", { name }),
      offers: [offerOn(viewer, sacrament, uuid, "tick", "", { neverKilled: false })],
    }));
}

export const followUps: FollowUps = { died: (viewer, deaths) => [...souls(viewer, deaths), ...kills(viewer, deaths)] };

/** A drunk exorcist lowers the sanctity of the place. */
export function drunkards(scope: ViewScope<Encounter, EncounterMove>): FollowUp[] {
  const { world, state, ended } = scope;
  if (ended || recordOf(world, graveyard, CAMPAIGN)?.places[state.place]?.drunkOrPanicked !== false) return [];
  const names = state.exorcists.flatMap(({ name, uuid }) =>
    uuid && outcomesAbout(scope, uuid, "drunk").length > 0 ? name : [],
  );
  const offers = [offerOn(scope, graveyard, CAMPAIGN, "editPlace", state.place, { drunkOrPanicked: true })];
  return names.length > 0 ? [{ id: "drunk", label: phrase("undead.followUp.drunk", { names }), offers }] : [];
}
