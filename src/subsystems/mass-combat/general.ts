import { after, against, CODES, fromOf, legalMoves, toOf, UNMOVED_PAWN, type Board, type Sign } from "./chess";

/** A king is a short-ranged piece like any other here, worth a little more for being a PC. */
const WORTH = new Int16Array(8);
for (const [code, worth] of [
  [CODES.pawn, 100],
  [UNMOVED_PAWN, 100],
  [CODES.knight, 300],
  [CODES.bishop, 320],
  [CODES.king, 400],
  [CODES.rook, 500],
  [CODES.queen, 900],
] as const) {
  WORTH[code] = worth;
}

/** Positions looked at for one move. A count and not a time, so that a slow machine plays the same moves. */
const EFFORT = 30_000;
const BREATH = 3000;
/** A capture now is worth a little more than the same capture later, which could be put off for ever. */
const HASTE = 30;
const DEEPEST = 4;
const LONGEST_EXCHANGE = 4;

const worthOf = (code = 0) => WORTH[Math.abs(code)] ?? 0;

export function material(board: Board): number {
  return board.reduce((total, code) => total + Math.sign(code) * worthOf(code), 0);
}

/** Material, with a nudge towards the middle so that armies meet. */
function evaluate(board: Board, sign: Sign): number {
  let score = 0;
  for (let square = 0; square < 64; square++) {
    const code = board[square] ?? 0;
    if (code !== 0)
      score += Math.sign(code) * (worthOf(code) - 2 * (Math.abs((square % 8) - 3.5) + Math.abs((square >> 3) - 3.5)));
  }
  return score * sign;
}

function richestFirst(board: Board, moves: number[]): number[] {
  const promise = (move: number) =>
    board[toOf(move)] ? 16 * worthOf(board[toOf(move)]) - worthOf(board[fromOf(move)]) : 0;
  return moves.sort((a, b) => promise(b) - promise(a));
}

/** Alpha-beta. Past its depth it follows only captures, so that it does not stop in the middle of an exchange. */
function search(
  board: Board,
  sign: Sign,
  depth: number,
  alpha: number,
  beta: number,
  spent: { nodes: number },
): number {
  spent.nodes += 1;
  const standing = evaluate(board, sign);
  if (depth <= -LONGEST_EXCHANGE || spent.nodes > EFFORT || (depth <= 0 && standing >= beta)) return standing;
  const moves = legalMoves(board, sign).filter((move) => depth > 0 || board[toOf(move)] !== 0);
  let best = depth <= 0 || moves.length === 0 ? standing : -Infinity;
  for (const move of richestFirst(board, moves)) {
    const floor = Math.max(alpha, best);
    if (floor >= beta) break;
    best = Math.max(best, -after(board, move, () => search(board, against(sign), depth - 1, -beta, -floor, spent)));
  }
  return best;
}

/** The best move found, or undefined if there is none. `variety` settles which of equally good moves it is. */
export async function bestMove(
  board: Board,
  sign: Sign,
  variety: number,
  breathe: () => Promise<void>,
): Promise<number | undefined> {
  const legal = legalMoves(board, sign);
  const cut = variety % Math.max(1, legal.length);
  let moves = richestFirst(board, [...legal.slice(cut), ...legal.slice(0, cut)]);
  const spent = { nodes: 0 };
  let breathed = 0;
  for (let depth = 0; depth < DEEPEST; depth++) {
    let best = { move: moves[0], score: -Infinity };
    for (const move of moves) {
      const haste = board[toOf(move)] ? HASTE : 0;
      const score =
        haste - after(board, move, () => search(board, against(sign), depth, -Infinity, haste - best.score, spent));
      // A search that was cut short proves nothing; the last whole one stands.
      if (spent.nodes > EFFORT) return best.move;
      if (score > best.score) best = { move, score };
      if (spent.nodes - breathed < BREATH) continue;
      breathed = spent.nodes;
      await breathe();
    }
    moves = moves.toSorted((a, b) => Number(b === best.move) - Number(a === best.move));
  }
  return moves[0];
}
