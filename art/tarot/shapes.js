// SVG primitives. Filled shapes inherit the frame's ink outline, which gives the woodcut look for no extra bytes.
import { INK } from "./palette.js";

const round = (value) => +value.toFixed(2);

export const group = (...parts) => parts.flat(Infinity).filter(Boolean).join("");
export const times = (count, draw) => group(Array.from({ length: count }, (_, index) => draw(index)));

export const path = (d, fill) => `<path d="${d}" fill="${fill}"/>`;
export const disc = (x, y, r, fill) => `<circle cx="${x}" cy="${y}" r="${r}" fill="${fill}"/>`;
export const oval = (x, y, rx, ry, fill) => `<ellipse cx="${x}" cy="${y}" rx="${rx}" ry="${ry}" fill="${fill}"/>`;
export const line = (d, colour = INK, width = 0.8) =>
  `<path d="${d}" stroke="${colour}"${width === 0.8 ? "" : ` stroke-width="${round(width)}"`}/>`;

/** Shapes without the ink outline. */
export const flat = (...parts) => `<g stroke="none">${group(parts)}</g>`;

/** A thick outlined stroke: an arm, a staff, a vine. */
export const rod = (d, colour, width) => line(d, INK, width + 1.5) + line(d, colour, width);

/** A row of square tiles along a path. */
export const tiles = (d, colour, size = 2) =>
  `<path d="${d}" stroke="${colour}" stroke-width="${size}" stroke-dasharray="${size} ${round(size / 2)}" stroke-linecap="butt"/>`;

/** Moves a drawing's origin to (x, y). A negative scale flips it left to right. */
export function at(x, y, drawing, scale = 1, degrees = 0) {
  const resize = scale === 1 ? "" : ` scale(${scale < 0 ? `${scale} ${-scale}` : scale})`;
  const turn = degrees ? ` rotate(${round(degrees)})` : "";
  return `<g transform="translate(${round(x)} ${round(y)})${resize}${turn}">${group(drawing)}</g>`;
}

/** A drawing and its reflection in x = 0. */
export const mirror = (...parts) => `${group(parts)}<g transform="scale(-1 1)">${group(parts)}</g>`;

/** Path data for a circle that starts at its top. */
export const ring = (x, y, r) => `M${x} ${y - r}a${r} ${r} 0 0 1 0 ${2 * r}a${r} ${r} 0 0 1 0 ${-2 * r}`;

/** The point at a distance from the origin, a fraction of a turn clockwise from straight up. */
export const polar = (radius, turn) => [
  +(radius * Math.sin(turn * 2 * Math.PI)).toFixed(1),
  +(-radius * Math.cos(turn * 2 * Math.PI)).toFixed(1),
];

export function star(x, y, outer, inner, points, fill) {
  const corners = Array.from({ length: points * 2 }, (_, i) => polar(i % 2 ? inner : outer, i / points / 2));
  return path(`M${corners.map(([dx, dy]) => `${round(x + dx)} ${round(y + dy)}`).join(" ")}Z`, fill);
}

/** Wedges of light from (x, y), long enough to leave the picture on every side. */
export function rays(x, y, count, fill) {
  const edge = (turn) => polar(190, turn / count).map(Math.round);
  const wedges = times(count, (i) => `M0 0 ${edge(i - 0.25).join(" ")} ${edge(i + 0.25).join(" ")}Z`);
  return at(x, y, flat(path(wedges, fill)));
}
