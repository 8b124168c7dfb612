import { defineRecord, defineSubsystem, phrase, type MoveName } from "../../sdk";
import { owner, ownName } from "../../sdk/people";
import { castScreen } from "../../sdk/windows";
import { freeTable, oppressedTable } from "./moods";
import { rulingMoves } from "./moves";
import { secretMoves } from "./secret-moves";
import { domainSchema, ID } from "./state";
import { domainView } from "./view";

export type DomainMove = MoveName<typeof rulingMoves | typeof secretMoves>;

/** Kept on its ruler. */
export const domain = defineRecord({
  id: ID,
  subsystem: ID,
  home: "actor",
  format: 1,
  schema: domainSchema,
  moves: { ...rulingMoves, ...secretMoves },
  title: (scope) =>
    phrase(scope.state.domain.name ? "domain.named" : "domain.of", {
      ruler: ownName(scope),
      name: scope.state.domain.name,
    }),
  outcomes(scope) {
    const [who, { name, soldiers }] = [owner(scope), scope.state.domain];
    return soldiers > 0 ? [{ kind: "levied", who, army: name || who.name, soldiers }] : [];
  },
  view: domainView,
});

export const domains = defineSubsystem({
  id: ID,
  order: 40,
  icon: "crown",
  procedures: [domain, freeTable.record, oppressedTable.record],
  screen: castScreen({ width: 860, height: 680 }, domain, "holdings"),
});
