import { phrase, type Phrase, type ViewScope } from "../../sdk";
import { controls, inOrder, listControl, sum, tallyView } from "../../sdk/forms";
import { isOwner, knownView } from "../../sdk/people";
import type { DomainMove } from "./index";
import { eventsAfter, isReworded, moodLabel } from "./moods";
import { pictureOf } from "./picture";
import { intermediariesNeeded, isFalse, multiplier, peopleIn, spent, surplus, truthOf, yieldOf } from "./rules";
import { isSqueezed, latest, reportKey } from "./secret-moves";
import type { Accounting, Domain, Holding } from "./state";
import { courtForm, endForm, holdingForm, ID, MOODS, officeForm, secretAudits, secretReaction } from "./state";

const LAND_ICONS = { marginal: "mountain", fair: "wheat-awn", lush: "tree", rare: "gem" };

function reactionView(scope: ViewScope<Domain, DomainMove>, id: string, holding: Holding) {
  const { world, state, offer } = scope;
  const reaction = secretReaction.peek(scope, holding.reaction ?? undefined);
  const last = latest(state);
  const setMood = offer("setMood", id);
  const moods = MOODS.map((value) => ({ value, label: moodLabel(world, value) }));
  const drawn = reaction?.drawn ? [{ value: "", label: phrase("domain.drawn") }] : [];
  const isAppointed = state.intermediaries[holding.intermediary ?? ""]?.office === "appointed";
  const isOurs = reaction !== undefined && !reaction.drawn && !isReworded(world, reaction.mood);
  return {
    ...reaction,
    drawn: reaction?.drawn,
    roll: offer("react", id),
    isUnreadable: holding.reaction && !reaction,
    isSqueezed: last && isSqueezed(last, secretAudits.peek(scope, last.audits) ?? {}, id),
    label: reaction && (reaction.drawn ? phrase("domain.drawn") : moodLabel(world, reaction.mood)),
    isOurs,
    chance: isOurs ? reaction.chance : null,
    mayComplain: reaction?.mood === "wheedlers" && isAppointed,
    events: (reaction ? eventsAfter(world, reaction) : []).map((event) => ({
      event,
      send: offer("followUp", id, { event }),
    })),
    choice:
      reaction &&
      setMood &&
      listControl(ID, "mood", [...drawn, ...moods], reaction.drawn ? "" : reaction.mood, setMood),
    share: reaction && !reaction.drawn && reaction.mood !== holding.known && offer("share", id),
  };
}

function holdingView(scope: ViewScope<Domain, DomainMove>, id: string, holding: Holding) {
  const { world, user, state, offer } = scope;
  const [edit, oppress, assign] = [offer("editHolding", id), offer("oppress", id), offer("assign", id)];
  const names = Object.entries(state.intermediaries).map(([value, { name }]) => ({ value, label: name }));
  const choices = [{ value: "", label: phrase("domain.direct") }, ...names];
  return {
    ...holding,
    id,
    icon: LAND_ICONS[holding.land],
    times: multiplier(holding),
    yields: yieldOf([holding]),
    known: holding.known && moodLabel(world, holding.known),
    fields: edit && controls(ID, holdingForm, holding, edit),
    oppress: oppress && controls(ID, holdingForm, holding, oppress).oppressed,
    assign: assign && names.length > 0 && listControl(ID, "intermediary", choices, holding.intermediary ?? "", assign),
    reaction: user.isGM && reactionView(scope, id, holding),
    remove: offer("removeHolding", id),
  };
}

function accountingView(scope: ViewScope<Domain, DomainMove>, key: string, accounting: Accounting) {
  const audits = secretAudits.peek(scope, accounting.audits);
  const offer = (move: DomainMove, id: string) => scope.offer(move, reportKey(key, id));
  const reports = Object.entries(accounting.reports).map(([id, report]) => {
    const audit = audits?.[id];
    const truth = audit && { ...truthOf(report, audit), die: audit.die, isFalse: isFalse(audit) };
    return {
      ...report,
      id,
      truth: truth && { ...truth, byGm: audit.ruling !== null, judge: offer("judge", id), expose: offer("expose", id) },
      phantom: report.reported - (truth ?? report.exposed ?? { real: report.reported }).real,
    };
  });
  const phantom = sum(reports.map((report) => report.phantom));
  return {
    date: accounting.date,
    reported: accounting.reported,
    reports,
    phantom,
    truth: audits && reports.length > 0 && { real: Math.max(0, accounting.reported - phantom) },
    isUnreadable: scope.user.isGM && !audits,
  };
}

function intermediariesView({ world, state, offer }: ViewScope<Domain, DomainMove>) {
  const list = Object.entries(state.intermediaries).map(([id, intermediary]) => {
    const setOffice = offer("setOffice", id);
    return {
      id,
      person: knownView(world, intermediary),
      office: intermediary.office,
      field: setOffice && controls(ID, officeForm, intermediary, setOffice).office,
      holdings: Object.values(state.holdings).flatMap((each) => (each.intermediary === id ? each.name : [])),
      dismiss: offer("dismiss", id),
    };
  });
  const needed = intermediariesNeeded(peopleIn(state), state.domain.isAway);
  const serving = list.filter(({ holdings }) => holdings.length > 0).length;
  return {
    list,
    needed,
    serving,
    isShort: serving < needed,
    isTooFewHoldings: Object.keys(state.holdings).length < needed,
    unattended: Object.values(state.holdings).flatMap((each) =>
      state.domain.isAway && !each.intermediary ? each.name : [],
    ),
    appoint: offer("appoint"),
    fields: controls(ID, officeForm),
  };
}

export function domainAdvice(scope: ViewScope<Domain, DomainMove>): Phrase {
  const { user, state } = scope;
  const advice = (key: string) => phrase(`domain.advice.${key}`);
  if (Object.keys(state.holdings).length === 0) return advice(user.isGM ? "begin" : "nothing");
  if (user.isGM) return advice("account");
  if (!isOwner(scope)) return advice("watch");
  const left = surplus(state).total - spent(state);
  return advice(left < 0 ? "cutBack" : left > 0 ? "spend" : "rule");
}

export function domainView(scope: ViewScope<Domain, DomainMove>) {
  const { state, offer } = scope;
  const counted = surplus(state);
  const [accounting, ...earlier] = inOrder(state.accountings)
    .map(([key, each]) => accountingView(scope, key, each))
    .reverse();
  const holdings = Object.entries(state.holdings).map(([id, holding]) => holdingView(scope, id, holding));
  const isSlack = holdings.every(({ slackSeason }) => slackSeason);
  const set = offer("set");
  return {
    total: counted.total,
    people: peopleIn(state),
    surplus: tallyView(phrase("domain.surplus"), counted, offer("override")),
    picture: pictureOf(state, counted.total, counted.total - (accounting?.phantom ?? 0)),
    overspent: Math.max(0, spent(state) - counted.total),
    fields: set && controls(ID, courtForm, state.domain, set),
    ends: Object.entries(state.ends).map(([id, end]) => {
      const edit = offer("editEnd", id);
      return { ...end, id, fields: edit && controls(ID, endForm, end, edit), remove: offer("removeEnd", id) };
    }),
    addEnd: { send: offer("addEnd"), fields: controls(ID, endForm) },
    holdings,
    addHolding: { send: offer("addHolding"), fields: controls(ID, holdingForm) },
    season: { isSlack, send: offer("season", "", { slackSeason: !isSlack }) },
    intermediaries: intermediariesView(scope),
    account: offer("account"),
    accounting,
    earlier,
  };
}
