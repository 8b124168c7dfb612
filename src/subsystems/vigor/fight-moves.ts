import { isGM, keySchema, LIMITS, movesOf, NO_PAYLOAD, refuse, v, type Scope } from "../../sdk";
import { isIn, mayPlay, opponentsOf, sideName, sideSchema, type CombatMove } from "../../sdk/combat";
import { entryMoves, wholeNumber } from "../../sdk/forms";
import {
  bodyOf,
  canPay,
  conditionsOn,
  intentForm,
  setConditions,
  setVigor,
  type Combatant,
  type Strife,
} from "./fight-state";
import {
  carryOut,
  combatantAt,
  declare,
  endTurn,
  mayRefuse,
  nominees,
  priceOf,
  refuseIntent,
  responders,
  takeTurn,
  thwart,
  unsaved,
  withdraw,
} from "./intents";
import { conditionsIn } from "./lore";
import { mayDrink, sip } from "./recovery";
import { RANGES } from "./rules";

const move = movesOf<Strife>();
const onCombatant = entryMoves("seat", (strife: Strife) => strife.fighters);

function isDeclaring(scope: Scope<Strife>): boolean {
  const { turn } = scope.state;
  return turn !== null && !turn.intent && mayPlay(scope, combatantAt(scope.state, turn.seat));
}

const isOpen = (scope: Scope<Strife>) => isGM(scope) && !scope.state.ending && !!scope.state.turn?.intent;
const isResponding = (scope: Scope<Strife>, combatant: Combatant) =>
  mayPlay(scope, combatant) && responders(scope, scope.state).some(([, each]) => each === combatant);

export const moves = {
  /** The GM may name anyone of the side, also in place of someone who has not declared yet. */
  take: onCombatant(
    NO_PAYLOAD,
    (scope, combatant) => {
      const { state, user } = scope;
      if (!mayPlay(scope, combatant) || !isIn(combatant) || combatant.side !== state.side) return false;
      if (user.isGM) return !state.turn || (!state.turn.intent && combatantAt(state, state.turn.seat) !== combatant);
      return !state.turn && nominees(state).some(([, each]) => each === combatant);
    },
    (combatant, _, turn) => {
      turn.log("vigor.log.stepsUp", { name: combatant.name });
      return takeTurn(turn, turn.subject);
    },
  ),

  declare: move({
    payload: v.object({
      ...intentForm.entries,
      targets: v.optional(v.pipe(v.array(keySchema), v.maxLength(LIMITS.roster)), []),
      condition: v.optional(keySchema),
      range: v.optional(v.picklist(RANGES)),
    }),
    may: isDeclaring,
    make(turn, { condition: id, ...given }) {
      const { world, state } = turn;
      const { kind } = given;
      const targets = kind === "flee" ? [] : [...new Set(given.targets)];
      const opponents = opponentsOf(state, combatantAt(state, state.turn?.seat)).map(([seat]) => seat);
      if (targets.some((seat) => !opponents.includes(seat))) refuse("fray.refused.noTarget");
      if (targets.length === 0 && kind !== "flee" && kind !== "other") refuse("vigor.refused.nobody");
      const named =
        kind === "condition"
          ? (conditionsIn(world).find((each) => each.id === id) ?? refuse("vigor.refused.noCondition"))
          : null;
      const condition = named && { name: named.name, effect: named.effect };
      declare(turn, { ...given, targets, condition, needsConsent: given.needsConsent || kind === "demand" });
    },
  }),

  drink: move({
    payload: NO_PAYLOAD,
    may(scope) {
      const actor = isDeclaring(scope) ? combatantAt(scope.state, scope.state.turn?.seat) : undefined;
      const own = actor && bodyOf(scope, actor);
      return !!own && mayDrink(scope.world, actor.uuid ?? "", own);
    },
    async make(turn) {
      const actor = combatantAt(turn.state, turn.state.turn?.seat);
      const { face, after, more } = await sip(turn, bodyOf(turn, actor) ?? refuse("core.refused.gone"), "water");
      setVigor(turn, actor, after);
      turn.log("vigor.log.drinks", { name: actor.name, face });
      for (const { key } of more) turn.log(key);
      endTurn(turn);
    },
  }),

  /** By default the payer saves themselves, or else the first who is in danger. */
  thwart: onCombatant(
    v.object({ target: v.optional(keySchema) }),
    (scope, payer) => isResponding(scope, payer) && canPay(scope, payer, priceOf(scope.state)),
    (payer, { target }, turn) => {
      const atRisk = unsaved(turn.state);
      const ward = target ?? (atRisk.includes(turn.subject) ? turn.subject : (atRisk[0] ?? ""));
      thwart(turn, payer, atRisk.includes(ward) ? ward : refuse("core.refused.stale"));
    },
  ),

  allow: onCombatant(NO_PAYLOAD, isResponding, ({ name }, _, { state, subject, log }) => {
    state.turn?.intent?.passed.push(subject);
    log("vigor.log.allows", { name });
  }),

  refuse: move({
    payload: NO_PAYLOAD,
    subject: "seat",
    may: (scope, seat) => mayRefuse(scope.state, seat) && mayPlay(scope, combatantAt(scope.state, seat)),
    make: (turn) => refuseIntent(turn, turn.subject),
  }),

  /** Nobody else will pay. */
  carryOut: move({ payload: NO_PAYLOAD, may: isOpen, make: carryOut }),

  veto: move({
    payload: NO_PAYLOAD,
    may: (scope) => isOpen(scope) && scope.state.turn?.intent?.saved.length === 0,
    make(turn) {
      turn.log("vigor.log.implausible");
      withdraw(turn);
    },
  }),

  adjust: onCombatant(v.object({ vigor: wholeNumber(-999, 999) }), isGM, (combatant, { vigor }, turn) => {
    setVigor(turn, combatant, vigor);
    turn.log("vigor.log.set", { name: combatant.name });
  }),

  relieve: onCombatant(
    v.object({ index: wholeNumber(0, 999) }),
    (scope, combatant) => isGM(scope) && conditionsOn(scope, combatant).length > 0,
    (combatant, { index }, turn) => {
      const all = conditionsOn(turn, combatant);
      const { name } = all[index] ?? refuse("core.refused.stale");
      setConditions(turn, combatant, all.toSpliced(index, 1));
      turn.log("vigor.log.relieved", { name: combatant.name, condition: name });
      turn.nextStep();
    },
  ),

  /** Moves a side one place up in the order. */
  raise: move({
    payload: v.object({ side: sideSchema }),
    may: (scope) => isGM(scope) && scope.state.order.length > 2,
    make({ state, log }, { side }) {
      const index = state.order.indexOf(side);
      if (index > 0) state.order.splice(index - 1, 0, ...state.order.splice(index, 1));
      log("vigor.log.reordered", { sides: state.order.map((each) => sideName(state, each)) });
    },
  }),
};

export type StrifeMove = keyof typeof moves | CombatMove;
