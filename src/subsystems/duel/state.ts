import { keyed, v } from "../../sdk";
import { SUITS } from "../../sdk/dice";
import { choice, line, note, toggle, wholeNumber } from "../../sdk/forms";
import { personSchema } from "../../sdk/people";

export const ID = "duel";

export const SEATS = ["A", "B"] as const;
export type Seat = (typeof SEATS)[number];
export const seatSchema = v.picklist(SEATS);

export const SURRENDER = 0;
export const [JACK, QUEEN, KING] = [11, 12, 13];
export const RANKS = Array.from({ length: KING }, (_, index) => index + 1);
export const INJURY_ROWS = 10;

const rankSchema = wholeNumber(1, KING);
export const bidSchema = wholeNumber(SURRENDER, KING);

/** Whose suit it is, then its rank: "A6". */
export type Prize = `${Seat}${number}`;
export const PRIZES = SEATS.flatMap((seat) => RANKS.map((rank): Prize => `${seat}${rank}`));
const prizeSchema = v.picklist(PRIZES);

export const rowForm = v.object({ text: line(), lethal: toggle() });

/** What each prize from 1 to 10 would cost. A row with no text has the words of the table that `base` names. */
export const stakesSchema = v.object({
  name: line(),
  base: choice(["physical", "wizards", "nobles"], "physical"),
  rows: v.pipe(v.array(rowForm), v.length(INJURY_ROWS)),
});
export type Stakes = v.InferOutput<typeof stakesSchema>;

const duellistSchema = v.object({
  ...personSchema.entries,
  isAutomatic: v.boolean(),
  stakes: stakesSchema,
  /** With a tarot deck, the suits of their hand and of their stake. */
  suits: v.object({ hand: v.picklist(SUITS), stake: v.picklist(SUITS) }),
  /** Without the surrender card, which is always there. */
  hand: v.array(rankSchema),
  /** Since hands last came back. */
  played: v.array(rankSchema),
});
export type Duellist = v.InferOutput<typeof duellistSchema>;

const injurySchema = v.object({
  seat: seatSchema,
  prize: prizeSchema,
  round: v.number(),
  detail: line(),
  byGm: v.boolean(),
});
export type Injury = v.InferOutput<typeof injurySchema>;

export const deckField = () => choice(["playing", "tarot"], "playing");
export const epilogueForm = v.object({ epilogue: note() });

export const duelSchema = v.object({
  deck: deckField(),
  A: duellistSchema,
  B: duellistSchema,
  /** Not yet turned over, and in no order. */
  prizes: v.array(prizeSchema),
  reshuffle: v.array(prizeSchema),
  round: v.number(),
  /** The prize that is being bid for. Null between rounds, when the duellists may talk. */
  prize: v.nullable(prizeSchema),
  last: v.nullable(
    v.object({
      bids: v.object({ A: bidSchema, B: bidSchema }),
      turned: v.array(prizeSchema),
      regained: v.array(v.object({ seat: seatSchema, rank: rankSchema })),
      handsCameBack: v.boolean(),
    }),
  ),
  injuries: keyed(injurySchema),
  ending: v.nullable(v.picklist(["lethal", "surrender", "spent", "interrupted"])),
  ...epilogueForm.entries,
});
export type Duel = v.InferOutput<typeof duelSchema>;
