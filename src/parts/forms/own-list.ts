import * as v from "valibot";
import { defineRecord } from "../../engine/definition/define";
import { HOUSE_RULE, isGM, movesOf, NO_PAYLOAD, type Turn } from "../../engine/definition/procedure";
import { keyed, type Schema } from "../../engine/input";
import { phrase, refuse, type Word } from "../../engine/phrase";
import { recordOf } from "../../engine/storage/load";
import { CAMPAIGN, type World } from "../../engine/world";
import { isSameText } from "../people/person";
import { addEntry, entryMoves } from "./entries";
import { controls } from "./field";

type Form<Entry> = Schema<Entry> & v.ObjectSchema<v.ObjectEntries, undefined>;

/** The GM's moves on a list of named things. No two may have one name, nor one of those that are `taken`. */
export function listMoves<State, Entry extends { name: string }>(
  listOf: (state: State) => Record<string, { name: string }>,
  form: Form<Entry>,
  { taken = [], logged = "core.own" }: { taken?: readonly Word[]; logged?: string },
) {
  const onEntry = entryMoves("entry", listOf);
  const mustBeNew = ({ world, state }: Turn<State>, entry: { name: string }) => {
    const others = Object.values(listOf(state)).flatMap((each) => (each === entry ? [] : each.name));
    if ([...others, ...taken].some((each) => isSameText(world.say(each), entry.name)))
      refuse("core.own.twice", { name: entry.name });
  };
  return {
    add: movesOf<State>()<Entry>({
      payload: form,
      may: isGM,
      make(turn, entry) {
        mustBeNew(turn, entry);
        addEntry(turn, listOf(turn.state), entry);
        turn.log(`${logged}.added`, { name: entry.name });
      },
    }),
    edit: onEntry(v.partial(form), isGM, (entry, changes, turn) => {
      Object.assign(entry, changes);
      if ("name" in changes) mustBeNew(turn, entry);
      turn.log(`${logged}.edited`, { name: entry.name });
    }),
    remove: onEntry(NO_PAYLOAD, isGM, ({ name }, _, { state, subject, log }) => {
      delete listOf(state)[subject];
      log(`${logged}.removed`, { name });
    }),
  };
}

/** Named things that the GM adds to a subsystem's own, kept in the campaign's flag `flag`. */
export function ownListOf<Entry extends { name: string }>(
  subsystem: string,
  id: string,
  flag: string,
  form: Form<Entry>,
  /** `words` is whose labels its fields have, and `taken` the names of the subsystem's own. */
  { words = subsystem, taken = [] }: { words?: string; taken?: readonly Word[] } = {},
) {
  type State = Record<string, Record<string, Entry>>;
  const schema: Schema<State> = v.object({ [flag]: keyed<Schema<Entry>>(form) });
  const listOf = (state: State) => state[flag] ?? {};

  const record = defineRecord({
    id,
    subsystem,
    ...HOUSE_RULE,
    format: 1,
    schema,
    moves: listMoves(listOf, form, { taken }),
    title: () => phrase(`${subsystem}.flag.${flag}`),
    editor: ({ state, offer }) => ({
      template: "own-list",
      view: {
        rows: byName(state).map(([key, entry]) => ({
          key,
          name: entry.name,
          fields: controls(words, form, entry, offer("edit", key)),
          remove: offer("remove", key),
        })),
        fields: controls(words, form),
        add: offer("add"),
      },
    }),
  });

  const byName = (state: State | undefined) =>
    Object.entries(listOf(state ?? {})).sort(([, a], [, b]) => a.name.localeCompare(b.name));

  return {
    record,
    entries: (world: World): Entry[] => byName(recordOf(world, record, CAMPAIGN)).map(([, entry]) => entry),
  };
}
