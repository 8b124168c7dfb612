import { listed, listsOf } from "../../sdk/tables";
import { ID } from "./state";

export const suggestions = listsOf(
  ID,
  { id: "village-lists", flag: "villageLists" },
  ["names", "occupations", "chores", "wants", "ties", "childTies"],
  (world, list) => listed(world, `village.suggest.${list}`),
);
