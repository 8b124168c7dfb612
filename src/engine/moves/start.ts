import { isTree, patched } from "../change";
import type { CheckProcedure, Procedure, Scope, Target } from "../definition/procedure";
import { readInput, readMade } from "../input";
import { refuse } from "../phrase";
import { audienceOfRoll, GMS, isGmsAlone } from "../secrets/audience";
import { reaches } from "../storage/copies";
import { FIRST_HEAD, headChanges, logChanges } from "../storage/ledger";
import { loadTarget } from "../storage/load";
import type { Store, User } from "../world";
import { isTaken, startPath } from "./causes";
import { finish, listAsLive, unlist } from "./commit";
import { STALE, type Request } from "./request";
import { Transaction } from "./transaction";
import { eventsOf } from "./witness";

function audienceOfCheck(check: CheckProcedure<object>, { world, user, state }: Scope<object>, request: Request) {
  const about = (check.participants?.(state) ?? []).flatMap(({ uuid }) => uuid ?? []);
  return check.isSecret?.(state) ? GMS : audienceOfRoll(world, user, request.rollMode ?? "public", about);
}

/** Rolls a check or begins a play. */
export async function start(
  store: Store,
  user: User,
  procedure: Procedure,
  request: Request,
  alone: boolean,
): Promise<Target> {
  if (procedure.lifetime === "record") refuse("core.refused.neverStarts", { id: procedure.id });
  if (!procedure.start.may(user)) refuse("core.refused.gmOnly");
  const { id } = request;
  const target = { procedure: procedure.id, uuid: store.uuidFor(procedure.lifetime, id) };
  if (store.flags(target.uuid) !== undefined) {
    // A retry. The referee who created the entry may have been replaced before the play was listed for good.
    if (procedure.lifetime === "play" && !alone && loadTarget(store, target).head.serial === 0) {
      await listAsLive(store, target);
      await finish(store, user, target);
    }

    return target;
  }

  if (isTaken(store, request)) refuse(STALE);
  const options = readInput(procedure.start.options, request.payload, procedure.subsystem);
  const transaction = new Transaction(store, user, target);
  const made = await procedure.start.make(transaction, options);
  if (procedure.lifetime === "play") {
    procedure.upkeep?.({ world: store, user, target, state: made });
    transaction.noteCause(request, startPath(target.uuid));
  }
  const state = readMade(procedure.schema, made);
  const scope = { world: store, user, target, state };
  const audience = procedure.lifetime === "check" ? audienceOfCheck(procedure, scope, request) : undefined;
  const events = eventsOf(transaction, { id, after: { procedure, target, state, head: { audience }, ended: false } });
  const tree = patched({}, [
    ...events,
    { path: ["formats", procedure.id], after: procedure.format },
    ...headChanges({}, procedure.id, { ...FIRST_HEAD, step: id, state, audience, pending: transaction.effects() }),
    ...logChanges(procedure.id, 0, transaction.lines),
  ]);
  const flags = isTree(tree) ? tree : {};

  if (procedure.lifetime === "check" && audience) {
    const effects = transaction.effects();
    if (!effects.every((effect) => reaches({ procedure, target }, effect)))
      throw new Error(`${procedure.id} reaches beyond its home`);
    if (isGmsAlone(audience) && alone) refuse("core.refused.noGm");
    await store.post({ id, by: user, summary: procedure.summary(scope), audience, card: target, flags });
    if (effects.length > 0) await finish(store, user, target, alone).catch(store.unfinished);
    return target;
  }
  if (alone) refuse("core.refused.noGm");
  // Listed first: a listed play with no entry is pruned, while an unlisted entry would be stranded.
  await listAsLive(store, target);
  await store.createPlay(id, procedure.title(scope), flags).catch(async (error: unknown) => {
    await unlist(store, target);
    throw error;
  });
  await finish(store, user, target).catch(store.unfinished);
  return target;
}
