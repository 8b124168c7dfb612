// Templates make phrases too, so the random player paints what it is shown, whenever some part of that is new.

import { render } from "./paint.js";
import { mustRead } from "./words.js";

const UNSEEN_ATTRIBUTES = / (data-tes-[\w-]+|src|name|value)="[^"]*"/g;
const outlines = new Set();

/** All that a template could go by: whether a value is there and, for one that may be part of a key, which it is. */
function kindOf(value) {
  if (Array.isArray(value)) return Math.min(value.length, 2);
  if (typeof value === "object") return value && "{}";
  if (typeof value === "number") return Math.abs(value) > 1 ? "n" : value;
  return typeof value === "string" && !/^[a-z][a-zA-Z.-]*$/.test(value) ? value && "text" : value;
}

function noteOutlines(node, path) {
  if (typeof node !== "object" || node === null || "step" in node) return;
  const isList = Array.isArray(node);
  let outline = path;
  for (const key in node) {
    if (!isList) outline += ` ${key}:${kindOf(node[key])}`;
    noteOutlines(node[key], isList ? path : `${path}.${key}`);
  }
  outlines.add(outline);
}

/** Fails on a placeholder, a broken value or a key without words. */
export function mustPaintWell(template, view) {
  const known = outlines.size;
  noteOutlines(view, view.template ?? template);
  if (outlines.size > known) mustRead(template, render(template, view).replace(UNSEEN_ATTRIBUTES, ""));
}
