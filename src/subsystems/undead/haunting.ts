import * as v from "valibot";
import { phrase } from "../../engine/phrase";
import type { RecordProcedure } from "../../engine/procedure";
import { ID } from "./state";

const schema = v.object({ spookiness: v.optional(v.pipe(v.number(), v.integer())) });

/** An actor's spookiness, for other macros to read. The graveyard keeps it up to date. */
export const haunting: RecordProcedure<v.InferOutput<typeof schema>> = {
  id: "haunting",
  subsystem: ID,
  lifetime: "record",
  home: "actor",
  private: true,
  format: 1,
  schema,
  moves: {},
  title: () => phrase("undead.flag.spookiness"),
};
