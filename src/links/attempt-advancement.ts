import * as v from "valibot";
import { recordOf } from "../engine/load";
import { phrase } from "../engine/phrase";
import { offerOn } from "../engine/sight";
import { controls, name } from "../parts/field";
import { isSameText } from "../parts/person";
import { marks } from "../subsystems/advancement/marks";
import { attempt, poolView } from "../subsystems/success-safety/attempt";
import { POOLS } from "../subsystems/success-safety/rules";
import { leading } from "./link";

const markForm = v.object({ name: name() });

/** What went badly can be marked. The deed is only a suggestion for its name. */
export const attemptAdvancement = leading(attempt, marks.subsystem, (sight) => {
  const { uuid, deed, thrown } = sight.state;
  const isBad = thrown && POOLS.some((pool) => ["worst", "worse"].includes(poolView(sight.state, pool).band ?? ""));
  const own = isBad && uuid ? recordOf(sight.world, marks, uuid) : undefined;
  if (!uuid || !own || Object.values(own.marks).some((mark) => mark.isMarked && isSameText(mark.name, deed))) return [];
  const field = controls(marks.subsystem, markForm, { name: deed }).name;
  return [{ id: "mark", label: phrase("links.lead.mark"), offers: [offerOn(sight, marks, uuid, "mark")], field }];
});
