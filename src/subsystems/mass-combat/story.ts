import { phrase, type Chronicle, type Phrase, type Word } from "../../sdk";
import { marked } from "../../sdk/forms";
import { casualtiesOf } from "./rules";
import { SIDES, type Battle, type Piece, type Side } from "./state";

export function armyName(battle: Battle, side: Side): Word {
  return battle[side].name || phrase(`mass-combat.option.side.${side}`);
}

export function pieceName({ kind, pc }: Piece): Phrase {
  const piece = phrase(`mass-combat.field.${kind}`);
  return pc ? phrase("mass-combat.pcPiece", { name: pc.name, piece }) : piece;
}

export function endingOf(battle: Battle): Phrase | undefined {
  const { ending } = battle;
  return ending
    ? phrase(`mass-combat.ending.${ending.how}`, { army: ending.side ? armyName(battle, ending.side) : "" })
    : undefined;
}

export function fateText({ fate }: Piece): Phrase {
  return phrase(`mass-combat.option.fate.${fate?.is ?? "unknown"}`);
}

export function casualtyText(piece: Piece): Phrase {
  return phrase("mass-combat.casualty", { piece: pieceName(piece), fate: fateText(piece) });
}

export function chronicleOf(battle: Battle): Chronicle {
  const ending = endingOf(battle);
  const losses = (side: Side) =>
    casualtiesOf(battle)
      .filter(([, piece]) => piece.side === side)
      .map(([, piece]) => marked(casualtyText(piece), piece.fate?.die === null));
  return {
    sections: [
      { heading: phrase("mass-combat.howItEnded"), lines: ending ? [ending] : [] },
      ...SIDES.map((side) => ({
        heading: armyName(battle, side),
        lines: losses(side).length > 0 ? losses(side) : [phrase("mass-combat.noLosses")],
      })),
    ],
  };
}
