// What is in a bag, and what is left of it.
import { clipped, LIMITS, refuse } from "../../sdk";
import type { Person } from "../../sdk/people";
import { numberOf } from "../definition/names";
import { MOST, type Bag } from "../definition/schema";
import { keptFor, valuesFor, type Holder, type Sitting, type Who } from "./sitting";

/** `people` are those who have tokens of their own in it. */
export function contentsOf(sitting: Sitting, bag: Bag, holder: Holder, people: readonly Person[]) {
  const drawn = keptFor(sitting, "drawn", bag, holder)?.tokens ?? [];
  const kinds = bag.tokens.flatMap((token) => {
    const owners: readonly Who[] = token.isEach ? people : [null];
    return owners.map((who) => {
      const key = clipped(who ? `${who.name}: ${token.name}` : token.name, 2 * LIMITS.name);
      const count = Math.max(0, numberOf(valuesFor(sitting, who ?? holder.who, people.length), token.count, 1));
      return { token, who, key, count, left: Math.max(0, count - drawn.filter((each) => each === key).length) };
    });
  });
  if (kinds.reduce((all, { count }) => all + count, 0) > MOST.rows)
    refuse("builder.play.bagTooFull", { name: bag.name, limit: MOST.rows });
  return { kinds: kinds.filter(({ count }) => count > 0), drawn, left: kinds.reduce((all, { left }) => all + left, 0) };
}
