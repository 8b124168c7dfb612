import { phrase, type Turn } from "../../sdk";
import { isAutomatic, isDecided, isIn, opponentsOf, putOut, standing } from "../../sdk/combat";
import { bagOf, INTERRUPTION, tokensOf } from "./bag";
import { brawlerAt, carryBlow } from "./blows";
import { rollInterruption } from "./omens";
import type { Brawler, Melee } from "./state";

/** What every action does first: it ends a defence, unless a shield banks that, and all but two end hiding. */
export function act(
  { state, nextStep }: Turn<Melee>,
  brawler: Brawler,
  keeps: { defence?: boolean; cover?: boolean } = {},
): void {
  const own = brawler.thisRound;
  if (!keeps.defence && own.defence?.mayBank) own.isBanked = true;
  if (!keeps.defence) own.defence = undefined;
  if (!keeps.cover) brawler.status = "up";
  if (!state.turn?.isSudden) own.turns = (own.turns ?? 0) + 1;
  brawler.stance = undefined;
  state.turn = null;
  nextStep();
}

export function attack(turn: Turn<Melee>, by: string, on: string): void {
  const { state, log } = turn;
  const [attacker, pleader] = [brawlerAt(state, by), state.parley && brawlerAt(state, state.parley)];
  if (attacker.stance === "casting") log("melee.log.released", { name: attacker.name });
  if (pleader && (pleader.side === attacker.side || pleader.side === brawlerAt(state, on).side)) {
    log(pleader.side === attacker.side ? "melee.log.parleySpoiled" : "melee.log.parleyRefused", {
      name: attacker.name,
    });
    state.parley = null;
  }
  act(turn, attacker);
  state.blow = { by, on, declined: [], isPastDefence: false };
}

async function draw(turn: Turn<Melee>): Promise<void> {
  const { state, dice, log, nextStep } = turn;
  const seat = await dice.pick(bagOf(state));
  nextStep();
  if (seat === INTERRUPTION) {
    state.interruption = await rollInterruption(turn);
    return log("melee.log.interrupted");
  }
  const brawler = brawlerAt(state, seat);
  const { name, stance, skips } = brawler;
  // A skipped token is gone for good, unless it is the last.
  if (skips && tokensOf(brawler).total > 1) brawler.lost = (brawler.lost ?? 0) + 1;
  else brawler.thisRound.drawn = (brawler.thisRound.drawn ?? 0) + 1;
  if (skips) {
    brawler.skips = skips - 1 || undefined;
    return log("melee.log.skipped", { name });
  }
  state.turn = { seat, isSudden: false };
  if (stance !== "fleeing" && stance !== "hiding") return;
  // The second of the two actions needs no asking.
  act(turn, brawler);
  log(stance === "fleeing" ? "melee.log.fled" : "melee.log.hid", { name });
  if (stance === "hiding") return void (brawler.status = "hidden");
  putOut(brawler, "fled", phrase("fray.fate.fled", { round: state.round }));
  brawler.fledIn = state.round;
}

function scavenge({ state, log }: Turn<Melee>): void {
  if (state.scene.scavengers <= standing(state).length) return;
  const prey = Object.values(state.fighters).filter(({ status, isTaken }) => status === "down" && !isTaken);
  for (const brawler of prey) Object.assign(brawler, { isTaken: true, fate: phrase("melee.fate.taken") });
  if (prey.length > 0) log("melee.log.scavenged", { names: prey.map(({ name }) => name) });
}

/** Whether it is this fighter's place to answer a parley. */
export function isAsked(melee: Melee, { side }: Brawler): boolean {
  return melee.parley !== null && brawlerAt(melee, melee.parley).side !== side;
}

/** Draws until someone has a choice to make. It ends, since each draw takes a token and the last is the interruption. */
export async function settle(turn: Turn<Melee>): Promise<void> {
  const { state, dice } = turn;
  for (const each of Object.values(state.fighters))
    each.fledIn = each.status === "fled" ? (each.fledIn ?? state.round) : undefined;
  for (;;) {
    carryBlow(turn);
    scavenge(turn);
    if (state.parley && !isIn(brawlerAt(state, state.parley))) state.parley = null;
    if (isDecided(turn) || state.blow || state.interruption) return;
    const brawler = state.turn && brawlerAt(state, state.turn.seat);
    if (!state.turn || !brawler || !isIn(brawler)) {
      state.turn = null;
      await draw(turn);
      continue;
    }
    // Any attack would end a parley, so nobody makes one unasked while it is open.
    if (!isAutomatic(turn, brawler) || state.parley) return;
    const quarry = opponentsOf(state, brawler).map(([seat]) => seat);
    if (quarry.length > 0) attack(turn, state.turn.seat, await dice.pick(quarry));
    else act(turn, brawler, { cover: true });
  }
}
