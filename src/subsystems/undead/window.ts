import * as v from "valibot";
import { keySchema } from "../../engine/input";
import { recordOf, running } from "../../engine/load";
import { livePanels, panel } from "../../engine/panel";
import { actsOf, screen } from "../../engine/screen";
import { BOOK } from "../../engine/world";
import { calendarPanel } from "../../parts/calendar";
import { actorOptions, castActs, castOptions, castView, openingActor, type Casting } from "../../parts/cast";
import { tabsOf } from "../../parts/tabs";
import { encounter } from "./encounter";
import { graveyard } from "./graveyard";
import { placesView } from "./place-view";
import { sacrament } from "./sacrament";
import { ID } from "./state";

const tabs = tabsOf(ID, { places: "ghost", power: "hands-praying" });

interface Draft extends Casting {
  tab: "places" | "power";
  place: string | undefined;
}

export const undeadScreen = screen({
  size: { width: 820, height: 660 },
  options: v.object({ ...tabs.options, ...castOptions, place: v.optional(keySchema) }),
  open: (desk, { tab, actor, place }, earlier: Draft | undefined): Draft => ({
    tab: tab ?? (actor ? "power" : "places"),
    actor: openingActor(desk, actor, earlier),
    place,
  }),
  optionsFor(desk, target) {
    const shown = running(desk.world, encounter).find((each) => each.target.uuid === target.uuid);
    return shown ? { place: shown.state.place } : actorOptions(desk, target);
  },
  acts: {
    ...tabs.acts,
    ...castActs,
    place: actsOf<Draft>()({
      payload: v.object({ place: keySchema }),
      run: (draft, { place }) => void (draft.place = place),
    }),
  },
  moved(draft, move, { world }) {
    if (move === "addPlace") draft.place = Object.keys(recordOf(world, graveyard, BOOK)?.places ?? {}).at(-1);
  },
  view(desk, draft) {
    const common = { tabs: tabs.view(draft.tab), calendar: calendarPanel(desk) };
    if (draft.tab === "power") {
      const cast = castView(desk, "sacrament", draft);
      return { ...common, cast, sacrament: cast.actor && panel(desk, sacrament, cast.actor) };
    }
    // Players learn of a place only when the GM begins an encounter there.
    if (!desk.user.isGM) return { ...common, encounters: livePanels(desk, encounter) };
    return {
      ...common,
      places: panel(desk, graveyard, BOOK, (sight) => ({
        template: "undead/places",
        view: placesView(desk, sight, draft.place),
      })),
    };
  },
});
