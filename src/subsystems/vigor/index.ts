import { CAMPAIGN, defineSubsystem, offerOn, phrase, recordOf, v } from "../../sdk";
import { COMBAT_WINDOW, musterOf, type Mustering } from "../../sdk/combat";
import { calendarPanel } from "../../sdk/time";
import {
  actorOptions,
  castActs,
  castOptions,
  castView,
  firstActor,
  mineIn,
  panel,
  screen,
  setupMoved,
  tabsOf,
  type Casting,
} from "../../sdk/windows";
import { body } from "./body";
import { kit, strife } from "./fight";
import { vigorLore } from "./lore";
import { ID } from "./rules";
import { bingeToday } from "./vices";

const tabs = tabsOf(ID, { fight: "hand-fist", recovery: "bed", lore: "book" });
const muster = musterOf(kit, strife);

interface Draft extends Mustering, Casting {
  tab: "fight" | "recovery" | "lore";
}

const vigorScreen = screen({
  size: COMBAT_WINDOW,
  options: v.object({ ...tabs.options, ...castOptions }),
  open: (client, { tab, actor }, earlier: Draft | undefined): Draft => ({
    ...muster.open(client),
    tab: tab ?? (actor || !client.user.isGM ? "recovery" : "fight"),
    actor: firstActor(client, actor, earlier),
  }),
  optionsFor: (client, target) => (target.procedure === strife.id ? { tab: "fight" } : actorOptions(client, target)),
  acts: { ...tabs.acts, ...castActs, ...muster.acts },
  moved: setupMoved,
  view(client, draft) {
    const { isGM } = client.user;
    const common = { tabs: tabs.view(draft.tab).slice(0, isGM ? undefined : -1), calendar: calendarPanel(client) };
    if (draft.tab === "fight") return { ...common, ...muster.view(client, draft) };
    if (draft.tab === "lore" && isGM) return { ...common, lore: panel(client, vigorLore, CAMPAIGN) };
    const cast = castView(client, "vigor", draft);
    return { ...common, cast, body: cast.actor && panel(client, body, cast.actor) };
  },
});

export const vigor = defineSubsystem({
  id: ID,
  order: 170,
  group: "fight",
  icon: "heart-pulse",
  procedures: [strife, body, vigorLore],
  screen: vigorScreen,
  defaults: muster.defaults,
  followUps: {
    ...muster.followUps,
    camped: (viewer, camps) =>
      camps.flatMap(({ who: { name, uuid }, occasion }) => {
        const offers = [uuid ? offerOn(viewer, body, uuid, "rest") : undefined];
        return { id: `${uuid} ${occasion}`, label: phrase("vigor.followUp.rest", { name }), offers };
      }),
    drank: (viewer, nights) =>
      nights.flatMap(({ who: { name, uuid } }) => {
        const own = uuid && recordOf(viewer.world, body, uuid);
        if (!own || bingeToday(own, viewer.world.clock()).includes("alcohol")) return [];
        const offers = [offerOn(viewer, body, uuid, "indulge", "", { vice: "alcohol" })];
        return { id: uuid, label: phrase("vigor.followUp.alcohol", { name }), offers };
      }),
  },
  acts: { rest: (client) => mineIn(client).map((uuid) => offerOn(client, body, uuid, "rest")) },
});
