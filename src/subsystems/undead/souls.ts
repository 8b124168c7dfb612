import type { Tally } from "../../sdk/forms";
import { nightsSince, type Clock } from "../../sdk/time";
import { offeringShift, spookiness, stirring, yearAndANight } from "./rules";
import type { Graveyard, Soul } from "./state";

export function isHonoured({ honouredAt }: Soul, clock: Clock): boolean {
  return honouredAt !== null && nightsSince(clock, honouredAt) <= clock.daysPerYear;
}

export function nightsOffered({ request, offeredSince }: Soul, clock: Clock): number {
  return request === "none" ? 0 : nightsSince(clock, offeredSince);
}

export function spookinessOf(soul: Soul, clock: Clock): Tally {
  const offerings = offeringShift(soul.request, nightsOffered(soul, clock), clock);
  return spookiness(
    { ...soul, honoured: isHonoured(soul, clock) },
    offerings,
    Object.values(soul.rites),
    soul.override,
  );
}

export function isDead(soul: Soul): boolean {
  return !soul.living && !soul.passedInto;
}

/** A body that leaves its grave loses the Voice. */
export function disinter(soul: Soul): void {
  for (const rite of Object.values(soul.rites)) if (rite.ritual === "voice") rite.inGrave = false;
}

export function soulsIn(graveyard: Graveyard, place: string | null): [string, Soul][] {
  return Object.entries(graveyard.souls).filter(([, soul]) => soul.place === place);
}

/** The dead of a place against its sanctity, the spookiest first. */
export function deadIn(graveyard: Graveyard, place: string, holy: number, clock: Clock) {
  return soulsIn(graveyard, place)
    .filter(([, soul]) => isDead(soul))
    .map(([id, soul]) => {
      const level = spookinessOf(soul, clock).total;
      return { id, soul, level, margin: level - holy, state: stirring(level, holy) };
    })
    .sort((a, b) => b.level - a.level);
}
export type Haunter = ReturnType<typeof deadIn>[number];

/** Whom the Stallion Path binds the dead of a place to: the spookiest there, living or not. Several may tie. */
export function mastersOf(graveyard: Graveyard, place: string | null, clock: Clock): Soul[] {
  const around = soulsIn(graveyard, place)
    .filter(([, soul]) => !soul.passedInto)
    .map(([, soul]) => ({ soul, level: spookinessOf(soul, clock).total }));
  const highest = Math.max(...around.map(({ level }) => level));
  return around.filter(({ level }) => level === highest).map(({ soul }) => soul);
}

export function caulNightsLeft(since: number, clock: Clock): number {
  return Math.max(0, yearAndANight(clock) - nightsSince(clock, since));
}
