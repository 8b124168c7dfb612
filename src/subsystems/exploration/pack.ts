import {
  defineRecord,
  isGM,
  keyed,
  keySchema,
  movesOf,
  NO_PAYLOAD,
  phrase,
  v,
  type MoveName,
  type Scope,
  type ViewScope,
} from "../../sdk";
import {
  addEntry,
  amount,
  choice,
  controls,
  entryMoves,
  factor,
  name,
  sum,
  tally,
  tallyView,
  wholeOrBlank,
} from "../../sdk/forms";
import { isOwner, ownName } from "../../sdk/people";
import { ID, SLOTS } from "./rules";

const MOST_CELLS = 40;

const buildForm = v.object({ build: choice(["frail", "usual"], "usual"), override: wholeOrBlank(0, 999) });
const slotsForm = v.object({ slots: amount(0, 999, 1) });
const itemForm = v.object({ name: name(), ...slotsForm.entries });

const schema = v.object({
  carrying: v.optional(buildForm, {}),
  /** By the id of an item on the sheet. */
  itemSlots: keyed(v.number()),
  /** What is carried and is not on the sheet. */
  extraGear: keyed(itemForm),
});
type Pack = v.InferOutput<typeof schema>;

const move = movesOf<Pack>();
const onExtra = entryMoves("item", (pack: Pack) => pack.extraGear);

export function loadOf({ world, target, state }: Scope<Pack>) {
  const { build, override } = state.carrying;
  const items = [
    ...world.gear(target.uuid).map((item) => ({ ...item, slots: state.itemSlots[item.id] ?? item.slots })),
    ...Object.entries(state.extraGear).map(([id, item]) => ({ ...item, id, quantity: 1 })),
  ];
  const capacity = tally([factor(`exploration.option.build.${build}`, SLOTS[build])], { override });
  // Tenths of a slot do not add up exactly.
  const used = Math.round(100 * sum(items.map(({ slots }) => slots))) / 100;
  return { items, capacity, used, over: Math.max(0, used - capacity.total) };
}

function view(scope: ViewScope<Pack, PackMove>) {
  const { state, offer } = scope;
  const { items, capacity, used, over } = loadOf(scope);
  const filled = items.flatMap((item) =>
    Array.from({ length: Math.min(Math.floor(item.slots), MOST_CELLS) }, () => item.name),
  );
  const length = Math.min(Math.max(capacity.total, Math.ceil(used)), MOST_CELLS);
  const set = offer("set");
  return {
    used,
    over,
    capacity: tallyView(phrase("exploration.field.override"), capacity, set),
    build: set && controls(ID, buildForm, state.carrying, set).build,
    cells: Array.from({ length }, (_, index) => ({
      name: filled[index],
      isFull: index < used,
      isOver: index >= capacity.total,
    })),
    items: items.map((item) => {
      const send = offer("size", item.id);
      const field = send && {
        ...controls(ID, slotsForm, item, send).slots,
        label: phrase("exploration.slotsOf", { name: item.name }),
      };
      return { ...item, quantity: item.quantity > 1 && item.quantity, field, drop: offer("drop", item.id) };
    }),
    add: offer("add"),
    fields: controls(ID, itemForm),
  };
}

const packMoves = {
  set: move({
    payload: v.partial(buildForm),
    may: isGM,
    make(turn, build) {
      Object.assign(turn.state.carrying, build);
      turn.log("exploration.log.capacity", { name: ownName(turn) });
    },
  }),
  size: move({
    payload: slotsForm,
    subject: "item",
    may: (scope, id) => isOwner(scope) && v.is(keySchema, id) && loadOf(scope).items.some((item) => item.id === id),
    make(turn, { slots }) {
      const { state, subject } = turn;
      const extra = state.extraGear[subject];
      if (extra) extra.slots = slots;
      else state.itemSlots[subject] = slots;
      turn.log("exploration.log.packed", { name: ownName(turn) });
    },
  }),
  add: move({
    payload: itemForm,
    may: isOwner,
    make(turn, item) {
      addEntry(turn, turn.state.extraGear, item);
      turn.log("exploration.log.packed", { name: ownName(turn) });
    },
  }),
  drop: onExtra(NO_PAYLOAD, isOwner, (_, __, turn) => {
    delete turn.state.extraGear[turn.subject];
    turn.log("exploration.log.packed", { name: ownName(turn) });
  }),
};

type PackMove = MoveName<typeof packMoves>;

export const pack = defineRecord({
  id: "pack",
  subsystem: ID,
  home: "actor",
  format: 1,
  schema,
  moves: packMoves,
  title: (scope) => phrase("exploration.packOf", { name: ownName(scope) }),
  advice(scope) {
    if (loadOf(scope).over > 0) return phrase("exploration.advice.over");
    return phrase(isOwner(scope) ? "exploration.advice.pack" : "exploration.advice.load");
  },
  view,
});
