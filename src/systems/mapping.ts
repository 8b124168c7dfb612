import * as v from "valibot";
import { CORE } from "../engine/definition/catalog";
import { defineRecord } from "../engine/definition/define";
import { HOUSE_RULE, isGM, movesOf } from "../engine/definition/procedure";
import { pathKeySchema } from "../engine/input";
import { phrase, refuse } from "../engine/phrase";
import { CAMPAIGN, type World } from "../engine/world";
import { line } from "../parts/forms/field";
import { MAPPED, type Paths } from "./paths";
import { at } from "./read";

const pathsForm = v.partial(v.object(v.entriesFromList(MAPPED, line())));

const schema = v.object({ paths: v.optional(pathsForm, {}) });
type Mapping = v.InferOutput<typeof schema>;

/** A path as it stands under `system`, however it was copied: `@hp`, `actor.system.hp`, `data.hp` or `hp`. */
export function tidyPath(typed: string): string {
  return typed
    .trim()
    .replace(/^["'`]|["'`]$/g, "")
    .replace(/^@|^(actor\.)?(system|data)\./, "");
}

/** Whether it can be written as well as read. */
export function isPath(path: string): boolean {
  return path.split(".").every((key) => v.is(pathKeySchema, key));
}

/** Where the GM has said that the game system keeps each fact. */
export const mapping = defineRecord({
  id: "mapping",
  subsystem: CORE,
  ...HOUSE_RULE,
  // Format 2 has more facts, all optional.
  format: 2,
  schema,
  moves: {
    map: movesOf<Mapping>()({
      payload: pathsForm,
      may: isGM,
      make({ state, log }, given) {
        for (const fact of MAPPED.filter((each) => given[each] !== undefined)) {
          const path = tidyPath(given[fact] ?? "");
          if (path && (/\s/.test(path) || !isPath(path))) refuse("system.badPath", { path });
          state.paths[fact] = path || undefined;
          log("system.mapped", { fact: phrase(`core.field.${fact}`) });
        }
      },
    }),
  },
  title: () => phrase("system.title"),
});

/** Read for every fact of every actor, so without the ledger around it. */
export function pathsIn(world: World): Paths {
  return v.parse(v.fallback(pathsForm, {}), at(world.flags(CAMPAIGN), "paths"));
}
