import { address } from "../../engine/definition/procedure";
import { haltAll } from "../../engine/moves/tidy";
import { attempt } from "../../engine/phrase";
import { reveal } from "../../engine/secrets/reveal";
import { isAllIn } from "../../engine/secrets/seals";
import { loadTarget, type Loaded } from "../../engine/storage/load";
import { onChanges, SWITCHES } from "../changes";
import { collectOpenings } from "../secrets/sealing";
import { breathe, pause } from "../wait";
import { explain } from "../words";
import { viewer, world } from "../world";
import { referee } from "./referee";
import { send } from "./send";

/*
 * What the referee does unasked: opening seals when all are in, and plays' automatic moves.
 */

const RETRY_AFTER = 2000;

interface Chore {
  /** The same for as long as the same thing is to be done. */
  key: string;
  /** Server time before which it is not due. */
  at?: number;
  run(): Promise<unknown>;
}

const chores = new Map<string, { key: string; timer?: ReturnType<typeof setTimeout> }>();

function choreFor(loaded: Loaded): Chore | undefined {
  const { procedure, target, state, head } = loaded;
  if (procedure.lifetime !== "play" || head.ended) return undefined;
  if (isAllIn(loaded)) {
    const run = async () => {
      const openings = await collectOpenings(loaded);
      await referee.work((store, user) => reveal(store, user, target, openings));
    };
    return { key: JSON.stringify(head.seals), run };
  }
  const due = procedure.automatic?.({ ...viewer(), target, state });
  if (!due) return undefined;
  const { move, at, think } = due;
  const run = async () =>
    send({ at: address(target), step: head.step, move, subject: "", payload: await think?.(breathe) });
  return { key: `${head.step} ${move} ${at}`, at, run };
}

async function perform(at: string, chore: Chore): Promise<void> {
  await chore.run().catch(explain);
  // If it is still to be done, it failed or was a moment early.
  await pause(RETRY_AFTER);
  if (chores.get(at)?.key === chore.key) chores.delete(at);
  lookForChores();
}

function lookForChores(): void {
  const automatic = world.catalog.procedures.filter(
    (each) => each.lifetime === "play" && (each.sealing ?? each.automatic) && world.isOn(each.subsystem),
  );
  const targets = referee.isHere
    ? world.livePlays().filter(({ procedure }) => automatic.some(({ id }) => id === procedure))
    : [];
  const wanted = new Map(
    targets.map((target) => [address(target), attempt(() => choreFor(loadTarget(world, target))).value]),
  );
  for (const [at, { key, timer }] of chores) {
    if (wanted.get(at)?.key === key) continue;
    clearTimeout(timer);
    chores.delete(at);
  }
  for (const [at, chore] of wanted) {
    if (!chore || chores.has(at)) continue;
    const wait = (chore.at ?? 0) - world.serverTime();
    const begin = () => void perform(at, chore);
    // No timer unless there must be one: a browser slows them in a tab that is out of sight.
    chores.set(at, { key: chore.key, timer: wait > 0 ? setTimeout(begin, wait + 20) : undefined });
    if (wait <= 0) begin();
  }
}

export function startAutomaticMoves(): void {
  const missed = new Set<string>();
  onChanges((keys) => {
    // Nobody could move in a play whose script had failed.
    const back = [...missed].filter((id) => !world.catalog.failures.has(id) && missed.delete(id));
    for (const id of world.catalog.failures.keys()) missed.add(id);
    if (back.length > 0) referee.work((store) => haltAll(store, (id) => back.includes(id))).catch(explain);
    if (keys.has(SWITCHES))
      referee.work((store) => haltAll(store, (subsystem) => !world.isOn(subsystem))).catch(explain);
    lookForChores();
  });
}
