// Renders templates without a browser, through the code that ships.
import Handlebars from "handlebars";
import { readTemplates } from "../../scripts/sources.js";
import { precompile } from "../../scripts/templates.js";
import { addTemplates } from "../../src/foundry/paint/templates";
import "./words.js";

export { render } from "../../src/foundry/paint/templates";

globalThis.Handlebars = Handlebars;
globalThis.foundry = { utils: { escapeHTML: Handlebars.escapeExpression, getRoute: (path) => path } };
/** By template: each name that it has read, and whether any view has ever had it. */
const reads = new Map();

function watching(template) {
  const own = reads.get(template) ?? reads.set(template, new Map()).get(template);
  return (parent, name) => {
    own.set(name, own.get(name) || Object.hasOwn(parent, name));
    return Object.hasOwn(parent, name) ? parent[name] : undefined;
  };
}

/** Given to a partial, where they may be left out. */
const parameters = new Set();

export function addWatchedTemplates(templates) {
  for (const [name, source] of Object.entries(templates)) {
    const code = precompile(source).replaceAll("container.lookupProperty", "read");
    addTemplates({ [name]: new Function("read", `return ${code}`)(watching(name)) });
    for (const [call] of source.matchAll(/\{\{#?>.*?\}\}/gs))
      for (const [, key] of call.matchAll(/ (\w+)=/g)) parameters.add(key);
  }
}

/** What the templates whose names begin so have read, and no view has had. */
export function unknownReads(prefix) {
  return [...reads].flatMap(([template, names]) =>
    [...(template.startsWith(prefix) ? names : [])].flatMap(([name, isKnown]) =>
      isKnown || parameters.has(name) || /^\d+$/.test(name) ? [] : `${template}: ${name}`,
    ),
  );
}

addWatchedTemplates(readTemplates());
