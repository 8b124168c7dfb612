import {
  entryAt,
  movesOf,
  NO_PAYLOAD,
  phrase,
  refuse,
  v,
  type Phrase,
  type Scope,
  type Turn,
  type Word,
} from "../../sdk";
import { cardName, SUITS } from "../../sdk/dice";
import { choice, entryMoves, line } from "../../sdk/forms";
import { bond, recordNamed } from "./bonds";
import { fortuneLists } from "./house-rules";
import { plays, revellerAt, seated } from "./party-moves";
import { wasThere } from "./rules";
import { cardTale, FORTUNES, taleForm, type Fortune, type Night, type Tale } from "./state";
import { isOwnWords, listFor, readRow, suggestionsOf } from "./suggestions";

const move = movesOf<Night>();

export const fortuneForm = v.object({ kind: choice(FORTUNES, "boon"), suit: choice(SUITS, "cups") });

export function fortuneName({ kind, suit, text }: Fortune): Word {
  return text ?? phrase(`carousing.fortune.${kind}.${suit ?? "open"}`);
}

function cardAt(night: Night, tale: string): number {
  return night.pile.findIndex((_, index) => cardTale(index) === tale);
}

/** A boon or trouble is its reveller's to guess at; a card, anyone's who was In for it. */
export function witnesses(night: Night, tale: string): string[] {
  const fortune = entryAt(night.fortunes, tale);
  if (fortune) return [fortune.seat];
  const card = cardAt(night, tale);
  return card < 0 ? [] : night.revellers.filter((reveller) => wasThere(reveller, card)).map(({ seat }) => seat);
}

function taleName(night: Night, tale: string): Phrase {
  const fortune = entryAt(night.fortunes, tale);
  if (!fortune) return cardName(night.pile[cardAt(night, tale)] ?? refuse("core.refused.notNow"));
  return phrase(`carousing.whose.${fortune.kind}`, { name: revellerAt(night, fortune.seat)?.name ?? "" });
}

function taleOf(night: Night, id: string): Tale {
  return (night.tales[id] ??= { guesses: {}, meaning: "" });
}

function tellRow(night: Night, id: string, fortune: Fortune, row: string): void {
  Object.assign(taleOf(night, id), { row, meaning: readRow(row).text });
  if (!night.toldRows.includes(row)) night.toldRows.push(row);
  fortune.suit ??= fortune.suggestedSuit ?? null;
  delete fortune.suggestion;
  delete fortune.suggestedSuit;
}

const isArbiter = ({ user, state }: Scope<Night>) => user.isGM && state.turn === null;
const takesSuggestion = (scope: Scope<Night>, id: string) =>
  isArbiter(scope) && Boolean(entryAt(scope.state.fortunes, id)) && !isOwnWords(scope.state.tales[id]);
const fortuneAt = ({ state, subject }: Turn<Night>) =>
  entryAt(state.fortunes, subject) ?? refuse("core.refused.notNow");
const onFortune = entryMoves("fortune", (night: Night) => night.fortunes);

export const morningMoves = {
  guess: move({
    payload: v.pick(taleForm, ["guess"]),
    subject: "<tale>/<seat>",
    may(scope, subject) {
      const [tale = "", seat = ""] = subject.split("/");
      return scope.state.turn === null && plays(scope, seat) && witnesses(scope.state, tale).includes(seat);
    },
    make(turn, { guess }) {
      const [tale = "", seat = ""] = turn.subject.split("/");
      taleOf(turn.state, tale).guesses[seat] = guess;
      turn.log("carousing.log.guessed", { name: seated(turn, seat).name, what: taleName(turn.state, tale) });
    },
  }),

  tell: move({
    payload: v.pick(taleForm, ["meaning"]),
    subject: "tale",
    may: (scope, tale) => isArbiter(scope) && witnesses(scope.state, tale).length > 0,
    make({ state, subject, log }, { meaning }) {
      taleOf(state, subject).meaning = meaning;
      log("carousing.log.told", { what: taleName(state, subject) });
    },
  }),

  suggest: move({
    payload: NO_PAYLOAD,
    subject: "fortune",
    may: takesSuggestion,
    make(turn) {
      if (!suggestionsOf(turn).deal(fortuneAt(turn))) refuse("carousing.refused.noSuggestion");
    },
  }),

  /** The button sends the words that stood beside it, so that the GM tells nothing unread. */
  tellSuggestion: move({
    payload: v.object({ suggestion: line() }),
    subject: "fortune",
    may: takesSuggestion,
    async make(turn, { suggestion }) {
      const { state, subject, log } = turn;
      const fortune = fortuneAt(turn);
      const list = listFor(fortune) ?? refuse("carousing.refused.noSuggestion");
      const row =
        (suggestion || suggestionsOf(turn).rowFor(fortune)) ??
        (await fortuneLists.draw(turn, list, state.toldRows)) ??
        refuse("carousing.refused.noSuggestion");
      tellRow(state, subject, fortune, row);
      log("carousing.log.told", { what: taleName(state, subject) });
    },
  }),

  tellSuggestions: move({
    payload: NO_PAYLOAD,
    may: isArbiter,
    make(turn) {
      const untold = suggestionsOf(turn).untold();
      // First, since the undo is named after it.
      turn.log("carousing.log.toldAll", { count: untold.length });
      for (const { id, fortune, row } of untold) {
        tellRow(turn.state, id, fortune, row);
        recordNamed(turn, id);
      }
    },
  }),

  bond,

  setSuit: onFortune(v.object({ suit: v.picklist(SUITS) }), isArbiter, (fortune, { suit }, turn) => {
    if (fortune.suit === suit) return;
    // Picking a suit where the cards gave none is the rule, not an override.
    fortune.byGm ||= fortune.suit !== null;
    const suggestion = suit === fortune.suggestedSuit ? fortune.suggestion : undefined;
    Object.assign(fortune, { suit, text: undefined, suggestion, suggestedSuit: undefined });
    turn.log("carousing.log.suited", { what: taleName(turn.state, turn.subject), fortune: fortuneName(fortune) });
  }),

  strike: onFortune(NO_PAYLOAD, isArbiter, (_, __, { state, subject, log }) => {
    log("carousing.log.struck", { what: taleName(state, subject) });
    delete state.fortunes[subject];
    delete state.tales[subject];
  }),

  grant: move({
    payload: v.object({ ...fortuneForm.entries, seat: v.string() }),
    may: isArbiter,
    make(turn, { seat, kind, suit }) {
      const { name } = seated(turn, seat);
      const fortune = { seat, kind, suit, card: null, byGm: true };
      turn.state.fortunes[turn.newId()] = fortune;
      turn.log("carousing.log.granted", { name, fortune: fortuneName(fortune) });
    },
  }),

  finish: move({
    payload: NO_PAYLOAD,
    may: isArbiter,
    make({ log, end }) {
      log("carousing.log.finished");
      end();
    },
  }),
};

/** One reveller's fortunes in the order that they came, boons first. */
export function fortunesOf(night: Night, seat: string): [string, Fortune][] {
  const order = ({ kind, card }: Fortune) => (kind === "trouble" ? 1000 : 0) + (card ?? 999);
  return Object.entries(night.fortunes)
    .filter(([, fortune]) => fortune.seat === seat)
    .sort(([, a], [, b]) => order(a) - order(b));
}
