import type { Catalog } from "./engine/catalog";
import { carousingRelationships } from "./links/carousing-relationships";
import { downtimeRelationships } from "./links/downtime-relationships";
import { calendar } from "./parts/calendar";
import { party } from "./parts/party";
import { sheet } from "./parts/sheet";
import { carousing } from "./subsystems/carousing";
import { downtime } from "./subsystems/downtime";
import { duelling } from "./subsystems/duel";
import { massCombat } from "./subsystems/mass-combat";
import { quickCombat } from "./subsystems/quick-combat";
import { relationships } from "./subsystems/relationships";
import { twoTorches } from "./subsystems/two-torches";
import { undead } from "./subsystems/undead";
import { mapping } from "./systems/mapping";

/** In the launcher's order. */
const subsystems = [downtime, carousing, relationships, undead, duelling, quickCombat, massCombat, twoTorches];

export const catalog: Catalog = {
  subsystems,
  procedures: [calendar, party, sheet, mapping, ...subsystems.flatMap(({ procedures }) => procedures)],
  links: [carousingRelationships, downtimeRelationships],
};
