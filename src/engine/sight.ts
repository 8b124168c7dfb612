import { audienceOf, isAmong, TABLE } from "./audience";
import { linksFrom, mustBeOn } from "./catalog";
import type { Tree } from "./change";
import { may } from "./gate";
import { readLog, type Line } from "./ledger";
import { attempt, load, type Loaded } from "./load";
import { refuse } from "./phrase";
import { address, type Procedure, type Scope } from "./procedure";
import { NEW } from "./request";
import { isIn, sealedSeats } from "./seals";
import { playersOf, usersFor, type User, type World } from "./world";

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
  /** Of a lead: what it follows from, so that it is taken once. */
  cause?: string;
}

/** A template and its data. */
export interface Piece {
  template: string;
  view: object;
}

interface SealSight {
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

function sealSight({ world, user }: Viewer, loaded: Loaded, seat: string): SealSight | undefined {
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

/** A check, record or play as one user sees it. */
export interface Sight<State> extends Scope<State> {
  ended: boolean;
  /** Someone has chosen to show it to the whole table. */
  isShared: boolean;
  /** Undefined if the move is not allowed, and then no control is drawn. */
  offer: (move: string, subject?: string, payload?: Tree) => Offer | undefined;
  links: (anchor: string) => Piece[];
  /** The lines that a play's last few moves logged for this viewer, oldest first. */
  recent: (moves: number) => Line[];
  /** Undefined unless that seat is choosing in secret now. */
  seal: (seat: string) => SealSight | undefined;
}

export const NOT_YOURS = "core.refused.notYours";

export function mustSee<State>({ world, user }: Viewer, loaded: Loaded<State>): void {
  if (!user.isGM && !isAmong(user, audienceOf(world, loaded))) refuse(NOT_YOURS);
}

export function sightOf<State extends object>({ world, user }: Viewer, loaded: Loaded<State>): Sight<State> {
  mustSee({ world, user }, loaded);
  const { procedure, target, state, head } = loaded;
  const sight: Sight<State> = {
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
    seal: (seat) => sealSight({ world, user }, loaded, seat),
    recent: (moves) => readLog(loaded.flags, procedure.id, (audience) => isAmong(user, audience), moves),
    links: (anchor) =>
      linksFrom(world, procedure).flatMap((link) => {
        const view = link.view?.(sight, anchor);
        return view ? [{ template: `links/${link.id}`, view }] : [];
      }),
  };
  return sight;
}

export function look<State extends object>(viewer: Viewer, procedure: Procedure<State>, uuid: string): Sight<State> {
  mustBeOn(viewer.world, procedure.subsystem);
  return sightOf(viewer, load(viewer.world, procedure, uuid));
}

export function offerToStart({ world, user }: Viewer, procedure: Procedure, payload?: Tree): Offer | undefined {
  if (procedure.lifetime === "record" || !world.isOn(procedure.subsystem) || !procedure.start.may(user)) return;
  return { at: address({ procedure: procedure.id, uuid: NEW }), step: "", move: "start", subject: "", payload };
}

/** A move on another record, if that can be read and the move is allowed. */
export function offerOn<State extends object>(
  viewer: Viewer,
  procedure: Procedure<State>,
  uuid: string,
  ...move: Parameters<Sight<State>["offer"]>
): Offer | undefined {
  return attempt(() => look(viewer, procedure, uuid).offer(...move)).value;
}
