import type { Catalog } from "./engine/catalog";
import { carousingRelationships } from "./links/carousing-relationships";
import { calendar } from "./parts/calendar";
import { party } from "./parts/party";
import { sheet } from "./parts/sheet";
import { carousing } from "./subsystems/carousing";
import { duelling } from "./subsystems/duel";
import { massCombat } from "./subsystems/mass-combat";
import { quickCombat } from "./subsystems/quick-combat";
import { relationships } from "./subsystems/relationships";
import { twoTorches } from "./subsystems/two-torches";
import { undead } from "./subsystems/undead";

/** In the launcher's order. */
const subsystems = [carousing, relationships, undead, duelling, quickCombat, massCombat, twoTorches];

export const catalog: Catalog = {
  subsystems,
  procedures: [calendar, party, sheet, ...subsystems.flatMap(({ procedures }) => procedures)],
  links: [carousingRelationships],
};
