import { keyed, keySchema, v, wordSchema } from "../../sdk";
import { choice, line, name, toggle, whole, wholeNumber, wholeOrBlank } from "../../sdk/forms";
import { personSchema } from "../../sdk/people";
import { boxSchema, secretOf } from "../../sdk/secrets";

export const ID = "domain";

const MOST = 1_000_000_000;
const LANDS = ["marginal", "fair", "lush", "rare"] as const;

const FREE_MOODS = ["patriots", "wheedlers", "petitioners", "wary", "busy", "opportunists"] as const;
const OPPRESSED_MOODS = ["cowed", "climbers", "trusting", "simmering", "distracted", "crisis"] as const;
export const MOODS = [...FREE_MOODS, ...OPPRESSED_MOODS, "revolt"] as const;
export type Mood = (typeof MOODS)[number];

export const holdingForm = v.object({
  name: name(),
  producers: whole(0, MOST, 100),
  land: choice(LANDS, "fair"),
  slackSeason: toggle(),
  oppressed: toggle(),
  /** Oppressed lately, which they have not forgotten. */
  wasOppressed: toggle(),
  /** Half one thing and half the other, so that they roll a d8. */
  isMixed: toggle(),
  /** Oppression cannot be begun or ended here by decree alone. */
  isEntrenched: toggle(),
  /** The share of the surplus, in percent, that punishments have cost. */
  toll: whole(0, 100, 0),
});

const holdingSchema = v.object({
  ...holdingForm.entries,
  intermediary: v.optional(v.nullable(keySchema), null),
  reaction: v.optional(v.nullable(boxSchema), null),
  /** The mood that the GM has let the table know. */
  known: v.optional(v.nullable(v.picklist(MOODS)), null),
});
export type Holding = v.InferOutput<typeof holdingSchema>;

const reactionSchema = v.object({
  /** The first may be a d8, and is followed by a d6 if it showed 7 or 8. */
  dice: v.array(wholeNumber(1, 8)),
  mood: v.picklist(MOODS),
  /** The d6 of a follow-up chance. */
  chance: v.nullable(v.object({ die: wholeNumber(1, 6), holds: v.boolean(), of: v.picklist(["revolt", "knows"]) })),
  byGm: v.boolean(),
  /** What the GM's RollTable gave. It stands in place of the mood, and nothing follows from it by rule. */
  drawn: v.optional(v.string()),
});
export type Reaction = v.InferOutput<typeof reactionSchema>;
export const secretReaction = secretOf(reactionSchema, 256);

export const officeForm = v.object({ office: choice(["appointed", "elected"], "appointed") });
const intermediarySchema = v.object({ ...personSchema.entries, ...officeForm.entries });

const amountSchema = wholeNumber(0, Number.MAX_SAFE_INTEGER);

/** What one intermediary reported. */
const reportSchema = v.object({
  name: name(),
  ...officeForm.entries,
  reported: amountSchema,
  /** The part of that which comes from people whom the ruler oppresses. */
  squeezed: amountSchema,
  /** The holdings that the ruler does not oppress. */
  spared: v.array(keySchema),
  exposed: v.nullable(v.object({ real: amountSchema, pocketed: amountSchema })),
});
export type Report = v.InferOutput<typeof reportSchema>;

const auditSchema = v.object({ die: wholeNumber(1, 6), ruling: v.nullable(v.boolean()) });
export type Audit = v.InferOutput<typeof auditSchema>;
/** One box holds every intermediary's, so that none stands out. */
export const secretAudits = secretOf(keyed(auditSchema), 96);
export const ROOM_FOR_AN_AUDIT = 56;

const accountingSchema = v.object({
  serial: v.number(),
  date: wordSchema,
  /** World time. Format 1 did not keep it. */
  at: v.optional(v.number()),
  reported: amountSchema,
  /** By intermediary. */
  reports: keyed(reportSchema),
  audits: boxSchema,
});
export type Accounting = v.InferOutput<typeof accountingSchema>;

export const courtForm = v.object({
  name: line(),
  isAway: toggle(),
  soldiers: whole(0, 100 * MOST, 0),
  servants: whole(0, 100 * MOST, 0),
});
export const overrideForm = v.object({ override: wholeOrBlank(0, 100 * MOST) });
export const endForm = v.object({ purpose: name(), people: whole(0, 100 * MOST, 1) });

export const domainSchema = v.object({
  domain: v.optional(v.object({ ...courtForm.entries, ...overrideForm.entries }), {}),
  holdings: keyed(holdingSchema),
  intermediaries: keyed(intermediarySchema),
  /** What surplus is spent on besides war and show. */
  ends: keyed(endForm),
  accountings: keyed(accountingSchema),
});
export type Domain = v.InferOutput<typeof domainSchema>;
