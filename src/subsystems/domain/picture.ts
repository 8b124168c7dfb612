import { sum } from "../../sdk/forms";
import type { Domain } from "./state";

const MOST_FIGURES = 40;
const USE_ICONS = { soldiers: "shield-halved", servants: "bell-concierge", ends: "scroll", unspent: "wheat-awn" };

/** 1, 2, 5, 10, 20… people to a figure. */
function scaleFor(total: number): number {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(total / MOST_FIGURES)));
  return ([1, 2, 5].find((step) => total / (step * power) <= MOST_FIGURES) ?? 10) * power;
}

/** The surplus as a crowd of figures by what they do. Those past `real` are drawn hollow. */
export function pictureOf({ domain, ends }: Domain, total: number, real: number) {
  const others = sum(Object.values(ends).map(({ people }) => people));
  const unspent = Math.max(0, total - domain.soldiers - domain.servants - others);
  const counts = { soldiers: domain.soldiers, servants: domain.servants, ends: others, unspent };
  const scale = scaleFor(Math.max(1, sum(Object.values(counts))));
  const uses = (["soldiers", "servants", "ends", "unspent"] as const).map((use) => ({
    use,
    icon: USE_ICONS[use],
    count: counts[use],
  }));
  const figures = uses.flatMap((each) => Array.from({ length: Math.ceil(each.count / scale) }, () => each));
  const hollow = Math.round(Math.max(0, sum(Object.values(counts)) - real) / scale);
  return {
    scale: scale > 1 && scale,
    uses,
    figures: figures.map((figure, index) => ({ ...figure, isHollow: index >= figures.length - hollow })),
  };
}
