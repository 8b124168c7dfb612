export interface Point {
  x: number;
  y: number;
}

export interface Route {
  /** For an SVG path. */
  path: string;
  /** Where its sign goes. */
  middle: Point;
}

/** From the centre of a face: past the largest one's rim, and less than half the way to the next. */
const CLEARANCE = 36;
const BOWS = [0, 14, -14, 28, -28, 42, -42, 56, -56];
const STEP = 6;
const ARC_STEP = 0.25;

const distance = (a: Point, b: Point) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
const spelt = ({ x, y }: Point) => `${Math.round(x)} ${Math.round(y)}`;

export function distanceToLine(point: Point, from: Point, to: Point): number {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.max(0, Math.min(1, along));
  return distance(point, { x: from.x + dx * share, y: from.y + dy * share });
}

/** A curve whose middle is `bow` to one side of the straight line. */
function curve(from: Point, to: Point, bow: number) {
  const length = distance(from, to) || 1;
  const [dx, dy] = [((from.y - to.y) * bow) / length, ((to.x - from.x) * bow) / length];
  const at = (t: number) => ({
    x: from.x + (to.x - from.x) * t + 4 * t * (1 - t) * dx,
    y: from.y + (to.y - from.y) * t + 4 * t * (1 - t) * dy,
  });
  const [middle, steps] = [at(0.5), Math.ceil((length + Math.abs(bow)) / STEP)];
  const path = `M${spelt(from)}Q${spelt({ x: middle.x + dx, y: middle.y + dy })} ${spelt(to)}`;
  return { path, middle, points: Array.from({ length: steps + 1 }, (_, step) => at(step / steps)) };
}

/** The points, with the stretch that crosses `face` led round it the shorter way. */
function skirting(points: Point[], face: Point, radius: number): Point[] {
  const isInside = (point: Point) => distance(point, face) < radius;
  const [first, last] = [points.findIndex(isInside), points.findLastIndex(isInside)];
  const [before, after] = [points[first - 1], points[last + 1]];
  if (!before || !after) return points;
  const angleOf = ({ x, y }: Point) => Math.atan2(y - face.y, x - face.x);
  const start = angleOf(before);
  const turn = ((angleOf(after) - start + 3 * Math.PI) % (2 * Math.PI)) - Math.PI;
  const steps = Math.ceil(Math.abs(turn) / ARC_STEP) || 1;
  const arc = Array.from({ length: steps + 1 }, (_, step) => {
    const angle = start + (turn * step) / steps;
    return { x: face.x + radius * Math.cos(angle), y: face.y + radius * Math.sin(angle) };
  });
  return [...points.slice(0, first), ...arc, ...points.slice(last + 1)];
}

/** Lines between `faces` that pass behind no other: bowed as little as will do, or else led round each in the way. */
export function router(faces: readonly Point[], width: number, height: number) {
  const isInView = ({ x, y }: Point) => x > 0 && y > 0 && x < width && y < height;
  const radiusOf = (face: Point) =>
    Math.min(CLEARANCE, ...faces.map((other) => (other === face ? Infinity : distance(face, other) / 2)));
  const radii = new Map(faces.map((face) => [face, radiusOf(face)]));
  return (from: Point, to: Point, bow: number): Route => {
    const reach = CLEARANCE + Math.abs(bow) + Math.max(...BOWS);
    const near = faces.filter((face) => face !== from && face !== to && distanceToLine(face, from, to) < reach);
    // Lines between one pair keep to their own sides.
    for (const more of BOWS.filter((each) => each * bow >= 0)) {
      const { path, middle, points } = curve(from, to, bow + more);
      const isClear = near.every((face) => points.every((point) => distance(point, face) >= CLEARANCE));
      if (isClear && isInView(middle)) return { path, middle };
    }
    const straight = curve(from, to, bow).points;
    const points = near.reduce((line, face) => skirting(line, face, radii.get(face) ?? CLEARANCE), straight);
    return { path: `M${points.map(spelt).join("L")}`, middle: points[points.length >> 1] ?? from };
  };
}
