import { LIMITS, offerOn, phrase, recordOf, v, type FollowUps } from "../../sdk";
import { amount, controls, name } from "../../sdk/forms";
import { isSameText } from "../../sdk/people";
import { ID, isByCoin, marks } from "./marks";

const markForm = v.object({ name: name() });
const spendForm = v.object({ amount: amount(0, 1e12, 0) });

export const followUps: FollowUps = {
  /** The deed is only a suggestion for the mark's name. */
  failed: (viewer, failures) =>
    failures.flatMap(({ who: { uuid }, deed }) => {
      const own = uuid && recordOf(viewer.world, marks, uuid);
      if (!own || Object.values(own.marks).some((mark) => mark.isMarked && isSameText(mark.name, deed))) return [];
      return {
        id: failures.length > 1 ? `mark ${uuid}` : "mark",
        label: phrase("advancement.followUp.mark"),
        offers: [offerOn(viewer, marks, uuid, "mark")],
        field: controls(ID, markForm, { name: deed }).name,
      };
    }),

  /** Only for someone with marks: without any, spending would just raise the record to beat. */
  spent: (viewer, sprees) =>
    sprees.flatMap(({ who: { name, uuid }, on }) => {
      const own = uuid && recordOf(viewer.world, marks, uuid);
      if (!own) return [];
      const marked = Object.values(own.marks).flatMap((mark) => (mark.isMarked ? mark.name : []));
      if (marked.length === 0) return [];
      const gain = phrase(isByCoin(viewer.world) ? "advancement.followUp.byCoin" : "advancement.followUp.sure");
      return {
        id: uuid,
        label: phrase("advancement.followUp.spent", { name }),
        hint: phrase("advancement.followUp.spentHint", { name, record: own.spendingRecord, marked, gain }),
        offers: [offerOn(viewer, marks, uuid, "spend", "", { on: viewer.world.say(on).slice(0, LIMITS.name) })],
        field: controls(ID, spendForm, { amount: Math.floor(own.spendingRecord) + 1 }).amount,
      };
    }),
};
