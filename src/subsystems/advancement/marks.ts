import {
  CAMPAIGN,
  defineRecord,
  HOUSE_RULE,
  isGM,
  keyed,
  movesOf,
  NO_PAYLOAD,
  phrase,
  recordOf,
  refuse,
  v,
  type MoveName,
  type ViewScope,
  type World,
} from "../../sdk";
import { addEntry, amount, controls, entryMoves, line, name, toggle, whole } from "../../sdk/forms";
import { actorView, isOwner, isSameText, owner, ownName } from "../../sdk/people";
import { listed } from "../../sdk/tables";

export const ID = "advancement";

const MOST_LOOT = 1e12;

const markForm = v.object({ name: name() });
const gainForm = v.object({ gained: whole(-999, 999, 0) });
const spendForm = v.object({ amount: amount(0, MOST_LOOT, 0), on: line() });
const recordForm = v.object({ spendingRecord: amount(0, MOST_LOOT, 0) });

const schema = v.object({
  /** What has been marked before stays, so that marking it again is one click. */
  marks: keyed(v.object({ ...markForm.entries, ...gainForm.entries, isMarked: v.boolean() })),
  ...recordForm.entries,
  lastSpree: v.optional(
    v.nullable(
      v.object({
        ...spendForm.entries,
        byCoin: v.boolean(),
        results: v.array(v.object({ name: name(), isImproved: v.boolean() })),
      }),
    ),
    null,
  ),
});
type Marks = v.InferOutput<typeof schema>;

const move = movesOf<Marks>();
const onMark = entryMoves("mark", (marks: Marks) => marks.marks);

const ruleSchema = v.object({ improvesByCoin: toggle() });
type Rule = v.InferOutput<typeof ruleSchema>;

export const advancementRule = defineRecord({
  id: "advancement-rule",
  subsystem: ID,
  ...HOUSE_RULE,
  format: 1,
  schema: ruleSchema,
  moves: {
    set: movesOf<Rule>()({
      payload: ruleSchema,
      may: isGM,
      make({ state, log }, { improvesByCoin }) {
        state.improvesByCoin = improvesByCoin;
        log("advancement.log.rule");
      },
    }),
  },
  title: () => phrase("advancement.flag.improvesByCoin"),
  advice: () => phrase("advancement.advice.rule"),
  view: ({ state, offer }) => controls(ID, ruleSchema, state, offer("set")),
});

export const isByCoin = (world: World) => recordOf(world, advancementRule, CAMPAIGN)?.improvesByCoin ?? false;

const moves = {
  mark: move({
    payload: markForm,
    may: isOwner,
    make(turn, { name }) {
      const known = Object.values(turn.state.marks).find((each) => isSameText(each.name, name));
      if (known) known.isMarked = true;
      else addEntry(turn, turn.state.marks, { name, gained: 0, isMarked: true });
      turn.log("advancement.log.marked", { name: ownName(turn), what: known?.name ?? name });
    },
  }),

  erase: onMark(
    NO_PAYLOAD,
    (scope, { isMarked }) => isOwner(scope) && isMarked,
    (mark, _, turn) => {
      // A slip of the pen should not be offered for ever.
      if (mark.gained === 0) delete turn.state.marks[turn.subject];
      else mark.isMarked = false;
      turn.log("advancement.log.erased", { name: ownName(turn), what: mark.name });
    },
  ),

  spend: move({
    payload: spendForm,
    may: isOwner,
    async make(turn, spree) {
      const { world, state, dice } = turn;
      if (spree.amount <= state.spendingRecord)
        refuse("advancement.refused.notEnough", { record: state.spendingRecord });
      const [marked, byCoin] = [Object.values(state.marks).filter(({ isMarked }) => isMarked), isByCoin(world)];
      const coins = byCoin && marked.length > 0 ? await dice.rollOpenly(marked.length, 2) : [];
      const results = marked.map((mark, index) => {
        const isImproved = !byCoin || coins[index] === 2;
        Object.assign(mark, { isMarked: false, gained: mark.gained + Number(isImproved) });
        return { name: mark.name, isImproved };
      });
      Object.assign(state, { spendingRecord: spree.amount, lastSpree: { ...spree, byCoin, results } });
      turn.log("advancement.log.spent", { name: ownName(turn), amount: spree.amount });
      turn.resurface();
    },
  }),

  setRecord: move({
    payload: recordForm,
    may: isGM,
    make(turn, { spendingRecord }) {
      turn.state.spendingRecord = spendingRecord;
      turn.log("advancement.log.set", { name: ownName(turn) });
    },
  }),

  setGained: onMark(gainForm, isGM, (mark, { gained }, turn) => {
    mark.gained = gained;
    turn.log("advancement.log.set", { name: ownName(turn) });
  }),
};

