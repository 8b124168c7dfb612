import { entryAt, isGM, keySchema, movesOf, NO_PAYLOAD, refuse, v, type Turn } from "../../sdk";
import { addEntry, entryMoves, toggle } from "../../sdk/forms";
import { isOwner, isSamePerson, onePerson, personNamed, whoEntries } from "../../sdk/people";
import { spent, surplus } from "./rules";
import { courtForm, endForm, holdingForm, officeForm, overrideForm, type Domain, type Holding } from "./state";

const move = movesOf<Domain>();
export const onHolding = entryMoves("holding", (domain: Domain) => domain.holdings);
const onIntermediary = entryMoves("intermediary", (domain: Domain) => domain.intermediaries);
const onEnd = entryMoves("end", (domain: Domain) => domain.ends);

/** A ruler whose surplus has fallen may still cut back, but may not spend more. */
function spending({ state }: Turn<Domain>, change: () => unknown): void {
  const before = spent(state);
  change();
  const [after, { total }] = [spent(state), surplus(state)];
  if (after > Math.max(before, total)) refuse("domain.refused.overspent", { left: Math.max(0, total - before) });
}

function edit(holding: Holding, changes: Partial<Holding>): void {
  if (holding.oppressed && changes.oppressed === false) holding.wasOppressed = true;
  Object.assign(holding, changes);
}

/** What the ruler decides, and what the GM says of the land. */
export const rulingMoves = {
  set: move({
    payload: v.partial(courtForm),
    may: isOwner,
    make(turn, court) {
      spending(turn, () => Object.assign(turn.state.domain, court));
      turn.log("domain.log.set");
    },
  }),

  override: move({
    payload: overrideForm,
    may: isGM,
    make({ state, log }, { override }) {
      state.domain.override = override;
      log("domain.log.overridden");
    },
  }),

  addHolding: move({
    payload: holdingForm,
    may: isGM,
    make(turn, holding) {
      const [only = null, second] = Object.keys(turn.state.intermediaries);
      addEntry(turn, turn.state.holdings, {
        ...holding,
        intermediary: second ? null : only,
        reaction: null,
        known: null,
      });
      turn.log("domain.log.added", { name: holding.name });
    },
  }),

  editHolding: onHolding(v.partial(holdingForm), isGM, (holding, changes, { log }) => {
    edit(holding, changes);
    log("domain.log.changed", { name: holding.name });
  }),

  removeHolding: onHolding(NO_PAYLOAD, isGM, ({ name }, _, { state, subject, log }) => {
    delete state.holdings[subject];
    log("domain.log.removed", { name });
  }),

  season: move({
    payload: v.object({ slackSeason: toggle() }),
    may: (scope) => isGM(scope) && Object.keys(scope.state.holdings).length > 0,
    make({ state, log }, { slackSeason }) {
      for (const holding of Object.values(state.holdings)) holding.slackSeason = slackSeason;
      log(slackSeason ? "domain.log.slack" : "domain.log.busy");
    },
  }),

  oppress: onHolding(
    v.object({ oppressed: toggle(true) }),
    (scope, { isEntrenched }) => (isEntrenched ? isGM(scope) : isOwner(scope)),
    (holding, { oppressed }, { log }) => {
      edit(holding, { oppressed });
      log(oppressed ? "domain.log.oppressed" : "domain.log.eased", { name: holding.name });
    },
  ),

  assign: onHolding(
    v.object({ intermediary: v.union([v.literal(""), keySchema]) }),
    isOwner,
    (holding, { intermediary }, { state, log }) => {
      if (intermediary && !entryAt(state.intermediaries, intermediary)) refuse("core.refused.stale");
      holding.intermediary = intermediary || null;
      log("domain.log.changed", { name: holding.name });
    },
  ),

  /** The first takes charge of every holding. */
  appoint: move({
    payload: v.object({ ...whoEntries, ...officeForm.entries }),
    may: isOwner,
    make(turn, { office, ...who }) {
      const { intermediaries, holdings } = turn.state;
      const serving = Object.values(intermediaries);
      const person = personNamed(turn, onePerson(turn, who, serving), turn.target.uuid);
      const twin = serving.find((each) => isSamePerson(each, person));
      if (twin) {
        Object.assign(twin, { office, uuid: twin.uuid ?? person.uuid });
        return turn.log("domain.log.changed", { name: twin.name });
      }
      const id = addEntry(turn, intermediaries, { ...person, office });
      if (Object.keys(intermediaries).length === 1) for (const each of Object.values(holdings)) each.intermediary = id;
      turn.log("domain.log.appointed", { name: person.name });
    },
  }),

  setOffice: onIntermediary(officeForm, isOwner, (intermediary, { office }, { log }) => {
    intermediary.office = office;
    log("domain.log.changed", { name: intermediary.name });
  }),

  dismiss: onIntermediary(NO_PAYLOAD, isOwner, ({ name }, _, { state, subject, log }) => {
    delete state.intermediaries[subject];
    for (const each of Object.values(state.holdings)) if (each.intermediary === subject) each.intermediary = null;
    log("domain.log.dismissed", { name });
  }),

  addEnd: move({
    payload: endForm,
    may: isOwner,
    make(turn, end) {
      spending(turn, () => addEntry(turn, turn.state.ends, end));
      turn.log("domain.log.added", { name: end.purpose });
    },
  }),

  editEnd: onEnd(v.partial(endForm), isOwner, (end, changes, turn) => {
    spending(turn, () => Object.assign(end, changes));
    turn.log("domain.log.changed", { name: end.purpose });
  }),

  removeEnd: onEnd(NO_PAYLOAD, isOwner, ({ purpose }, _, { state, subject, log }) => {
    delete state.ends[subject];
    log("domain.log.removed", { name: purpose });
  }),
};
