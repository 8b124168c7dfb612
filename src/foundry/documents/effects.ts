import { valueAt, type Change } from "../../engine/change";
import type { EffectKind } from "../../engine/moves/effect-kinds";
import { clock } from "../integrations/clock";
import { createActor } from "./births";
import { storedPage, writePage } from "./pages";
import { storedDrawn, writeDrawn } from "./roll-tables";
import { storedSheet, writeSheet } from "./sheets";
import { storedStatus, writeStatus } from "./statuses";

interface Keeper {
  /** Undefined when it is gone. */
  read(uuid: string): unknown;
  write(uuid: string, changes: readonly Change[]): Promise<unknown>;
}

async function writeTime(_: string, changes: readonly Change[]): Promise<void> {
  const time = valueAt(
    changes.find(({ path }) => path[0] === "worldTime"),
    ["after"],
  );
  if (typeof time === "number") await game.time.advance(time - game.time.worldTime);
}

/** How each kind of effect is read from Foundry and written to it. */
export const EFFECTS: Record<EffectKind, Keeper> = {
  time: { read: () => ({ worldTime: clock().now }), write: writeTime },
  sheet: { read: storedSheet, write: writeSheet },
  status: { read: storedStatus, write: writeStatus },
  birth: { read: () => undefined, write: createActor },
  page: { read: storedPage, write: writePage },
  drawn: { read: storedDrawn, write: writeDrawn },
};
