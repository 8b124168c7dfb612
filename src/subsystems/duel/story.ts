import { phrase, type Chronicle, type Phrase, type Word } from "../../sdk";
import { marked } from "../../sdk/forms";
import { handCard, prizeCard } from "./cards";
import { defenderOf, extraPrizes, isLethal, rankOf, victimsOf } from "./rules";
import { costOf } from "./stakes";
import { JACK, SEATS, SURRENDER, type Duel, type Injury, type Seat } from "./state";

/** What came of each prize of the last round, in order. */
export function outcomesOf(duel: Duel) {
  const { last } = duel;
  return (last?.turned ?? []).map((prize) => {
    const dealt = last ? victimsOf(prize, last.bids) : [];
    const victims = dealt.filter((seat) => duel.injuries[`${seat}-${prize}`]);
    const { name } = duel[victims[0] ?? defenderOf(prize)];
    const data = { card: prizeCard(duel, prize).name, cost: costOf(duel, prize), name };
    const unhurt = dealt.length > 0 ? "spared" : "parried";
    const kind =
      extraPrizes(prize) > 0 || rankOf(prize) === JACK ? "court" : [unhurt, "struck", "both"][victims.length];
    return { prize, isCourt: kind === "court", isHit: victims.length > 0, text: phrase(`duel.outcome.${kind}`, data) };
  });
}

export function aftersOf(duel: Duel): Phrase[] {
  const { last } = duel;
  return [
    ...(last?.regained ?? []).map(({ seat, rank }) =>
      phrase("duel.outcome.regained", { name: duel[seat].name, card: handCard(duel, seat, rank).name }),
    ),
    ...(last?.handsCameBack ? [phrase("duel.outcome.handsBack")] : []),
  ];
}

export function injuriesOf(duel: Duel, seat: Seat): [string, Injury][] {
  return Object.entries(duel.injuries).filter(([, injury]) => injury.seat === seat);
}

export function injuryText(duel: Duel, { prize, detail }: Injury): Phrase {
  return phrase(detail ? "duel.injuryDetailed" : "duel.injury", { cost: costOf(duel, prize), detail });
}

export function isUndone(duel: Duel, seat: Seat): boolean {
  return injuriesOf(duel, seat).some(([, { prize, round }]) => round === duel.round && isLethal(duel, prize));
}

export const hasYielded = (duel: Duel, seat: Seat) =>
  duel.ending === "surrender" && duel.last?.bids[seat] === SURRENDER;

export function endingOf(duel: Duel, tense: "ending" | "told" = "ending"): Phrase | undefined {
  if (!duel.ending) return undefined;
  const isOut = (seat: Seat) => (duel.ending === "surrender" ? hasYielded(duel, seat) : isUndone(duel, seat));
  const names = SEATS.filter(isOut).map((seat) => duel[seat].name);
  const isVague = names.length === 0 && duel.ending === "lethal";
  return phrase(`duel.${tense}.${isVague ? "interrupted" : duel.ending}`, { names, count: names.length });
}

export function storyOf(duel: Duel): Word[] {
  const met = phrase("duel.told.met", { names: SEATS.map((seat) => duel[seat].name) });
  return [met, endingOf(duel, "told"), duel.epilogue].flatMap((line) => line || []);
}

export function chronicleOf(duel: Duel): Chronicle {
  const injuries = (seat: Seat) =>
    injuriesOf(duel, seat).map(([, injury]) => marked(injuryText(duel, injury), injury.byGm));
  return {
    sections: [
      { heading: phrase("duel.howItEnded"), lines: [endingOf(duel), duel.epilogue].flatMap((line) => line || []) },
      ...SEATS.map((seat) => ({
        heading: duel[seat].name,
        lines: injuries(seat).length > 0 ? injuries(seat) : [phrase("duel.unhurt")],
      })),
    ],
  };
}
