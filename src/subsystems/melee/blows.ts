import { phrase, refuse, type Turn } from "../../sdk";
import { isAutomatic, isIn, putOut, standing, traitsIn } from "../../sdk/combat";
import { tokensOf } from "./bag";
import { traitsForm, type Brawler, type Melee } from "./state";

export function brawlerAt({ fighters }: Melee, seat: string | null | undefined): Brawler {
  return fighters[seat ?? ""] ?? refuse("core.refused.stale");
}

export function armourLeft(brawler: Brawler): number {
  return Math.max(0, traitsIn(traitsForm, brawler).armour - (brawler.thisRound.stopped ?? 0));
}

/** Those who could still cancel the blow, and have to be asked. */
export function undecided(melee: Melee): [string, Brawler][] {
  const { blow } = melee;
  if (!blow || blow.isPastDefence) return [];
  return standing(melee).filter(
    ([seat, { thisRound }]) => thisRound.defence?.ward === null && seat !== blow.by && !blow.declined.includes(seat),
  );
}

export function mayScrap(melee: Melee, brawler: Brawler): boolean {
  return melee.options.scrapping && (brawler.thisRound.drawn ?? 0) > 0 && tokensOf(brawler).total > 1;
}

function stopped({ state, log }: Turn<Melee>, how: string, by = ""): void {
  const [name, target] = [brawlerAt(state, state.blow?.by).name, brawlerAt(state, state.blow?.on).name];
  log(`melee.log.${how}`, { name, target, by });
  state.blow = null;
}

export function cancel(turn: Turn<Melee>, defender: Brawler): void {
  defender.thisRound.defence = undefined;
  stopped(turn, defender === brawlerAt(turn.state, turn.state.blow?.on) ? "parried" : "blocked", defender.name);
}

export function scrap(turn: Turn<Melee>, target: Brawler): void {
  target.lost = (target.lost ?? 0) + 1;
  target.thisRound.drawn = (target.thisRound.drawn ?? 1) - 1;
  stopped(turn, "scrapped");
}

export function land({ state, log }: Turn<Melee>): void {
  const [attacker, target] = [brawlerAt(state, state.blow?.by), brawlerAt(state, state.blow?.on)];
  const { name } = attacker;
  putOut(target, "down", phrase("fray.fate.downedBy", { name, round: state.round }), attacker);
  target.stance = target.thisRound.defence = undefined;
  log("fray.log.downs", { name, target: target.name });
  state.blow = null;
}

/** What comes of a blow that no defender stops: a banked shield, then armour, then a scrapped token if the target so chooses. */
export function pastDefence(melee: Melee, target: Brawler) {
  if (target.thisRound.isBanked) return "shielded";
  if (armourLeft(target) > 0) return "armoured";
  return mayScrap(melee, target) ? "scrapped" : "lands";
}

/** Leaves the blow standing while someone must be asked. */
export function carryBlow(turn: Turn<Melee>): void {
  const { state } = turn;
  const { blow } = state;
  if (!blow) return;
  const target = brawlerAt(state, blow.on);
  if (target.status !== "up" || !isIn(brawlerAt(state, blow.by))) return void (state.blow = null);

  const guard = standing(state).find(
    ([seat, { thisRound }]) => thisRound.defence?.ward === blow.on && seat !== blow.by,
  );
  const willing = undecided(state).find(([, each]) => isAutomatic(turn, each) && each.side === target.side);
  const [, defender] = guard ?? willing ?? [];
  if (defender) return cancel(turn, defender);
  blow.declined.push(...undecided(state).flatMap(([seat, each]) => (isAutomatic(turn, each) ? seat : [])));
  if (undecided(state).length > 0) return;

  blow.isPastDefence = true;
  const end = pastDefence(state, target);
  if (end === "shielded") {
    target.thisRound.isBanked = undefined;
    stopped(turn, end);
  } else if (end === "armoured") {
    target.thisRound.stopped = (target.thisRound.stopped ?? 0) + 1;
    stopped(turn, end);
  } else if (end === "lands") land(turn);
  else if (isAutomatic(turn, target)) scrap(turn, target);
}
