import {
  CAMPAIGN,
  defineRecord,
  entryAt,
  HOUSE_RULE,
  isGM,
  keyed,
  LIMITS,
  load,
  movesOf,
  NO_PAYLOAD,
  phrase,
  recordOf,
  refuse,
  v,
  type MoveName,
  type Tools,
  type Word,
  type World,
} from "../../sdk";
import { entryMoves, name, wholeNumber } from "../../sdk/forms";
import { defenderOf, rankOf } from "./rules";
import { ID, INJURY_ROWS, rowForm, stakesSchema, type Duel, type Prize, type Stakes } from "./state";

const LETHAL_ROWS = { physical: [10], wizards: [9, 10], nobles: [9] };

function standard(base: Stakes["base"]): Stakes {
  const rows = Array.from({ length: INJURY_ROWS }, (_, index) => ({
    text: "",
    lethal: LETHAL_ROWS[base].includes(index + 1),
  }));
  return { name: "", base, rows };
}

const STANDARD = { physical: standard("physical"), wizards: standard("wizards"), nobles: standard("nobles") };

export function stakesName({ name, base }: Stakes): Word {
  return name || phrase(`duel.stakes.${base}.name`);
}

export function standardRow({ base }: Stakes, rank: number): Word {
  return phrase(`duel.stakes.${base}.${rank}`);
}

/** From the table of whoever's suit it is, also when a tie makes both suffer it. */
export function costOf(duel: Duel, prize: Prize): Word {
  const { stakes } = duel[defenderOf(prize)];
  const rank = rankOf(prize);
  return rank > INJURY_ROWS ? phrase(`duel.court.${rank}`) : stakes.rows[rank - 1]?.text || standardRow(stakes, rank);
}

const schema = v.object({ stakes: keyed(stakesSchema) });
export type Shelf = v.InferOutput<typeof schema>;
const onStakes = entryMoves("table of stakes", (shelf: Shelf) => shelf.stakes);

const shelfMoves = {
  add: movesOf<Shelf>()({
    payload: v.object({ name: name(), from: v.optional(v.string(), "physical") }),
    may: isGM,
    make({ state, world, newId, log }, { name, from }) {
      state.stakes[newId()] = { ...stakesNamed(world, from), name };
      log("duel.log.stakesAdded", { name });
    },
  }),
  edit: onStakes(
    v.partial(v.object({ name: name(), rows: stakesSchema.entries.rows })),
    isGM,
    (stakes, edited, { log }) => {
      Object.assign(stakes, edited);
      log("duel.log.stakesEdited", { name: stakes.name });
    },
  ),
  editRow: onStakes(
    v.object({ rank: wholeNumber(1, INJURY_ROWS), ...v.partial(rowForm).entries }),
    isGM,
    ({ name, rows }, { rank, ...edited }, { log }) => {
      Object.assign(rows[rank - 1] ?? {}, edited);
      log("duel.log.stakesEdited", { name });
    },
  ),
  remove: onStakes(NO_PAYLOAD, isGM, ({ name }, _, { state, subject, log }) => {
    delete state.stakes[subject];
    log("duel.log.stakesRemoved", { name });
  }),
};

export type ShelfMove = MoveName<typeof shelfMoves>;

/** The GM's own stakes tables. A duel takes a copy, so that editing one changes no duel under way. */
export const shelf = defineRecord({
  id: "stakes",
  subsystem: ID,
  ...HOUSE_RULE,
  format: 1,
  schema,
  moves: shelfMoves,
  title: () => phrase("duel.flag.stakes"),
});

/** RollTables that say what each of 1 to 10 costs, and nothing more. The 10 is lethal. */
function rollTableStakes(world: World, only?: string): Record<string, Stakes> {
  const tables = world.rollTables().filter(({ uuid }) => only === undefined || uuid === only);
  const fitting = tables.flatMap(({ uuid, name }): [string, Stakes][] => {
    const results = world.rowsOfTable(uuid);
    const rows = STANDARD.physical.rows.map(({ lethal }, index) => {
      const text = results.find(({ from, to }) => from <= index + 1 && index + 1 <= to)?.text ?? "";
      return { lethal, text: text.slice(0, LIMITS.name) };
    });
    const isTen = rows.every(({ text }) => text) && results.every(({ to }) => to <= INJURY_ROWS);
    return isTen ? [[uuid, { name: name.slice(0, LIMITS.name), base: "physical", rows }]] : [];
  });
  return Object.fromEntries(fitting);
}

export function allStakes(world: World): Record<string, Stakes> {
  return { ...STANDARD, ...recordOf(world, shelf, CAMPAIGN)?.stakes, ...rollTableStakes(world) };
}

export function stakesNamed(world: World, id: string): Stakes {
  const found =
    entryAt<Stakes>({ ...STANDARD, ...rollTableStakes(world, id) }, id) ??
    entryAt(load(world, shelf, CAMPAIGN).state.stakes, id);
  return structuredClone(found ?? refuse("duel.refused.noStakes", { id }));
}

/** For a duel that begins: a RollTable's rows have the rolls in them made now, once. */
export async function stakesRolled({ world, dice }: Pick<Tools, "world" | "dice">, id: string): Promise<Stakes> {
  const stakes = stakesNamed(world, id);
  for (const [index, row] of id.includes("RollTable.") ? stakes.rows.entries() : [])
    row.text = (await dice.draw(id, { total: index + 1 })).slice(0, LIMITS.name) || row.text;
  return stakes;
}
