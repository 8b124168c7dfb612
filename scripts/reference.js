// npm run reference: writes the pages that come from the definitions.
import { writeFileSync } from "node:fs";
import path from "node:path";
import { procedureSchema } from "./api/procedure-schema.js";
import { reference } from "./api/reference.js";
import { ROOT } from "./sources.js";

writeFileSync(path.join(ROOT, "docs/moves.md"), reference());
writeFileSync(path.join(ROOT, "docs/procedure.schema.json"), procedureSchema());
