import { createHash } from "node:crypto";

/** Gives whole numbers below `size`, the same ones for the same seed. */
export function seeded(seed) {
  let draws = 0;
  return (size) => createHash("sha256").update(`${seed} ${draws++}`).digest().readUInt32BE() % size;
}
