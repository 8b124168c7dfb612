import { address, attempt, phrase, v, type ViewScope, type World } from "../../sdk";
import { sealedView } from "../../sdk/dice";
import { listControl } from "../../sdk/forms";
import type { BattleMove } from "./battle";
import { boardView, pieceView, planView, type Grip } from "./board-view";
import { SQUARES } from "./chess";
import { lineOfBattle, mustBeLegal, piecesOn } from "./deploy";
import { casualtiesOf, deadlineOf, enemyOf, isStalled, moverOf } from "./rules";
import { AUTOMATIC, FATES, GM, ID, placementSchema, SIDES, type Battle, type Placement, type Side } from "./state";
import { armyName, endingOf, fateText, pieceName } from "./story";

/** A window's own state for one battle. */
export interface Seat extends Grip {
  /** The side at the bottom, if its user has turned the board. */
  facing?: Side;
  plans: Partial<Record<Side, Placement>>;
}

export function commanders(world: World) {
  const players = world.users().filter(({ isGM }) => !isGM);
  return [
    ...[GM, AUTOMATIC].map((value) => ({ value, label: phrase(`mass-combat.commander.${value}`) })),
    ...players.map(({ id, name }) => ({ value: id, label: name })),
  ];
}

/** What is being arranged, else what this browser sealed, else a line of battle. */
export function planOf(scope: ViewScope<Battle, BattleMove>, side: Side, plans: Seat["plans"]): Placement {
  const sealed = scope.seal(side)?.choice;
  const plan = plans[side];
  // One that this browser has kept may no longer fit the army.
  if (plan && !attempt(() => mustBeLegal(scope.state, side, plan)).problem) return plan;
  return v.is(placementSchema, sealed) ? sealed.squares : lineOfBattle(scope.state, side);
}

function ownSide(scope: ViewScope<Battle, BattleMove>): Side {
  const { user, state, seal } = scope;
  const own = SIDES.filter((side) => state[side].commander === (user.isGM ? GM : user.id));
  return (
    own.find((side) => seal(side)?.status !== "in") ??
    own[0] ??
    SIDES.find((side) => !sealedView(scope, side)?.replaces) ??
    "white"
  );
}

function clockView({ world, state }: ViewScope<Battle, BattleMove>, side: Side) {
  // With no GM online nobody can move, and the next referee will not count the time.
  const until =
    side === state.turn && world.users().some(({ isGM, online }) => isGM && online) ? deadlineOf(state) : undefined;
  return {
    until,
    left: until === undefined ? state[side].left : until - world.serverTime(),
    byGm: state[side].byGm.clock,
  };
}

function armyView(scope: ViewScope<Battle, BattleMove>, side: Side) {
  const { world, state, offer } = scope;
  const army = state[side];
  const [handOver, sealed] = [offer("handOver", side), sealedView(scope, side)];
  const shown =
    state.turn === null ? piecesOn(state, side) : casualtiesOf(state).filter(([, piece]) => piece.side === side);
  return {
    side,
    name: armyName(state, side),
    commander: commanders(world).find(({ value }) => value === army.commander)?.label,
    byGm: army.byGm.pieces,
    isToMove: side === moverOf(state),
    isUnready: army.unready && state.turn === null,
    clock: clockView(scope, side),
    areLosses: state.turn !== null,
    pieces: shown.map(([, piece]) => pieceView(world, piece)),
    sealed,
    sealLine: sealed?.isCalled && sealed.status !== "in" && offer("seal", side, { squares: lineOfBattle(state, side) }),
    handOver: handOver && listControl(ID, "commander", commanders(world), army.commander, handOver),
    setClock: offer("setClock", side),
    retreat: offer("yield", side, { how: "retreat" }),
    surrender: offer("yield", side, { how: "surrender" }),
  };
}

