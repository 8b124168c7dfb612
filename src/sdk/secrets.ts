// Who is shown what, and values for the GM alone.
export { allBut, GMS, isAmong, ownersOf, TABLE, type Audience } from "../engine/secrets/audience";
export { boxSchema, isLocked } from "../engine/secrets/box";
export { speaksFor } from "../engine/secrets/seals";
export { secretOf } from "../engine/secrets/secret";
export { isShut } from "../engine/secrets/secret-flags";
