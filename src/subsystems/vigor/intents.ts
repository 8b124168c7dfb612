import { phrase, refuse, same, type Turn, type Word, type World } from "../../sdk";
import { isAutomatic, isDecided, isIn, opponentsOf, putOut, sidesIn, standing, traitsIn } from "../../sdk/combat";
import { playersOf } from "../../sdk/people";
import { allBut, TABLE, type Audience } from "../../sdk/secrets";
import type { Combatant, Intent, Reader, Strife } from "./fight-state";
import {
  bodyOf,
  canPay,
  conditionsOn,
  copyBody,
  isHeldBy,
  setConditions,
  setVigor,
  traitsForm,
  vigorOf,
} from "./fight-state";
import { atRange, attemptCost, forceFrom, thwartCost, WEAPONS, type Range } from "./rules";

/** NPCs whose blows cost nothing to thwart could go on for ever, so they stop after this many turns for the GM to look. */
const MOST_AUTOMATIC_TURNS = 60;

export function combatantAt({ fighters }: Strife, seat: string | undefined): Combatant {
  return fighters[seat ?? ""] ?? refuse("core.refused.stale");
}

/** Those who have not acted yet; after that, anyone but the last to act. */
export function nominees(strife: Strife): [string, Combatant][] {
  const side = standing(strife).filter(([, each]) => each.side === strife.side);
  const fresh = side.filter(([, { hasActed }]) => !hasActed);
  const rested = side.filter(([seat]) => seat !== strife.lastToAct[`s${strife.side}`]);
  return [fresh, rested, side].find((each) => each.length > 0) ?? [];
}

/** Who may look at weapon dice: not a player with anyone in the fight under opium. */
export function clearEyed(world: World, strife: Strife): Audience {
  const dazed = standing(strife).flatMap(([, each]) =>
    isHeldBy({ world }, each, "opium") ? playersOf(world, each) : [],
  );
  return dazed.length > 0 ? allBut(world, dazed) : TABLE;
}

export async function takeTurn({ world, state, dice, nextStep }: Turn<Strife>, seat: string): Promise<void> {
  const [count, faces] = WEAPONS[traitsIn(traitsForm, combatantAt(state, seat)).weapon];
  state.turn = { seat, dice: await dice.rollOpenly(count, faces, clearEyed(world, state)), intent: null };
  nextStep();
}

export function forceOf(actor: Combatant, dice: readonly number[], range?: Range, cover = false): number {
  const traits = traitsIn(traitsForm, actor);
  const die = atRange(Math.max(...dice), traits.range === "none" ? "none" : (range ?? traits.range), cover);
  return forceFrom(die, traits.bonus);
}

/** No number is logged, since someone under opium may be reading. */
export function pay(turn: Turn<Strife>, payer: Combatant, cost: number): void {
  const left = vigorOf(turn, payer) - cost;
  setVigor(turn, payer, left);
  if (left >= 0 || cost <= 0) return;
  Object.assign(bodyOf(turn, payer)?.vices ?? {}, { isInStupor: true });
  putOut(payer, "down", phrase("vigor.fate.stupor"));
  turn.log("vigor.log.stupor", { name: payer.name });
}

export function aimOf({ kind, text, condition }: Pick<Intent, "kind" | "text" | "condition">, names: string[]): Word {
  const aim = phrase(`vigor.aim.${kind === "other" && names.length > 0 ? "against" : kind}`, {
    names,
    condition: condition?.name ?? "",
  });
  return text ? phrase("vigor.aim.described", { aim, text }) : aim;
}

export function namesOf(strife: Strife, seats: readonly string[]): string[] {
  return seats.flatMap((seat) => (seat === strife.turn?.seat ? [] : combatantAt(strife, seat).name));
}

