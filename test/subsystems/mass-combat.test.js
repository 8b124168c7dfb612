import { describe, expect, test } from "vitest";
import { haltAll } from "../../src/engine/moves/tidy";
import { readChoice } from "../../src/engine/secrets/seals";
import { lineOfBattle } from "../../src/subsystems/mass-combat/deploy";
import { bestMove } from "../../src/subsystems/mass-combat/general";
import { boardOf, squaresOf } from "../../src/subsystems/mass-combat/rules";
import { piecesIn } from "../support/fen.js";
import { seeded } from "../support/random.js";
import { ann, bob, gm, refusal, Table } from "../support/table.js";

const kinds = (battle, side) =>
  Object.values(battle.pieces).flatMap((piece) =>
    piece.side === side ? [piece.pc ? `${piece.kind} ${piece.pc.name}` : piece.kind] : [],
  );

async function muster(options) {
  const table = Object.assign(new Table(), { random: seeded(1) });
  return { table, at: await table.start(gm, "battle", { first: "white", ...options }) };
}

/** Ann's rook on a1 against Bob's pawn on `pawnAt`, with a minute each. */
async function skirmish(pawnAt = "h7") {
  const army = { weaklings: 0, seconds: 60 };
  const { table, at } = await muster({
    white: { ...army, rook: 1, commander: "ann" },
    black: { ...army, pawn: 1, commander: "bob" },
  });
  await table.choose(at, { white: { squares: { w0: "a1" } }, black: { squares: { b0: pawnAt } } });
  const move = (user, from, to) => refusal(table.move(user, at, "move", { from, to }));
  const automatic = () => table.load(at).procedure.automatic({ world: table, state: table.state(at) });
  return { table, at, move, automatic, state: () => table.state(at) };
}

describe("armies", () => {
  test("follow from the questions, with PCs as kings or as pieces that the army has", async () => {
    const white = { siege: true, stronghold: true, champions: 1, terror: true, weaklings: 8 };
    const pcs = [{ name: "Asa" }, { name: "Bea", role: "knight" }, { name: "Cy", role: "bishop" }];
    const { table, at } = await muster({ white, pcs });
    expect(kinds(table.state(at), "white")).toEqual([
      "queen",
      "king Asa",
      "bishop Cy",
      "knight Bea",
      "rook",
      "rook",
      "pawn",
      "pawn",
    ]);
  });

  test.each([{ white: { weaklings: 1 } }, { ranks: 3, black: { pawn: 25 } }])(
    "must fit their ranks: %j",
    async (options) => {
      expect(await refusal(muster(options))).toBe("mass-combat.refused.size");
    },
  );

  test.each([1, 7, 9, 17, 24])("a line of battle is legal for %i officers, in a full army too", async (rook) => {
    for (const pawn of [0, 24 - rook]) {
      const { table, at } = await muster({ ranks: 3, black: { rook, pawn } });
      const squares = lineOfBattle(table.state(at), "black");
      expect(readChoice(table.load(at), "black", { squares })).toEqual({ squares });
    }
  });

  test.each([
    [{ w0: "a5", w1: "a1" }, "notHome"],
    [{ w0: "a1", w1: "a1" }, "shared"],
    [{ w0: "a1", b0: "a2" }, "notAllPlaced"],
  ])("the set-up %j is refused", async (squares, why) => {
    const { table, at } = await muster({ white: { pawn: 2 } });
    expect(() => readChoice(table.load(at), "white", { squares })).toThrow(`mass-combat.refused.${why}`);
  });

  test("caught unready, only PCs are placed, and the rest have no square until the screen comes down", async () => {
    const { table, at } = await muster({ white: { unready: true }, black: { unready: true }, pcs: [{ name: "Asa" }] });
    expect(Object.values(table.state(at).pieces).filter(({ square }) => square)).toEqual([]);
    await table.choose(at, { white: { squares: { w0: "c3" } } });
    const pieces = Object.values(table.state(at).pieces);
    expect([pieces[0].square, new Set(pieces.map(({ square }) => square)).size]).toEqual(["c3", 15]);
    expect(pieces.filter(({ side, square }) => (side === "white") !== square[1] <= 4)).toEqual([]);
  });
});

