import { ownFactorsOf } from "../../sdk/forms";
import { ID } from "./state";

export const spookyFactors = ownFactorsOf(ID, "spookiness");
export const holyFactors = ownFactorsOf(ID, "sanctity");
export const powerFactors = ownFactorsOf(ID, "power");
