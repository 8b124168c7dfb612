import * as v from "valibot";
import { entryAt } from "../../engine/change";
import { keySchema } from "../../engine/input";
import { phrase, refuse } from "../../engine/phrase";
import {
  isGM,
  movesOf,
  NO_PAYLOAD,
  sealing,
  type Awaited,
  type Scope,
  type Tools,
  type Turn,
} from "../../engine/procedure";
import { speaksFor } from "../../engine/seals";
import type { World } from "../../engine/world";
import { entryMoves } from "../../parts/entries";
import { wholeNumber } from "../../parts/field";
import { choosesSetup, deploy, mustBeLegal } from "./deploy";
import {
  advance,
  casualtiesOf,
  deadlineOf,
  enemyOf,
  handTo,
  moverOf,
  movesFor,
  pieceAt,
  runOut,
  startClock,
  stopClock,
} from "./rules";
import {
  AUTOMATIC,
  FATES,
  GM,
  placementSchema,
  SIDES,
  sideSchema,
  squareSchema,
  type Battle,
  type Piece,
  type Placement,
  type Side,
} from "./state";
import { armyName, casualtyText, endingOf, fateText, pieceName } from "./story";

const move = movesOf<Battle>();
const onCasualty = entryMoves((battle: Battle) => Object.fromEntries(casualtiesOf(battle)));

export const isSide = (side: string): side is Side => v.is(sideSchema, side);
const sideOf = ({ subject }: Turn<Battle>): Side => (isSide(subject) ? subject : refuse("core.refused.notNow"));

export function commanderOf(battle: Battle, side: Side): Awaited {
  const { commander } = battle[side];
  return {
    name: armyName(battle, side),
    uuid: null,
    userId: commander === GM || commander === AUTOMATIC ? undefined : commander,
  };
}

export function isAway(world: World, battle: Battle, side: Side): boolean {
  const { userId } = commanderOf(battle, side);
  return userId !== undefined && !world.users().some(({ id, online }) => id === userId && online);
}

export function mustBeCommander(world: World, commander: string): void {
  const isKnown = commander === GM || commander === AUTOMATIC || world.users().some(({ id }) => id === commander);
  if (!isKnown) refuse("mass-combat.refused.noUser", { commander });
}

const commands = ({ world, user, state }: Scope<Battle>, side: Side) =>
  speaksFor(world, user, commanderOf(state, side));
const isOn = ({ state }: Scope<Battle>) => moverOf(state) !== undefined;
const isOver = (scope: Scope<Battle>) => isGM(scope) && scope.state.ending !== null;

function isLate(battle: Battle, world: World): boolean {
  return world.serverTime() >= (deadlineOf(battle) ?? Infinity);
}

function logPass({ log }: Tools, battle: Battle, passed: Side | undefined): void {
  if (passed) log("mass-combat.log.passed", { army: armyName(battle, passed) });
}

function flag(turn: Turn<Battle>): void {
  const { state, world } = turn;
  const late = moverOf(state) ?? refuse("core.refused.notNow");
  turn.log("mass-combat.log.late", { army: armyName(state, late), enemy: armyName(state, enemyOf(late)) });
  logPass(turn, state, runOut(state, late, world.serverTime()));
  turn.nextStep();
}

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

function pausing(pause: Battle["pause"], key: string, may: (scope: Scope<Battle>) => boolean) {
  return move({
    payload: NO_PAYLOAD,
    may: (scope) => isOn(scope) && may(scope),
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

async function rollFate({ dice, log }: Turn<Battle>, piece: Piece): Promise<void> {
  const [die = 1] = await dice.roll(1, 6);
  piece.fate = { is: FATES[die - 1] ?? "killed", die };
  log("mass-combat.casualty", { piece: pieceName(piece), fate: fateText(piece) });
}

export const moves = {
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

  flag: move({ payload: NO_PAYLOAD, may: (scope) => isGM(scope) && isLate(scope.state, scope.world), make: flag }),

  pause: pausing("gm", "mass-combat.log.paused", (scope) => isGM(scope) && !scope.state.pause),
  halt: pausing("halt", "mass-combat.log.halted", (scope) => isGM(scope) && !scope.state.pause),
  resume: pausing(null, "mass-combat.log.resumed", (scope) => {
    const { world, state } = scope;
    if (isGM(scope) || state.pause !== "halt") return isGM(scope) && state.pause !== null;
    // Nobody starts the clock of an opponent who is not there.
    return state.turn !== null && !isAway(world, state, state.turn) && SIDES.some((side) => commands(scope, side));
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

  setClock: move({
    payload: v.object({ seconds: wholeNumber(1, 86_400) }),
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

  handOver: move({
    payload: v.object({ commander: v.string() }),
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
    may: (scope, side) => isOn(scope) && isSide(side) && commands(scope, side),
    make: (turn, { how }) => stop(turn, { how, side: sideOf(turn) }),
  }),

  truce: move({
    payload: NO_PAYLOAD,
    may: (scope) => isGM(scope) && isOn(scope),
    make: (turn) => stop(turn, { how: "truce", side: null }),
  }),

  rollFate: onCasualty(
    NO_PAYLOAD,
    (scope, { fate }) => isOver(scope) && !fate,
    (piece, _, turn) => rollFate(turn, piece),
  ),

  rollFates: move({
    payload: NO_PAYLOAD,
    may: (scope) => isOver(scope) && casualtiesOf(scope.state).some(([, { fate }]) => !fate),
    async make(turn) {
      turn.log("mass-combat.log.fatesRolled");
      for (const [, piece] of casualtiesOf(turn.state)) if (!piece.fate) await rollFate(turn, piece);
    },
  }),

  setFate: onCasualty(v.object({ fate: v.picklist(["unknown", ...FATES]) }), isOver, (piece, { fate }, { log }) => {
    piece.fate = fate === "unknown" ? undefined : { is: fate, die: null };
    log("core.chronicle.byGm", { what: casualtyText(piece) });
  }),

  finish: move({
    payload: NO_PAYLOAD,
    may: isOver,
    make({ log, end }) {
      log("mass-combat.log.finished");
      end();
    },
  }),
};
