// Tables and lists that the GM can edit, or replace by a RollTable.
export { listed, listsOf } from "../parts/tables/lists";
export {
  mustBeRollTable,
  replacementName,
  rollTableChoices,
  rollTableControl,
  rollTableSchema,
} from "../parts/tables/replacements";
export { isRolled, rangeOf, readingEntries, rowFor, tableOf } from "../parts/tables/table";
