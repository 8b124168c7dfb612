import { attempt, CAMPAIGN, defineSubsystem, look, offerToStart, running, v, viewScopeOf } from "../../sdk";
import { controls } from "../../sdk/forms";
import { playedParty } from "../../sdk/people";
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
import { backToTheRoad, journey } from "./journey";
import { journeyForm } from "./journey-state";
import { loadOf, pack } from "./pack";
import { regionControl, regions, regionsFragment } from "./regions";
import { roadTime } from "./road-time";
import { ID } from "./rules";
import { wandering, wilds } from "./tables";

const tabs = tabsOf(ID, { journey: "compass", packs: "suitcase", regions: "map" });

interface Draft extends Casting, SettingUp {
  tab: "journey" | "packs" | "regions";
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
    const { world, user } = client;
    const common = { tabs: tabs.view(draft.tab).slice(0, user.isGM ? undefined : -1), calendar: calendarPanel(client) };
    if (draft.tab === "regions" && user.isGM)
      return {
        ...common,
        regions: panel(client, regions, CAMPAIGN, regionsFragment),
      };
    if (draft.tab === "packs") return { ...common, ...packsView(client, draft) };
    const setup = () => ({
      fields: controls(ID, journeyForm),
      region: user.isGM && regionControl(world, null),
      party: playedParty(world).map(({ name }) => name),
      start: offerToStart(client, journey),
    });
    return { ...common, ...setupOrPlays(client, draft, journey, setup) };
  },
});

export const exploration = defineSubsystem({
  id: ID,
  order: 90,
  icon: "compass",
  procedures: [journey, pack, regions, roadTime, wilds, wandering.record],
  screen: explorationScreen,
  followUps: { encountered: backToTheRoad, parted: backToTheRoad },
  acts: {
    wandering: (client) =>
      running(client.world, journey)
        .slice(-1)
        .map((newest) => viewScopeOf(client, newest).offer("check")),
  },
});
