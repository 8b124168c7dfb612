import { isGM, movesOf, NO_PAYLOAD, refuse, v, type Schema, type Turn } from "../../sdk";
import { wholeOrBlank } from "../../sdk/forms";
import { ownName } from "../../sdk/people";
import { moonOf, nightsSince } from "../../sdk/time";
import { note } from "./moves";
import { aged, isLost, isThriving, worth, xpDue } from "./rules";
import { conditionsForm, debtForm, marriageForm, type Heart, type Love } from "./state";

const move = movesOf<Heart>();

export const awardForm = v.object({ xp: wholeOrBlank(0, Number.MAX_SAFE_INTEGER) });

/** The GM's move on a love whose marriage has first been brought up to today. */
function onLove<Payload>(
  payload: Schema<Payload>,
  may: (love: Love) => boolean,
  make: (love: Love, payload: Payload, turn: Turn<Heart>) => void,
) {
  return move({
    payload,
    may: (scope) => isGM(scope) && scope.state.trueLove !== null && may(scope.state.trueLove),
    make(turn, given) {
      const love = turn.state.trueLove ?? refuse("core.refused.stale");
      love.marriage &&= aged(love.marriage, love, turn.world.clock());
      make(love, given, turn);
    },
  });
}

const isMarried = ({ marriage }: Love) => marriage !== null;

export const marriageMoves = {
  setConditions: onLove(
    v.partial(conditionsForm),
    () => true,
    (love, conditions, turn) => {
      const { world } = turn;
      const { now } = world.clock();
      Object.assign(love, conditions);
      // What is put right on the day that a year begins has not marred it.
      if (love.marriage)
        love.marriage.isYearMarred =
          !isThriving(love) || (love.marriage.isYearMarred && nightsSince(world.clock(), love.marriage.yearBegan) > 0);
      love.grief = isLost(love) ? (love.grief ?? { since: now, lastMoon: moonOf(world)?.lastFull ?? null }) : null;
      note(turn, "conditions");
    },
  ),

  marry: onLove(
    NO_PAYLOAD,
    (love) => !isMarried(love) && love.isAlive,
    (love, _, turn) => {
      love.marriage = { goodYears: 0, yearBegan: turn.world.clock().now, isYearMarred: !isThriving(love), awarded: 0 };
      note(turn, "married");
      turn.resurface();
    },
  ),

  setYears: onLove(marriageForm, isMarried, ({ marriage }, years, turn) => {
    Object.assign(marriage ?? {}, years);
    note(turn, "years");
  }),

  /** Debt is paid off first. `xp` is the GM's figure, in place of what is due. */
  award: onLove(awardForm, isMarried, ({ marriage }, { xp }, turn) => {
    const { state, target } = turn;
    if (!marriage || worth(marriage.goodYears) <= marriage.awarded) refuse("true-love.refused.nothingDue");
    const earned = xp ?? xpDue(marriage, turn.world.facts(target.uuid).xpPerGold);
    const repaid = Math.min(earned, state.xpDebt);
    const amount = earned - repaid;
    marriage.awarded = worth(marriage.goodYears);
    state.xpDebt -= repaid;
    const isWritten = amount === 0 || turn.onSheet(target.uuid, { kind: "xp", amount });
    state.heart.lastAward = { amount, repaid, isWritten };
    turn.log("true-love.log.awarded", { name: ownName(turn), amount });
    turn.resurface();
  }),

  setDebt: move({
    payload: debtForm,
    may: isGM,
    make(turn, { xpDebt }) {
      turn.state.xpDebt = xpDebt;
      note(turn, "debt");
    },
  }),
};
