// npm run bench -- [NAME...]: the figures in docs/performance.md.
import { cpus } from "node:os";
import { measureBytes } from "./bytes.js";
import { measureDowntime } from "./downtime.js";
import { measureMemory } from "./memory.js";
import { measureOdds } from "./odds.js";
import { measureMoves } from "./moves.js";
import { measureDuellist, measureGeneral } from "./opponents.js";
import { measureHeap, measureScale } from "./scale.js";
import { measureSize } from "./size.js";
import { measureStartUp } from "./start-up.js";
import { measureVillage } from "./village.js";

const BENCHES = {
  size: measureSize,
  moves: measureMoves,
  bytes: measureBytes,
  "start-up": measureStartUp,
  scale: measureScale,
  heap: measureHeap,
  downtime: measureDowntime,
  duellist: measureDuellist,
  general: measureGeneral,
  village: measureVillage,
  memory: measureMemory,
  odds: measureOdds,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHES);
const unknown = names.filter((name) => !Object.hasOwn(BENCHES, name));
if (unknown.length > 0) {
  console.error(`No benchmark is called ${unknown.join(", ")}. There are: ${Object.keys(BENCHES).join(", ")}.`);
  process.exit(1);
}
console.log(`${cpus().length} x ${cpus()[0].model}, Node ${process.versions.node}`);
for (const name of names) {
  for (const [what, figure] of Object.entries(await BENCHES[name]())) console.log(`${what}: ${figure}`);
}