export function declare(
  turn: Turn<Strife>,
  given: Omit<Intent, "saved" | "passed" | "force"> & { range?: Range },
): void {
  const { state } = turn;
  const own = state.turn ?? refuse("core.refused.stale");
  const [actor, cost] = [combatantAt(state, own.seat), attemptCost(given.targets.length)];
  if (cost > 0 && !canPay(turn, actor, cost)) refuse("vigor.refused.tooWide", { cost });
  const { range, ...intent } = given;
  const targets = intent.targets.length > 0 ? intent.targets : [own.seat];
  own.intent = { ...intent, targets, saved: [], passed: [], force: forceOf(actor, own.dice, range, intent.cover) };
  actor.status = "up";
  turn.log("vigor.log.intends", { name: actor.name, aim: aimOf(intent, namesOf(state, targets)) });

  pay(turn, actor, cost);
  turn.nextStep();
}

/** Refused or implausible: the same die stands, and what the attempt cost comes back. */
export function withdraw(turn: Turn<Strife>): void {
  const own = turn.state.turn ?? refuse("core.refused.stale");
  pay(turn, combatantAt(turn.state, own.seat), -attemptCost(own.intent?.targets.length ?? 0));
  own.intent = null;
  turn.nextStep();
}

export function unsaved(strife: Strife): string[] {
  const { targets = [], saved = [] } = strife.turn?.intent ?? {};
  return targets.filter((seat) => !saved.includes(seat) && isIn(combatantAt(strife, seat)));
}

export function priceOf({ turn }: Strife): number {
  return thwartCost(turn?.intent?.force ?? 0, turn?.intent?.saved.length ?? 0);
}

export function mayRefuse(strife: Strife, seat: string): boolean {
  const intent = strife.turn?.intent;
  return (
    !!intent &&
    intent.needsConsent &&
    seat !== strife.turn?.seat &&
    unsaved(strife).includes(seat) &&
    !intent.passed.includes(seat)
  );
}

/** Once someone has paid, the intent stands, and a refusal only takes its maker out of it. */
export function refuseIntent(turn: Turn<Strife>, seat: string): void {
  const saved = turn.state.turn?.intent?.saved ?? [];
  turn.log(saved.length > 0 ? "vigor.log.refusesAlone" : "vigor.log.refuses", {
    name: combatantAt(turn.state, seat).name,
  });
  if (saved.length > 0) saved.push(seat);
  else withdraw(turn);
}

/** The opponents who have not passed, and who could pay or refuse. */
export function responders(reader: Reader, strife: Strife): [string, Combatant][] {
  const { turn } = strife;
  if (!turn?.intent || unsaved(strife).length === 0) return [];
  const { side } = combatantAt(strife, turn.seat);
  return standing(strife).filter(
    ([seat, each]) =>
      each.side !== side &&
      !turn.intent?.passed.includes(seat) &&
      (canPay(reader, each, priceOf(strife)) || mayRefuse(strife, seat)),
  );
}

export function thwart(turn: Turn<Strife>, payer: Combatant, target: string): void {
  const { state, log } = turn;
  const intent = state.turn?.intent ?? refuse("core.refused.stale");
  const [cost, ward] = [priceOf(state), combatantAt(state, target)];
  log(ward === payer || target === state.turn?.seat ? "vigor.log.thwarts" : "vigor.log.saves", {
    name: payer.name,
    ward: ward.name,
  });
  // The price has dropped, so those who passed are asked again.
  if (intent.saved.length === 0) intent.passed = [];
  intent.saved.push(target);
  pay(turn, payer, cost);
}

function befall(turn: Turn<Strife>, { kind, condition }: Intent, actor: Combatant, target: Combatant): void {
  const by = { name: actor.name, round: turn.state.round };
  if (kind === "down") putOut(target, "down", phrase("fray.fate.downedBy", by), actor);
  if (kind === "demand") putOut(target, "yielded", phrase("fray.fate.downedBy", by));
  if (kind === "flee") putOut(target, "fled", phrase("fray.fate.fled", by));
  const others = conditionsOn(turn, target).filter(({ name }) => !same(name, condition?.name));
  if (condition) setConditions(turn, target, [...others, condition]);
  if (kind !== "humiliate" || !isHeldBy(turn, target, "tea")) return;
  setVigor(turn, target, 0);
  putOut(target, "down", phrase("vigor.fate.fainted"));
  turn.log("vigor.log.swoons", { name: target.name });
}

