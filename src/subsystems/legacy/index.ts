import type { Subsystem } from "../../engine/catalog";
import { recordOf } from "../../engine/load";
import { panel } from "../../engine/panel";
import { phrase, type Word } from "../../engine/phrase";
import { THE_GM, type RecordProcedure } from "../../engine/procedure";
import { screen } from "../../engine/screen";
import type { Viewer } from "../../engine/sight";
import { BOOK, playersOf } from "../../engine/world";
import { castActs, casting, castView } from "../../parts/cast";
import { userName } from "../../parts/players";
import { abilityName } from "../../parts/scores";
import { moves } from "./moves";
import { ID } from "./rules";
import { legacySchema, type Legacy } from "./state";
import { hallView, legacyView } from "./view";

/** In the campaign's records, since cards belong to players and outlast any actor. */
export const lineage: RecordProcedure<Legacy> = {
  id: ID,
  subsystem: ID,
  lifetime: "record",
  home: "world",
  format: 1,
  schema: legacySchema,
  moves,
  awaited: ({ world, state }) =>
    Object.entries(state.departures).flatMap(([occasion, { player, asked, isClosed }]) => {
      if (isClosed) return [];
      if (asked) return [{ ...THE_GM, occasion: `${occasion} ${asked}` }];
      return [
        player && userName(world, player)
          ? { name: userName(world, player), uuid: null, userId: player, occasion }
          : { ...THE_GM, occasion },
      ];
    }),
  title: () => phrase("legacy.heading"),
  view: legacyView,
};

const legacyScreen = screen({
  size: { width: 820, height: 660 },
  ...casting,
  acts: castActs,
  view(desk, draft) {
    const cast = desk.user.isGM ? castView(desk, "scores", draft) : undefined;
    return {
      cast,
      hall: panel(desk, lineage, BOOK, (sight) => ({ template: "legacy/hall", view: hallView(sight, cast?.actor) })),
    };
  },
});

function about({ world }: Viewer, uuid: string): Word[] {
  const { departures = {}, legacyCards = {} } = recordOf(world, lineage, BOOK) ?? {};
  const players = playersOf(world, { uuid });
  const cards = Object.values(legacyCards).flatMap(({ player, ability, boon }) =>
    player && players.includes(player) ? [ability ? abilityName(ability) : boon] : [],
  );
  return [
    ...Object.values(departures).flatMap((each) => [
      ...(each.uuid === uuid
        ? [phrase(each.heir ? "legacy.about.succeeded" : "legacy.about.gone", { name: each.heir?.name ?? "" })]
        : []),
      ...(each.heir?.uuid === uuid ? [phrase("legacy.about.heir", { name: each.name })] : []),
    ]),
    ...(cards.length > 0 ? [phrase("legacy.about.cards", { cards })] : []),
  ];
}

export const legacy: Subsystem = {
  id: ID,
  order: 120,
  icon: "monument",
  procedures: [lineage],
  screen: legacyScreen,
  departed: (world) =>
    Object.values(recordOf(world, lineage, BOOK)?.departures ?? {}).map(({ uuid, heir }) => ({
      uuid,
      heir: heir?.uuid,
    })),
  about,
};
