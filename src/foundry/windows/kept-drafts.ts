import * as v from "valibot";
import { same } from "../../engine/change";
import type { Screen } from "../../engine/definition/screen";
import { readInput } from "../../engine/input";
import { browserStore } from "../browser-store";
import { notify } from "../words";
import { client } from "./client";

const [passing, lasting] = [browserStore("window"), browserStore("work", { keptFor: Infinity, room: Infinity })];

/** Carries across a reload the part of a window's draft that its screen asks to keep. */
export function keeperOf(id: string, screen: Screen) {
  const { keeping } = screen;
  if (!keeping) return undefined;
  const store = keeping.isLasting ? lasting : passing;
  const partOf = (draft: object) =>
    v.parse(v.fallback(v.optional(keeping.schema), undefined), keeping.of ? keeping.of(draft, client()) : draft);
  const fresh = screen.open(client(), readInput(screen.options, {}, id), undefined);
  const kept = store.read(keeping.schema, id)[0]?.[1];
  const untouched = partOf(fresh);
  let last: unknown = kept ?? untouched;
  return {
    earlier: kept && { ...fresh, ...kept },
    note(draft: object, hasBegun = false): void {
      const part = partOf(draft);
      if (!part || (hasBegun && !keeping.of) || same(part, untouched)) store.drop(id);
      else if (!same(part, last) && !store.keep(id, part) && keeping.isLasting) notify({ key: "core.notKept" });
      last = structuredClone(part);
    },
  };
}
export type Keeper = ReturnType<typeof keeperOf>;
