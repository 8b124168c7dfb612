import { SUITS } from "../../sdk/dice";
import { ownFactorsOf } from "../../sdk/forms";
import { listed, listsOf } from "../../sdk/tables";
import { FORTUNES, ID } from "./state";

export const venueFactors = ownFactorsOf(ID, "venue");

export const fortuneLists = listsOf(
  ID,
  { id: "fortune-lists", flag: "fortuneLists" },
  FORTUNES.flatMap((kind) => SUITS.map((suit) => `${kind}-${suit}`)),
  (world, list) => listed(world, `carousing.suggestions.${list}`),
);
