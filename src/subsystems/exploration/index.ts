import { attempt, defineSubsystem, look, offerToStart, running, v, viewScopeOf } from "../../sdk";
import { controls } from "../../sdk/forms";
import { calendarPanel } from "../../sdk/time";
import {
  actorOptions,
  castActs,
  castOptions,
  castView,
  firstActor,
  panel,
  screen,
  setupActs,
  setupMoved,
  setupOrPlays,
  tabsOf,
  type Casting,
  type Client,
  type SettingUp,
} from "../../sdk/windows";
import { journey, journeyForm } from "./journey";
import { loadOf, pack } from "./pack";
import { ID } from "./rules";
import { wandering, wilds } from "./tables";

const tabs = tabsOf(ID, { journey: "compass", packs: "suitcase" });

interface Draft extends Casting, SettingUp {
  tab: "journey" | "packs";
}

function packsView(client: Client, draft: Draft) {
  const cast = castView(client, "carrying", draft);
  const chips = cast.chips.map((chip) => {
    const load = attempt(() => loadOf(look(client, pack, chip.send.payload.uuid))).value;
    return { ...chip, badge: load && { text: `${load.used}/${load.capacity.total}`, isBad: load.over > 0 } };
  });
  return { cast: { ...cast, chips }, pack: cast.actor && panel(client, pack, cast.actor) };
}

const explorationScreen = screen({
  size: { width: 640, height: 620 },
  options: v.object({ ...tabs.options, ...castOptions }),
  open: (client, { tab, actor }, earlier: Draft | undefined): Draft => ({
    tab: tab ?? (actor || !client.user.isGM ? "packs" : "journey"),
    actor: firstActor(client, actor, earlier),
    isAnother: false,
  }),
  optionsFor: (client, target) => (target.procedure === journey.id ? { tab: "journey" } : actorOptions(client, target)),
  acts: { ...tabs.acts, ...castActs, ...setupActs() },
  moved: setupMoved,
  view(client, draft) {
    const common = { tabs: tabs.view(draft.tab), calendar: calendarPanel(client) };
    if (draft.tab === "packs") return { ...common, ...packsView(client, draft) };
    const setup = () => ({ fields: controls(ID, journeyForm), start: offerToStart(client, journey) });
    return { ...common, ...setupOrPlays(client, draft, journey, setup) };
  },
});

export const exploration = defineSubsystem({
  id: ID,
  order: 90,
  icon: "compass",
  procedures: [journey, pack, wilds, wandering.record],
  screen: explorationScreen,
  acts: {
    wandering: (client) =>
      running(client.world, journey)
        .slice(-1)
        .map((newest) => viewScopeOf(client, newest).offer("check")),
  },
});
