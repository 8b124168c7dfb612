import { builder } from "./builder";
import { campaign } from "./campaign";
import { CORE_PROCEDURES } from "./core";
import { Catalog } from "./engine/definition/catalog";
import * as subsystems from "./subsystems";

/** With everything loaded, for the build and the tests. A browser has the one in `foundry/`. */
export const catalog = new Catalog(CORE_PROCEDURES);
for (const subsystem of [...Object.values(subsystems), builder, campaign].sort((a, b) => a.order - b.order))
  catalog.add(subsystem);
