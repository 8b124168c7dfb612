import { phrase, recordOf, uuidSchema, v, type World } from "../../sdk";
import { BOND_ICONS, currentName } from "../../sdk/people";
import { calendarPanel } from "../../sdk/time";
import {
  actorOptions,
  actsOf,
  castActs,
  castOptions,
  castView,
  firstActor,
  panel,
  screen,
  tabsOf,
  type Casting,
} from "../../sdk/windows";
import { circle } from "./circle";
import { isAboutToLapse } from "./rules";
import { ID, type Circle } from "./state";
import { timeLeft } from "./view";
import { webView } from "./web";

const tabs = tabsOf(ID, { list: "list", web: "circle-nodes" });

interface Draft extends Casting {
  tab: "list" | "web";
  /** The one character whose web is shown, or "" for everyone's. */
  only: string;
  isFitted: boolean;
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
      icon: BOND_ICONS[bond.kind],
      when: timeLeft(bond, clock),
      send: { act: "visit", payload: { uuid } },
    }));
}

function webTab(world: World, circles: readonly [string, Circle][], { only, isFitted }: Draft) {
  const web = webView(
    world,
    circles.filter(([uuid]) => !only || uuid === only),
  );
  const choices = circles.length > 1 ? ["", ...circles.map(([uuid]) => uuid)] : [];
  return {
    ...web,
    zoom: isFitted ? web.fit : 1,
    isFitted,
    resize: web.fit < 1 && { act: "web", payload: { isFitted: !isFitted } },
    chips: choices.map((uuid) => ({
      label: uuid ? world.nameOf(uuid) : phrase("relationships.web.everyone"),
      isActive: uuid === only,
      send: { act: "web", payload: { only: uuid } },
    })),
  };
}

export const relationshipsScreen = screen({
  size: { width: 720, height: 640 },
  options: v.object({ ...tabs.options, ...castOptions }),
  open: (client, { tab, actor }, earlier: Draft | undefined): Draft => ({
    tab: tab ?? "list",
    only: "",
    isFitted: true,
    actor: firstActor(client, actor, earlier),
  }),
  optionsFor: actorOptions,
  acts: {
    ...tabs.acts,
    ...castActs,
    web: actsOf<Draft>()({
      payload: v.partial(v.object({ only: v.string(), isFitted: v.boolean() })),
      run: (draft, choice) => void Object.assign(draft, choice),
    }),
    visit: actsOf<Draft>()({
      payload: v.object({ uuid: uuidSchema }),
      run: (draft, { uuid }) => void Object.assign(draft, { tab: "list", actor: uuid }),
    }),
  },
  view(client, draft) {
    const { world } = client;
    const cast = castView(client, "relationships", draft);
    const circles = cast.uuids.flatMap((uuid): [string, Circle][] => {
      const state = recordOf(world, circle, uuid);
      return state ? [[uuid, state]] : [];
    });
    return {
      tabs: tabs.view(draft.tab),
      calendar: calendarPanel(client),
      lapsing: aboutToLapse(world, circles),
      ...(draft.tab === "web"
        ? { web: webTab(world, circles, draft) }
        : { cast, circle: cast.actor && panel(client, circle, cast.actor) }),
    };
  },
});
