import {
  entryAt,
  isGM,
  keySchema,
  movesOf,
  NO_PAYLOAD,
  phrase,
  refuse,
  sealing,
  v,
  type Tools,
  type Turn,
} from "../../sdk";
import { casualtyMoves } from "./casualty-moves";
import { clockMoves, flag, isLate } from "./clock-moves";
import { commanderOf, commands, isOn, isSide, logPass, mustBeCommander, sideOf } from "./command";
import { choosesSetup, deploy, mustBeLegal } from "./deploy";
import { advance, enemyOf, handTo, moverOf, movesFor, pieceAt, startClock, stopClock } from "./rules";
import { AUTOMATIC, placementSchema, SIDES, squareSchema, type Battle, type Placement } from "./state";
import { armyName, endingOf, pieceName } from "./story";

const move = movesOf<Battle>();

/** Takes the screen away. */
export async function join(
  tools: Tools,
  battle: Battle,
  chosen: Partial<Record<string, { squares: Placement }>>,
): Promise<void> {
  const { dice, world, log } = tools;
  for (const side of SIDES) await deploy(battle, side, chosen[side]?.squares, dice);
  const first = battle.first === "coin" ? await dice.pick(SIDES) : battle.first;
  log(battle.first === "coin" ? "mass-combat.log.coin" : "mass-combat.log.first", { army: armyName(battle, first) });
  logPass(tools, battle, handTo(battle, first, world.serverTime()));
}

export const deploying = sealing<Battle, { squares: Placement }>({
  choice: placementSchema,
  seats: (battle) =>
    (battle.turn ? [] : SIDES)
      .filter((side) => choosesSetup(battle, side))
      .map((side) => ({ seat: side, ...commanderOf(battle, side) })),
  check(battle, side, { squares }) {
    if (isSide(side)) mustBeLegal(battle, side, squares);
  },
  reveal: (turn, choices) => join(turn, turn.state, choices),
});

function stop(turn: Turn<Battle>, ending: Battle["ending"]): void {
  stopClock(turn.state, turn.world.serverTime());
  turn.state.ending = ending;
  const told = endingOf(turn.state);
  if (told) turn.log(told.key, told.data);
  turn.nextStep();
}

export const moves = {
  ...clockMoves,
  ...casualtyMoves,

  move: move({
    payload: v.object({ from: squareSchema, to: squareSchema }),
    may(scope) {
      const side = moverOf(scope.state);
      return side !== undefined && !scope.state.pause && commands(scope, side);
    },
    make(turn, { from, to }) {
      const { state, world, log } = turn;
      if (isLate(state, world)) return flag(turn);
      const piece = pieceAt(state, from);
      if (!piece || piece.side !== state.turn) refuse("mass-combat.refused.noPiece", { square: from });
      if (!movesFor(state, piece.side).some((legal) => legal.from === from && legal.to === to)) {
        refuse("mass-combat.refused.illegal", { piece: pieceName(piece), from, to });
      }
      const { taken, passed } = advance(state, piece, to, world.serverTime());
      const data = { army: armyName(state, piece.side), piece: pieceName(piece), from, to };
      log(
        taken ? "mass-combat.log.took" : "mass-combat.log.moved",
        taken ? { ...data, taken: pieceName(taken) } : data,
      );
      logPass(turn, state, passed);
      turn.nextStep();
    },
  }),

  setPiece: move({
    payload: v.object({ piece: keySchema, square: v.union([v.literal(""), squareSchema]) }),
    may: (scope) => isGM(scope) && isOn(scope),
    make(turn, { piece: id, square }) {
      const { state, world } = turn;
      const piece = entryAt(state.pieces, id) ?? refuse("core.refused.gone");
      if (square && pieceAt(state, square)) refuse("mass-combat.refused.shared");
      stopClock(state, world.serverTime());
      piece.square = square || null;
      state[piece.side].byGm.pieces = true;
      const data = { army: armyName(state, piece.side), piece: pieceName(piece), square };
      turn.log(square ? "mass-combat.log.placed" : "mass-combat.log.removed", data);
      logPass(turn, state, handTo(state, state.turn ?? piece.side, world.serverTime()));
      turn.nextStep();
    },
  }),

  handOver: move({
    payload: v.object({ commander: v.string() }),
    subject: "white or black",
    may: (scope, side) => isGM(scope) && !scope.state.ending && isSide(side),
    async make(turn, { commander }) {
      const { state, world } = turn;
      const side = sideOf(turn);
      mustBeCommander(world, commander);
      if (commander === AUTOMATIC && state[enemyOf(side)].commander === AUTOMATIC)
        refuse("mass-combat.refused.bothAutomatic");
      if (state[side].commander === commander) return;
      stopClock(state, world.serverTime());
      state[side].commander = commander;
      startClock(state, world.serverTime());
      turn.unseal(side);
      const name =
        world.users().find(({ id }) => id === commander)?.name ?? phrase(`mass-combat.commander.${commander}`);
      turn.log("mass-combat.log.handed", { army: armyName(state, side), name });
      if (state.turn !== null || SIDES.some((each) => choosesSetup(state, each))) return;
      await join(turn, state, {});
      turn.nextStep();
    },
  }),

  yield: move({
    payload: v.object({ how: v.picklist(["retreat", "surrender"]) }),
    subject: "white or black",
    may: (scope, side) => isOn(scope) && isSide(side) && commands(scope, side),
    make: (turn, { how }) => stop(turn, { how, side: sideOf(turn) }),
  }),

  truce: move({
    payload: NO_PAYLOAD,
    may: (scope) => isGM(scope) && isOn(scope),
    make: (turn) => stop(turn, { how: "truce", side: null }),
  }),
};
