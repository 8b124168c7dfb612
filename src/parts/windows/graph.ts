import {
  forceCollide,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  type SimulationNodeDatum,
} from "d3-force";
import { distanceToLine, router, type Point, type Route } from "./routes";

const ROOM = { width: 660, height: 390 };
const MARGIN = { x: 56, y: 48 };
const MOST_STRETCH = 1.5;
const TICKS = 120;
const SMALL_WEB = 40;
const STARTS = 8;
const FACE = 40;
const GOLDEN_ANGLE = 2.4;

interface Layout {
  width: number;
  height: number;
  /** The zoom at which all of it is in view. */
  fit: number;
  at: (id: string) => Point;
  /** A line that passes behind no third face. `bow` moves its middle aside, to part several between one pair. */
  route: (source: string, target: string, bow: number) => Route;
}

interface Edge {
  source: string;
  target: string;
}

type Node = SimulationNodeDatum & Point & { id: string };

/** Each branch in its own wedge around `root`, so that a web with no loops starts with no knots. */
function fan(root: string, edges: readonly Edge[]): Map<string, Point> {
  const places = new Map([[root, { x: 0, y: 0 }]]);
  function spread(id: string, depth: number, from: number, arc: number): void {
    const ends = edges.flatMap(({ source, target }) => (source === id ? target : target === id ? source : []));
    const next = [...new Set(ends)].filter((end) => !places.has(end));
    const wedge = arc / next.length;
    for (const [index, end] of next.entries()) {
      const angle = from + wedge * (index + 0.5);
      places.set(end, { x: 160 * depth * Math.cos(angle), y: 160 * depth * Math.sin(angle) });
    }
    for (const [index, end] of next.entries()) spread(end, depth + 1, from + wedge * index, wedge);
  }
  spread(root, 1, 0, 2 * Math.PI);
  return places;
}

/** An even `start` is a spiral with its own twist, and an odd one a fan. */
function settle(ids: readonly string[], edges: readonly Edge[], start: number): Node[] {
  const fanned = start % 2 === 1 ? fan(ids[start >> 1] ?? "", edges) : undefined;
  const nodes = ids.map((id, index): Node => {
    const [radius, angle] = [30 * Math.sqrt(index + 0.5), index * (GOLDEN_ANGLE + start * 0.37)];
    return { id, x: radius * Math.cos(angle), y: radius * Math.sin(angle), ...fanned?.get(id) };
  });
  const links = forceLink<Node, Edge>(edges.map(({ source, target }) => ({ source, target })));
  forceSimulation(nodes)
    .force("link", links.id(({ id }) => id).distance(95))
    .force("charge", forceManyBody().strength(-380).distanceMax(400))
    .force("collide", forceCollide(FACE))
    .force("x", forceX().strength(0.05))
    .force("y", forceY().strength(0.16))
    .alphaDecay(1 - 0.001 ** (1 / TICKS))
    .stop()
    .tick(TICKS);
  return nodes;
}

/** Lines that cross, and lines that would have to bend round a face. */
function flaws(nodes: readonly Node[], edges: readonly Edge[]): number {
  const lines = edges.flatMap(({ source, target }) => {
    const [from, to] = [source, target].map((end) => nodes.find(({ id }) => id === end));
    return from && to ? [{ from, to }] : [];
  });
  type Line = (typeof lines)[number];
  const side = ({ from, to }: Line, { x, y }: Point) =>
    Math.sign((to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x));
  const splits = (line: Line, other: Line) => side(line, other.from) * side(line, other.to) < 0;
  const covers = ({ from, to }: Line, node: Node) =>
    node !== from && node !== to && distanceToLine(node, from, to) < FACE;
  const crossings = lines.flatMap((line) => lines.filter((other) => splits(line, other) && splits(other, line)));
  return crossings.length + lines.filter((line) => nodes.some((node) => covers(line, node))).length;
}

/** Forces alone often knot a small web, so it is tried from several starts. */
function untangled(ids: readonly string[], edges: readonly Edge[]): Node[] {
  if (ids.length > SMALL_WEB) return settle(ids, edges, 0);
  return Array.from({ length: STARTS }, (_, start) => settle(ids, edges, start))
    .map((nodes) => ({ nodes, knots: flaws(nodes, edges) }))
    .reduce((best, next) => (next.knots < best.knots ? next : best)).nodes;
}

function simulate(ids: readonly string[], edges: readonly Edge[]): Layout {
  const nodes = untangled(ids, edges);
  // A small web is spread over the room there is; a large one keeps its spacing and scrolls.
  function axis(key: "x" | "y", room: number) {
    const values = nodes.map((node) => node[key]);
    const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
    const stretch = Math.min(MOST_STRETCH, Math.max(1, (room - 2 * MARGIN[key]) / (high - low)));
    const size = Math.max(room, Math.round((high - low) * stretch + 2 * MARGIN[key]));
    return { size, place: (value: number) => Math.round(size / 2 + (value - (low + high) / 2) * stretch) };
  }
  const [across, down] = [axis("x", ROOM.width), axis("y", ROOM.height)];
  const points = new Map(nodes.map(({ id, x, y }) => [id, { x: across.place(x), y: down.place(y) }]));
  const fit = Math.floor(100 * Math.min(ROOM.width / across.size, ROOM.height / down.size)) / 100;
  const at = (id: string) => points.get(id) ?? { x: 0, y: 0 };
  const [routeOf, routes] = [router([...points.values()], across.size, down.size), new Map<string, Route>()];
  function route(source: string, target: string, bow: number): Route {
    const key = JSON.stringify([source, target, bow]);
    const found = routes.get(key) ?? routeOf(at(source), at(target), bow);
    routes.set(key, found);
    return found;
  }
  return { width: across.size, height: down.size, fit, at, route };
}

let last: { shape: string; layout: Layout } | undefined;

/** The same graph always gets the same picture, and a repaint that changes no edge does not run the forces again. */
export function layOut(ids: readonly string[], edges: readonly Edge[]): Layout {
  const shape = JSON.stringify([ids, edges.map(({ source, target }) => [source, target])]);
  if (last?.shape !== shape) last = { shape, layout: simulate(ids, edges) };
  return last.layout;
}
