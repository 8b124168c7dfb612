import { isGM, LIMITS, movesOf, NO_PAYLOAD, phrase, refuse, uuidSchema, v, type Scope, type Turn } from "../../sdk";
import { addEntry, entryMoves, line, name, nextSerial, note, sum } from "../../sdk/forms";
import {
  ABILITIES,
  abilityName,
  actorFrom,
  personFrom,
  playerMeant,
  playersOf,
  scoreOn,
  scoreSchema,
  scoresFrom,
} from "../../sdk/people";
import { CARD_FOR, CARD_SCORE, FATES, mirror } from "./rules";
import { abilitySchema, cardFor, lastScoresForm, type Card, type Departure, type Legacy } from "./state";

const move = movesOf<Legacy>();
const onDeparture = entryMoves("departure", (legacy: Legacy) => legacy.departures);
const onCard = entryMoves("card", (legacy: Legacy) => legacy.legacyCards);

export const boonForm = v.object({ boon: note() });
export const heirForm = v.object({ name: name() });

const isTheirs = ({ user }: Scope<Legacy>, { player }: { player: string | null }) => user.isGM || user.id === player;
const isUnderWay = (scope: Scope<Legacy>, departure: Departure) => isTheirs(scope, departure) && !departure.isClosed;
const isScored = (departure: Departure) => ABILITIES.every((ability) => departure.next[ability]);

function grant(turn: Turn<Legacy>, card: Card): void {
  addEntry(turn, turn.state.legacyCards, card, LIMITS.bonds);
}

function grantFor(turn: Turn<Legacy>, { fates: [fate], player, name }: Departure): void {
  if (fate) grant(turn, { player, ability: CARD_FOR[fate], boon: "", from: name });
}

export const moves = {
  /** Scores and the player are the actor's own, unless they are given. */
  depart: move({
    payload: v.object({
      uuid: uuidSchema,
      fates: v.optional(v.array(v.picklist(FATES)), []),
      ...boonForm.entries,
      ...lastScoresForm.entries,
      player: v.optional(v.string()),
    }),
    may: isGM,
    make(turn, { uuid: given, fates, boon, player: asked, ...typed }) {
      const { world, state } = turn;
      const { uuid } = actorFrom(world, given);
      const person = personFrom(world, { name: "", uuid });
      if (Object.values(state.departures).some((each) => each.uuid === uuid && !each.isClosed))
        refuse("legacy.refused.already", { name: person.name });
      if (fates.length === 0 && !boon) refuse("legacy.refused.how");
      const player = playerMeant(turn, asked ?? playersOf(world, { uuid })[0] ?? "");
      const scores = v.parse(
        lastScoresForm,
        Object.fromEntries(ABILITIES.map((each) => [each, typed[each] ?? scoreOn(world, uuid, each)])),
      );
      const departure = {
        ...person,
        serial: nextSerial(state.departures),
        player,
        scores,
        fates: [...new Set(fates)],
        next: {},
        asked: "",
        heir: null,
        isClosed: false,
      };
      addEntry(turn, state.departures, departure, LIMITS.bonds);
      if (departure.fates.length === 1) grantFor(turn, departure);
      if (boon) grant(turn, { player, ability: null, boon, from: person.name });
      turn.log("legacy.log.departed", { name: person.name });
      turn.resurface();
    },
  }),

  choose: onDeparture(
    v.object({ fate: v.picklist(FATES) }),
    (scope, departure) => isTheirs(scope, departure) && departure.fates.length > 1,
    (departure, { fate }, turn) => {
      departure.fates = departure.fates.includes(fate) ? [fate] : refuse("core.refused.notNow");
      grantFor(turn, departure);
      turn.log("legacy.log.chose", { ability: abilityName(CARD_FOR[fate]) });
    },
  ),

  take: onDeparture(
    v.object({ ability: abilitySchema, way: v.picklist(["roll", "mirror", "card"]) }),
    (scope, departure) => isUnderWay(scope, departure) && departure.fates.length <= 1,
    async (departure, { ability, way }, { state, dice, log }) => {
      const words = { ability: abilityName(ability) };
      if (departure.next[ability]) refuse("legacy.refused.stands", words);
      if (way === "card")
        delete state.legacyCards[cardFor(state, departure.player, ability) ?? refuse("legacy.refused.noCard", words)];
      const faces = way === "roll" ? await dice.rollOpenly(3, 6) : [];
      const last = () => departure.scores[ability] ?? refuse("legacy.refused.noScore", words);
      const score = way === "roll" ? sum(faces) : way === "card" ? CARD_SCORE : mirror(last());
      departure.next[ability] = { way, score, dice: faces };
      log("legacy.log.took", { ...words, score });
    },
  ),

  override: onDeparture(
    v.object({ ability: abilitySchema, score: scoreSchema }),
    (scope, departure) => isGM(scope) && !departure.isClosed,
    (departure, { ability, score }, { log }) => {
      departure.next[ability] = { way: "gm", score, dice: [] };
      log("legacy.log.took", { ability: abilityName(ability), score });
    },
  ),

  /** Only a GM makes an actor. */
  ask: onDeparture(
    heirForm,
    (scope, departure) => !isGM(scope) && isUnderWay(scope, departure) && isScored(departure),
    (departure, { name }, { log }) => {
      departure.asked = name;
      log("legacy.log.asked", { name });
    },
  ),

  create: onDeparture(
    heirForm,
    (scope, departure) => isGM(scope) && !departure.isClosed && isScored(departure),
    (departure, { name }, turn) => {
      const scores = scoresFrom((ability) => departure.next[ability]?.score ?? refuse("core.refused.stale"));
      const story = [turn.world.say(phrase("legacy.follows", { name: departure.name }))];
      departure.heir = { name, uuid: turn.createActor({ name, owner: departure.player, scores, story, flags: {} }) };
      departure.isClosed = true;
      turn.log("legacy.log.created", { name });
      turn.resurface();
    },
  ),

  /** The next character can wait, and be taken up again. */
  shelve: onDeparture(
    NO_PAYLOAD,
    (scope, departure) => isTheirs(scope, departure) && !departure.heir,
    (departure, _, turn) => {
      departure.isClosed = !departure.isClosed;
      turn.log(departure.isClosed ? "legacy.log.shelved" : "legacy.log.resumed", { name: departure.name });
    },
  ),

  /** Raised from the dead, or out of retirement. The cards that they left, and their heir, stay. */
  recall: onDeparture(NO_PAYLOAD, isGM, ({ name }, _, { state, subject, log }) => {
    delete state.departures[subject];
    log("legacy.log.recalled", { name });
  }),

  grant: move({
    payload: v.object({
      player: line(),
      ability: v.optional(v.union([v.literal(""), abilitySchema]), ""),
      ...boonForm.entries,
    }),
    may: isGM,
    make(turn, { player, ability, boon }) {
      if (!ability && !boon) refuse("legacy.refused.what");
      grant(turn, { player: playerMeant(turn, player), ability: ability || null, boon, from: "" });
      turn.log("legacy.log.granted");
    },
  }),

  /** A boon is used in play. The GM can take away a card of either kind. */
  spend: onCard(
    NO_PAYLOAD,
    (scope, card) => (card.ability ? isGM(scope) : isTheirs(scope, card)),
    (_, __, { state, subject, log }) => {
      delete state.legacyCards[subject];
      log("legacy.log.spent");
    },
  ),
};
