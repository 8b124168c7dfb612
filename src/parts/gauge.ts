import type { Word } from "../engine/phrase";
import type { PersonView } from "./person";

export interface Mark {
  at: number;
  person: PersonView;
  isOut: boolean;
}

/** For the `gauge` template: a level that rises towards a limit, past people's own marks. */
export function gaugeView(label: Word, level: number, limit: number, marks: readonly Mark[]) {
  const top = Math.max(level, limit, ...marks.map(({ at }) => at), 1) * 1.06;
  const percent = (value: number) => Math.round((1000 * Math.max(value, 0)) / top) / 10;
  const heights = [...new Set(marks.map(({ at }) => at))].sort((a, b) => a - b);
  return {
    label,
    level,
    limit,
    fill: percent(level),
    limitAt: percent(limit),
    isOver: level > limit,
    marks: heights.map((at) => {
      const here = marks.filter((mark) => mark.at === at);
      return { at, left: percent(at), people: here.slice(0, 3), more: Math.max(0, here.length - 3) };
    }),
  };
}
