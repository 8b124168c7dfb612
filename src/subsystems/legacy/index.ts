import {
  CAMPAIGN,
  defineRecord,
  defineSubsystem,
  offerOn,
  phrase,
  recordOf,
  THE_GM,
  type MoveName,
  type Outcome,
  type Viewer,
  type Word,
} from "../../sdk";
import { abilityName, charactersIn, playersOf, someone, userName } from "../../sdk/people";
import { castActs, casting, castView, panel, screen } from "../../sdk/windows";
import { moves } from "./moves";
import { ID } from "./rules";
import { legacySchema } from "./state";
import { hallView, legacyAdvice, legacyView } from "./view";

export type LegacyMove = MoveName<typeof moves>;

/** In the campaign's records, since cards belong to players and outlast any actor. */
export const lineage = defineRecord({
  id: ID,
  subsystem: ID,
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
  outcomes: ({ state }) =>
    Object.entries(state.departures).flatMap(([occasion, each]): Outcome[] => {
      const [who, { name, heir }] = [someone(each), each];
      const gone: Outcome = {
        kind: "happened",
        who,
        text: phrase("legacy.told.gone", { name }),
        isFact: true,
        occasion,
      };
      if (!heir) return [gone];
      const text = phrase("legacy.told.heir", { name: heir.name, other: name });
      return [gone, { kind: "tied", who, other: heir, as: phrase("legacy.told.successor"), text, occasion }];
    }),
  title: () => phrase("legacy.heading"),
  advice: legacyAdvice,
  view: legacyView,
});

const legacyScreen = screen({
  size: { width: 820, height: 660 },
  ...casting,
  acts: castActs,
  view(client, draft) {
    const cast = client.user.isGM ? castView(client, "scores", draft) : undefined;
    return {
      cast,
      hall: panel(client, lineage, CAMPAIGN, (scope) => ({
        template: "legacy/hall",
        view: hallView(scope, cast?.actor),
      })),
    };
  },
});

function about({ world }: Viewer, uuid: string): Word[] {
  const { departures = {}, legacyCards = {} } = recordOf(world, lineage, CAMPAIGN) ?? {};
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

export const legacy = defineSubsystem({
  id: ID,
  order: 120,
  group: "characters",
  icon: "monument",
  procedures: [lineage],
  screen: legacyScreen,
  followUps: {
    died(viewer, deaths) {
      const gone = Object.values(recordOf(viewer.world, lineage, CAMPAIGN)?.departures ?? {}).map(({ uuid }) => uuid);
      return charactersIn(
        viewer.world,
        deaths.map(({ who }) => who),
      )
        .filter(({ uuid }) => !gone.includes(uuid))
        .map(({ name, uuid }) => ({
          id: uuid,
          label: phrase("legacy.followUp.died", { name }),
          offers: [offerOn(viewer, lineage, CAMPAIGN, "depart", "", { uuid, fates: ["slain"] })],
        }));
    },
  },
  departed: (world) =>
    Object.values(recordOf(world, lineage, CAMPAIGN)?.departures ?? {}).map(({ uuid, heir }) => ({
      uuid,
      heir: heir?.uuid,
    })),
  about,
});
