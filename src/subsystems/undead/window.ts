import { CAMPAIGN, keySchema, recordOf, running, v } from "../../sdk";
import { calendarPanel } from "../../sdk/time";
import {
  actorOptions,
  actsOf,
  castActs,
  castOptions,
  castView,
  firstActor,
  livePanels,
  panel,
  screen,
  tabsOf,
  type Casting,
} from "../../sdk/windows";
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
  open: (client, { tab, actor, place }, earlier: Draft | undefined): Draft => ({
    tab: tab ?? (actor ? "power" : "places"),
    actor: firstActor(client, actor, earlier),
    place,
  }),
  optionsFor(client, target) {
    const shown = running(client.world, encounter).find((each) => each.target.uuid === target.uuid);
    return shown ? { place: shown.state.place } : actorOptions(client, target);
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
    if (move === "addPlace") draft.place = Object.keys(recordOf(world, graveyard, CAMPAIGN)?.places ?? {}).at(-1);
  },
  view(client, draft) {
    const common = { tabs: tabs.view(draft.tab), calendar: calendarPanel(client) };
    if (draft.tab === "power") {
      const cast = castView(client, "sacrament", draft);
      return { ...common, cast, sacrament: cast.actor && panel(client, sacrament, cast.actor) };
    }
    // Players learn of a place only when the GM begins an encounter there.
    if (!client.user.isGM) return { ...common, encounters: livePanels(client, encounter) };
    return {
      ...common,
      places: panel(client, graveyard, CAMPAIGN, (scope) => ({
        template: "undead/places",
        view: placesView(client, scope, draft.place),
      })),
    };
  },
});