function nextSide(strife: Strife): void {
  const at = strife.order.indexOf(strife.side);
  const later = strife.order.slice(at + 1).find((side) => sidesIn(strife).includes(side));
  if (later === undefined) strife.round += 1;
  strife.side = later ?? strife.order.find((side) => sidesIn(strife).includes(side)) ?? strife.side;
}

export function endTurn({ state, nextStep }: Turn<Strife>): void {
  const seat = state.turn?.seat;
  if (seat) [combatantAt(state, seat).hasActed, state.lastToAct[`s${state.side}`]] = [true, seat];
  state.turn = null;
  nextSide(state);
  nextStep();
}

/** Events go as described, for whoever was not saved. */
export function carryOut(turn: Turn<Strife>): void {
  const { state } = turn;
  const [actor, intent, victims] = [combatantAt(state, state.turn?.seat), state.turn?.intent, unsaved(state)];
  if (intent && victims.length > 0) {
    turn.log("vigor.log.succeeds", { name: actor.name, aim: aimOf(intent, namesOf(state, victims)) });
    for (const seat of victims) befall(turn, intent, actor, combatantAt(state, seat));
  }
  endTurn(turn);
}

/** Tea drinkers must thwart their own humiliation. NPCs that choose for themselves look after themselves alone. */
function respondUnasked(turn: Turn<Strife>, intent: Intent): void {
  const { state } = turn;
  // Twice over, since the first to pay lowers the price for those who could not.
  for (const seat of [...intent.targets, ...intent.targets]) {
    if (seat === state.turn?.seat || !unsaved(state).includes(seat)) continue;
    const target = combatantAt(state, seat);
    if (isAutomatic(turn, target) && mayRefuse(state, seat) && vigorOf(turn, target) > 0) {
      refuseIntent(turn, seat);
      continue;
    }
    const isBound = intent.kind === "humiliate" && isHeldBy(turn, target, "tea");
    if ((isBound || isAutomatic(turn, target)) && canPay(turn, target, priceOf(state))) thwart(turn, target, seat);
  }
  intent.passed.push(...responders(turn, state).flatMap(([seat, each]) => (isAutomatic(turn, each) ? seat : [])));
}

export async function settle(turn: Turn<Strife>): Promise<void> {
  const { state, dice } = turn;
  state.order = [...new Set([...state.order, ...sidesIn(state)])];
  for (const combatant of Object.values(state.fighters)) copyBody(turn, combatant);
  for (let turns = 0; !isDecided(turn);) {
    const own = state.turn;
    if (own && !isIn(combatantAt(state, own.seat))) endTurn(turn);
    else if (own?.intent) {
      respondUnasked(turn, own.intent);
      if (!own.intent || responders(turn, state).length > 0) return;
      carryOut(turn);
    } else if (own) {
      const quarry = opponentsOf(state, combatantAt(state, own.seat)).map(([seat]) => seat);
      if (!isAutomatic(turn, combatantAt(state, own.seat)) || quarry.length === 0 || ++turns > MOST_AUTOMATIC_TURNS)
        return;
      declare(turn, {
        kind: "down",
        text: "",
        cover: false,
        needsConsent: false,
        condition: null,
        targets: [await dice.pick(quarry)],
      });
      // This turn may be over before any card has shown its dice.
      const roll = { name: combatantAt(state, own.seat).name, dice: own.dice, price: priceOf(state) };
      turn.log("vigor.log.force", roll, clearEyed(turn.world, state));
    } else {
      const able = nominees(state);
      if (able.length === 0) nextSide(state);
      else if (able.length === 1 || able.every(([, each]) => isAutomatic(turn, each)))
        await takeTurn(turn, await dice.pick(able.map(([seat]) => seat)));
      else return;
    }
  }
}
