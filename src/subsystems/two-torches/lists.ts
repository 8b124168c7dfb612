import { LIMITS } from "../../sdk";
import { listed, listsOf } from "../../sdk/tables";
import { ID } from "./reaction";

export const characterTables = listsOf(
  ID,
  { id: "character-tables", flag: "characterTables", longest: LIMITS.note },
  ["backgrounds", "ancestries", "classes", "archetypes"],
  (world, list) => listed(world, `two-torches.ours.${list}`),
);