test("an illegal move is refused in words and changes nothing", async () => {
  const { table, move } = await skirmish();
  const before = table.snapshot();
  expect([
    await move(bob, "h7", "h6"),
    await move(ann, "h7", "h6"),
    await move(ann, "a1", "b2"),
    await move(ann, "a1", "a9"),
  ]).toEqual(["core.refused.notNow", "mass-combat.refused.noPiece", "mass-combat.refused.illegal", "core.input.field"]);
  expect(table.snapshot()).toEqual(before);
});

test("a pawn doubles only on its own first move, sticks on the far rank, and its side then passes", async () => {
  const { move, state } = await skirmish("h5");
  await move(ann, "a1", "a2");
  expect(await move(bob, "h5", "h3")).toBe("accepted");
  await move(ann, "a2", "a1");
  expect(await move(bob, "h3", "h1")).toBe("mass-combat.refused.illegal");
  for (const each of [
    [bob, "h3", "h2"],
    [ann, "a1", "a4"],
    [bob, "h2", "h1"],
    [ann, "a4", "a5"],
  ])
    await move(...each);
  expect([state().turn, state().pieces.b0]).toMatchObject(["white", { kind: "pawn", square: "h1" }]);
});

describe("clocks", () => {
  test("charge the mover, and running out gives three untimed moves and a full clock", async () => {
    const { table, at, move, automatic, state } = await skirmish();
    table.time = 10_000;
    await move(ann, "a1", "a2");
    expect([state().white.left, automatic(), await refusal(table.move(gm, at, "flag"))]).toEqual([
      50_000,
      { move: "flag", at: 70_000 },
      "core.refused.notNow",
    ]);
    table.time = 70_000;
    await move(bob, "h7", "h6");
    expect(state()).toMatchObject({ turn: "white", freeMoves: 3, pieces: { b0: { square: "h7" } } });
    table.time = 900_000;
    for (const rank of [2, 3, 4]) expect(await move(ann, `a${rank}`, `a${rank + 1}`)).toBe("accepted");
    expect(state()).toMatchObject({
      turn: "black",
      freeMoves: 0,
      white: { left: 50_000 },
      black: { left: 60_000 },
      since: 900_000,
    });
  });

  test("stop in the GM's pause, which only the GM ends", async () => {
    const { table, at, move, state } = await skirmish();
    table.time = 5000;
    await table.move(gm, at, "pause");
    table.time = 500_000;
    expect([await move(ann, "a1", "a2"), await refusal(table.move(ann, at, "resume"))]).toEqual(
      Array(2).fill("core.refused.notNow"),
    );
    await table.move(gm, at, "resume");
    await move(ann, "a1", "a2");
    expect(state().white.left).toBe(55_000);
  });

  test.each([
    ["an undo", ({ table, at }) => table.undo(at)],
    ["a new referee", ({ table }) => haltAll(table)],
  ])("stop after %s, until a commander resumes", async (_, interrupt) => {
    const game = await skirmish();
    await game.move(ann, "a1", "a2");
    game.table.time = 500_000;
    await interrupt(game);
    expect([game.automatic(), game.state().since]).toEqual([undefined, null]);
    await game.table.move(bob, game.at, "resume");
    expect(game.automatic()).toEqual({ move: "flag", at: 560_000 });
  });

  test("stop for a mover who is away, unless the GM resumes to play for them", async () => {
    const { table, at, automatic } = await skirmish();
    table.users = () => [gm, { ...ann, online: false }, bob];
    expect(automatic().move).toBe("halt");
    await table.move(gm, at, "halt");
    expect(await refusal(table.move(bob, at, "resume"))).toBe("core.refused.notNow");
    await table.move(gm, at, "resume");
    expect(automatic().move).toBe("flag");
  });
});

