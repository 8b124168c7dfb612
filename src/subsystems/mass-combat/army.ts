import { factor, tally, type Tally } from "../../sdk/forms";
import { KINDS, type Kind } from "./chess";
import type { Muster } from "./state";

const USUAL_SECONDS = 600;
const GENERALSHIP = { incompetent: 0.5, ordinary: 1, decent: 2, brilliant: 3 };
const HANDICAP = { poor: 2, ordinary: 1, good: 0.5, great: 0.25 };

export function pawnsFor(weaklings: number): number {
  return weaklings < 1 ? 0 : Math.round(Math.log(weaklings));
}

export function clockSeconds({ general, player }: Pick<Muster, "general" | "player">): number {
  return USUAL_SECONDS * GENERALSHIP[general] * HANDICAP[player];
}

/** How many of each piece an army has. A PC is one of the pieces that the questions give, or one more if there are too few. */
export function piecesOf(muster: Muster, roles: readonly Kind[]): { kind: Kind; count: Tally }[] {
  const asked: Record<Kind, [string, number][]> = {
    rook: [
      ["siege", Number(muster.siege)],
      ["stronghold", Number(muster.stronghold)],
    ],
    knight: [["champions", muster.champions]],
    bishop: [["wizards", muster.wizards]],
    queen: [["terror", Number(muster.terror)]],
    king: [],
    pawn: [["weaklings", pawnsFor(muster.weaklings)]],
  };
  return KINDS.map((kind) => {
    const pcs = roles.filter((role) => role === kind).length;
    const factors = asked[kind]
      .filter(([, value]) => value > 0)
      .map(([key, value]) => factor(`mass-combat.field.${key}`, value));
    const more = pcs - tally(factors).total;
    const override = muster[kind] === null ? null : Math.max(muster[kind], pcs);
    return {
      kind,
      count: tally([...factors, ...(more > 0 ? [factor("mass-combat.pcs", more, "actor")] : [])], { override }),
    };
  });
}
