import {
  forceCollide,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  type SimulationNodeDatum,
} from "d3-force";

const ROOM = { width: 660, height: 400 };
const MARGIN = { x: 56, y: 48 };
const MOST_STRETCH = 1.5;
const TICKS = 160;

interface Point {
  x: number;
  y: number;
}

export interface Layout {
  width: number;
  height: number;
  at: (id: string) => Point;
}

interface Edge {
  source: string;
  target: string;
}

function simulate(ids: readonly string[], edges: readonly Edge[]): Layout {
  const nodes: (SimulationNodeDatum & { id: string })[] = ids.map((id) => ({ id }));
  const links = forceLink<(typeof nodes)[number], Edge>(edges.map(({ source, target }) => ({ source, target })));
  forceSimulation(nodes)
    .force("link", links.id(({ id }) => id).distance(105))
    .force("charge", forceManyBody().strength(-260).distanceMax(400))
    .force("collide", forceCollide(42))
    .force("x", forceX().strength(0.05))
    .force("y", forceY().strength(0.14))
    .alphaDecay(1 - 0.001 ** (1 / TICKS))
    .stop()
    .tick(TICKS);

  // A small web is spread over the room there is; a large one keeps its spacing and scrolls.
  function axis(key: "x" | "y", room: number) {
    const values = nodes.map((node) => node[key] ?? 0);
    const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
    const stretch = Math.min(MOST_STRETCH, Math.max(1, (room - 2 * MARGIN[key]) / (high - low)));
    const size = Math.max(room, Math.round((high - low) * stretch + 2 * MARGIN[key]));
    return { size, place: (value = 0) => Math.round(size / 2 + (value - (low + high) / 2) * stretch) };
  }
  const [across, down] = [axis("x", ROOM.width), axis("y", ROOM.height)];
  const points = new Map(nodes.map(({ id, x, y }) => [id, { x: across.place(x), y: down.place(y) }]));
  return { width: across.size, height: down.size, at: (id) => points.get(id) ?? { x: 0, y: 0 } };
}

let last: { shape: string; layout: Layout } | undefined;

/** The same graph always gets the same picture, and a repaint that changes no edge does not run the forces again. */
export function layOut(ids: readonly string[], edges: readonly Edge[]): Layout {
  const shape = JSON.stringify([ids, edges.map(({ source, target }) => [source, target])]);
  if (last?.shape !== shape) last = { shape, layout: simulate(ids, edges) };
  return last.layout;
}
