import * as v from "valibot";
import type { Subsystem } from "../../engine/catalog";
import { attempt, running } from "../../engine/load";
import { panel } from "../../engine/panel";
import { screen, type Desk } from "../../engine/screen";
import { look, offerToStart, sightOf } from "../../engine/sight";
import { calendarPanel } from "../../parts/calendar";
import { actorOptions, castActs, castOptions, castView, openingActor, type Casting } from "../../parts/cast";
import { controls } from "../../parts/field";
import { setupActs, setupMoved, setupOrPlays, type SettingUp } from "../../parts/setup";
import { tabsOf } from "../../parts/tabs";
import { journey, journeyForm } from "./journey";
import { loadOf, pack } from "./pack";
import { ID } from "./rules";
import { wandering, wilds } from "./tables";

const tabs = tabsOf(ID, { journey: "compass", packs: "suitcase" });

interface Draft extends Casting, SettingUp {
  tab: "journey" | "packs";
}

function packsView(desk: Desk, draft: Draft) {
  const cast = castView(desk, "carrying", draft);
  const chips = cast.chips.map((chip) => {
    const load = attempt(() => loadOf(look(desk, pack, chip.send.payload.uuid))).value;
    return { ...chip, badge: load && { text: `${load.used}/${load.capacity.total}`, isBad: load.over > 0 } };
  });
  return { cast: { ...cast, chips }, pack: cast.actor && panel(desk, pack, cast.actor) };
}

const explorationScreen = screen({
  size: { width: 640, height: 620 },
  options: v.object({ ...tabs.options, ...castOptions }),
  open: (desk, { tab, actor }, earlier: Draft | undefined): Draft => ({
    tab: tab ?? (actor || !desk.user.isGM ? "packs" : "journey"),
    actor: openingActor(desk, actor, earlier),
    isAnother: false,
  }),
  optionsFor: (desk, target) => (target.procedure === journey.id ? { tab: "journey" } : actorOptions(desk, target)),
  acts: { ...tabs.acts, ...castActs, ...setupActs() },
  moved: setupMoved,
  view(desk, draft) {
    const common = { tabs: tabs.view(draft.tab), calendar: calendarPanel(desk) };
    if (draft.tab === "packs") return { ...common, ...packsView(desk, draft) };
    const setup = () => ({ fields: controls(ID, journeyForm), start: offerToStart(desk, journey) });
    return { ...common, ...setupOrPlays(desk, draft, journey, setup) };
  },
});

export const exploration: Subsystem = {
  id: ID,
  order: 90,
  icon: "compass",
  procedures: [journey, pack, wilds, wandering.record],
  screen: explorationScreen,
  acts: {
    wandering: (desk) =>
      running(desk.world, journey)
        .slice(-1)
        .map((newest) => sightOf(desk, newest).offer("check")),
  },
};