function view({ world, target, state, offer }: ViewScope<Marks, MarksMove>) {
  const own = Object.entries(state.marks).sort(([, a], [, b]) => a.name.localeCompare(b.name));
  const usual =
    [listed(world, `advancement.usual.${world.system()}`), listed(world, "advancement.usual.any")].find(
      (list) => list.length > 0,
    ) ?? [];
  // The usual ones keep their places, so that nothing moves under the pointer.
  const names = [
    ...usual,
    ...own.map(([, { name }]) => name).filter((name) => !usual.some((each) => isSameText(each, name))),
  ];
  const marked = own.filter(([, { isMarked }]) => isMarked);
  const [mark, setRecord] = [offer("mark"), offer("setRecord")];
  return {
    person: actorView(world, target.uuid),
    record: state.spendingRecord,
    marked: marked.map(([id, { name }]) => ({ name, erase: offer("erase", id) })),
    mark,
    choices:
      mark &&
      names.map((name) => {
        const [id] = marked.find(([, each]) => isSameText(each.name, name)) ?? [];
        return { name, isActive: id !== undefined, send: id ? offer("erase", id) : offer("mark", "", { name }) };
      }),
    fields: { ...controls(ID, markForm), ...controls(ID, spendForm, { amount: Math.floor(state.spendingRecord) + 1 }) },
    spend: offer("spend"),
    byCoin: isByCoin(world),
    spree: state.lastSpree,
    hasImproved: state.lastSpree?.results.some(({ isImproved }) => isImproved),
    gains: own.flatMap(([id, each]) => {
      const send = offer("setGained", id);
      return each.gained === 0
        ? []
        : [{ ...each, field: send && { ...controls(ID, gainForm, each, send).gained, label: each.name } }];
    }),
    setRecord: setRecord && controls(ID, recordForm, state, setRecord).spendingRecord,
  };
}

type MarksMove = MoveName<typeof moves>;

export const marks = defineRecord({
  id: "marks",
  subsystem: ID,
  home: "actor",
  format: 1,
  schema,
  moves,
  outcomes(scope) {
    const [who, { lastSpree }] = [owner(scope), scope.state];
    if (!lastSpree) return [];
    const what = lastSpree.results.flatMap(({ name, isImproved }) => (isImproved ? name : []));
    const text = phrase(what.length > 0 ? "advancement.grew" : "advancement.squandered", {
      name: who.name,
      amount: lastSpree.amount,
      what,
    });
    return [{ kind: "happened", who, text, occasion: lastSpree.amount }];
  },
  title: (scope) => phrase("advancement.of", { name: ownName(scope) }),
  advice(scope) {
    const { marks, lastSpree, spendingRecord: record } = scope.state;
    if (!isOwner(scope)) return phrase("advancement.advice.watch");
    if (!Object.values(marks).some(({ isMarked }) => isMarked))
      return phrase(lastSpree ? "advancement.advice.again" : "advancement.advice.mark");
    return phrase(isByCoin(scope.world) ? "advancement.advice.flip" : "advancement.advice.spend", { record });
  },
  view,
});
