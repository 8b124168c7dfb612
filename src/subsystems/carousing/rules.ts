import { chance, evenly, rankOf, suitOf, TAROT, type Chance, type Suit, type TarotCard } from "../../sdk/dice";
import { factor, ownTicked, sum, tally, ticked, type Tally } from "../../sdk/forms";
import { ID, type Fortune, type Night, type Reveller, type Venue } from "./state";

export const TEMPERS = { scold: 6, ordinary: 10, rake: 12 } as const;
const VENUE_BASE = 5;
export const BOON_REACH = 2;
const COURT_VALUE = 10;

export function cardValue(card: TarotCard): number {
  return suitOf(card) ? Math.min(rankOf(card), COURT_VALUE) : rankOf(card);
}

export function totalOf(pile: readonly TarotCard[]): number {
  return sum(pile.map(cardValue));
}

export function undrawn(pile: readonly TarotCard[]): TarotCard[] {
  return TAROT.filter((card) => !pile.includes(card));
}

export function contextThreshold(venue: Venue, boasts = 0): Tally {
  const steps = String(venue.population).length - 1;
  const crowd = factor("carousing.factor.crowd", steps * venue.step, "rule", { count: venue.population });
  return tally(
    [
      factor("carousing.factor.base", VENUE_BASE),
      ...(steps > 0 ? [crowd] : []),
      ...ticked(ID, { holiday: 1, celebration: 1, iniquity: 1 }, venue),
      ...ownTicked(venue.own),
    ],
    { override: venue.override, extras: boasts > 0 ? [factor("carousing.factor.boasts", boasts)] : [] },
  );
}

export function contextOf(night: Night): Tally {
  return contextThreshold(night.venue, night.boasts.length);
}

export function personalThreshold({ threshold, companions, override, uuid }: Reveller): Tally {
  const own = factor("carousing.factor.own", threshold, uuid ? "actor" : "typed");
  return tally([own, ...(companions > 0 ? [factor("carousing.factor.companions", companions)] : [])], { override });
}

/** What one total means to one reveller who is In. */
function verdict(total: number, context: number, personal: number) {
  const partyEnds = total > context;
  return { partyEnds, tooHard: !partyEnds && total > personal, boon: Math.abs(total - personal) <= BOON_REACH };
}

export function nextCardOdds(
  pile: readonly TarotCard[],
  context: number,
  personal: number,
): Record<keyof ReturnType<typeof verdict>, Chance> {
  const total = totalOf(pile);
  const totals = evenly(undrawn(pile).map((card) => total + cardValue(card)));
  return {
    partyEnds: chance(totals, (next) => verdict(next, context, personal).partyEnds),
    tooHard: chance(totals, (next) => verdict(next, context, personal).tooHard),
    boon: chance(totals, (next) => verdict(next, context, personal).boon),
  };
}

/** The first of those with the highest threshold. */
export function mostRakish(thresholds: readonly number[]): number {
  return thresholds.indexOf(Math.max(...thresholds));
}

/** Each other player character in the party adds 1 to a reveller's threshold. */
export function companionCounts(arePcs: readonly boolean[]): number[] {
  const pcs = arePcs.filter(Boolean).length;
  return arePcs.map((isPc) => pcs - (isPc ? 1 : 0));
}

export function boonCount(night: Night, seat: string): number {
  return Object.values(night.fortunes).filter((fortune) => fortune.seat === seat && fortune.kind === "boon").length;
}

export function stillIn(night: Night): Reveller[] {
  return night.revellers.filter(({ status }) => status === "in");
}

export function wasThere({ outAfter }: Reveller, card: number): boolean {
  return outAfter === null || card < outAfter;
}

export function isExactlyOn(night: Night, reveller: Reveller): boolean {
  return night.pile.length > 0 && totalOf(night.pile) === personalThreshold(reveller).total;
}

function suitBefore(pile: readonly TarotCard[], card: number): Suit | null {
  return pile.slice(0, card).map(suitOf).findLast(Boolean) ?? null;
}

function befall(night: Night, { seat }: Reveller, kind: Fortune["kind"], card: number): void {
  night.fortunes[`${seat}-${kind}${card}`] ??= { seat, kind, card, suit: suitBefore(night.pile, card), byGm: false };
}

function stopDrinking(night: Night, reveller: Reveller): void {
  if (isExactlyOn(night, reveller)) night.pile.forEach((_, card) => befall(night, reveller, "boon", card));
}

export function endParty(night: Night, ending: NonNullable<Night["ending"]>): void {
  for (const reveller of stillIn(night)) stopDrinking(night, reveller);
  night.ending = ending;
  night.turn = null;
}

export function passTurn(night: Night): void {
  const after = night.revellers.findIndex(({ seat }) => seat === night.turn) + 1;
  const clockwise = [...night.revellers.slice(after), ...night.revellers.slice(0, after)];
  const next = clockwise.find(({ status }) => status === "in");
  night.hasBoasted = false;
  if (next) night.turn = next.seat;
  else endParty(night, "empty");
}

export function leave(night: Night, reveller: Reveller): void {
  stopDrinking(night, reveller);
  reveller.status = "left";
  reveller.outAfter = night.pile.length;
  passTurn(night);
}

function overdo(night: Night, reveller: Reveller): void {
  befall(night, reveller, "trouble", night.pile.length - 1);
  reveller.status = "tooHard";
  reveller.outAfter ??= night.pile.length;
}

/** The GM's word on how someone's night went. Trouble comes and goes with partying too hard. */
export function overrule(night: Night, reveller: Reveller, status: Reveller["status"]): void {
  for (const [id, { seat, kind, card }] of Object.entries(night.fortunes)) {
    if (seat === reveller.seat && kind === "trouble" && card !== null) delete night.fortunes[id];
  }
  if (status === "left" && reveller.status === "in" && night.turn !== null) stopDrinking(night, reveller);
  if (status === "tooHard") overdo(night, reveller);
  Object.assign(reveller, {
    status,
    byGm: true,
    outAfter: status === "in" ? null : (reveller.outAfter ?? night.pile.length),
  });
  if (night.turn === reveller.seat && status !== "in") passTurn(night);
}

/** Adds a card to the pile, and gives those who partied too hard on it. */
export function deal(night: Night, card: TarotCard): Reveller[] {
  const index = night.pile.push(card) - 1;
  const total = totalOf(night.pile);
  const context = contextOf(night).total;
  const overdone: Reveller[] = [];
  for (const reveller of stillIn(night)) {
    const { boon, tooHard } = verdict(total, context, personalThreshold(reveller).total);
    if (boon) befall(night, reveller, "boon", index);
    if (!tooHard) continue;
    overdo(night, reveller);
    overdone.push(reveller);
  }
  if (total > context) endParty(night, "overflow");
  else passTurn(night);
  return overdone;
}
