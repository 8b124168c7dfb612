import { defineRecord, phrase, type MoveName } from "../../sdk";
import { currentName, ownName } from "../../sdk/people";
import { moves } from "./moves";
import { dueOf, outcomesOf } from "./outcomes";
import { circleSchema, ID } from "./state";
import { circleAdvice, circleView } from "./view";

export type CircleMove = MoveName<typeof moves>;

/** Everyone that one character is bound to. */
export const circle = defineRecord({
  id: "circle",
  subsystem: ID,
  home: "actor",
  format: 1,
  schema: circleSchema,
  moves,
  upkeep({ world, state }) {
    for (const bond of Object.values(state.relationships)) bond.name = currentName(world, bond);
  },
  outcomes: outcomesOf,
  due: dueOf,
  rename({ relationships }, isMeant, to) {
    for (const bond of Object.values(relationships)) if (isMeant(bond)) Object.assign(bond, to);
  },
  title: (scope) => phrase("relationships.circle", { name: ownName(scope) }),
  advice: circleAdvice,
  view: circleView,
});
