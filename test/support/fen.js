const KINDS = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };

/** The pieces of FEN's first field. */
export function piecesIn(placement) {
  return placement.split("/").flatMap((row, index) =>
    [...row.replace(/\d/g, (gap) => ".".repeat(gap))].flatMap((letter, file) => {
      const side = letter === letter.toLowerCase() ? "black" : "white";
      return letter === "."
        ? []
        : [{ side, kind: KINDS[letter.toLowerCase()], square: `${"abcdefgh"[file]}${8 - index}` }];
    }),
  );
}
