import { keyed, keySchema, LIMITS, v } from "../../sdk";
import { choice, line, name, note, toggle } from "../../sdk/forms";
import { boxSchema, secretOf } from "../../sdk/secrets";

export const ID = "worldbuilding";

const LONGEST_BELIEF = 1000;
const LONGEST_TRUTH = 1000;

export const beliefForm = v.object({ text: note(LONGEST_BELIEF) });

/** With no text, a pass. */
const postSchema = v.object({ serial: v.number(), ...beliefForm.entries });

/** On a player's own user, so that they can post with no GM online. */
export const voiceSchema = v.object({ posts: keyed(postSchema) });
export type Voice = v.InferOutput<typeof voiceSchema>;

const beliefSchema = v.object({ ...postSchema.entries, by: keySchema, author: name() });
export type Belief = v.InferOutput<typeof beliefSchema>;

export const truthForm = v.object({
  verdict: choice(["undecided", "true", "partly", "false"], "undecided"),
  truth: note(LONGEST_TRUTH),
});
export type Truth = v.InferOutput<typeof truthForm>;
/** Room for the longest, so that size does not tell a plain "true" from a tangled story. */
export const secretTruth = secretOf(truthForm, 128 + 3 * LONGEST_TRUTH);

/** What the GM has made of a belief. */
const glossSchema = v.object({
  wording: note(LONGEST_BELIEF),
  isStruck: toggle(),
  secret: v.optional(v.nullable(boxSchema), null),
  revealed: v.optional(v.nullable(truthForm), null),
});
export type Gloss = v.InferOutput<typeof glossSchema>;
export const NO_GLOSS: Gloss = v.parse(glossSchema, {});

export const groundForm = v.object({ map: note(2000), area: line(), mode: choice(["table", "online"], "table") });

export const loreSchema = v.object({
  worldbuilding: v.optional(
    v.object({
      ...groundForm.entries,
      isOpen: toggle(),
      /** User ids, clockwise from the player who is newest to the hobby. */
      players: v.optional(v.pipe(v.array(keySchema), v.maxLength(LIMITS.roster)), () => []),
      /** The serial of this round's first post. */
      from: v.optional(v.number(), 1),
      /** The ids of the journal entry and page that were exported last. */
      entry: line(),
      page: line(),
      /** The belief whose truth came out last. */
      latest: line(),
    }),
    {},
  ),
  /** A copy of every player's posts, which outlasts their user. */
  beliefs: keyed(beliefSchema),
  glosses: keyed(glossSchema),
});
export type Lore = v.InferOutput<typeof loreSchema>;

/** Only a web address becomes a link. Anything else, such as the name of a file, stays text. */
export function linkTo(map: string): string | undefined {
  return /^https?:\/\/\S+$/i.test(map) ? map : undefined;
}
