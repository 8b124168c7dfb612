import { keyed, keySchema, v } from "../../sdk";
import { choice, line, toggle, whole, wholeOrBlank } from "../../sdk/forms";
import { personSchema } from "../../sdk/people";
import { KINDS, SQUARES } from "./chess";

export const ID = "mass-combat";

export const SIDES = ["white", "black"] as const;
export type Side = (typeof SIDES)[number];
export const sideSchema = v.picklist(SIDES);
export const squareSchema = v.picklist(SQUARES);

/** A commander is one of these, or a player's id. */
export const [GM, AUTOMATIC] = ["gm", "automatic"];

const count = () => wholeOrBlank(0, 32);

export const armyForm = v.object({
  name: line(),
  siege: toggle(),
  stronghold: toggle(),
  champions: choice([0, 1, 2], 0),
  wizards: choice([0, 1, 2], 0),
  terror: toggle(),
  weaklings: whole(0, 1e12, 1000),
  general: choice(["incompetent", "ordinary", "decent", "brilliant"], "ordinary"),
  player: choice(["poor", "ordinary", "good", "great"], "ordinary"),
  unready: toggle(),
  commander: v.optional(v.string(), GM),
  // The GM's own numbers.
  queen: count(),
  king: count(),
  bishop: count(),
  knight: count(),
  rook: count(),
  pawn: count(),
  seconds: wholeOrBlank(1, 86_400),
});
export type Muster = v.InferOutput<typeof armyForm>;

export const termsForm = v.object({ ranks: choice([4, 3], 4), first: choice(["coin", ...SIDES], "coin") });

export const FATES = ["killed", "dying", "wounded", "fled", "captured", "shaken"] as const;

const pieceSchema = v.object({
  side: sideSchema,
  kind: v.picklist(KINDS),
  /** Null before the set-up is revealed, and once taken. */
  square: v.nullable(squareSchema),
  // The rest are left out until they apply, which keeps 64 pieces small.
  hasMoved: v.optional(v.boolean()),
  pc: v.optional(personSchema),
  fate: v.optional(v.object({ is: v.picklist(FATES), die: v.nullable(v.number()) })),
});
export type Piece = v.InferOutput<typeof pieceSchema>;

const armySchema = v.object({
  name: v.string(),
  commander: v.string(),
  unready: v.boolean(),
  /** In milliseconds: a full clock, and what was left when it last stopped. */
  allowance: v.number(),
  left: v.number(),
  byGm: v.object({ clock: v.boolean(), pieces: v.boolean() }),
});

export const battleSchema = v.object({
  ...termsForm.entries,
  white: armySchema,
  black: armySchema,
  pieces: keyed(pieceSchema),
  /** Null during the set-up. */
  turn: v.nullable(sideSchema),
  moveCount: v.number(),
  lastMove: v.nullable(v.object({ from: squareSchema, to: squareSchema })),
  /** The server time from which the mover's clock has run; null while none runs. */
  since: v.nullable(v.number()),
  /** The GM's pause is the GM's to end. A halt, by a lost connection or an undo, is also the commanders'. */
  pause: v.nullable(v.picklist(["gm", "halt"])),
  /** The clock was restarted while its commander was away, for the GM to play this move. */
  isUnattended: v.boolean(),
  /** Untimed moves still owed to the side whose turn it is. */
  freeMoves: v.number(),
  ending: v.nullable(v.object({ how: v.picklist(["retreat", "surrender", "truce"]), side: v.nullable(sideSchema) })),
});
export type Battle = v.InferOutput<typeof battleSchema>;

/** A secret set-up: a square for each piece that its commander places. */
export const placementSchema = v.object({ squares: v.record(keySchema, squareSchema) });
export type Placement = v.InferOutput<typeof placementSchema>["squares"];
