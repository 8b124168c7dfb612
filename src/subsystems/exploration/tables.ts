import {
  CAMPAIGN,
  defineRecord,
  HOUSE_RULE,
  isGM,
  LIMITS,
  movesOf,
  phrase,
  recordOf,
  v,
  type Tools,
  type Word,
} from "../../sdk";
import { isShut } from "../../sdk/secrets";
import { mustBeRollTable, rollTableControl, rollTableSchema, rowFor, tableOf } from "../../sdk/tables";
import { ID, RESULTS, TERRAINS, type Terrain } from "./rules";

const table = tableOf(ID, "wandering", [
  { id: "ambush", from: 1, to: 1 },
  { id: "creature", from: 2, to: 2 },
  { id: "den", from: 3, to: 3 },
  { id: "sound", from: 4, to: 4 },
  { id: "tracks", from: 5, to: 5 },
  { id: "remains", from: 6, to: 6 },
]);

/** The GM's own rows say what lurks out there. */
export const wandering = { ...table, record: { ...table.record, secrets: { wanderingTable: () => true } } };

const choicesSchema = v.object(v.entriesFromList(TERRAINS, rollTableSchema));
const schema = v.object({ wanderingRollTables: v.optional(choicesSchema, {}) });
type Wilds = v.InferOutput<typeof schema>;

/** Which of Foundry's tables stands in for ours, in each terrain. */
export const wilds = defineRecord({
  id: "wilds",
  subsystem: ID,
  ...HOUSE_RULE,
  format: 1,
  schema,
  moves: {
    choose: movesOf<Wilds>()({
      payload: v.partial(choicesSchema),
      may: isGM,
      make({ world, state, log }, tables) {
        for (const uuid of Object.values(tables)) mustBeRollTable(world, uuid ?? "");
        Object.assign(state.wanderingRollTables, tables);
        log("exploration.log.tables");
      },
    }),
  },
  title: () => phrase("exploration.flag.wanderingRollTables"),
  editor: ({ world, state, offer }) => ({
    template: "exploration/wilds",
    view: {
      hasTables: world.rollTables().length > 0,
      fields: TERRAINS.map((terrain) =>
        rollTableControl(world, ID, terrain, state.wanderingRollTables[terrain], offer("choose")),
      ),
    },
  }),
});

/** A RollTable that is gone, or gives nothing, leaves the word to our own table, and says so. */
export async function resultOf(
  { world, dice }: Pick<Tools, "world" | "dice">,
  terrain: Terrain,
  face: number,
): Promise<Word> {
  if (face > RESULTS) return phrase("exploration.nothing");
  const row = wandering.label(rowFor(wandering.rows(world), face));
  const ours = isShut(world.flags(CAMPAIGN), ["wanderingTable"]) ? phrase("exploration.tableShut", { ours: row }) : row;
  const chosen = recordOf(world, wilds, CAMPAIGN)?.wanderingRollTables[terrain];
  if (!chosen) return (await wandering.drawn({ world, dice })) ?? ours;
  return (await dice.draw(chosen)).slice(0, LIMITS.note) || phrase("exploration.tableSilent", { ours });
}
