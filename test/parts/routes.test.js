import { expect, test } from "vitest";
import { layOut } from "../../src/parts/windows/graph";

/** Points all along a path of one curve, or of straight stretches. */
function along(path) {
  const numbers = path.match(/-?\d+/g).map(Number);
  const points = numbers.flatMap((x, index) => (index % 2 ? [] : [[x, numbers[index + 1]]]));
  const between = (a, b, t) => a.map((value, axis) => value + (b[axis] - value) * t);
  const shares = (count) => Array.from({ length: count + 1 }, (_, step) => step / count);
  if (!path.includes("Q")) return points.slice(1).flatMap((to, at) => shares(3).map((t) => between(points[at], to, t)));
  return shares(100).map((t) => between(between(points[0], points[1], t), between(points[1], points[2], t), t));
}

test.each([
  [1, 30, 1],
  [3, 8, 2],
  [4, 14, 3],
  [6, 60, 2],
])("no line passes behind a third face: %i characters, %i others, each known to %i", (party, others, known) => {
  const own = Array.from({ length: party }, (_, index) => `own${index}`);
  const rest = Array.from({ length: others }, (_, index) => `other${index}`);
  const edges = rest.flatMap((target, index) =>
    Array.from({ length: 1 + (index % known) }, (_, nth) => ({ source: own[(index + nth) % party], target })),
  );
  const { at, route } = layOut([...own, ...rest], edges);
  const hidden = edges.flatMap(({ source, target }) =>
    [-26, 0, 13].flatMap((bow) => {
      const points = along(route(source, target, bow).path);
      return [...own, ...rest].filter((id) => {
        const [face, rim] = [at(id), own.includes(id) ? 29 : 22];
        return id !== source && id !== target && points.some(([x, y]) => Math.hypot(x - face.x, y - face.y) < rim);
      });
    }),
  );
  expect(hidden).toEqual([]);
});
