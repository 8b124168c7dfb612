// Registers another module's subsystem on the in-memory table, as the hook does in a browser.
import { readFileSync } from "node:fs";
import { CORE_PROCEDURES } from "../../src/core";
import { Catalog } from "../../src/engine/definition/catalog";
import { admit } from "../../src/engine/definition/guest";
import { catalog as ours } from "../../src/registry";
import { parts } from "../../src/sdk/whole";
import { addWatchedTemplates } from "./paint.js";
import { addWords, say } from "./words.js";

export function freshCatalog() {
  const catalog = new Catalog(CORE_PROCEDURES);
  for (const subsystem of ours.subsystems) catalog.add(subsystem);
  return catalog;
}

/** Runs a module's own script. `alter` may spoil its subsystem first. Gives the faults that are reported. */
export function addGuest(catalog, script, words, alter = (subsystem) => subsystem) {
  const reports = [];
  addWords(JSON.parse(words));
  const register = (id, subsystem, { templates }) => {
    admit(catalog, id, alter(subsystem), (reason) => reports.push(say(reason)));
    addWatchedTemplates(
      Object.fromEntries(Object.entries(templates).map(([name, text]) => [`${subsystem.id}/${name}`, text])),
    );
  };
  const Hooks = { on: (_, listener) => listener({ ...parts, register }) };
  new Function("Hooks", script)(Hooks);
  return reports;
}

const exampleFile = (name) => readFileSync(`examples/smugglers/${name}`, "utf8");

export const addExample = (catalog, alter) =>
  addGuest(catalog, exampleFile("smugglers.js"), exampleFile("en.json"), alter);
