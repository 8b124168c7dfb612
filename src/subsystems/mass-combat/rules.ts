import { CODES, fromOf, legalMoves, SQUARES, toOf, UNMOVED_PAWN, type Board, type Sign } from "./chess";
import { AUTOMATIC, type Battle, type Piece, type Side } from "./state";

const FREE_MOVES = 3;

export const signOf = (side: Side): Sign => (side === "white" ? 1 : -1);
export const enemyOf = (side: Side): Side => (side === "white" ? "black" : "white");

export function boardOf(pieces: readonly Piece[]): Board {
  const board = new Int8Array(64);
  for (const { side, kind, square, hasMoved } of pieces) {
    if (square)
      board[SQUARES.indexOf(square)] = signOf(side) * (kind === "pawn" && !hasMoved ? UNMOVED_PAWN : CODES[kind]);
  }
  return board;
}

export function squaresOf(move: number): { from: string; to: string } {
  return { from: SQUARES[fromOf(move)] ?? "", to: SQUARES[toOf(move)] ?? "" };
}

export function movesFor(battle: Battle, side: Side) {
  return legalMoves(boardOf(Object.values(battle.pieces)), signOf(side)).map(squaresOf);
}

export function pieceAt(battle: Battle, square: string): Piece | undefined {
  return Object.values(battle.pieces).find((piece) => piece.square === square);
}

/** The side to move, while the battle is on. */
export function moverOf({ turn, ending }: Battle): Side | undefined {
  return ending ? undefined : (turn ?? undefined);
}

export function deadlineOf(battle: Battle): number | undefined {
  const side = moverOf(battle);
  return side && battle.since !== null ? battle.since + battle[side].left : undefined;
}

export function stopClock(battle: Battle, now: number): void {
  const { turn, since } = battle;
  if (turn && since !== null) battle[turn].left = Math.max(0, battle[turn].left - Math.max(0, now - since));
  battle.since = null;
}

/** Neither side can move, or the automatic general would go on for ever against a side that cannot. */
export function isStalled(battle: Battle, mover: Side): boolean {
  const isStuck = (side: Side) => movesFor(battle, side).length === 0;
  return isStuck(mover) || (battle[mover].commander === AUTOMATIC && isStuck(enemyOf(mover)));
}

/** No clock runs in a pause, for a free move, or in a stall. */
export function startClock(battle: Battle, now: number): void {
  const side = moverOf(battle);
  battle.since = side && !battle.pause && battle.freeMoves === 0 && !isStalled(battle, side) ? now : null;
}

/** Gives `side` the move, and gives back the side that had to pass instead, if one did. */
export function handTo(battle: Battle, side: Side, now: number): Side | undefined {
  const enemy = enemyOf(side);
  const passes = movesFor(battle, side).length === 0 && movesFor(battle, enemy).length > 0;
  if (passes && battle.freeMoves > 0) endFreeMoves(battle, enemy);
  battle.isUnattended = false;
  battle.turn = passes ? enemy : side;
  startClock(battle, now);
  return passes ? side : undefined;
}

function endFreeMoves(battle: Battle, late: Side): void {
  battle.freeMoves = 0;
  battle[late].left = battle[late].allowance;
}

/** Makes a legal move, and gives the piece that it took and the side that then passed. */
export function advance(battle: Battle, piece: Piece, to: string, now: number) {
  const taken = pieceAt(battle, to);
  const enemy = enemyOf(piece.side);
  stopClock(battle, now);
  battle.lastMove = { from: piece.square ?? to, to };
  battle.moveCount += 1;
  if (taken) taken.square = null;
  piece.square = to;
  if (piece.kind === "pawn") piece.hasMoved = true;
  if (battle.freeMoves === 1) endFreeMoves(battle, enemy);
  else if (battle.freeMoves > 1) battle.freeMoves -= 1;
  return { taken, passed: handTo(battle, battle.freeMoves > 0 ? piece.side : enemy, now) };
}

export function runOut(battle: Battle, late: Side, now: number): Side | undefined {
  battle[late].left = 0;
  battle.freeMoves = FREE_MOVES;
  return handTo(battle, enemyOf(late), now);
}

export function casualtiesOf(battle: Battle): [string, Piece][] {
  return battle.turn === null ? [] : Object.entries(battle.pieces).filter(([, { square }]) => square === null);
}
