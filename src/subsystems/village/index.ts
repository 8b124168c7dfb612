import {
  CAMPAIGN,
  defineRecord,
  defineSubsystem,
  keySchema,
  look,
  NO_PAYLOAD,
  phrase,
  recordOf,
  refuse,
  v,
  valueAt,
  type MoveName,
} from "../../sdk";
import { encodingForm, textFile, wholeNumber } from "../../sdk/forms";
import { userName } from "../../sdk/people";
import { actsOf, panel, screen, tabsOf } from "../../sdk/windows";
import { writeVillagers } from "./csv";
import { moves, storyOf, whoseTurn } from "./moves";
import { tiesOf } from "./outcomes";
import { previewOf, type Preview } from "./preview";
import { ID, villageSchema } from "./state";
import { suggestions } from "./suggestions";
import { boxView, villageAdvice, villageView, webView } from "./view";

export type VillageMove = MoveName<typeof moves>;

export const stable = defineRecord({
  id: ID,
  subsystem: ID,
  home: "world",
  format: 1,
  schema: villageSchema,
  moves,
  awaited({ world, state }) {
    const userId = whoseTurn(world, state);
    return userId ? [{ name: userName(world, userId), uuid: null, userId, occasion: String(state.village.rolls) }] : [];
  },
  title: ({ state: { village } }) => phrase(village.name ? "village.named" : "village.title", { name: village.name }),
  outcomes: tiesOf,
  advice: villageAdvice,
  view: villageView,
});

const tabs = tabsOf(ID, { cards: "address-card", web: "circle-nodes" });

interface Draft {
  tab: "cards" | "web";
  search: string;
  page: number;
  focus: string | undefined;
  preview?: Preview;
}
const act = actsOf<Draft>();

const villageScreen = screen({
  size: { width: 940, height: 680 },
  options: v.object(tabs.options),
  open: (_, { tab = "cards" }): Draft => ({ tab, search: "", page: 1, focus: undefined }),
  acts: {
    ...tabs.acts,
    search: act({
      payload: v.object({ text: v.string() }),
      run: (draft, { text }) => void Object.assign(draft, { search: text, page: 1 }),
    }),
    page: act({
      payload: v.object({ page: wholeNumber(1, 9999) }),
      run: (draft, { page }) => void (draft.page = page),
    }),
    focus: act({
      payload: v.object({ id: keySchema }),
      run: (draft, { id }) => void Object.assign(draft, { tab: "web", focus: id }),
    }),
    read: act({
      payload: v.object({ bytes: v.instance(Uint8Array) }),
      run: async (draft, { bytes }, { say }) => void (draft.preview = previewOf(await textFile(bytes), say)),
    }),
    encoding: act({
      payload: encodingForm,
      run: (draft, { encoding }, { say }) =>
        void (draft.preview &&= previewOf({ ...draft.preview.file, encoding }, say)),
    }),
    cancel: act({ payload: NO_PAYLOAD, run: (draft) => void (draft.preview = undefined) }),
    import: act({
      payload: NO_PAYLOAD,
      async run(draft, _, client) {
        const { villagers } = draft.preview ?? refuse("core.refused.stale");
        await client.send(
          look(client, stable, CAMPAIGN).offer("import", "", { villagers }) ?? refuse("core.refused.gmOnly"),
        );
        Object.assign(draft, { search: "", page: 1, preview: undefined });
      },
    }),
    export: act({
      payload: NO_PAYLOAD,
      run: (_, __, client) =>
        client.save("villagers.csv", "text/csv", writeVillagers(look(client, stable, CAMPAIGN).state.villagers)),
    }),
  },
  view: (client, { tab, search, page, focus, preview }) => ({
    preview: preview?.view,
    tabs: tabs.view(tab),
    village: panel(client, stable, CAMPAIGN, (scope) =>
      tab === "web"
        ? { template: "village/web", view: webView(scope, focus) }
        : { template: "village/box", view: boxView(scope, search, page) },
    ),
  }),
});

export const village = defineSubsystem({
  id: ID,
  order: 110,
  group: "characters",
  icon: "house-chimney",
  procedures: [stable, suggestions.record],
  screen: villageScreen,
  about({ world }, uuid) {
    const state = valueAt(world.flags(uuid), ["villager"]) ? recordOf(world, stable, CAMPAIGN) : undefined;
    const own = Object.values(state?.villagers ?? {}).find(({ actor }) => actor === uuid);
    return state && own ? [phrase("village.about", { story: storyOf(state, own) })] : [];
  },
});
