// npm run soak -- [MOVES] [FIRST SEED]: the property test at length, shared evenly among the subsystems.

import { catalog } from "../../src/registry";
import { crashed } from "../support/crashes.js";
import { Walk } from "../support/walk.js";

// A stack is made for every refusal.
Error.stackTraceLimit = 4;
const WALK = 150;
const [moves = 1_000_000, firstSeed = 0] = process.argv.slice(2).map(Number);
const walks = Math.ceil(moves / catalog.subsystems.length / WALK);
const [kinds, ended] = [new Set(), new Set()];
let [made, faults] = [0, 0];

for (let seed = firstSeed; seed < firstSeed + walks; seed++) {
  for (const subsystem of catalog.subsystems) {
    const walk = new Walk(subsystem, seed);
    await walk.play(WALK).catch((error) => {
      faults += 1;
      console.log(`${subsystem.id}, seed ${seed}: ${error.stack}`);
    });
    made += walk.made.length;
    for (const { procedure, move, isEnd } of walk.made) {
      kinds.add(`${procedure} ${move}`);
      if (isEnd) ended.add(procedure);
    }
  }
  if ((seed + 1) % 10 === 0) console.error(`${made} moves so far`);
}

const all = catalog.procedures.flatMap(({ id, moves }) => Object.keys(moves).map((move) => `${id} ${move}`));
const missed = all.filter((kind) => !kinds.has(kind));
const plays = catalog.procedures.filter(({ lifetime }) => lifetime === "play");
console.log(`${made} moves, ${faults} faults. ${ended.size} of ${plays.length} kinds of play were played to an end.`);
console.log(`${all.length - missed.length} of ${all.length} kinds of move were made. Never made: ${missed.join(", ")}`);
console.log(
  `${crashed.size} kinds of move with effects were cut off after each write: ${[...crashed].sort().join(", ")}`,
);
process.exitCode = faults > 0 ? 1 : 0;
