import {
  CAMPAIGN,
  defineRecord,
  entryAt,
  HOUSE_RULE,
  isGM,
  keyed,
  NO_PAYLOAD,
  phrase,
  recordOf,
  v,
  valueAt,
  type MoveName,
  type ViewScope,
  type Word,
  type World,
} from "../../sdk";
import { controls, entryMoves, line, listMoves, name, toggle, whole } from "../../sdk/forms";
import { ID } from "./rules";

const OUR_CONDITIONS = ["disarmed", "prone", "held", "blinded", "lamed"];

const FORMS = {
  places: v.object({
    name: name(),
    isFilthy: toggle(),
    isDenOfVice: toggle(),
    isHaunted: toggle(),
    isUnwholesome: toggle(),
  }),
  ownVices: v.object({ name: name(), consequence: line(), days: whole(0, 9999, 1) }),
  conditions: v.object({ name: name(), effect: line() }),
};

const placeSchema = v.object({
  ...FORMS.places.entries,
  /** Vice that characters indulged here before this count went up no longer soils it. */
  cleansings: whole(0, 1_000_000, 0),
});

const schema = v.object({
  restingPlaces: keyed(placeSchema),
  ownVices: keyed(FORMS.ownVices),
  conditions: keyed(FORMS.conditions),
});
type Lore = v.InferOutput<typeof schema>;

type List = keyof typeof FORMS;
const listOf = (lore: Lore, list: List): Record<string, { name: string }> =>
  list === "places" ? lore.restingPlaces : lore[list];
const MOVE_NAMES = { places: "Place", ownVices: "Vice", conditions: "Condition" } as const;
const LISTS = ["places", "ownVices", "conditions"] as const;

function movesOn(list: List) {
  const form: v.ObjectSchema<v.ObjectEntries & { name: ReturnType<typeof name> }, undefined> = FORMS[list];
  return listMoves((lore: Lore) => listOf(lore, list), form, { logged: "vigor.log" });
}

const [places, vices, conditions] = [movesOn("places"), movesOn("ownVices"), movesOn("conditions")];

/** Each character keeps their own note of where they indulged, since a record on an actor can touch nothing else. */
function isSoiled(world: World, id: string, cleansings: number): boolean {
  return world
    .actors()
    .some(({ uuid, original }) => !original && valueAt(world.flags(uuid), ["vices", "soiled", id]) === cleansings);
}

export function placeIn(world: World, id: string) {
  const place = entryAt(loreOf(world).restingPlaces, id);
  if (!place) return undefined;
  const hasSeenVice = isSoiled(world, id, place.cleansings);
  return {
    ...place,
    hasSeenVice,
    isClean: !(place.isFilthy || place.isDenOfVice || place.isHaunted || place.isUnwholesome || hasSeenVice),
  };
}

function view({ world, state, offer }: ViewScope<Lore, LoreMove>) {
  const lists = LISTS.map((list) => ({
    list,
    add: offer(`add${MOVE_NAMES[list]}`),
    entries: Object.entries(listOf(state, list)).map(([id, entry]) => {
      const place = list === "places" ? placeIn(world, id) : undefined;
      return {
        id,
        name: entry.name,
        place,
        fields: controls(ID, FORMS[list], entry, offer(`edit${MOVE_NAMES[list]}`, id)),
        cleanse: place?.hasSeenVice && offer("cleanse", id),
        remove: offer(`remove${MOVE_NAMES[list]}`, id),
      };
    }),
  }));
  return { lists };
}

const vigorLoreMoves = {
  addPlace: places.add,
  editPlace: places.edit,
  removePlace: places.remove,
  addVice: vices.add,
  editVice: vices.edit,
  removeVice: vices.remove,
  addCondition: conditions.add,
  editCondition: conditions.edit,
  removeCondition: conditions.remove,
  cleanse: entryMoves("place", (lore: Lore) => lore.restingPlaces)(NO_PAYLOAD, isGM, (place, _, { log }) => {
    place.cleansings += 1;
    log("vigor.log.edited", { name: place.name });
  }),
};

type LoreMove = MoveName<typeof vigorLoreMoves>;

/** The GM's own places, vices and named conditions. */
export const vigorLore = defineRecord({
  id: "vigor-lore",
  subsystem: ID,
  ...HOUSE_RULE,
  format: 1,
  schema,
  moves: vigorLoreMoves,
  title: () => phrase("vigor.tab.lore"),
  view,
});

export function loreOf(world: World): Lore {
  return recordOf(world, vigorLore, CAMPAIGN) ?? v.parse(schema, {});
}

/** Ours, then the GM's. */
export function conditionsIn(world: World): { id: string; name: Word; effect: Word }[] {
  return [
    ...OUR_CONDITIONS.map((id) => ({
      id,
      name: phrase(`vigor.condition.${id}.name`),
      effect: phrase(`vigor.condition.${id}.effect`),
    })),
    ...Object.entries(loreOf(world).conditions).map(([id, condition]) => ({ id, ...condition })),
  ];
}
