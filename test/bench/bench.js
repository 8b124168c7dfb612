// npm run bench -- [NAME...]: the figures in docs/performance.md.
import { statSync } from "node:fs";
import { cpus } from "node:os";
import { measureDowntime } from "./downtime.js";
import { measureMoves } from "./moves.js";
import { measureDuellist, measureGeneral } from "./opponents.js";
import { measureVillage } from "./village.js";

const BENCHES = {
  size: () => ({ "Script with templates, minified": `${(statSync("dist/tesserae.js").size / 1000).toFixed(0)} KB` }),
  moves: measureMoves,
  downtime: measureDowntime,
  duellist: measureDuellist,
  general: measureGeneral,
  village: measureVillage,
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
