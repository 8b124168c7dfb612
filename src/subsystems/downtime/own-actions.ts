import { phrase, v } from "../../sdk";
import { line, name, ownListOf } from "../../sdk/forms";
import { ID, KINDS } from "./state";

/** Each is planned as Something else under its name, so a plan outlasts its removal, and the GM says what came of it. */
export const ownActions = ownListOf(ID, "own-actions", "ownActions", v.object({ name: name(), about: line() }), {
  taken: KINDS.map((kind) => phrase(`downtime.kind.${kind}`)),
});
