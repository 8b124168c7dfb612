import { phrase, type ViewScope } from "../../sdk";
import { oddsView } from "../../sdk/dice";
import { controls, inOrder, listControl } from "../../sdk/forms";
import {
  ABILITIES,
  abilityName,
  personView,
  playerControl,
  playersOf,
  scoreOn,
  scoresView,
  userName,
  type Ability,
} from "../../sdk/people";
import type { LegacyMove } from "./index";
import { boonForm, heirForm } from "./moves";
import { CARD_FOR, CARD_SCORE, chanceToBeat, FATES, ID, mirror } from "./rules";
import { cardFor, type Departure, type Legacy } from "./state";

const ABILITY_ICONS = {
  str: "dumbbell",
  dex: "feather",
  con: "heart",
  int: "book",
  wis: "house",
  cha: "masks-theater",
};

function stepView({ state, offer }: ViewScope<Legacy, LegacyMove>, id: string, departure: Departure, ability: Ability) {
  const [last, taken] = [departure.scores[ability], departure.next[ability]];
  const take = (way: string) => !taken && offer("take", id, { ability, way });
  return {
    ability,
    last,
    taken,
    byGm: taken?.way === "gm",
    mirrored: last && mirror(last),
    odds: last && oddsView(phrase("legacy.beats", { score: mirror(last) }), chanceToBeat(mirror(last))),
    roll: take("roll"),
    mirror: last && take("mirror"),
    card: cardFor(state, departure.player, ability) && take("card"),
    cardScore: CARD_SCORE,
    override: offer("override", id, { ability }),
  };
}

function departureView(scope: ViewScope<Legacy, LegacyMove>, [id, departure]: [string, Departure]) {
  const { world, offer } = scope;
  const { fates, asked, heir, next } = departure;
  return {
    id,
    person: personView(world, departure),
    fate: fates.length === 1 && fates[0],
    scores: scoresView(departure.scores),
    choices:
      fates.length > 1 &&
      fates.map((fate) => ({
        ability: CARD_FOR[fate],
        icon: ABILITY_ICONS[CARD_FOR[fate]],
        send: offer("choose", id, { fate }),
      })),
    isOpen: !departure.isClosed,
    steps: ABILITIES.map((ability) => stepView(scope, id, departure, ability)),
    create: offer("create", id),
    ask: offer("ask", id),
    asked,
    name: controls(ID, heirForm, { name: asked }).name,
    heir: heir && {
      person: personView(world, heir),
      scores: scoresView(Object.fromEntries(ABILITIES.map((each) => [each, next[each]?.score]))),
    },
    shelve: offer("shelve", id),
    recall: departure.isClosed && offer("recall", id),
  };
}

function handsView({ world, user, state, offer }: ViewScope<Legacy, LegacyMove>, players?: readonly (string | null)[]) {
  const cards = Object.entries(state.legacyCards);
  const holders = [...new Set(cards.map(([, { player }]) => player))].filter(
    (player) => players?.includes(player) ?? (user.isGM || player === user.id),
  );
  return holders.map((player) => ({
    name: userName(world, player),
    cards: cards.flatMap(([id, card]) =>
      card.player === player
        ? [
            {
              ...card,
              id,
              icon: card.ability ? ABILITY_ICONS[card.ability] : "star",
              score: CARD_SCORE,
              spend: offer("spend", id),
            },
          ]
        : [],
    ),
  }));
}

function adviceOn({ user, offer }: ViewScope<Legacy, LegacyMove>, [id, departure]: [string, Departure]) {
  if (offer("create", id)) return phrase("legacy.advice.create");
  if (departure.player !== user.id && !(user.isGM && departure.player === null)) return undefined;
  if (offer("choose", id)) return phrase("legacy.advice.choose");
  if (departure.asked) return phrase("legacy.advice.asked");
  return phrase(offer("ask", id) ? "legacy.advice.name" : "legacy.advice.scores");
}

/** Of several successions, it speaks of the newest in which this user has a part. */
export function legacyAdvice(scope: ViewScope<Legacy, LegacyMove>) {
  const all = inOrder(scope.state.departures).reverse();
  const open = all.filter(([, { isClosed }]) => !isClosed);
  if (open.length > 0) return open.flatMap((each) => adviceOn(scope, each) ?? [])[0] ?? phrase("legacy.advice.watch");
  const last = all[0]?.[1];
  if (!last) return phrase("legacy.advice.empty");
  return phrase(last.heir ? "legacy.advice.done" : "legacy.advice.later");
}

/** The chat card: the successions under way or, with none, the last. */
export function legacyView(scope: ViewScope<Legacy, LegacyMove>) {
  const all = inOrder(scope.state.departures).reverse();
  const open = all.filter(([, { isClosed }]) => !isClosed);
  const shown = open.length > 0 ? open : all.slice(0, 1);
  return {
    departures: shown.map((each) => departureView(scope, each)),
    hands: handsView(
      scope,
      shown.map(([, { player }]) => player),
    ),
  };
}

function departingView({ world, state, offer }: ViewScope<Legacy, LegacyMove>, uuid: string) {
  const send = offer("depart", "", { uuid });
  return (
    send && {
      key: uuid,
      send,
      name: world.nameOf(uuid),
      hasGone: Object.values(state.departures).some((each) => each.uuid === uuid),
      fates: FATES.map((fate) => ({ fate, ability: abilityName(CARD_FOR[fate]) })),
      scores: ABILITIES.map((ability) => ({ ability, score: scoreOn(world, uuid, ability) })),
      boon: controls(ID, boonForm).boon,
      player: playerControl(world, playersOf(world, { uuid })[0]),
    }
  );
}

export function hallView(scope: ViewScope<Legacy, LegacyMove>, actor: string | undefined) {
  const { world, state, offer } = scope;
  const all = inOrder(state.departures)
    .reverse()
    .map((each) => departureView(scope, each));
  const abilities = [
    { value: "", label: phrase("legacy.aBoon") },
    ...ABILITIES.map((value) => ({ value, label: abilityName(value) })),
  ];
  const grant = offer("grant");
  const isLeaving = Object.values(state.departures).some(({ uuid, isClosed }) => uuid === actor && !isClosed);
  return {
    departing: actor && !isLeaving && departingView(scope, actor),
    open: all.filter(({ isOpen }) => isOpen),
    past: all.filter(({ isOpen }) => !isOpen),
    hands: handsView(scope),
    granting: grant && {
      grant,
      player: playerControl(world),
      ability: listControl(ID, "ability", abilities),
      boon: controls(ID, boonForm).boon,
    },
  };
}
