// What "down" meant for one of the fallen. The table is our own.
import { daysInMoon, type Clock } from "../../engine/clock";
import { CAMPAIGN_PAGES } from "../../engine/definition/catalog";
import type { Lasting } from "../../engine/definition/outcomes";
import type { Tools } from "../../engine/definition/procedure";
import { LIMITS } from "../../engine/limits";
import { rowFor, tableOf } from "../tables/table";
import type { Aftermath } from "./state";

export const aftermaths = tableOf(CAMPAIGN_PAGES, "aftermath", [
  { id: "dying", from: 1, to: 1 },
  { id: "maimed", from: 2, to: 2 },
  { id: "broken", from: 3, to: 4 },
  { id: "battered", from: 5, to: 8 },
  { id: "shaken", from: 9, to: 10 },
]);

export async function aftermathFor(tools: Tools, chosen: Aftermath["row"]): Promise<Aftermath> {
  const rows = aftermaths.rows(tools.world);
  const given = rows.find(({ id }) => id === chosen);
  if (given) return { row: given.id, what: aftermaths.label(given) };
  const drawn = await aftermaths.drawn(tools);
  if (drawn) return { what: drawn.slice(0, LIMITS.name) };
  const [face = 10] = await tools.dice.rollOpenly(1, 10);
  const row = rowFor(rows, face);
  return { row: row.id, what: aftermaths.label(row), face };
}

export function lastingOf({ row }: Aftermath, clock: Clock): Lasting {
  if (row === "shaken") return { marks: ["tired"], term: { end: "heals", days: 1 } };
  if (row === "dying") return { marks: ["injured"], term: { end: "kills" } };
  const days = row === "broken" ? daysInMoon(clock) : row === "battered" ? clock.daysPerWeek : undefined;
  return { marks: ["injured"], term: days === undefined ? undefined : { end: "heals", days } };
}
