import { listed, listsOf } from "../../sdk/tables";
import { BLANKS, ID } from "./sentences";

const LISTS = [...new Set(["childAges", "agedAges", ...Object.values(BLANKS).filter(Boolean)])];

export const suggestions = listsOf(ID, { id: "origin-lists", flag: "originLists" }, LISTS, (world, list) =>
  listed(world, `origins.suggest.${list}`),
);
