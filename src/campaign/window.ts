import * as v from "valibot";
import { CAMPAIGN_PAGES } from "../engine/definition/catalog";
import { NO_PAYLOAD, type Procedure } from "../engine/definition/procedure";
import { actsOf, screen, type Client } from "../engine/definition/screen";
import { uuidSchema } from "../engine/input";
import { panel } from "../engine/view/panel";
import type { ViewScope } from "../engine/view/scope";
import { CAMPAIGN } from "../engine/world";
import { party } from "../parts/people/party";
import { actorFrom } from "../parts/people/person";
import { tabsOf } from "../parts/windows/tabs";
import { identifying } from "./aliases";
import { wholeCastView, type CastDraft } from "./cast-view";
import { names } from "./names";
import { partiesView } from "./parties-view";
import { recaps } from "./recap";
import { freshRecap, recapActs, recapDraftSchema, recapView, type RecapDraft } from "./recap-view";
import { shelf } from "./shelf";
import { shelfView, shelvedRecords } from "./shelf-view";
import { CAMPAIGN_TABS } from "./tabs";
import { filterEntries, partyNamed, timelineView, type Filter } from "./timeline";

const PAGE_LENGTH = 40;

const tabs = tabsOf(CAMPAIGN_PAGES, CAMPAIGN_TABS);
/** The others are the GM's. */
const PLAYERS_TABS = 2;

const TAB_OF: Record<string, Draft["tab"]> = { shelf: "shelf", cast: "cast", recap: "recap", recaps: "recap" };

interface Draft {
  tab: keyof typeof CAMPAIGN_TABS;
  filter: Filter;
  /** How many events are shown. */
  most: number;
  cast: CastDraft;
  recap: RecapDraft;
}
const act = actsOf<Draft>();

function pageOf(client: Client, draft: Draft) {
  const { isGM } = client.user;
  const within = <State extends object, Name extends string>(
    record: Procedure<State, Name>,
    view: (scope: ViewScope<State, Name>) => object,
  ) => ({
    panel: panel(client, record, CAMPAIGN, (scope) => ({ template: `campaign/${draft.tab}-tab`, view: view(scope) })),
  });
  if (draft.tab === "cast") {
    const view = () => wholeCastView(client, draft.cast, draft.most);
    return isGM ? within(names, view) : { cast: view() };
  }
  if (draft.tab === "timeline" || !isGM) return { timeline: timelineView(client, draft.filter, draft.most) };
  if (draft.tab === "shelf")
    return { ...within(shelf, (scope) => shelfView(client, scope)), records: shelvedRecords(client) };
  return draft.tab === "recap"
    ? within(recaps, () => recapView(client, draft.recap))
    : within(party, () => partiesView(client));
}

export const campaignScreen = screen({
  size: { width: 780, height: 660 },
  options: v.object({ ...tabs.options, ...filterEntries }),
  open(client, { tab = "timeline", ...filter }, earlier: Draft | undefined): Draft {
    const { fixed } = earlier?.recap ?? {};
    const party = filter.party && partyNamed(client.world, filter.party);
    const { name, uuid = null } = client.world.actor(filter.person ?? "") ?? {};
    return {
      tab,
      filter: { ...filter, party, person: name ?? filter.person },
      most: PAGE_LENGTH,
      cast: name ? { search: "", chosen: identifying(client)({ name, uuid }).key } : { search: filter.person ?? "" },
      recap: earlier && fixed?.isEdited && !fixed.isUsed ? earlier.recap : freshRecap(earlier?.recap),
    };
  },
  optionsFor: (_, { procedure }) => ({ tab: TAB_OF[procedure] }),
  keeping: {
    schema: v.object({ recap: recapDraftSchema }),
    of: ({ recap }) => (recap.fixed?.isEdited ? { recap } : undefined),
  },
  acts: {
    ...tabs.acts,
    ...recapActs,
    filter: act({ payload: v.object(filterEntries), run: (draft, filter) => void Object.assign(draft.filter, filter) }),
    person: act({
      payload: v.object({ text: v.string() }),
      run: (draft, { text }) => void (draft.filter.person = text),
    }),
    more: act({ payload: NO_PAYLOAD, run: (draft) => void (draft.most += 2 * PAGE_LENGTH) }),
    search: act({
      payload: v.object({ text: v.string() }),
      run: (draft, { text }) => void (draft.cast = { search: text }),
    }),
    member: act({
      payload: v.object({ key: v.string() }),
      run: (draft, { key }) =>
        void Object.assign(draft, { most: PAGE_LENGTH, cast: { search: draft.cast.search, chosen: key } }),
    }),
    // From the list, or an actor that was dropped or picked.
    twin: act({
      payload: v.object({ twin: v.optional(v.string()), uuid: v.optional(uuidSchema) }),
      run: ({ cast }, { twin, uuid }, { world }) => void (cast.twin = uuid ? actorFrom(world, uuid).uuid : twin),
    }),
    copyText: act({ payload: v.object({ text: v.string() }), run: (_, { text }, client) => client.copy(text) }),
  },
  view(client, draft) {
    const { isGM } = client.user;
    const shown = tabs.view(isGM || draft.tab === "cast" ? draft.tab : "timeline");
    return {
      tabs: isGM ? shown : shown.slice(0, PLAYERS_TABS),
      timeline: false,
      cast: false,
      panel: false,
      ...pageOf(client, draft),
    };
  },
});
