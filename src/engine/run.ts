import * as v from "valibot";
import { moveNamed, mustBeOn, procedureNamed } from "./catalog";
import { isTaken } from "./causes";
import { same } from "./change";
import { commit, finish, unlist } from "./commit";
import { reaches } from "./copies";
import { apply, force } from "./effects";
import { may } from "./gate";
import { readInput } from "./input";
import { attempt, load, loadTarget, type Loaded } from "./load";
import { beginTurn, make } from "./make";
import { refuse } from "./phrase";
import { NO_PAYLOAD, targetAt, type Move, type Target } from "./procedure";
import { mustFit, NEW, STALE, type Request } from "./request";
import { seal } from "./reveal";
import { mustBeUnlocked } from "./secret";
import { start } from "./start";
import { takeUp } from "./take-up";
import { undo } from "./undo";
import { BOOK, type Store, type User } from "./world";

const abandon: Move<object> = {
  payload: NO_PAYLOAD,
  may: () => true,
  make(turn) {
    turn.log("core.log.abandoned", { name: turn.user.name });
    turn.end();
  },
};

async function settle(store: Store, loaded: Loaded, { id, subject, payload }: Request): Promise<void> {
  const choice = readInput(v.object({ apply: v.boolean() }), payload, "core");
  const doubt = loaded.head.doubts.find((each) => each.id === subject);
  if (choice.apply && doubt && reaches(loaded, doubt) && !(await force(store, doubt))) refuse("core.refused.vetoed");
  await commit(store, loaded, { id, head: { doubts: loaded.head.doubts.filter((each) => each !== doubt) } });
}

/** Derived flags are not history: they are simply put right. */
async function upkeep(store: Store, user: User, loaded: Loaded): Promise<void> {
  if (loaded.procedure.lifetime !== "record" || !loaded.procedure.upkeep) return;
  const [draft, turn] = beginTurn(store, user, loaded, "");
  loaded.procedure.upkeep(turn);
  for (const effect of draft.effects()) await apply(store, effect);
}

/**
 * The way of every click. Must not overlap with another call on the same world.
 * `alone` means that no referee is present, and the user's own browser is doing the writing.
 */
export async function run(store: Store, user: User, request: Request, alone = false): Promise<Target> {
  if (request.version !== store.version) refuse("core.refused.reload");
  mustFit(store, request);
  const target = targetAt(request.at);
  const procedure = procedureNamed(store, target.procedure);
  mustBeOn(store, procedure.subsystem);
  if (target.uuid === NEW) return start(store, user, procedure, request, alone);

  const { id, move: name, subject } = request;
  let loaded = load(store, procedure, target.uuid);
  if (loaded.head.seen.includes(id)) return target;
  if (alone && (procedure.lifetime === "play" || !store.owns(user, target.uuid))) refuse("core.refused.noGm");
  if (loaded.head.pending.length > 0) {
    await finish(store, user, target);
    loaded = load(store, procedure, target.uuid);
  }
  if ((procedure.lifetime === "play" && request.step !== loaded.head.step) || isTaken(store, request)) refuse(STALE);
  const move = name === "abandon" ? abandon : moveNamed(store, procedure, name);
  if (!move && !["seal", "undo", "settle", "show", "takeUp"].includes(name))
    refuse("core.refused.noMove", { move: name });
  if (move?.isSecret && user.isGM) mustBeUnlocked(store);
  if (!may(store, user, loaded, name, subject)) refuse("core.refused.notNow");

  if (move) {
    await make(store, user, loaded, request, (turn) =>
      move.make(turn, readInput(move.payload, request.payload, procedure.subsystem)),
    );
  } else if (name === "seal") await seal(store, user, loaded, request);
  else if (name === "undo") await undo(store, user, loaded, id);
  else if (name === "takeUp") await takeUp(store, loaded, id);
  else if (name === "settle") await settle(store, loaded, request);
  else {
    const summary = procedure.title({ world: store, user, target, state: loaded.state });
    await store.post({ id, by: user, summary, secret: false, card: target });
  }
  await finish(store, user, target).catch(store.unfinished);
  if (name === "undo") await upkeep(store, user, loadTarget(store, target)).catch(store.unfinished);
  return target;
}

/** Finishes whatever an earlier referee left, replaces lost cards, and follows the clock. Unreadable data is passed over. */
export async function tidy(store: Store, user: User): Promise<void> {
  const inBook = store.catalog.procedures
    .filter((each) => each.lifetime === "record" && each.home === "world" && store.isOn(each.subsystem))
    .map(({ id }) => ({ procedure: id, uuid: BOOK }));
  for (const target of [...store.livePlays(), ...inBook]) {
    if (store.flags(target.uuid) === undefined) await unlist(store, target);
    else if (attempt(() => loadTarget(store, target)).value) {
      await finish(store, user, target);
      if (target.uuid === BOOK) await upkeep(store, user, loadTarget(store, target));
    }
  }
}

/** Nobody could move while there was no referee, and the server's time may have restarted, so a new one stops the clocks. */
export async function haltAll(store: Store, isMeant: (subsystem: string) => boolean = () => true): Promise<void> {
  for (const target of store.livePlays()) {
    const loaded = attempt(() => loadTarget(store, target)).value;
    if (loaded?.procedure.lifetime !== "play" || loaded.head.ended || !isMeant(loaded.procedure.subsystem)) continue;
    const state = structuredClone(loaded.state);
    loaded.procedure.halt?.(state);
    if (!same(state, loaded.state)) await commit(store, loaded, { id: store.newId(), head: { state } });
  }
}
