// The GM's own stretches of country.
import {
  CAMPAIGN,
  defineRecord,
  entryAt,
  inSecret,
  isGM,
  keyed,
  LIMITS,
  movesOf,
  NO_PAYLOAD,
  phrase,
  recordOf,
  refuse,
  v,
  type MoveName,
  type Offer,
  type Tools,
  type ViewScope,
  type World,
} from "../../sdk";
import { addEntry, choice, controls, entryMoves, listControl, name, note, whole } from "../../sdk/forms";
import { isSameText } from "../../sdk/people";
import { mustBeRollTable, rollTableChoices, rollTableSchema } from "../../sdk/tables";
import type { Journey } from "./journey-state";
import { ID, WATCHES_A_DAY } from "./rules";

export const regionForm = v.object({
  name: name(),
  faces: choice([6, 8, 10, 12, 20], 10),
  every: whole(1, 7 * WATCHES_A_DAY, 2),
  rows: note(),
});
const regionSchema = v.object({ ...regionForm.entries, table: rollTableSchema });
const schema = v.object({ regions: keyed(regionSchema) });
type Regions = v.InferOutput<typeof schema>;

const onRegion = entryMoves("region", (state: Regions) => state.regions);

const moves = {
  add: inSecret(
    movesOf<Regions>()({
      payload: regionSchema,
      may: isGM,
      make(turn, region) {
        mustBeRollTable(turn.world, region.table);
        addEntry(turn, turn.state.regions, region);
        turn.log("exploration.log.region", { name: region.name });
      },
    }),
  ),
  edit: inSecret(
    onRegion(v.partial(regionSchema), isGM, (region, changes, { world, log }) => {
      mustBeRollTable(world, changes.table ?? "");
      Object.assign(region, changes);
      log("exploration.log.region", { name: region.name });
    }),
  ),
  remove: inSecret(
    onRegion(NO_PAYLOAD, isGM, ({ name }, _, { state, subject, log }) => {
      delete state.regions[subject];
      log("exploration.log.regionRemoved", { name });
    }),
  ),
};

export const regions = defineRecord({
  id: "regions",
  subsystem: ID,
  home: "world",
  private: true,
  format: 1,
  schema,
  secrets: { regions: () => true },
  moves,
  title: () => phrase("exploration.tab.regions"),
  onShelf: (scope) => regionsFragment(scope),
});

const regionsIn = (world: World) => recordOf(world, regions, CAMPAIGN)?.regions ?? {};

/** As much of a region as the travellers can tell, given its id or name. Null for "". */
export function regionNamed(world: World, wanted: string): Journey["region"] {
  if (!wanted) return null;
  const found = Object.entries(regionsIn(world)).find(([id, { name }]) => id === wanted || isSameText(name, wanted));
  const [id, { name, faces, every }] = found ?? refuse("exploration.refused.noRegion", { name: wanted });
  return { id, name, faces, every };
}

/** With what the GM has changed since they entered it. One that is gone, or that this user cannot read, is as it was. */
export function regionNow(world: World, entered: Journey["region"]): Journey["region"] {
  return entered && entryAt(regionsIn(world), entered.id) ? regionNamed(world, entered.id) : entered;
}

export function regionControl(world: World, chosen: Journey["region"], send?: Offer) {
  const all = { ...(chosen && { [chosen.id]: chosen }), ...regionsIn(world) };
  const choices = Object.entries(all).map(([value, { name }]) => ({ value, label: name }));
  const none = { value: "", label: phrase("exploration.noRegion") };
  return choices.length > 0 && listControl(ID, "region", [none, ...choices], chosen?.id ?? "", send);
}

/** From its RollTable, else its typed rows. "" if it has neither, or is gone. */
export async function drawnIn({ world, dice }: Pick<Tools, "world" | "dice">, id: string) {
  const { table = "", rows = "" } = entryAt(regionsIn(world), id) ?? {};
  const typed = rows.split("\n").flatMap((row) => row.trim() || []);
  const drawn = table && (await dice.draw(table));
  const text = (drawn || (typed.length > 0 ? await dice.pick(typed) : "")).slice(0, LIMITS.note);
  return { text, hasTableFailed: !!table && !drawn };
}

type RegionsScope = ViewScope<Regions, MoveName<typeof moves>>;
export const regionsFragment = (scope: RegionsScope) => ({ template: "exploration/regions", view: regionsView(scope) });

function regionsView({ world, state, offer }: RegionsScope) {
  const tables = [{ value: "", label: phrase("exploration.typedRows") }, ...rollTableChoices(world)];
  return {
    regions: Object.entries(state.regions).map(([id, region]) => {
      const send = offer("edit", id);
      const { rows, ...fields } = controls(ID, regionForm, region, send);
      const isGone = !tables.some(({ value }) => value === region.table);
      // Listed, or the choice would read "None" and could not be changed to that.
      const choices = isGone ? [...tables, { value: region.table, label: phrase("exploration.goneTable") }] : tables;
      return {
        id,
        name: region.name,
        fields,
        rows: rows && { ...rows, isLong: true },
        table: choices.length > 1 && listControl(ID, "table", choices, region.table, send),
        isGone,
        isBare: (isGone || !region.table) && !region.rows.trim(),
        remove: offer("remove", id),
      };
    }),
    add: offer("add"),
  };
}
