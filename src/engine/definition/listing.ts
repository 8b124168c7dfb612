import { flagsOfRecord, type Procedure } from "./procedure";
import type { Subsystem } from "./subsystem";

/*
 * What is known of a subsystem before its script has been loaded. The build works it out from the definitions.
 */

export interface ListedProcedure extends Pick<Procedure, "id" | "subsystem" | "lifetime"> {
  /** Of a record. */
  home?: string;
  flags?: string[];
  private?: boolean;
  isOnShelf?: boolean;
}

export interface Listing extends Pick<Subsystem, "id" | "order" | "group" | "icon" | "isUnlisted"> {
  /** The module that brought it, if it is not ours. */
  module?: string;
  procedures: ListedProcedure[];
  shortcuts: string[];
  acts: string[];
  /** Kinds of outcome. */
  follows: string[];
  /** Services. */
  provides: string[];
  uses: string[];
}

export function listedProcedure(procedure: Procedure): ListedProcedure {
  const { id, subsystem, lifetime } = procedure;
  return {
    id,
    subsystem,
    lifetime,
    ...(procedure.lifetime === "record" && {
      home: procedure.home,
      private: procedure.private,
      flags: flagsOfRecord(procedure),
      isOnShelf: procedure.onShelf && true,
    }),
  };
}

export function listingOf({
  id,
  order,
  group,
  icon,
  isUnlisted,
  procedures,
  shortcuts = [],
  acts = {},
  followUps = {},
  provides = [],
  uses = [],
}: Subsystem): Listing {
  return {
    id,
    order,
    group,
    icon,
    isUnlisted,
    procedures: procedures.map(listedProcedure),
    shortcuts,
    acts: Object.keys(acts),
    follows: Object.keys(followUps),
    provides: provides.map((each) => each.id),
    uses: uses.map((each) => each.id),
  };
}

/** Whether what lies at this path under our flags is that procedure's. */
export function keeps({ id, flags = [] }: ListedProcedure, [flag = "", ledger]: readonly string[]): boolean {
  return flag === "ledgers" ? ledger === id : flags.includes(flag);
}

/** What the launcher, a macro and `/tess` do in one click. */
export const shortcutsOf = ({ shortcuts, acts }: Listing) => [...shortcuts, ...acts];
