// Generation 14's ways to delete and to replace in an update.
import { OPERATOR } from "../../common/changes.js";
import { isPlain } from "../../common/utils.js";

export class ForcedDeletion {
  static create() {
    return new ForcedDeletion();
  }

  toJSON() {
    return { [OPERATOR]: "ForcedDeletion" };
  }
}

export class ForcedReplacement {
  #value;

  constructor(value) {
    this.#value = value;
  }

  static create(value) {
    return new ForcedReplacement(value);
  }

  toJSON() {
    return { [OPERATOR]: "ForcedReplacement", value: this.#value };
  }
}

/** Changes as hooks see them: with operators, not their form in transit. */
export function revive(value) {
  if (!isPlain(value)) return value;
  if (value[OPERATOR] === "ForcedDeletion") return new ForcedDeletion();
  if (value[OPERATOR] === "ForcedReplacement") return new ForcedReplacement(value.value);
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, revive(inner)]));
}
