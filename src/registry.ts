import type { Catalog } from "./engine/catalog";
import { links } from "./links";
import { calendar } from "./parts/calendar";
import { fightCustoms, fightingHabits } from "./parts/fray/memory";
import { party } from "./parts/party";
import { sheet } from "./parts/sheet";
import { standIns } from "./parts/stand-ins";
import { advancement } from "./subsystems/advancement";
import { bloodied } from "./subsystems/bloodied";
import { carousing } from "./subsystems/carousing";
import { domains } from "./subsystems/domain";
import { downtime } from "./subsystems/downtime";
import { dreams } from "./subsystems/dreams";
import { duelling } from "./subsystems/duel";
import { exploration } from "./subsystems/exploration";
import { legacy } from "./subsystems/legacy";
import { massCombat } from "./subsystems/mass-combat";
import { melee } from "./subsystems/melee";
import { origins } from "./subsystems/origins";
import { quickCombat } from "./subsystems/quick-combat";
import { quickerCombat } from "./subsystems/quicker-combat";
import { relationships } from "./subsystems/relationships";
import { successSafety } from "./subsystems/success-safety";
import { trueLove } from "./subsystems/true-love";
import { turboTag } from "./subsystems/turbo-tag";
import { twoTorches } from "./subsystems/two-torches";
import { undead } from "./subsystems/undead";
import { vigor } from "./subsystems/vigor";
import { village } from "./subsystems/village";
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
  origins,
  village,
  legacy,
  advancement,
  successSafety,
  duelling,
  melee,
  vigor,
  turboTag,
  quickCombat,
  quickerCombat,
  massCombat,
  bloodied,
  twoTorches,
];

export const catalog: Catalog = {
  subsystems,
  procedures: [
    calendar,
    party,
    sheet,
    mapping,
    standIns,
    fightingHabits,
    fightCustoms,
    ...subsystems.flatMap(({ procedures }) => procedures),
  ],
  links,
};
