// Precompiles templates, so that no browser has to.
import Handlebars from "handlebars";

const HELPERS = "t say keyOf lines sends toWindow art iconOf signed pips clockText eq or not".split(" ");
const OPTIONS = {
  preventIndent: true,
  knownHelpers: Object.fromEntries(HELPERS.map((name) => [name, true])),
  knownHelpersOnly: true,
};

/** As JavaScript, without the places in the source or the way for Handlebars before 4.6, which are half of it. */
export function precompile(source) {
  return Handlebars.precompile(source, OPTIONS)
    .replace(/,"loc":\{"start":\{[^}]*\},"end":\{[^}]*\}\}/g, "")
    .replace(/ \|\| function\(parent, propertyName\) \{[^]*?return undefined\s*\}/g, "");
}

export function precompileAll(templates) {
  return `{${templates.map(([name, source]) => `${JSON.stringify(name)}: ${precompile(source)}`).join(",")}}`;
}
