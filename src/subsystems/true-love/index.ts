import type { Subsystem } from "../../engine/catalog";
import { valueAt } from "../../engine/change";
import { attempt } from "../../engine/load";
import type { Desk } from "../../engine/screen";
import { look } from "../../engine/sight";
import { calendarPanel } from "../../parts/calendar";
import { castScreen } from "../../parts/cast";
import { actorView, knownView } from "../../parts/person";
import { heart } from "./heart";
import { isLost } from "./rules";
import { ID } from "./state";

const BOND_ICONS = { hoping: "arrow-right", mutual: "arrows-left-right", married: "ring", lost: "heart-crack" };

/** Who loves whom, with a pair who love each other shown once. A player is told only of the hearts that they may see. */
function loversView(desk: Desk) {
  const { world } = desk;
  const loves = world.actors().flatMap(({ uuid, original }) => {
    if (original) return [];
    const love =
      valueAt(world.flags(uuid), ["trueLove"]) !== undefined &&
      attempt(() => look(desk, heart, uuid)).value?.state.trueLove;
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

export const trueLove: Subsystem = {
  id: ID,
  order: 50,
  icon: "heart",
  procedures: [heart],
  screen: castScreen({ width: 780, height: 640 }, heart, "trueLove", (desk) => ({
    lovers: loversView(desk),
    calendar: calendarPanel(desk),
  })),
};
