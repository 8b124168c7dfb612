import type { Catalog } from "./engine/catalog";
import { carousingRelationships } from "./links/carousing-relationships";
import { downtimeRelationships } from "./links/downtime-relationships";
import { calendar } from "./parts/calendar";
import { party } from "./parts/party";
import { sheet } from "./parts/sheet";
import { carousing } from "./subsystems/carousing";
import { domains } from "./subsystems/domain";
import { downtime } from "./subsystems/downtime";
import { dreams } from "./subsystems/dreams";
import { duelling } from "./subsystems/duel";
import { exploration } from "./subsystems/exploration";
import { massCombat } from "./subsystems/mass-combat";
import { quickCombat } from "./subsystems/quick-combat";
import { relationships } from "./subsystems/relationships";
import { trueLove } from "./subsystems/true-love";
import { twoTorches } from "./subsystems/two-torches";
import { undead } from "./subsystems/undead";
import { worldbuilding } from "./subsystems/worldbuilding";
import { mapping } from "./systems/mapping";

/** In the launcher's order. */
const subsystems = [
  downtime,
  carousing,
  relationships,
  domains,
  trueLove,
  dreams,
  undead,
  worldbuilding,
  exploration,
  duelling,
  quickCombat,
  massCombat,
  twoTorches,
];

export const catalog: Catalog = {
  subsystems,
  procedures: [calendar, party, sheet, mapping, ...subsystems.flatMap(({ procedures }) => procedures)],
  links: [carousingRelationships, downtimeRelationships],
};
