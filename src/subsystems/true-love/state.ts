import { v } from "../../sdk";
import { choice, line, note, toggle, whole, wholeNumber, wholeOrBlank } from "../../sdk/forms";
import { personSchema } from "../../sdk/people";

export const ID = "true-love";

export const criteriaForm = v.object({ criteria: note(1000) });

export const conditionsForm = v.object({
  isAlive: toggle(true),
  isFaithful: toggle(true),
  lovesBack: choice(["unknown", "yes", "no"], "unknown"),
  isImperilled: toggle(),
});

/** Past this the worth is no longer an exact number. */
export const MOST_YEARS = 40;
export const marriageForm = v.object({ goodYears: whole(0, MOST_YEARS, 0) });

const marriageSchema = v.object({
  ...marriageForm.entries,
  /** The last anniversary, and whether any condition has failed since. */
  yearBegan: v.number(),
  isYearMarred: v.boolean(),
  /** The worth for which XP has been given. */
  awarded: v.number(),
});
export type Marriage = v.InferOutput<typeof marriageSchema>;

const loveSchema = v.object({
  ...personSchema.entries,
  ...conditionsForm.entries,
  marriage: v.nullable(marriageSchema),
  /** Since when the beloved has been lost, and the day of the last full moon that is dealt with. */
  grief: v.nullable(v.object({ since: v.number(), lastMoon: v.nullable(v.number()) })),
  isCureOffered: v.boolean(),
});
export type Love = v.InferOutput<typeof loveSchema>;

const saveSchema = v.object({
  against: v.picklist(["love", "moon"]),
  who: line(),
  /** Against love the better of two counts; against the moon there is one for each full moon. */
  dice: v.array(wholeNumber(1, 20)),
  target: v.number(),
  isSaved: v.boolean(),
});

export const targetsForm = v.object({ saveSpell: wholeOrBlank(1, 30), savePoison: wholeOrBlank(1, 30) });
export const debtForm = v.object({ xpDebt: whole(0, Number.MAX_SAFE_INTEGER, 0) });

export const heartSchema = v.object({
  heart: v.optional(
    v.object({
      ...criteriaForm.entries,
      /** The GM's numbers, in place of the sheet's. */
      ...targetsForm.entries,
      /** Someone who has been seen, and not yet saved against. */
      meeting: v.optional(v.nullable(personSchema), null),
      /** Whom the next must outshine. */
      fairest: line(),
      lastSave: v.optional(v.nullable(saveSchema), null),
      lastAward: v.optional(
        v.nullable(v.object({ amount: v.number(), repaid: v.number(), isWritten: v.boolean() })),
        null,
      ),
    }),
    {},
  ),
  trueLove: v.optional(v.nullable(loveSchema), null),
  lovesickness: v.optional(
    v.nullable(v.object({ since: v.number(), days: wholeNumber(0, 999), isAbated: v.boolean() })),
    null,
  ),
  ...debtForm.entries,
});
export type Heart = v.InferOutput<typeof heartSchema>;
