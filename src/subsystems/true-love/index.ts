import {
  attempt,
  defineSubsystem,
  look,
  offerOn,
  phrase,
  recordOf,
  valueAt,
  type FollowUp,
  type Outcome,
  type Viewer,
} from "../../sdk";
import { actorView, isPerson, isSameOne, knownView } from "../../sdk/people";
import { calendarPanel } from "../../sdk/time";
import { castScreen, type Client } from "../../sdk/windows";
import { heart } from "./heart";
import { isLost } from "./rules";
import { ID } from "./state";

const BOND_ICONS = { hoping: "arrow-right", mutual: "arrows-left-right", married: "ring", lost: "heart-crack" };

/** Who loves whom, with a pair who love each other shown once. A player is told only of the hearts that they may see. */
function loversView(client: Client) {
  const { world } = client;
  const loves = world.actors().flatMap(({ uuid, original }) => {
    if (original) return [];
    const love =
      valueAt(world.flags(uuid), ["trueLove"]) !== undefined &&
      attempt(() => look(client, heart, uuid)).value?.state.trueLove;
    return love ? [{ uuid, love }] : [];
  });
  return loves.flatMap(({ uuid, love }, index) => {
    const answer = loves.findIndex((each) => each.uuid === love.uuid && each.love.uuid === uuid);
    if (answer >= 0 && answer < index) return [];
    const isMutual = answer >= 0 || love.lovesBack === "yes";
    const bond = isLost(love) ? "lost" : love.marriage ? "married" : isMutual ? "mutual" : "hoping";
    return [{ lover: actorView(world, uuid), beloved: knownView(world, love), bond, icon: BOND_ICONS[bond] }];
  });
}

function griefs(viewer: Viewer, deaths: Outcome<"died">[]): FollowUp[] {
  const { world } = viewer;
  return world
    .actors()
    .filter(isPerson)
    .flatMap(({ name, uuid }) => {
      const love = valueAt(world.flags(uuid), ["trueLove"]) ? recordOf(world, heart, uuid)?.trueLove : null;
      if (!love?.isAlive || !deaths.some(({ who }) => isSameOne(who, love))) return [];
      const offers = [offerOn(viewer, heart, uuid, "setConditions", "", { isAlive: false })];
      return { id: uuid, label: phrase("true-love.followUp.grief", { name, other: love.name }), offers };
    });
}

export const trueLove = defineSubsystem({
  id: ID,
  order: 50,
  group: "town",
  icon: "heart",
  procedures: [heart],
  followUps: { died: griefs },
  screen: castScreen({ width: 780, height: 640 }, heart, "trueLove", (client) => ({
    lovers: loversView(client),
    calendar: calendarPanel(client),
  })),
});
