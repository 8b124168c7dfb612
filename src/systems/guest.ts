import * as v from "valibot";
import { factsSchema } from "../engine/facts";
import { keySchema, readInput } from "../engine/input";
import { tidyPath } from "./mapping";
import type { GameSystem } from "./read";

const definitionSchema = v.object({
  read: v.function(),
  isCharacter: v.optional(v.function()),
  write: v.optional(v.function()),
});

const editsSchema = v.optional(
  v.array(
    v.object({
      item: v.optional(keySchema),
      path: v.pipe(v.string(), v.transform(tidyPath)),
      value: v.union([v.pipe(v.number(), v.finite()), v.string(), v.boolean(), v.null(), v.array(v.unknown())]),
    }),
  ),
  [],
);

/** A system that another module has described. Its faults cost the facts, and never a window or a move. */
export function guestSystem(givenId: unknown, definition: unknown): [string, GameSystem] {
  const { id } = readInput(v.object({ id: keySchema }), { id: givenId }, "system");
  const { read, isCharacter, write } = readInput(definitionSchema, definition, "system");
  let hasWarned = false;
  function safely<T>(call: () => T, instead: T): T {
    try {
      return call();
    } catch (error) {
      if (!hasWarned) console.warn(`Tesserae | The system registered as "${id}" failed:`, error);
      hasWarned = true;
      return instead;
    }
  }
  return [
    id,
    {
      read: ({ live }) => safely(() => v.parse(factsSchema, read(live)), {}),
      isCharacter: isCharacter && ((actor) => safely(() => Boolean(isCharacter(actor)), false)),
      write:
        write && (({ live }, sheetChange) => safely(() => v.parse(editsSchema, write(live, { ...sheetChange })), [])),
    },
  ];
}
