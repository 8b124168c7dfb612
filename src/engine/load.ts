import { procedureNamed } from "./catalog";
import { isTree, valueAt } from "./change";
import { readStored } from "./input";
import { FIRST_HEAD, mustBeKnownFormat, readHead, type Head } from "./ledger";
import { phrase, refuse, Refusal, type Phrase } from "./phrase";
import { address, type PlayProcedure, type Procedure, type RecordProcedure, type Target } from "./procedure";
import { BOOK, USER, type World } from "./world";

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

function isAtHome<State>(world: World, procedure: Procedure<State>, target: Target): boolean {
  switch (procedure.lifetime) {
    case "record":
      if (procedure.home === "user") return target.uuid.startsWith(USER);
      return procedure.home === "world" ? target.uuid === BOOK : world.actor(target.uuid) !== undefined;
    case "play":
      return isLive(world, target) || world.playerHand(target.uuid) === "none";
    case "check":
      return target.uuid.startsWith("ChatMessage.");
  }
}

/** Reads stored data as input. What is gone, damaged or from a newer release is refused by name. */
export function load<State>(world: World, procedure: Procedure<State>, uuid: string): Loaded<State> {
  const target = { procedure: procedure.id, uuid };
  const flags = world.flags(uuid);
  if (flags === undefined || !isAtHome(world, procedure, target)) refuse("core.refused.gone");
  try {
    if (!isTree(flags)) refuse("core.stored.damaged", { path: "flags.tesserae", fault: phrase("core.input.missing") });
    // Such a ledger could aim effects at anything.
    const reachesOut = procedure.lifetime === "play" || uuid === BOOK;
    if (reachesOut && world.playerHand(uuid) === "wrote") refuse("core.stored.playerWrote");
    mustBeKnownFormat(valueAt(flags, ["formats", procedure.id]), procedure.format);
    const head = readHead(flags, procedure.id) ?? FIRST_HEAD;
    const state = readStored(procedure.schema, procedure.lifetime === "record" ? flags : head.state);
    return { procedure, target, flags, head, state };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const subsystem = phrase(`${procedure.subsystem}.title`);
    refuse("core.stored.untouched", { subsystem, name: world.nameOf(uuid) ?? uuid, reason: error.reason });
  }
}

export function loadTarget(world: World, target: Target): Loaded {
  return load(world, procedureNamed(world, target.procedure), target.uuid);
}

export type Attempt<T> = { value: T; problem?: undefined } | { value?: undefined; problem: Phrase };

/** For readers that must carry on past a refusal. */
export function attempt<T>(read: () => T): Attempt<T> {
  try {
    return { value: read() };
  } catch (error) {
    if (error instanceof Refusal) return { problem: error.reason };
    throw error;
  }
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
