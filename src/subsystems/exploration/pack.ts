import * as v from "valibot";
import { keyed, keySchema } from "../../engine/input";
import { phrase } from "../../engine/phrase";
import { isGM, movesOf, NO_PAYLOAD, type RecordProcedure, type Scope } from "../../engine/procedure";
import type { Sight } from "../../engine/sight";
import { addEntry, entryMoves } from "../../parts/entries";
import { amount, choice, controls, name, wholeOrBlank } from "../../parts/field";
import { ownName } from "../../parts/person";
import { isOwner } from "../../parts/sheet";
import { factor, sum, tally, tallyView } from "../../parts/tally";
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
const onExtra = entryMoves((pack: Pack) => pack.extraGear);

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

function view(sight: Sight<Pack>) {
  const { state, offer } = sight;
  const { items, capacity, used, over } = loadOf(sight);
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

export const pack: RecordProcedure<Pack> = {
  id: "pack",
  subsystem: ID,
  lifetime: "record",
  home: "actor",
  format: 1,
  schema,
  moves: {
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
  },
  title: (scope) => phrase("exploration.packOf", { name: ownName(scope) }),
  view,
};
