import { phrase, type ViewScope, type World } from "../../sdk";
import { personView } from "../../sdk/people";
import type { BattleMove } from "./battle";
import { SQUARES } from "./chess";
import { homeSquares, toPlace } from "./deploy";
import { moverOf, movesFor } from "./rules";
import { SIDES, type Battle, type Piece, type Placement, type Side } from "./state";
import { armyName, pieceName } from "./story";

/** What a window's user has in hand. A card has none, and its board only shows. */
export interface Grip {
  picked?: string;
  hint?: { from: string; to: string };
}

export function pieceView(world: World, piece: Piece) {
  return {
    side: piece.side,
    icon: `chess-${piece.kind}`,
    person: piece.pc && personView(world, piece.pc),
    name: pieceName(piece),
  };
}

/** The squares as they lie for someone sitting on `side`, with what every square has. */
function squaresFrom(
  { world, state }: ViewScope<Battle, BattleMove>,
  side: Side,
  pieceOn: (square: string) => Piece | undefined,
) {
  return SQUARES.map((_, place) => {
    const index = side === "white" ? place ^ 56 : place ^ 7;
    const square = SQUARES[index] ?? "";
    const piece = pieceOn(square);
    return {
      square,
      isDark: ((index >> 3) + index) % 2 === 0,
      rank: place % 8 === 0 && square.charAt(1),
      file: place >= 56 && square.charAt(0),
      piece: piece && pieceView(world, piece),
      label: piece
        ? phrase("mass-combat.square", { square, army: armyName(state, piece.side), piece: pieceName(piece) })
        : square,
    };
  });
}

/** One square is in the tab order, and the arrow keys reach the rest. */
function withEntry<Cell extends { square: string; canLift: boolean }>(cells: Cell[], picked: string | undefined) {
  const entry = picked ?? (cells.findLast(({ canLift }) => canLift) ?? cells.at(-1))?.square;
  return cells.map((cell) => ({ ...cell, isPicked: cell.square === picked, tabIndex: cell.square === entry ? 0 : -1 }));
}

export function boardView(scope: ViewScope<Battle, BattleMove>, facing: Side, grip: Grip | undefined) {
  const { state, offer } = scope;
  const mover = moverOf(state);
  const legal = { white: movesFor(state, "white"), black: movesFor(state, "black") };
  const threatened = new Set(mover ? SIDES.flatMap((side) => legal[side].map(({ to }) => to)) : []);
  const pieces = new Map(Object.values(state.pieces).map((piece) => [piece.square, piece]));
  const move = grip && offer("move");
  const picked = move && grip.picked && pieces.get(grip.picked)?.side === mover ? grip.picked : undefined;
  const cells = squaresFrom(scope, facing, (square) => pieces.get(square)).map((cell) => {
    const { square } = cell;
    const canLift = move !== undefined && cell.piece?.side === mover;
    const toHere = move && { ...move, payload: { to: square } };
    return {
      ...cell,
      canLift,
      isLast: square === state.lastMove?.from || square === state.lastMove?.to,
      isHinted: square === grip?.hint?.from || square === grip?.hint?.to,
      isThreatened: cell.piece && threatened.has(square),
      isTarget: mover && legal[mover].some(({ from, to }) => from === picked && to === square),
      drop: toHere,
      send:
        canLift || !picked
          ? { act: "pick", payload: { square: canLift ? square : "" } }
          : move && { ...move, payload: { from: picked, to: square } },
    };
  });
  return { isLive: grip !== undefined, cells: withEntry(cells, picked) };
}

/** One side's half, with its plan on it, and the screen over the rest. */
export function planView(
  scope: ViewScope<Battle, BattleMove>,
  side: Side,
  plan: Placement,
  picked: string | undefined,
) {
  const { state } = scope;
  const home = homeSquares(state, side);
  const pieces = new Map(toPlace(state, side).map(([id, piece]) => [plan[id], piece]));
  const cells = squaresFrom(scope, side, (square) => pieces.get(square)).map((cell) => {
    const { square, piece } = cell;
    const place = { act: "place", subject: side, payload: { to: square } };
    return {
      ...cell,
      canLift: piece !== undefined,
      isScreened: !home.includes(square),
      isTarget: picked && !piece && home.includes(square),
      drop: place,
      send: picked
        ? { ...place, payload: { from: picked, to: square } }
        : { act: "pick", payload: { square: piece ? square : "" } },
    };
  });
  return { isLive: true, cells: withEntry(cells, picked) };
}
