import { factor, sum, tally, type Tally } from "../../sdk/forms";
import type { Audit, Domain, Holding, Report } from "./state";

const PRODUCERS_PER_SURPLUS = 100;
const PEOPLE_PER_INTERMEDIARY = 5000;
const LAND = { marginal: 1, fair: 2, lush: 4, rare: 10 };
const SLACK_SEASON = 10;
const FALSE_IN_SIX = 2;

type Producing = Pick<Holding, "producers" | "land" | "slackSeason" | "oppressed" | "toll">;

export function multiplier({ land, slackSeason, oppressed }: Producing): number {
  return (slackSeason ? SLACK_SEASON : LAND[land]) * (oppressed ? 2 : 1);
}

/** Not rounded. The sum is of whole numbers, so that no fraction is lost on the way. */
export function yieldOf(holdings: readonly Producing[]): number {
  const whole = sum(holdings.map((each) => each.producers * multiplier(each) * (100 - each.toll)));
  return whole / (100 * PRODUCERS_PER_SURPLUS);
}

export function surplusOf(holdings: readonly Producing[]): number {
  return Math.floor(yieldOf(holdings));
}

export function surplus({ holdings, domain: { override } }: Domain): Tally {
  const all = Object.values(holdings);
  const factors = all.map((each) =>
    factor("domain.factor", yieldOf([each]), "rule", {
      name: each.name,
      producers: each.producers,
      times: multiplier(each),
    }),
  );
  return { ...tally(factors, { override }), total: override ?? surplusOf(all) };
}

export function spent({ domain, ends }: Domain): number {
  return domain.soldiers + domain.servants + sum(Object.values(ends).map(({ people }) => people));
}

export function peopleIn({ holdings }: Domain): number {
  return sum(Object.values(holdings).map(({ producers }) => producers));
}

export function intermediariesNeeded(people: number, isAway: boolean): number {
  return Math.max(Math.floor(people / PEOPLE_PER_INTERMEDIARY), Number(isAway));
}

export function isFalse({ die, ruling }: Audit): boolean {
  return ruling ?? die <= FALSE_IN_SIX;
}

/** What an intermediary reports of their lands, and how much of that the ruler has squeezed. */
export function figuresOf<Land extends { oppressed: boolean }>(lands: Land[], shareOf: (lands: Land[]) => number) {
  const squeezed = lands.filter(({ oppressed }) => oppressed);
  return { reported: shareOf(lands), squeezed: squeezed.length > 0 ? shareOf(squeezed) : 0 };
}

/** What lies behind a report. An appointed intermediary pads what the ruler squeezes, and squeezes the rest. */
export function truthOf(
  { office, reported, squeezed }: Pick<Report, "office" | "reported" | "squeezed">,
  audit: Audit,
) {
  if (!isFalse(audit)) return { real: reported, pocketed: 0 };
  const padded = office === "elected" ? reported : squeezed;
  return { real: reported - Math.floor(padded / 2), pocketed: reported - padded };
}
