import { isTree, valueAt, type Tree } from "../change";
import { procedureNamed } from "../definition/catalog";
import {
  address,
  flagsOfRecord,
  type PlayProcedure,
  type Procedure,
  type RecordProcedure,
  type Target,
} from "../definition/procedure";
import { readStored } from "../input";
import { memo } from "../memo";
import { attempt, phrase, Refusal, refuse } from "../phrase";
import { isShut } from "../secrets/secret-flags";
import { CAMPAIGN, USER, type World } from "../world";
import { ownHead } from "./copies";
import { FIRST_HEAD, mustBeKnownFormat, newestEntry, readHead, storedChunks, type Head } from "./ledger";

export const SHUT = "core.refused.shut";

export interface Loaded<State = object> {
  procedure: Procedure<State>;
  target: Target;
  flags: unknown;
  head: Head;
  state: State;
}

export function isLive(world: World, target: Target): boolean {
  return world.livePlays().some((play) => address(play) === address(target));
}

/** For showing: a play is listed a moment before its entry is made. */
export const begunPlays = (world: World) => world.livePlays().filter(({ uuid }) => world.flags(uuid) !== undefined);

function isAtHome<State>(world: World, procedure: Procedure<State>, target: Target): boolean {
  // An archive or a removal leaves the document, and takes this.
  const hasLedger = () => valueAt(world.flags(target.uuid), ["ledgers", procedure.id]) !== undefined;
  switch (procedure.lifetime) {
    case "record":
      if (procedure.home === "user") return target.uuid.startsWith(USER);
      return procedure.home === "world" ? target.uuid === CAMPAIGN : world.actor(target.uuid) !== undefined;
    case "play":
      return isLive(world, target) || (hasLedger() && world.playerHand(target.uuid) === "none");
    case "check":
      return target.uuid.startsWith("ChatMessage.") && hasLedger();
  }
}

const cache = memo<{ head: Head; state: unknown }>(300);

function readCached<State>(procedure: Procedure<State>, uuid: string, flags: Tree): { head: Head; state: State } {
  const { id, lifetime, schema } = procedure;
  const ledger = { head: valueAt(flags, ["ledgers", id, "head"]), state: storedChunks(flags, id) };
  const stored: Tree = { ledger };
  if (lifetime === "record") for (const flag of flagsOfRecord(procedure)) if (flag in flags) stored[flag] = flags[flag];
  const { head, state } = cache(`${id}@${uuid}`, stored, (copy) => {
    const read = readHead(flags, id) ?? FIRST_HEAD;
    const head = ownHead({ procedure, target: { procedure: id, uuid } }, read, newestEntry(flags, id, read));
    return { head, state: readStored(schema, lifetime === "record" ? copy : head.state) };
  });
  // It is kept under this procedure's id, so this procedure's schema made it.
  return { head, state: state as State };
}

/** Reads stored data as input. What is gone, damaged or from a newer release is refused by name. */
export function load<State>(world: World, procedure: Procedure<State>, uuid: string): Loaded<State> {
  const target = { procedure: procedure.id, uuid };
  const flags = world.flags(uuid);
  if (flags === undefined || !isAtHome(world, procedure, target)) refuse("core.refused.gone");
  if (isShut(flags, ["ledgers", procedure.id, "state"])) refuse(SHUT);

  try {
    if (!isTree(flags)) refuse("core.stored.damaged", { path: "flags.tesserae", fault: phrase("core.input.missing") });
    // Such a ledger could aim effects at anything.
    const reachesOut = procedure.lifetime === "play" || uuid === CAMPAIGN;
    if (reachesOut && world.playerHand(uuid) === "wrote") refuse("core.stored.playerWrote");
    mustBeKnownFormat(valueAt(flags, ["formats", procedure.id]), procedure.format);
    return { procedure, target, flags, ...readCached(procedure, uuid, flags) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const subsystem = phrase(`${procedure.subsystem}.title`);
    refuse("core.stored.untouched", { subsystem, name: world.nameOf(uuid) ?? uuid, reason: error.reason });
  }
}

export function loadTarget(world: World, target: Target): Loaded {
  return load(world, procedureNamed(world, target.procedure), target.uuid);
}

export function recordOf<State>(world: World, record: RecordProcedure<State>, uuid: string): State | undefined {
  return attempt(() => load(world, record, uuid)).value?.state;
}

/** The running plays of one procedure that can be read, oldest first. */
export function running<State>(world: World, play: PlayProcedure<State>): Loaded<State>[] {
  return world
    .livePlays()
    .filter((target) => target.procedure === play.id)
    .flatMap((target) => attempt(() => load(world, play, target.uuid)).value ?? [])
    .filter(({ head }) => !head.ended);
}
