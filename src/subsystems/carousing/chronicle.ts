import { phrase, type Chronicle, type Phrase } from "../../sdk";
import { cardName } from "../../sdk/dice";
import { marked } from "../../sdk/forms";
import { fortuneName, fortunesOf, witnesses } from "./morning-moves";
import { guessesAt, originOf } from "./morning-view";
import { revellerAt } from "./party-moves";
import { cardTale, type Night } from "./state";

function told(night: Night, tale: string, what: Phrase): Phrase[] {
  const meaning = night.tales[tale]?.meaning;
  return [
    meaning ? phrase("carousing.chronicle.told", { what, meaning }) : what,
    ...guessesAt(night, tale).map(({ name, text }) => phrase("carousing.chronicle.guess", { name, text })),
  ];
}

export function chronicleOf(night: Night): Chronicle {
  const revellers = night.revellers.map(({ seat, name, status, byGm }) => ({
    heading: name,
    lines: [
      marked(phrase(`carousing.outcome.${status}`), byGm),
      ...fortunesOf(night, seat).flatMap(([id, fortune]) => {
        const data = { kind: phrase(`carousing.option.kind.${fortune.kind}`), origin: originOf(night, fortune) };
        const what =
          (fortune.suit ?? fortune.text)
            ? phrase("carousing.chronicle.fortune", { ...data, fortune: fortuneName(fortune) })
            : phrase("carousing.chronicle.unsuited", data);
        return told(night, id, marked(what, fortune.byGm));
      }),
    ],
  }));
  const cards = night.pile.flatMap((card, index) => {
    const names = witnesses(night, cardTale(index)).map((seat) => revellerAt(night, seat)?.name ?? "");
    return told(night, cardTale(index), phrase("carousing.chronicle.card", { card: cardName(card), names }));
  });
  return { sections: [...revellers, { heading: phrase("carousing.morning.cards"), lines: cards }] };
}
