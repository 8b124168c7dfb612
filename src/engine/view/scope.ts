import type { Tree } from "../change";
import { mustBeOn } from "../definition/catalog";
import { address, type Procedure, type Scope } from "../definition/procedure";
import { may } from "../moves/gate";
import { NEW } from "../moves/request";
import { attempt, refuse } from "../phrase";
import { audienceOf, isAmong, TABLE } from "../secrets/audience";
import { isIn, sealedSeats } from "../secrets/seals";
import { readLog, type Line } from "../storage/ledger";
import { load, type Loaded } from "../storage/load";
import { playersOf, usersFor, type User, type World } from "../world";

export interface Viewer {
  world: World;
  user: User;
}

/** A move that the viewer may make, with all that a control needs to send it. */
export interface Offer {
  at: string;
  step: string;
  move: string;
  subject: string;
  payload?: Tree;
  /** Of a follow-up: what it follows from, so that it is taken once. */
  cause?: string;
  /** Of a GM's start of a play: the act that puts it on the shelf instead. */
  later?: { act: string; subject: string; payload?: Tree };
}

/** A template and its data. */
export interface Fragment {
  template: string;
  view: object;
}

interface SealView {
  status: "open" | "in" | "lost";
  /** Who sealed it, and whether the seat is theirs or they acted for it. */
  by: string;
  isTheirs: boolean;
  /** The viewer sealed it. */
  isMine: boolean;
  isCalled: boolean;
  /** Only in the browser that made it. */
  choice: unknown;
}

function sealView({ world, user }: Viewer, loaded: Loaded, seat: string): SealView | undefined {
  const chooser = sealedSeats(loaded).find((each) => each.seat === seat);
  if (!chooser) return undefined;
  const { seal } = chooser;
  const players = playersOf(world, chooser);
  const text = isIn(seal) ? world.keptChoice(seal.hash) : undefined;
  return {
    status: isIn(seal) ? "in" : seal === undefined ? "open" : "lost",
    by: world.users().find(({ id }) => id === seal?.by)?.name ?? "",
    isTheirs: players.length === 0 || players.includes(seal?.by ?? ""),
    isMine: seal?.by === user.id,
    isCalled: usersFor(world, chooser).some(({ id }) => id === user.id),
    choice: text === undefined ? undefined : JSON.parse(text),
  };
}

/** The moves that the engine adds to a procedure's own. */
export type EngineMove = "seal" | "show" | "unshare" | "undo" | "settle" | "abandon" | "takeUp";

/** A method, so that a procedure with moves of its own still counts as a `Procedure`. */
interface Offering<Name> {
  offer(this: void, move: Name | EngineMove, subject?: string, payload?: Tree): Offer | undefined;
}

/** A check, record or play as one user sees it. `Name` is the moves that may be offered. */
export interface ViewScope<State, Name extends string = never> extends Scope<State> {
  ended: boolean;
  /** Someone has chosen to show it to the whole table. */
  isShared: boolean;
  /** Undefined if the move is not allowed, and then no control is drawn. */
  offer: Offering<Name>["offer"];

  /** The lines that a play's last few moves logged for this viewer, oldest first. */
  recent: (moves: number) => Line[];
  /** Undefined unless that seat is choosing in secret now. */
  seal: (seat: string) => SealView | undefined;
}

export const NOT_YOURS = "core.refused.notYours";

export function mustSee<State>({ world, user }: Viewer, loaded: Loaded<State>): void {
  if (!user.isGM && !isAmong(user, audienceOf(world, loaded))) refuse(NOT_YOURS);
}

export function viewScopeOf<State extends object>(
  { world, user }: Viewer,
  loaded: Loaded<State>,
): ViewScope<State, string> {
  mustSee({ world, user }, loaded);
  const { procedure, target, state, head } = loaded;
  const scope: ViewScope<State, string> = {
    world,
    user,
    target,
    state,
    ended: head.ended,
    isShared: head.audience === TABLE,
    offer: (move, subject = "", payload) =>
      may(world, user, loaded, move, subject)
        ? { at: address(target), step: head.step, move, subject, payload }
        : undefined,
    seal: (seat) => sealView({ world, user }, loaded, seat),
    recent: (moves) => readLog(loaded.flags, procedure.id, (audience) => isAmong(user, audience), moves),
  };
  return scope;
}

export function look<State extends object, Name extends string>(
  viewer: Viewer,
  procedure: Procedure<State, Name>,
  uuid: string,
): ViewScope<State, Name> {
  mustBeOn(viewer.world, procedure.subsystem);
  return viewScopeOf(viewer, load(viewer.world, procedure, uuid));
}

/** `later` is what goes on the shelf, where that differs from `payload`. Its `shelfName` names it there. */
export function offerToStart(
  { world, user }: Viewer,
  procedure: Procedure,
  payload?: Tree,
  later = payload,
): Offer | undefined {
  if (procedure.lifetime === "record" || !world.isOn(procedure.subsystem) || !procedure.start.may(user)) return;
  const offer = { at: address({ procedure: procedure.id, uuid: NEW }), step: "", move: "start", subject: "", payload };
  const isKept = user.isGM && procedure.lifetime === "play";
  return isKept ? { ...offer, later: { act: "saveForLater", subject: procedure.id, payload: later } } : offer;
}

/** A move on another record, if that can be read and the move is allowed. */
export function offerOn<State extends object, Name extends string>(
  viewer: Viewer,
  procedure: Procedure<State, Name>,
  uuid: string,
  ...move: Parameters<ViewScope<State, NoInfer<Name>>["offer"]>
): Offer | undefined {
  return attempt(() => look(viewer, procedure, uuid).offer(...move)).value;
}
