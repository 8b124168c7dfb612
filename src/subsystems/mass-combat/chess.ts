/*
 * Chess without check, castling, en passant or promotion, on any number of any piece.
 * A board is 64 codes from a1 to h8, positive for White. A move is `from * 64 + to`.
 */

export const KINDS = ["queen", "king", "bishop", "knight", "rook", "pawn"] as const;
export type Kind = (typeof KINDS)[number];

export const UNMOVED_PAWN = 7;
export const CODES: Record<Kind, number> = { pawn: 1, knight: 2, bishop: 3, rook: 4, queen: 5, king: 6 };

export type Board = Int8Array;
export type Sign = 1 | -1;

export const SQUARES = Array.from({ length: 64 }, (_, index) => `${"abcdefgh"[index % 8]}${(index >> 3) + 1}`);

export const fromOf = (move: number) => move >> 6;
export const toOf = (move: number) => move & 63;

type Step = readonly [file: number, rank: number];
const STRAIGHT: Step[] = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];
const SLANTED: Step[] = [
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
];
const LEAPS = SLANTED.flatMap(([file, rank]): Step[] => [
  [file * 2, rank],
  [file, rank * 2],
]);

/** For each square, the squares in each direction, nearest first. */
function raysOf(steps: readonly Step[], reach: number): number[][][] {
  return SQUARES.map((_, square) =>
    steps.map(([across, up]) =>
      Array.from({ length: reach }, (_, index): Step => [
        (square % 8) + across * (index + 1),
        (square >> 3) + up * (index + 1),
      ])
        .filter((place) => place.every((line) => line >= 0 && line < 8))
        .map(([file, rank]) => rank * 8 + file),
    ),
  );
}

const RAYS: Record<number, number[][][]> = {
  [CODES.knight]: raysOf(LEAPS, 1),
  [CODES.bishop]: raysOf(SLANTED, 7),
  [CODES.rook]: raysOf(STRAIGHT, 7),
  [CODES.queen]: raysOf([...STRAIGHT, ...SLANTED], 7),
  [CODES.king]: raysOf([...STRAIGHT, ...SLANTED], 1),
};

function addPawnMoves(board: Board, from: number, sign: Sign, moves: number[]): void {
  const ahead = from + 8 * sign;
  if (board[ahead] === undefined) return;
  if (board[ahead] === 0) {
    moves.push(from * 64 + ahead);
    if (board[from] === UNMOVED_PAWN * sign && board[ahead + 8 * sign] === 0) moves.push(from * 64 + ahead + 8 * sign);
  }
  if (from % 8 > 0 && (board[ahead - 1] ?? 0) * sign < 0) moves.push(from * 64 + ahead - 1);
  if (from % 8 < 7 && (board[ahead + 1] ?? 0) * sign < 0) moves.push(from * 64 + ahead + 1);
}

export function legalMoves(board: Board, sign: Sign): number[] {
  const moves: number[] = [];
  for (let from = 0; from < 64; from++) {
    const code = (board[from] ?? 0) * sign;
    if (code <= 0) continue;
    const rays = RAYS[code]?.[from];
    if (!rays) addPawnMoves(board, from, sign, moves);
    for (const ray of rays ?? []) {
      for (const to of ray) {
        const there = (board[to] ?? 0) * sign;
        if (there <= 0) moves.push(from * 64 + to);
        if (there !== 0) break;
      }
    }
  }
  return moves;
}

/** Looks at the board after a move, and puts it back. */
export function after<T>(board: Board, move: number, look: () => T): T {
  const [from, to] = [fromOf(move), toOf(move)];
  const [piece = 0, taken = 0] = [board[from], board[to]];
  board[to] = Math.abs(piece) === UNMOVED_PAWN ? Math.sign(piece) * CODES.pawn : piece;
  board[from] = 0;
  const seen = look();
  board[from] = piece;
  board[to] = taken;
  return seen;
}

export function against(sign: Sign): Sign {
  return sign === 1 ? -1 : 1;
}
