import type { Word } from "../../engine/phrase";
import type { PersonView } from "../people/person";
import { rangeOf } from "../tables/table";

/** Marks closer than this share of the gauge stand together, or their faces and numbers would collide. */
const CROWDED = 22;
const FACES_SHOWN = 4;

export interface Mark {
  at: number;
  person: PersonView;
  isOut: boolean;
}

/** For the `gauge` template: a level that rises towards a limit, past people's own marks. */
export function gaugeView(label: Word, level: number, limit: number, marks: readonly Mark[]) {
  const top = Math.max(level, limit, ...marks.map(({ at }) => at), 1) * 1.06;
  const percent = (value: number) => Math.round((1000 * Math.max(value, 0)) / top) / 10;
  const clusters: Mark[][] = [];
  for (const mark of marks.toSorted((a, b) => a.at - b.at)) {
    const near = clusters.at(-1);
    if (near?.[0] && percent(mark.at) - percent(near[0].at) < CROWDED) near.push(mark);
    else clusters.push([mark]);
  }
  return {
    label,
    level,
    limit,
    fill: percent(level),
    limitAt: percent(limit),
    isOver: level > limit,
    ticks: [...new Set(marks.map(({ at }) => percent(at)))],
    marks: clusters.map((here) => {
      const [from, to] = [here[0]?.at ?? 0, here.at(-1)?.at ?? 0];
      const people = here.slice(0, here.length > FACES_SHOWN ? FACES_SHOWN - 1 : FACES_SHOWN);
      return { at: rangeOf({ from, to }), left: percent((from + to) / 2), people, more: here.length - people.length };
    }),
  };
}
