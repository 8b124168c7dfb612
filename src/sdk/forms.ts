// Fields that validate a payload and draw their own controls, lists of entries, and tallies.
export { addEntry, entryMoves, inOrder, keepNewest, nextSerial } from "../parts/forms/entries";
export {
  amount,
  choice,
  controls,
  line,
  listControl,
  name,
  note,
  numberControl,
  toggle,
  whole,
  wholeNumber,
  wholeOnceSet,
  wholeOrBlank,
} from "../parts/forms/field";
export { ownFactorsOf, ownTicked, ownTicks, type OwnTicks } from "../parts/forms/own-factors";
export { listMoves, ownListOf } from "../parts/forms/own-list";
export { literally } from "../parts/forms/pattern";
export { marked } from "../parts/forms/ruling";
export { settingMove } from "../parts/forms/setting";
export { readSheet, writeSheet, type Row } from "../parts/forms/spreadsheet";
export {
  factor,
  overrideField,
  sum,
  tally,
  tallySchema,
  tallyView,
  ticked,
  type Factor,
  type Tally,
} from "../parts/forms/tally";
export { decoded, encodingForm, encodingView, textFile, type TextFile } from "../parts/forms/text-file";
