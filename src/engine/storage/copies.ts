import { valueAt } from "../change";
import type { Procedure, Target } from "../definition/procedure";
import { documentAt, effectAt } from "../moves/effect-kinds";
import { CAMPAIGN } from "../world";
import type { Effect, Entry, Head } from "./ledger";

/*
 * Foundry copies our flags with a document when that is duplicated, exported or imported. The ledgers in them still
 * name the document that they were written on.
 */

/** The flag with the id of the entry in which a play began. */
export const ORIGIN = "origin";

const idOf = (uuid: string) => uuid.split(".")[1] ?? "";

/** The same for a play's entry and all its copies. */
export function originOf(flags: unknown, uuid: string): string {
  const origin = valueAt(flags, [ORIGIN]);
  return typeof origin === "string" ? origin : idOf(uuid);
}

interface Home {
  procedure: { lifetime: Procedure["lifetime"] };
  target: Target;
}

/** Players can rewrite their actors and messages, so a ledger there touches nothing else but the rows that it draws. */
export function reaches({ procedure, target }: Home, effect: Pick<Effect, "uuid">): boolean {
  return (
    effectAt(effect.uuid)?.kind === "drawn" ||
    procedure.lifetime === "play" ||
    target.uuid === CAMPAIGN ||
    documentAt(effect.uuid) === target.uuid
  );
}

/** Those of a ledger's effects that may act from here. A play's pages are the ones in its own entry. */
export function ownEffects<Own extends Effect>(home: Home, effects: readonly Own[]): Own[] {
  const here = (uuid: string) =>
    home.procedure.lifetime === "play" && effectAt(uuid)?.kind === "page"
      ? uuid.replace(idOf(uuid), idOf(home.target.uuid))
      : uuid;
  return effects.filter((effect) => reaches(home, effect)).map((effect) => ({ ...effect, uuid: here(effect.uuid) }));
}

/** Moves that were made on another actor can be neither finished nor undone on this one. */
export function ownHead(home: Home, head: Head, newest: Entry | undefined): Head {
  const isInherited = newest?.effects.some((effect) => !reaches(home, effect));
  return {
    ...head,
    undoable: isInherited ? 0 : head.undoable,
    pending: ownEffects(home, head.pending),
    doubts: ownEffects(home, head.doubts),
  };
}
