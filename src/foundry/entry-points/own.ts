// The API's part in the GM's own procedures.
import * as v from "valibot";
import { importProcedures } from "../../builder/importing";
import { BUILDER } from "../../engine/definition/catalog";
import { readInput } from "../../engine/input";
import { loadSubsystems } from "../loading";
import { client } from "../windows/client";

const optionsSchema = v.object({ replace: v.optional(v.boolean(), false) });

export async function importProcedure(json: unknown, options: unknown = {}) {
  const { replace } = readInput(optionsSchema, options, BUILDER);
  await loadSubsystems([BUILDER]);
  const id = await importProcedures(client(), json, replace);
  // So that the id can be used at once.
  await loadSubsystems();
  return id;
}