test("a commander yields only their own side, and then the casualties are told", async () => {
  const { table, at, move, state } = await skirmish("a7");
  await move(ann, "a1", "a7");
  expect(await refusal(table.move(ann, at, "yield", { subject: "black", how: "surrender" }))).toBe(
    "core.refused.notNow",
  );
  await table.move(bob, at, "yield", { subject: "black", how: "retreat" });
  table.script = [5];
  await table.move(gm, at, "rollFates");
  expect([state().pieces.b0.fate, state().since]).toEqual([{ is: "captured", die: 5 }, null]);
});

test("a hero's fate is a consequence, which follows the GM's word and an undo", async () => {
  const table = Object.assign(new Table(), { random: seeded(1) });
  const uuid = table.addActor("Asa", { owner: ann });
  const [white, black] = [{ weaklings: 0 }, { weaklings: 0, rook: 1 }].map((army) => ({ ...army, commander: "gm" }));
  const at = await table.start(gm, "battle", { first: "black", white, black, pcs: [{ uuid }] });
  await table.choose(at, { white: { squares: { w0: "a1" } }, black: { squares: { b0: "a8" } } });
  await table.move(gm, at, "move", { from: "a8", to: "a1" });
  if (!table.state(at).ending) await table.move(gm, at, "yield", { subject: "white", how: "retreat" });
  const lasting = () => Object.values(table.stored(uuid).consequences ?? {}).map(({ text, end }) => [text, end]);
  const after = (fate) => table.move(gm, at, "setFate", { subject: "w0", fate }).then(lasting);
  expect(await after("dying")).toEqual([["dying of wounds", "kills"]]);
  expect(await after("wounded")).toEqual([["wounded, cannot march", "heals"]]);
  expect((await after("captured")).map(([text]) => text)).toEqual(["taken prisoner"]);
  expect(await after("fled")).toEqual([]);
  await table.undo(at);
  expect(lasting()).toHaveLength(1);
});

test.each([
  ["takes a hanging queen", "8/8/8/3q4/8/8/8/3R3P", "d5"],
  ["forks two rooks", "r3r3/8/8/3N4/8/8/8/8", "c7"],
  ["leaves a guarded pawn for a free one", "8/8/2p5/3p4/8/8/8/p2Q4", "a1"],
])("the general %s", async (_, placement, to) => {
  expect(squaresOf(await bestMove(boardOf(piecesIn(placement)), 1, 0, async () => {})).to).toBe(to);
});

test("the automatic general stops, and so does its clock, once its enemy cannot move", async () => {
  const { table, at, automatic, state } = await skirmish("a7");
  await table.move(gm, at, "handOver", { subject: "white", commander: "automatic" });
  await table.move(gm, at, "move", await automatic().think(async () => {}));
  expect([state().pieces.b0.square, automatic(), state().since, table.panel(gm, at).waiting.isMine]).toEqual([
    null,
    undefined,
    null,
    true,
  ]);
  await table.move(gm, at, "setPiece", { piece: "b0", square: "h5" });
  expect(automatic().move).toBe("move");
});

test("handing a side over drops its seal, and no other", async () => {
  const { table, at } = await muster({ white: { pawn: 1, commander: "ann" }, black: { pawn: 1 } });
  await table.seal(ann, at, "white", { squares: { w0: "a1" } });
  await table.seal(gm, at, "black", { squares: { b0: "a8" } });
  await table.move(gm, at, "handOver", { subject: "white", commander: "bob" });
  expect(Object.keys(table.load(at).head.seals)).toEqual(["black"]);
});

test("the card tells each viewer what to do, and leads the mover to the board", async () => {
  const { table, at, move } = await skirmish();
  const advice = () => [ann, bob, gm].map((user) => table.panel(user, at).teaching.advice.key.split(".").at(-1));
  expect([advice(), table.panel(ann, at).view.openText.key]).toEqual([
    ["move", "wait", "watch"],
    "mass-combat.openToMove",
  ]);
  await move(ann, "a1", "a2");
  expect(advice()).toEqual(["wait", "move", "watch"]);
  await table.move(gm, at, "pause");
  expect(advice()).toEqual(["paused", "paused", "resume"]);
  await table.move(gm, at, "truce");
  expect(advice()).toEqual(["over", "over", "fates"]);
});
