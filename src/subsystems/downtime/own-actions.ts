import * as v from "valibot";
import { line, name } from "../../parts/field";
import { ownListOf } from "../../parts/own-list";
import { ID } from "./state";

/** Each is planned as Something else under its name, so a plan outlasts its removal, and the GM says what came of it. */
export const ownActions = ownListOf(ID, "own-actions", "ownActions", v.object({ name: name(), about: line() }));
