import * as v from "valibot";
import { mustBeOn, procedureNamed } from "../definition/catalog";
import { moveNamed, NO_PAYLOAD, targetAt, type Move, type Target } from "../definition/procedure";
import { readInput } from "../input";
import { refuse } from "../phrase";
import { audienceOf, TABLE } from "../secrets/audience";
import { seal } from "../secrets/reveal";
import { mustBeUnlocked } from "../secrets/secret";
import { reaches } from "../storage/copies";
import { load, loadTarget, type Loaded } from "../storage/load";
import { CAMPAIGN, type Store, type User } from "../world";
import { isTaken } from "./causes";
import { commit, finish } from "./commit";
import { force } from "./effects";
import { may } from "./gate";
import { make } from "./make";
import { mustFit, NEW, STALE, type Request } from "./request";
import { start } from "./start";
import { takeUp } from "./take-up";
import { upkeep, upkeepPlays } from "./tidy";
import { undo } from "./undo";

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

/** Shares it with the table. The message goes first, so that a referee who drops in between has given nothing away. */
async function show(store: Store, user: User, loaded: Loaded, id: string): Promise<void> {
  const { procedure, target, state } = loaded;
  const scope = { world: store, user, target, state };
  if (procedure.lifetime === "check") await store.makePublic(target.uuid, procedure.summary(scope));
  else await store.post({ id, by: user, summary: procedure.title(scope), audience: TABLE, card: target });
  if (audienceOf(store, loaded) === TABLE) return;
  await commit(store, loadTarget(store, target), { id, head: { audience: TABLE } });
  if (procedure.lifetime === "record") await store.dropBuriedCards(target);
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
    await finish(store, user, target, alone);
    loaded = load(store, procedure, target.uuid);
  }
  if ((procedure.lifetime === "play" && request.step !== loaded.head.step) || isTaken(store, request)) refuse(STALE);
  const move = name === "abandon" ? abandon : moveNamed(procedure, name);
  if (!move && !["seal", "undo", "settle", "show", "unshare", "takeUp"].includes(name))
    refuse("core.refused.noMove", { move: name });
  if (move?.isSecret && user.isGM) mustBeUnlocked(store);
  if (!may(store, user, loaded, name, subject)) refuse("core.refused.notNow");

  if (move) {
    await make(store, user, loaded, { ...request, isSecret: move.isSecret }, (turn) =>
      move.make(turn, readInput(move.payload, request.payload, procedure.subsystem)),
    );
  } else if (name === "seal") await seal(store, user, loaded, request);
  else if (name === "undo") await undo(store, user, loaded, id);
  else if (name === "takeUp") await takeUp(store, loaded, id);
  else if (name === "settle") await settle(store, loaded, request);
  else if (name === "unshare") await commit(store, loaded, { id, head: { audience: undefined } });
  else await show(store, user, loaded, id);
  await finish(store, user, target, alone).catch(store.unfinished);
  if (name === "undo") await upkeep(store, user, loadTarget(store, target)).catch(store.unfinished);
  if (!alone && target.uuid === CAMPAIGN) await upkeepPlays(store, user).catch(store.unfinished);
  return target;
}
