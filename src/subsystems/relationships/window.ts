import * as v from "valibot";
import { uuidSchema } from "../../engine/input";
import { recordOf } from "../../engine/load";
import { panel } from "../../engine/panel";
import { actsOf, screen } from "../../engine/screen";
import type { World } from "../../engine/world";
import { calendarPanel } from "../../parts/calendar";
import { castActs, castOptions, castView, openingActor, type Casting } from "../../parts/cast";
import { currentName } from "../../parts/person";
import { tabsOf } from "../../parts/tabs";
import { circle } from "./circle";
import { isAboutToLapse } from "./rules";
import { ID, type Circle } from "./state";
import { KIND_ICONS, timeLeft } from "./view";
import { webView } from "./web";

const tabs = tabsOf(ID, { list: "list", web: "circle-nodes" });

interface Draft extends Casting {
  tab: "list" | "web";
}

function aboutToLapse(world: World, circles: readonly [string, Circle][]) {
  const clock = world.clock();
  return circles
    .flatMap(([uuid, { relationships }]) => Object.values(relationships).map((bond) => ({ uuid, bond })))
    .filter(({ bond }) => isAboutToLapse(bond, clock))
    .sort((a, b) => a.bond.tendedAt - b.bond.tendedAt)
    .map(({ uuid, bond }) => ({
      name: world.nameOf(uuid),
      other: currentName(world, bond),
      icon: KIND_ICONS[bond.kind],
      when: timeLeft(bond, clock),
      send: { act: "visit", payload: { uuid } },
    }));
}

export const relationshipsScreen = screen({
  size: { width: 720, height: 640 },
  options: v.object({ ...tabs.options, ...castOptions }),
  open: (desk, { tab, actor }, earlier: Draft | undefined): Draft => ({
    tab: tab ?? "list",
    actor: openingActor(desk, actor, earlier),
  }),
  acts: {
    ...tabs.acts,
    ...castActs,
    visit: actsOf<Draft>()({
      payload: v.object({ uuid: uuidSchema }),
      run: (draft, { uuid }) => void Object.assign(draft, { tab: "list", actor: uuid }),
    }),
  },
  view(desk, draft) {
    const { world } = desk;
    const cast = castView(desk, "relationships", draft);
    const circles = cast.uuids.flatMap((uuid): [string, Circle][] => {
      const state = recordOf(world, circle, uuid);
      return state ? [[uuid, state]] : [];
    });
    return {
      tabs: tabs.view(draft.tab),
      calendar: calendarPanel(desk),
      lapsing: aboutToLapse(world, circles),
      ...(draft.tab === "web"
        ? { web: webView(world, circles) }
        : { cast, circle: cast.actor && panel(desk, circle, cast.actor) }),
    };
  },
});