function casualtyViews({ world, state, offer }: ViewScope<Battle, BattleMove>) {
  const fates = ["unknown", ...FATES].map((value) => ({ value, label: phrase(`mass-combat.option.fate.${value}`) }));
  return casualtiesOf(state)
    .sort(([, a], [, b]) => Number(!a.pc) - Number(!b.pc))
    .map(([id, piece]) => {
      const setFate = offer("setFate", id);
      return {
        id,
        piece: pieceView(world, piece),
        fate: fateText(piece),
        face: piece.fate?.die,
        byGm: piece.fate?.die === null,
        control: setFate && listControl(ID, "fate", fates, piece.fate?.is ?? "unknown", setFate),
        roll: offer("rollFate", id),
      };
    });
}

function setPieceView({ state, offer }: ViewScope<Battle, BattleMove>) {
  const send = offer("setPiece");
  if (!send) return undefined;
  const off = phrase("mass-combat.offBoard");
  const pieces = Object.entries(state.pieces).map(([value, piece]) => ({
    value,
    label: phrase("mass-combat.square", {
      square: piece.square ?? off,
      piece: pieceName(piece),
      army: armyName(state, piece.side),
    }),
  }));
  const squares = [{ value: "", label: off }, ...SQUARES.map((value) => ({ value, label: value }))];
  return { send, fields: [listControl(ID, "piece", pieces), listControl(ID, "square", squares)] };
}

function statusOf(battle: Battle) {
  const side = moverOf(battle);
  if (!side) return endingOf(battle);
  if (battle.pause) return phrase(`mass-combat.status.${battle.pause}`);
  if (isStalled(battle, side)) return phrase("mass-combat.status.stuck");
  return battle.freeMoves > 0
    ? phrase("mass-combat.status.free", { army: armyName(battle, side), count: battle.freeMoves })
    : undefined;
}

function setupView(scope: ViewScope<Battle, BattleMove>, side: Side, seat: Seat) {
  const squares = planOf(scope, side, seat.plans);
  const seal = scope.offer("seal", side, { squares });
  const isSealed =
    scope.seal(side)?.status === "in" && JSON.stringify(scope.seal(side)?.choice) === JSON.stringify({ squares });
  const { replaces, by } = sealedView(scope, side) ?? {};
  return (
    seal && {
      side,
      board: planView(scope, side, squares, seat.picked),
      // Another's army is not one click from being replaced by a line that nobody chose.
      seal: !isSealed && (!replaces || seat.plans[side] !== undefined) && seal,
      isSealed,
      replaces,
      by,
    }
  );
}

export function battleView(scope: ViewScope<Battle, BattleMove>, seat?: Seat) {
  const { state, offer, target } = scope;
  const facing = seat?.facing ?? ownSide(scope);
  const setup = seat && state.turn === null ? setupView(scope, facing, seat) : undefined;
  const [far, near] = [armyView(scope, enemyOf(facing)), armyView(scope, facing)];
  const mayMove = offer("move") !== undefined;
  return {
    far,
    near,
    armies: [near, far],
    isSettingUp: state.turn === null,
    setup,
    board: setup?.board ?? (state.turn !== null && boardView(scope, facing, seat)),
    status: statusOf(state),
    openBoard: !seat && !state.ending && !scope.ended && { act: "resume", subject: address(target) },
    look: mayMove || near.sealLine ? "primary" : "",
    openText: phrase(
      mayMove ? "mass-combat.openToMove" : near.sealLine ? "mass-combat.openToArrange" : "mass-combat.openBoard",
    ),
    turnBoard: seat && { act: "face", payload: { side: enemyOf(facing) } },
    suggest: seat && mayMove && { act: "suggest" },
    hint: seat?.hint,
    pause: offer("pause"),
    resume: offer("resume"),
    setPiece: setPieceView(scope),
    truce: offer("truce"),
    hasOrders: [near, far].some(({ retreat, handOver }) => retreat ?? handOver),
    aftermath: state.ending && {
      casualties: casualtyViews(scope),
      rollAll: offer("rollFates"),
      finish: offer("finish"),
    },
  };
}
