import { inSecret, isGM, movesOf, NO_PAYLOAD, refuse, v, type Scope, type Turn } from "../../sdk";
import { addEntry, entryMoves, inOrder, keepNewest, nextSerial, toggle } from "../../sdk/forms";
import { todayIn } from "../../sdk/time";
import { after, EVENTS, inMood, rollReaction } from "./moods";
import { onHolding } from "./moves";
import { figuresOf, isFalse, surplus, surplusOf, truthOf, yieldOf } from "./rules";
import {
  MOODS,
  ROOM_FOR_AN_AUDIT,
  secretAudits,
  secretReaction,
  type Accounting,
  type Audit,
  type Domain,
  type Holding,
  type Reaction,
  type Report,
} from "./state";

const ACCOUNTINGS_KEPT = 12;

export function latest({ accountings }: Domain): Accounting | undefined {
  return inOrder(accountings).at(-1)?.[1];
}

export const reportKey = (accounting: string, intermediary: string) => `${accounting}-${intermediary}`;

/** Every report that is kept. An intermediary's id alone means theirs in the latest accounting. */
function reportsIn(domain: Domain) {
  const newest = latest(domain);
  const entries = Object.entries(domain.accountings).flatMap(([id, accounting]) =>
    Object.entries(accounting.reports).flatMap(([intermediary, report]) => {
      const keys = [reportKey(id, intermediary), ...(accounting === newest ? [intermediary] : [])];
      return keys.map((key) => [key, { accounting, intermediary, report }] as const);
    }),
  );
  return Object.fromEntries(entries);
}
type Filed = ReturnType<typeof reportsIn>[string];

const onReport = entryMoves("intermediary, for their latest report, or <accounting>-<intermediary>", reportsIn);
const isUnexposed = (scope: Scope<Domain>, filed: Filed) => isGM(scope) && !filed.report.exposed;
const hasReacted = (scope: Scope<Domain>, holding: Holding) => isGM(scope) && holding.reaction !== null;

function hidden(turn: Turn<Domain>, audits: Record<string, Audit>): string {
  return secretAudits.hide(turn, audits, ROOM_FOR_AN_AUDIT * Object.keys(audits).length);
}

function auditOf(turn: Turn<Domain>, { accounting, intermediary }: Filed) {
  const audits = secretAudits.read(turn, accounting.audits);
  return { accounting, audits, audit: audits[intermediary] ?? refuse("core.refused.unreadable") };
}

function reactionOf(turn: Turn<Domain>, { reaction }: Holding): Reaction {
  return secretReaction.read(turn, reaction ?? refuse("core.refused.notNow"));
}

function keep(turn: Turn<Domain>, holding: Holding, reaction: Reaction): void {
  holding.reaction = secretReaction.hide(turn, reaction);
  turn.log("domain.log.reaction", { name: holding.name });
}

/** Whether the last accounting found an intermediary squeezing this holding for their own purse. */
export function isSqueezed(accounting: Accounting, audits: Record<string, Audit>, holding: string): boolean {
  return Object.entries(accounting.reports).some(([id, { office, spared }]) => {
    const audit = audits[id];
    return audit && isFalse(audit) && office === "appointed" && spared.includes(holding);
  });
}

function reportsOf({ domain, holdings, intermediaries }: Domain): [string, Report][] {
  const whole = yieldOf(Object.values(holdings));
  // The GM's figure for the whole is shared out as the land would give it.
  const shareOf = (lands: Holding[]) =>
    domain.override === null || whole === 0 ? surplusOf(lands) : Math.floor((yieldOf(lands) * domain.override) / whole);
  return Object.entries(intermediaries).flatMap(([id, { name, office }]): [string, Report][] => {
    const theirs = Object.entries(holdings).filter(([, { intermediary }]) => intermediary === id);
    const lands = theirs.map(([, holding]) => holding);
    const figures = figuresOf(lands, shareOf);
    const spared = theirs.flatMap(([key, { oppressed }]) => (oppressed ? [] : key));
    return theirs.length > 0 ? [[id, { name, office, ...figures, spared, exposed: null }]] : [];
  });
}

/** Nothing that these log or leave in the open depends on what was rolled, until the GM shares it. */
export const secretMoves = {
  account: inSecret(
    movesOf<Domain>()({
      payload: NO_PAYLOAD,
      may: (scope) => isGM(scope) && Object.keys(scope.state.holdings).length > 0,
      async make(turn) {
        const { state, world, dice } = turn;
        const reports = reportsOf(state);
        const audits: Record<string, Audit> = {};
        for (const [id] of reports) audits[id] = { die: (await dice.roll(1, 6))[0] ?? 6, ruling: null };
        const accounting = { date: todayIn(world), reported: surplus(state).total, audits: hidden(turn, audits) };
        addEntry(turn, state.accountings, {
          ...accounting,
          at: world.clock().now,
          serial: nextSerial(state.accountings),
          reports: Object.fromEntries(reports),
        });
        keepNewest(state.accountings, ACCOUNTINGS_KEPT);
        turn.log("domain.log.accounted");
        turn.resurface();
      },
    }),
  ),

  judge: inSecret(
    onReport(v.object({ isFalse: toggle() }), isUnexposed, (filed, given, turn) => {
      const { accounting, audits, audit } = auditOf(turn, filed);
      audit.ruling = given.isFalse === isFalse({ ...audit, ruling: null }) ? null : given.isFalse;
      accounting.audits = hidden(turn, audits);
      turn.log("domain.log.judged");
    }),
  ),

  expose: inSecret(
    onReport(NO_PAYLOAD, isUnexposed, (filed, _, turn) => {
      const { report } = filed;
      report.exposed = truthOf(report, auditOf(turn, filed).audit);
      for (const id of report.exposed.pocketed > 0 ? report.spared : [])
        Object.assign(turn.state.holdings[id] ?? {}, { wasOppressed: true });
      turn.log("domain.log.exposed", { name: report.name });
      turn.resurface();
    }),
  ),

  react: inSecret(
    onHolding(NO_PAYLOAD, isGM, async (holding, _, turn) => {
      const last = latest(turn.state);
      const audits = (last && secretAudits.peek(turn, last.audits)) ?? {};
      const isOppressed =
        holding.oppressed || holding.wasOppressed || (!!last && isSqueezed(last, audits, turn.subject));
      keep(turn, holding, await rollReaction(turn.world, turn.dice, isOppressed, holding.isMixed));
    }),
  ),

  followUp: inSecret(
    onHolding(v.object({ event: v.picklist(EVENTS) }), hasReacted, async (holding, { event }, turn) => {
      keep(turn, holding, (await after(turn, reactionOf(turn, holding), event)) ?? refuse("core.refused.stale"));
    }),
  ),

  setMood: inSecret(
    onHolding(v.object({ mood: v.picklist(MOODS) }), isGM, async (holding, { mood }, turn) => {
      keep(turn, holding, await inMood(turn, mood, [], true));
    }),
  ),

  share: inSecret(
    onHolding(NO_PAYLOAD, hasReacted, (holding, _, turn) => {
      const { mood, drawn } = reactionOf(turn, holding);
      holding.known = drawn ? refuse("core.refused.notNow") : mood;
      turn.log("domain.log.shared", { name: holding.name });
      turn.resurface();
    }),
  ),
};
