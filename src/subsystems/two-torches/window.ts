import * as v from "valibot";
import { LIMITS } from "../../engine/limits";
import { phrase } from "../../engine/phrase";
import { actsOf, screen, type Desk } from "../../engine/screen";
import { offerToStart } from "../../engine/sight";
import { controls } from "../../parts/field";
import { chance, diceSum, oddsView } from "../../parts/odds";
import { rangeOf, rowFor } from "../../parts/table";
import { FACES, ID, reaction, reactionForm, reactions } from "./reaction";

type Draft = v.InferOutput<typeof reactionForm>;

/** The selected strangers; characters do not roll for their own reaction. */
export function whoIsMet(desk: Desk): string {
  const strangers = desk.selected().filter(({ uuid }) => !uuid || !desk.world.actor(uuid)?.isCharacter);
  return [...new Set(strangers.map(({ name }) => name))].join(", ").slice(0, LIMITS.name);
}

export const twoTorchesScreen = screen({
  size: { width: 440, height: 520 },
  options: v.partial(reactionForm),
  open: (desk, options, earlier: Draft | undefined): Draft => ({
    who: options.who ?? whoIsMet(desk),
    modifier: options.modifier ?? 0,
    secret: options.secret ?? earlier?.secret ?? false,
  }),
  acts: {
    set: actsOf<Draft>()({ payload: v.partial(reactionForm), run: (draft, form) => void Object.assign(draft, form) }),
  },
  view(desk, draft) {
    const rows = reactions.rows(desk.world);
    const totals = diceSum(2, 6);
    return {
      fields: controls(ID, reactionForm, draft, { act: "set" }),
      odds: rows.map((row) => {
        const label = phrase("two-torches.row", { range: rangeOf(row), attitude: reactions.label(row) });
        return oddsView(
          label,
          chance(totals, (total) => rowFor(rows, total + draft.modifier) === row),
          "plain",
          FACES[row.id],
        );
      }),
      roll: offerToStart(desk, reaction, draft),
      table: desk.user.isGM && reactions.panel(desk),
    };
  },
});
