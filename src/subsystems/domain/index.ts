import { defineRecord, defineSubsystem, phrase, type MoveName } from "../../sdk";
import { ownName } from "../../sdk/people";
import { castScreen } from "../../sdk/windows";
import { freeTable, oppressedTable } from "./moods";
import { rulingMoves } from "./moves";
import { dueOf, outcomesOf } from "./outcomes";
import { secretMoves } from "./secret-moves";
import { domainSchema, ID } from "./state";
import { domainAdvice, domainView } from "./view";

export type DomainMove = MoveName<typeof rulingMoves | typeof secretMoves>;

/** Kept on its ruler. */
export const domain = defineRecord({
  id: ID,
  subsystem: ID,
  home: "actor",
  format: 2,
  schema: domainSchema,
  moves: { ...rulingMoves, ...secretMoves },
  title: (scope) =>
    phrase(scope.state.domain.name ? "domain.named" : "domain.of", {
      ruler: ownName(scope),
      name: scope.state.domain.name,
    }),
  outcomes: outcomesOf,
  due: dueOf,
  rename({ intermediaries }, isMeant, to) {
    for (const each of Object.values(intermediaries)) if (isMeant(each)) Object.assign(each, to);
  },
  advice: domainAdvice,
  view: domainView,
});

export const domains = defineSubsystem({
  id: ID,
  order: 40,
  group: "town",
  icon: "crown",
  procedures: [domain, freeTable.record, oppressedTable.record],
  screen: castScreen({ width: 860, height: 680 }, domain, "holdings"),
});
