import { listed, listsOf } from "../../parts/lists";
import { ownFactorsOf } from "../../parts/own-factors";
import { SUITS } from "../../parts/tarot";
import { FORTUNES, ID } from "./state";

export const venueFactors = ownFactorsOf(ID, "venue");

export const fortuneLists = listsOf(
  ID,
  { id: "fortune-lists", flag: "fortuneLists" },
  FORTUNES.flatMap((kind) => SUITS.map((suit) => `${kind}-${suit}`)),
  (world, list) => listed(world, `carousing.suggestions.${list}`),
);
