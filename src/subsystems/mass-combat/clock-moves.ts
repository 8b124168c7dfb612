import { isGM, movesOf, NO_PAYLOAD, refuse, v, type Scope, type Turn, type World } from "../../sdk";
import { wholeNumber } from "../../sdk/forms";
import { commands, isAway, isOn, isSide, logPass, sideOf } from "./command";
import { deadlineOf, enemyOf, moverOf, runOut, startClock, stopClock } from "./rules";
import { SIDES, type Battle } from "./state";
import { armyName } from "./story";

const move = movesOf<Battle>();

export function isLate(battle: Battle, world: World): boolean {
  return world.serverTime() >= (deadlineOf(battle) ?? Infinity);
}

export function flag(turn: Turn<Battle>): void {
  const { state, world } = turn;
  const late = moverOf(state) ?? refuse("core.refused.notNow");
  turn.log("mass-combat.log.late", { army: armyName(state, late), enemy: armyName(state, enemyOf(late)) });
  logPass(turn, state, runOut(state, late, world.serverTime()));
  turn.nextStep();
}

function pausing(pause: Battle["pause"], key: string, may: (scope: Scope<Battle>) => boolean) {
  return move({
    payload: NO_PAYLOAD,
    may: (scope) => may(scope) && isOn(scope),
    make({ state, world, log, nextStep }) {
      stopClock(state, world.serverTime());
      const mover = moverOf(state);
      Object.assign(state, { pause, isUnattended: !pause && mover !== undefined && isAway(world, state, mover) });
      startClock(state, world.serverTime());
      log(key, { army: armyName(state, mover ?? "white") });
      nextStep();
    },
  });
}

export const clockMoves = {
  flag: move({ payload: NO_PAYLOAD, may: (scope) => isGM(scope) && isLate(scope.state, scope.world), make: flag }),

  pause: pausing("gm", "mass-combat.log.paused", (scope) => isGM(scope) && !scope.state.pause),

  halt: pausing("halt", "mass-combat.log.halted", (scope) => isGM(scope) && !scope.state.pause),

  resume: pausing(null, "mass-combat.log.resumed", (scope) => {
    const { world, state } = scope;
    if (isGM(scope) || state.pause !== "halt") return isGM(scope) && state.pause !== null;
    // Nobody starts the clock of an opponent who is not there.
    return state.turn !== null && !isAway(world, state, state.turn) && SIDES.some((side) => commands(scope, side));
  }),

  setClock: move({
    payload: v.object({ seconds: wholeNumber(1, 86_400) }),
    subject: "white or black",
    may: (scope, side) => isGM(scope) && isOn(scope) && isSide(side),
    make(turn, { seconds }) {
      const { state, world } = turn;
      stopClock(state, world.serverTime());
      state[sideOf(turn)].left = seconds * 1000;
      state[sideOf(turn)].byGm.clock = true;
      startClock(state, world.serverTime());
      turn.log("mass-combat.log.clockSet", { army: armyName(state, sideOf(turn)), count: seconds });
    },
  }),
};
