import { refuse, type Dice } from "../../sdk";
import { KINDS } from "./chess";
import { AUTOMATIC, type Battle, type Piece, type Placement, type Side } from "./state";

const CENTRE_OUT = [..."decfbgah"];

/** A side's own squares, from its back rank forwards and from the centre outwards. */
export function homeSquares({ ranks }: Pick<Battle, "ranks">, side: Side): string[] {
  const rows = Array.from({ length: ranks }, (_, index) => (side === "white" ? index + 1 : 8 - index));
  return rows.flatMap((rank) => CENTRE_OUT.map((file) => `${file}${rank}`));
}

export function piecesOn(battle: Battle, side: Side): [string, Piece][] {
  return Object.entries(battle.pieces).filter(([, piece]) => piece.side === side);
}

/** An army caught unready places only its PCs. */
export function toPlace(battle: Battle, side: Side): [string, Piece][] {
  return piecesOn(battle, side).filter(([, { pc }]) => !battle[side].unready || pc);
}

export function choosesSetup(battle: Battle, side: Side): boolean {
  return battle[side].commander !== AUTOMATIC && toPlace(battle, side).length > 0;
}

/** Officers behind, pawns on the next rank. */
export function lineOfBattle(battle: Battle, side: Side): Placement {
  const home = homeSquares(battle, side);
  const pieces = toPlace(battle, side).sort(([, a], [, b]) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
  const officers = pieces.filter(([, { kind }]) => kind !== "pawn").length;
  const pawnRank = Math.max(8, Math.ceil(officers / 8) * 8);
  const order = [...home.slice(0, officers), ...home.slice(pawnRank), ...home.slice(officers, pawnRank)];
  return Object.fromEntries(pieces.map(([id], index) => [id, order[index] ?? ""]));
}

export function mustBeLegal(battle: Battle, side: Side, placement: Placement): void {
  const wanted = toPlace(battle, side).map(([id]) => id);
  const squares = Object.values(placement);
  const stray = squares.find((square) => !homeSquares(battle, side).includes(square));
  if (wanted.length !== squares.length || !wanted.every((id) => Object.hasOwn(placement, id)))
    refuse("mass-combat.refused.notAllPlaced");
  if (stray) refuse("mass-combat.refused.notHome", { square: stray, ranks: battle.ranks });
  if (new Set(squares).size < squares.length) refuse("mass-combat.refused.shared");
}

/** Gives each of `ids` one of the side's squares that `placed` leaves free. */
export async function scatter(
  battle: Battle,
  side: Side,
  ids: readonly string[],
  placed: Placement,
  pick: Dice["pick"],
): Promise<Placement> {
  const all = { ...placed };
  for (const id of ids.filter((each) => !Object.hasOwn(placed, each))) {
    all[id] = await pick(homeSquares(battle, side).filter((square) => !Object.values(all).includes(square)));
  }
  return all;
}

/** The automatic general's line, mirrored half the time. It is given nothing of the other side's. */
async function automaticSetup(battle: Battle, side: Side, dice: Dice): Promise<Placement> {
  const files = await dice.pick(["abcdefgh", "hgfedcba"]);
  const mirrored = (square: string) => `${files["abcdefgh".indexOf(square.charAt(0))]}${square.charAt(1)}`;
  return Object.fromEntries(Object.entries(lineOfBattle(battle, side)).map(([id, square]) => [id, mirrored(square)]));
}

/** Chance places the unready only now, so that until the screen comes down nobody knows where they are. */
export async function deploy(battle: Battle, side: Side, chosen: Placement | undefined, dice: Dice): Promise<void> {
  const pieces = piecesOn(battle, side);
  const placed = chosen ?? (await automaticSetup(battle, side, dice));
  const squares = await scatter(
    battle,
    side,
    pieces.map(([id]) => id),
    placed,
    (items) => dice.pick(items),
  );
  for (const [id, piece] of pieces) piece.square = squares[id] ?? null;
}
