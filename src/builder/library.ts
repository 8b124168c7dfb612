// The GM's own procedures, as the campaign's records keep them.
import * as v from "valibot";
import { BUILDER, GUEST_MARK, OWN } from "../engine/definition/catalog";
import { readStored } from "../engine/input";
import { memo } from "../engine/memo";
import { mustBeUnlocked } from "../engine/secrets/secret";
import {
  attempt,
  CAMPAIGN,
  defineRecord,
  entryAt,
  HOUSE_RULE,
  inSecret,
  isGM,
  keyed,
  load,
  movesOf,
  NO_PAYLOAD,
  phrase,
  recordOf,
  refuse,
  type Viewer,
  type World,
} from "../sdk";
import { entryMoves, inOrder, nextSerial, toggle } from "../sdk/forms";
import { readDefinitions, slugOf, storedText } from "./definition/file";
import { definitionFrom, definitionSchema, FORMAT, MOST, type Definition } from "./definition/schema";
import { openPart } from "./definition/secrecy";
import { lifetimeOf } from "./definition/walk";

export { BUILDER };

const listedSchema = v.object({
  serial: v.number(),
  lifetime: v.picklist(["check", "record", "play"]),
  /** What players' browsers may read of it, as JSON. */
  open: v.string(),
  /** That is all of it. */
  isWhole: v.boolean(),
  /** An erased one keeps its name and picture, for its old cards and its lines on the timeline. */
  status: v.picklist(["on", "removed", "erased"]),
});
type Listed = v.InferOutput<typeof listedSchema>;

const schema = v.object({ ownProcedures: keyed(listedSchema), ownSecrets: keyed(v.string()) });
type Library = v.InferOutput<typeof schema>;

const textSchema = v.pipe(v.string(), v.parseJson(), definitionSchema);
const read = memo<Definition>(3 * MOST.procedures);

/** The same object for the same text, so that its formulas are parsed once. */
export const definitionIn = (text: string) => read(text, text, () => readStored(textSchema, text));

export const idOf = (slug: string) => `${OWN}${GUEST_MARK}${slug}` as const;

function put(state: Library, definition: Definition, status: Listed["status"]): void {
  const { id } = definition;
  const [open, whole] = [storedText(openPart(definition)), storedText(definition)];
  const serial = entryAt(state.ownProcedures, id)?.serial ?? nextSerial(state.ownProcedures);
  state.ownProcedures[id] = { serial, lifetime: lifetimeOf(definition), open, isWhole: open === whole, status };
  if (open === whole) delete state.ownSecrets[id];
  else state.ownSecrets[id] = whole;
}

const wholeText = ({ ownSecrets }: Library, slug: string, listed: Listed) =>
  listed.isWhole ? listed.open : entryAt(ownSecrets, slug);

/** Foundry's flags cannot have these as keys. */
const BARRED = ["constructor", "prototype"];

/** A file that names no id goes by its title. */
export const slugFor = ({ id, title }: Definition) => slugOf(id || title, BARRED, "own");

export const freeSlug = (world: World, { id, title }: Definition, more: readonly string[] = []) =>
  slugOf(
    id || title,
    [...BARRED, ...more, ...Object.keys(recordOf(world, library, CAMPAIGN)?.ownProcedures ?? {})],
    "own",
  );

/** Each with its id. Two of one title in one file are both kept. */
export function withSlugs(definitions: readonly Definition[]): Definition[] {
  const taken = definitions.map(({ id }) => (id && !BARRED.includes(id) ? id : ""));
  return definitions.map((each, index) => ({ ...each, id: (taken[index] ||= slugOf(slugFor(each), taken, "own")) }));
}

function standingOf(state: Library, definition: Definition): "new" | "same" | "other" {
  const listed = entryAt(state.ownProcedures, definition.id);
  if (!listed || listed.status === "erased") return "new";
  return wholeText(state, definition.id, listed) === storedText(definition) ? "same" : "other";
}

/** Whether the library has this very definition, another under its id, or none. */
export const standingIn = (world: World, definition: Definition) =>
  standingOf(load(world, library, CAMPAIGN).state, definition);

const onListed = entryMoves("id of a procedure, without tesserae_", (state: Library) => state.ownProcedures);

const changing = (from: Listed["status"], to: Listed["status"]) =>
  inSecret(
    onListed(
      NO_PAYLOAD,
      (scope, { status }) => isGM(scope) && status === from,
      (listed, _, { state, subject, log }) => {
        const { title, picture } = definitionIn(listed.open);
        if (to === "erased") put(state, definitionFrom({ format: FORMAT, id: subject, title, picture }), to);
        else listed.status = to;
        log(`builder.library.${to}`, { name: title });
      },
    ),
  );

export const library = defineRecord({
  id: "own-procedures",
  subsystem: BUILDER,
  ...HOUSE_RULE,
  format: 1,
  schema,
  secrets: { ownSecrets: () => true },
  moves: {
    save: inSecret(
      movesOf<Library>()({
        payload: v.object({ json: v.string(), replace: toggle() }),
        isImport: true,
        may: isGM,
        make({ state, log }, { json, replace }) {
          const definitions = withSlugs(readDefinitions(json));
          for (const definition of definitions) {
            if (!replace && standingOf(state, definition) === "other")
              refuse("builder.library.taken", { name: definition.title });
            put(state, definition, "on");
          }
          if (Object.values(state.ownProcedures).filter(({ status }) => status !== "erased").length > MOST.procedures)
            refuse("core.refused.listFull", { limit: MOST.procedures });
          log("builder.library.saved", { names: definitions.map(({ title }) => title) });
        },
      }),
    ),
    remove: changing("on", "removed"),
    restore: changing("removed", "on"),
    erase: changing("removed", "erased"),
  },
  title: () => phrase("builder.library.title"),
});

/** One of the library's procedures, as one user has it. */
export interface Own extends Omit<Listed, "open" | "isWhole"> {
  slug: string;
  open: Definition;
  /** Undefined for a player, and in a browser without the key, unless there is nothing secret in it. */
  whole: Definition | undefined;
}

function ownOf(state: Library, slug: string, listed: Listed, isGm: boolean): Own {
  const text = isGm || listed.isWhole ? wholeText(state, slug, listed) : undefined;
  return {
    ...listed,
    slug,
    open: definitionIn(listed.open),
    whole: text === undefined ? undefined : definitionIn(text),
  };
}

/** Those that can be read, oldest first. */
export function ownProcedures({ world, user }: Viewer): Own[] {
  const state = recordOf(world, library, CAMPAIGN);
  if (!state) return [];
  return inOrder(state.ownProcedures).flatMap(
    ([slug, listed]) => attempt(() => ownOf(state, slug, listed, user.isGM)).value ?? [],
  );
}

export function ownNamed(world: World, slug: string, isGm: boolean): Own {
  const { state } = load(world, library, CAMPAIGN);
  return ownOf(state, slug, entryAt(state.ownProcedures, slug) ?? refuse("core.refused.gone"), isGm);
}

/** For a move, whoever makes it. */
export function wholeOf(world: World, slug: string): Definition {
  const { whole, open, status } = ownNamed(world, slug, true);
  if (status !== "on") refuse("builder.library.isRemoved", { name: open.title });
  return whole ?? withoutKey(world);
}

export function withoutKey(world: World): never {
  if (!world.self().isGM) refuse("core.refused.noGm");
  mustBeUnlocked(world);
  return refuse("core.refused.unreadable");
}
