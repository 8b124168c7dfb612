import {
  definePlay,
  defineStart,
  phrase,
  refuse,
  THE_GM,
  v,
  type Automatic,
  type MoveName,
  type Scope,
} from "../../sdk";
import { choice } from "../../sdk/forms";
import { mustBeDistinct, orUuid, personFrom, spread, whoEntries } from "../../sdk/people";
import { battleAdvice } from "./advice";
import { clockSeconds, piecesOf } from "./army";
import { KINDS } from "./chess";
import { commanderOf, isAway, mustBeCommander } from "./command";
import { choosesSetup, homeSquares } from "./deploy";
import { bestMove } from "./general";
import { deploying, join, moves } from "./moves";
import { deathsIn, heroesOf, hurtsIn } from "./outcomes";
import { boardOf, deadlineOf, isStalled, moverOf, signOf, squaresOf } from "./rules";
import { armyForm, AUTOMATIC, battleSchema, ID, SIDES, termsForm, type Battle, type Muster, type Side } from "./state";
import { armyName, chronicleOf } from "./story";
import { battleView } from "./view";

export const heroForm = v.object({ side: choice(SIDES, "white"), role: choice(KINDS, "king") });

/** The move that the automatic general would make for the side to move. */
export async function suggestion(battle: Battle, breathe: () => Promise<void>) {
  const board = boardOf(Object.values(battle.pieces));
  const best = await bestMove(board, signOf(battle.turn ?? "white"), battle.moveCount, breathe);
  return best === undefined ? refuse("mass-combat.status.stuck") : squaresOf(best);
}

function automatic({ world, state }: Scope<Battle>): Automatic | undefined {
  const side = moverOf(state);
  if (!side || state.pause || isStalled(state, side)) return undefined;
  if (state[side].commander === AUTOMATIC) return { move: "move", think: (breathe) => suggestion(state, breathe) };
  const at = deadlineOf(state);
  if (at === undefined) return undefined;
  return isAway(world, state, side) && !state.isUnattended ? { move: "halt" } : { move: "flag", at };
}

function armyOf(muster: Muster): Battle["white"] {
  const allowance = (muster.seconds ?? clockSeconds(muster)) * 1000;
  const { name, commander, unready } = muster;
  const byGm = { clock: muster.seconds !== null, pieces: KINDS.some((kind) => muster[kind] !== null) };
  return { name, commander, unready, allowance, left: allowance, byGm };
}

export type BattleMove = MoveName<typeof moves>;

export const battle = definePlay({
  id: "battle",
  subsystem: ID,
  participants: (state) => [
    ...heroesOf(state),
    ...SIDES.map((side) => ({ name: state[side].name, uuid: null, userId: state[side].commander })),
  ],
  outcomes: ({ state }) => [...deathsIn(state), ...hurtsIn(state)],
  onMap: ({ state }) =>
    heroesOf(state).map(({ name, uuid, side, fate, isTaken }) => ({
      name,
      uuid,
      isActive: !isTaken && moverOf(state) === side,
      states: fate ? [phrase(`mass-combat.option.fate.${fate.is}`)] : isTaken ? [phrase("fray.onMap.down")] : [],
    })),
  story({ state }) {
    const army = (side: Side) => armyName(state, side);
    const { how, side } = state.ending ?? {};
    return [
      phrase("mass-combat.told.met", { army: army("white"), other: army("black") }),
      ...(how ? [phrase(`mass-combat.told.${how}`, { army: side ? army(side) : "" })] : []),
    ];
  },
  format: 1,
  schema: battleSchema,
  start: defineStart({
    options: v.object({
      ...termsForm.entries,
      white: v.optional(armyForm, {}),
      black: v.optional(armyForm, {}),
      pcs: v.optional(v.array(orUuid(v.object({ ...whoEntries, ...heroForm.entries }))), () => []),
    }),
    may: (user) => user.isGM,
    async make(tools, { ranks, first, pcs: given, ...musters }): Promise<Battle> {
      const { world } = tools;
      const pcs = spread(world, given);
      mustBeDistinct(pcs);
      if (SIDES.every((side) => musters[side].commander === AUTOMATIC)) refuse("mass-combat.refused.bothAutomatic");
      const [white, black] = [armyOf(musters.white), armyOf(musters.black)];
      const state: Battle = {
        ranks,
        first,
        white,
        black,
        pieces: {},
        turn: null,
        moveCount: 0,
        lastMove: null,
        since: null,
        pause: null,
        isUnattended: false,
        freeMoves: 0,
        ending: null,
      };
      for (const side of SIDES) {
        mustBeCommander(world, musters[side].commander);
        const heroes = pcs.filter((pc) => pc.side === side);
        const pieces = piecesOf(
          musters[side],
          heroes.map(({ role }) => role),
        ).flatMap(({ kind, count }) => {
          const cast = heroes.filter(({ role }) => role === kind).map((hero) => personFrom(world, hero));
          return Array.from({ length: count.total }, (_, index) => ({ side, kind, square: null, pc: cast[index] }));
        });
        const data = { army: armyName(state, side), count: pieces.length, room: homeSquares(state, side).length };
        if (pieces.length === 0 || pieces.length > data.room) refuse("mass-combat.refused.size", data);
        for (const [index, piece] of pieces.entries()) state.pieces[`${side.charAt(0)}${index}`] = piece;
      }
      tools.log("mass-combat.log.began");
      if (!SIDES.some((side) => choosesSetup(state, side))) await join(tools, state, {});
      return state;
    },
  }),
  sealing: deploying,
  moves,
  automatic,
  halt(state) {
    // The time since the last move is not counted: nobody can say how much of it could have been used.
    if (moverOf(state)) Object.assign(state, { since: null, pause: state.pause ?? "halt" });
  },
  title: ({ state }) =>
    phrase("mass-combat.between", { white: armyName(state, "white"), black: armyName(state, "black") }),
  awaited({ state }) {
    const side = moverOf(state);
    if (state.ending || state.pause === "gm" || (side && isStalled(state, side))) return [THE_GM];
    return side && (state.pause || state[side].commander !== AUTOMATIC) ? [commanderOf(state, side)] : [];
  },
  advice: battleAdvice,
  view: (scope) => battleView(scope),
  chronicle: ({ state }) => chronicleOf(state),
});
