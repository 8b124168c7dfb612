// Gives Node the templates' virtual module, as Rollup and Vitest are given it.
import { templates } from "../../rollup.config.js";

export function resolve(id, context, next) {
  return templates.resolveId(id) ? { url: id, shortCircuit: true } : next(id, context);
}

export function load(url, context, next) {
  const source = templates.load(templates.resolveId(url));
  return source ? { format: "module", source, shortCircuit: true } : next(url, context);
}
