import { phrase, type Phrase, type ViewScope } from "../../sdk";
import { cardName, rankOf, suitOf, SUITS, type TarotCard } from "../../sdk/dice";
import { controls, listControl } from "../../sdk/forms";
import { bondView } from "./bonds";
import { fortuneForm, fortuneName, fortunesOf, witnesses } from "./morning-moves";
import type { NightMove } from "./night";
import { plays, revellerAt } from "./party-moves";
import { cardView, revellerView } from "./party-view";
import { totalOf } from "./rules";
import { cardTale, ID, taleForm, type Fortune, type Night } from "./state";
import { readRow, suggestionsOf, type Suggestions } from "./suggestions";

const SMALL_PARTY = 4;
const SUIT_ICONS = {
  cups: "wine-glass",
  pentacles: "coins",
  swords: "shield-halved",
  wands: "wand-sparkles",
  open: "question",
};

/** Something to start the guessing. */
function omen(card: TarotCard): Phrase {
  const suit = suitOf(card);
  if (!suit) return phrase(`carousing.omen.major.${rankOf(card)}`);
  return phrase(`carousing.omen.rank.${rankOf(card)}`, { matter: phrase(`carousing.omen.suit.${suit}`) });
}

export function guessesAt(night: Night, tale: string) {
  return Object.entries(night.tales[tale]?.guesses ?? {})
    .filter(([, text]) => text)
    .map(([seat, text]) => ({ seat, name: revellerAt(night, seat)?.name ?? "", text }));
}

function taleView({ state, user, offer }: ViewScope<Night, NightMove>, id: string) {
  const tale = state.tales[id];
  const tell = offer("tell", id);
  // The GM could guess for anyone, but has the last word instead. A player guesses once, however many they play.
  const seat = user.isGM ? undefined : witnesses(state, id).find((each) => offer("guess", `${id}/${each}`));
  const guess = seat === undefined ? undefined : offer("guess", `${id}/${seat}`);
  return {
    id,
    guesses: guessesAt(state, id).filter((each) => each.seat !== seat),
    meaning: tale?.meaning,
    guess: guess && { send: guess, field: controls(ID, taleForm, { guess: tale?.guesses[seat ?? ""] }).guess },
    tell: tell && { send: tell, field: controls(ID, taleForm, tale).meaning },
  };
}

/** The bigger the total at its card, the bigger the boon or trouble. */
export function originOf(night: Night, { card }: Fortune): Phrase {
  const drawn = card === null ? undefined : night.pile[card];
  if (card === null || !drawn) return phrase("carousing.morning.fromGm");
  return phrase("carousing.morning.from", { card: cardName(drawn), total: totalOf(night.pile.slice(0, card + 1)) });
}

/** Only for the GM, who alone has these offers. */
function suggestionView(
  { state, offer }: ViewScope<Night, NightMove>,
  suggestions: Suggestions,
  id: string,
  fortune: Fortune,
) {
  const another = offer("suggest", id);
  if (!another) return undefined;
  const isTold = Boolean(state.tales[id]?.meaning);
  const heading = fortune.suggestedSuit && fortuneName({ ...fortune, suit: fortune.suggestedSuit });
  if (suggestions.isRolled(fortune)) return { isTold, heading, roll: offer("tellSuggestion", id) };
  const row = suggestions.rowFor(fortune);
  if (row === undefined) return { isTold, another };
  return { isTold, heading, another, text: readRow(row).text, tell: offer("tellSuggestion", id, { suggestion: row }) };
}

function fortuneView(scope: ViewScope<Night, NightMove>, suggestions: Suggestions, id: string, fortune: Fortune) {
  const { state, offer } = scope;
  return {
    ...fortune,
    id,
    name: fortuneName(fortune),
    icon: SUIT_ICONS[fortune.suit ?? "open"],
    origin: originOf(state, fortune),
    tale: taleView(scope, id),
    suggestion: suggestionView(scope, suggestions, id, fortune),
    bond: bondView(scope, id),
    strike: offer("strike", id),
    suits: SUITS.filter((suit) => suit !== fortune.suit).map((suit) => ({
      label: fortuneName({ ...fortune, suit, text: undefined }),
      icon: SUIT_ICONS[suit],
      send: offer("setSuit", id, { suit }),
    })),
  };
}

export function morningView(scope: ViewScope<Night, NightMove>) {
  const { state, offer } = scope;
  const options = state.revellers.map(({ seat, name }) => ({ value: seat, label: name }));
  const suggestions = suggestionsOf(scope);
  const tellAll = offer("tellSuggestions");
  const waiting = tellAll ? suggestions.untold().length : 0;
  const hasPlayer = (uuid: string | null) => uuid !== null && Boolean(scope.world.actor(uuid)?.players.length);
  const revellers = state.revellers
    .map((reveller) => ({
      ...revellerView(scope, reveller),
      isMine: plays(scope, reveller.seat),
      isOpen: plays(scope, reveller.seat) && (state.revellers.length <= SMALL_PARTY || hasPlayer(reveller.uuid)),
      fortunes: fortunesOf(state, reveller.seat).map(([id, fortune]) => fortuneView(scope, suggestions, id, fortune)),
    }))
    .sort((a, b) => Number(b.isMine) - Number(a.isMine));
  const fortunes = revellers.flatMap((reveller) => reveller.fortunes);
  const told = fortunes.filter(({ tale }) => tale.meaning);
  return {
    ending: phrase(`carousing.ending.${state.ending}`),
    revellers,
    hasFortunes: fortunes.length > 0,
    untold: fortunes.length - told.length,
    unrecorded: told.filter(({ bond }) => bond?.offer).length,
    cards: state.pile.map((card, index) => ({
      card: cardView(card),
      omen: omen(card),
      present: witnesses(state, cardTale(index)).map((seat) => revellerAt(state, seat)?.name ?? ""),
      tale: taleView(scope, cardTale(index)),
    })),
    tellAll: waiting > 0 && { send: tellAll, count: waiting },
    grant: offer("grant"),
    grantFields: { seat: listControl(ID, "seat", options), ...controls(ID, fortuneForm) },
    finish: offer("finish"),
  };
}
