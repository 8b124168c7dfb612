import type { Change } from "../change";
import type { Shown } from "../secrets/audience";
import type { Loaded } from "../storage/load";
import type { Transaction } from "./transaction";

/** A check, record or play on one side of a move. */
export interface Stage extends Shown {
  ended: boolean;
}

export interface Witnessed {
  /** The move's. */
  id: string;
  move?: string;
  /** Undefined for a start. */
  before?: Stage;
  after: Stage;
}

/** Is told of every move before it is written. It may add to the transaction, and gives the move's events. */
export type Witness = (transaction: Transaction, witnessed: Witnessed) => Change[];

export const stageOf = (loaded: Loaded): Stage => ({ ...loaded, ended: loaded.head.ended });

export function eventsOf(transaction: Transaction, witnessed: Witnessed): Change[] {
  return transaction.world.catalog.subsystems.flatMap(({ witness }) => witness?.(transaction, witnessed) ?? []);
}
