// Actors exported from Foundry, in place of the sample party.
import { existsSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { validate, withDefaults } from "../common/schema.js";
import { isId, isPlain, randomID } from "../common/utils.js";
import { readJSON } from "./json-file.js";

export function readActors(dir, system) {
  if (!existsSync(dir) || !statSync(dir).isDirectory()) throw new Error(`The actors folder ${dir} does not exist.`);
  const names = readdirSync(dir).filter((name) => /^[^.].*\.json$/i.test(name));
  if (!names.length) throw new Error(`There are no .json files in ${dir}.`);
  const ids = new Set();
  return names.sort().map((name) => {
    const file = path.join(dir, name);
    const data = readJSON(file);
    try {
      if (!isPlain(data) || !isPlain(data.system)) throw new Error("it has no system data.");
      // Foundry's exports have no id, and two copies of one actor share theirs.
      const _id = isId(data._id) && !ids.has(data._id) ? data._id : randomID();
      ids.add(_id);
      const actor = withDefaults("Actor", { ...data, _id, folder: null, ownership: { default: 0 } });
      validate("Actor", actor, system);
      return actor;
    } catch (error) {
      throw new Error(`${file} is not a Foundry actor: ${error.message}`, { cause: error });
    }
  });
}
