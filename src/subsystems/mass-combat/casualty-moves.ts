import { isGM, movesOf, NO_PAYLOAD, v, type Scope, type Turn } from "../../sdk";
import { entryMoves } from "../../sdk/forms";
import { casualtiesOf } from "./rules";
import { FATES, type Battle, type Piece } from "./state";
import { casualtyText } from "./story";

const move = movesOf<Battle>();
const onCasualty = entryMoves("piece", (battle: Battle) => Object.fromEntries(casualtiesOf(battle)));
const isOver = (scope: Scope<Battle>) => isGM(scope) && scope.state.ending !== null;

async function rollFate({ dice, log }: Turn<Battle>, piece: Piece): Promise<void> {
  const [die = 1] = await dice.rollOpenly(1, 6);
  piece.fate = { is: FATES[die - 1] ?? "killed", die };
  const { key, data } = casualtyText(piece);
  log(key, data);
}

export const casualtyMoves = {
  rollFate: onCasualty(
    NO_PAYLOAD,
    (scope, piece) => isOver(scope) && !piece.fate,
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
