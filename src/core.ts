import { fightCustoms, fightingHabits } from "./parts/combat/memory";
import { party } from "./parts/people/party";
import { sheet } from "./parts/people/sheet";
import { replacements } from "./parts/tables/replacements";
import { calendar } from "./parts/time/calendar";
import { mapping } from "./systems/mapping";

/** The shared parts' own records. */
export const CORE_PROCEDURES = [calendar, party, sheet, mapping, replacements, fightingHabits, fightCustoms];
