import { defineRecord, phrase, v } from "../../sdk";
import { ID } from "./state";

const schema = v.object({ spookiness: v.optional(v.pipe(v.number(), v.integer())) });

/** An actor's spookiness, for other macros to read. The graveyard keeps it up to date. */
export const haunting = defineRecord({
  id: "haunting",
  subsystem: ID,
  home: "actor",
  private: true,
  format: 1,
  schema,
  moves: {},
  title: () => phrase("undead.flag.spookiness"),
});
