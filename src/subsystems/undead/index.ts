import { CAMPAIGN, defineSubsystem, phrase, recordOf } from "../../sdk";
import { encounter } from "./encounter";
import { followUps } from "./follow-ups";
import { soulFor } from "./grave-moves";
import { graveyard } from "./graveyard";
import { haunting } from "./haunting";
import { holyFactors, powerFactors, spookyFactors } from "./house-rules";
import { sacrament } from "./sacrament";
import { spookinessOf } from "./souls";
import { ID } from "./state";
import { undeadScreen } from "./window";

export const undead = defineSubsystem({
  id: ID,
  order: 70,
  group: "road",
  icon: "ghost",
  procedures: [
    encounter,
    graveyard,
    sacrament,
    haunting,
    spookyFactors.record,
    holyFactors.record,
    powerFactors.record,
  ],
  about({ world, user }, uuid) {
    const graves = user.isGM ? recordOf(world, graveyard, CAMPAIGN) : undefined;
    const soul = graves && soulFor(graves, uuid)?.[1];
    if (!soul) return [];
    const [level, place] = [spookinessOf(soul, world.clock()).total, graves.places[soul.place ?? ""]?.name];
    return [phrase(`undead.about.${soul.living ? "living" : place ? "lies" : "dead"}`, { level, place: place ?? "" })];
  },
  // The graveyard is secret, so in a player's browser nobody is known to be dead by it.
  departed: (world) =>
    Object.values((world.self().isGM && recordOf(world, graveyard, CAMPAIGN)?.souls) || {}).filter(
      ({ living }) => !living,
    ),
  followUps,
  screen: undeadScreen,
});
