import { phrase, type Due, type Outcome, type Scope, type ViewScope } from "../../sdk";
import { owner, ownName, someone } from "../../sdk/people";
import { daysInMoon, nightsSince } from "../../sdk/time";
import type { DomainMove } from "./index";
import { latest } from "./secret-moves";
import type { Domain } from "./state";

export function outcomesOf(scope: Scope<Domain>): Outcome[] {
  const [who, { domain, intermediaries, accountings }] = [owner(scope), scope.state];
  const levies: Outcome[] =
    domain.soldiers > 0 ? [{ kind: "levied", who, army: domain.name || who.name, soldiers: domain.soldiers }] : [];
  return [
    ...levies,
    ...Object.entries(intermediaries).map(([occasion, each]): Outcome => {
      const text = phrase("domain.told.serves", { name: who.name, other: each.name });
      return { kind: "tied", who, other: someone(each), as: phrase("domain.told.intermediary"), text, occasion };
    }),
    ...Object.entries(accountings).map(([occasion, { reported }]): Outcome => {
      return { kind: "happened", who, text: phrase("domain.told.accounted", { name: who.name, reported }), occasion };
    }),
  ];
}

/** An accounting each moon. */
export function dueOf(scope: ViewScope<Domain, DomainMove>): Due[] {
  const [clock, last, account] = [scope.world.clock(), latest(scope.state), scope.offer("account")];
  if (!account || (last?.at !== undefined && nightsSince(clock, last.at) < daysInMoon(clock))) return [];
  const text = phrase(last ? "domain.due.again" : "domain.due.first", { name: ownName(scope), date: last?.date ?? "" });
  return [
    {
      id: `account ${last?.serial}`,
      text,
      days: 0,
      buttons: [{ label: phrase("domain.due.account"), offer: account }],
    },
  ];
}
