// The API's way in for a file of procedures.
import { refuse } from "../sdk";
import type { Client } from "../sdk/windows";
import { readDefinitions } from "./definition/file";
import { save } from "./editor/draft";
import { idOf, withSlugs } from "./library";

/** Gives the id of the first. */
export async function importProcedures(client: Client, json: unknown, replace: boolean) {
  if (!client.user.isGM) refuse("core.refused.gmOnly");
  const definitions = withSlugs(readDefinitions(json));
  await save(client, definitions, replace);
  return idOf(definitions[0]?.id ?? "");
}
