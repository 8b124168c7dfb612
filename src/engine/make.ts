import { audienceOf, GMS, isGmsAlone, narrowed, ownersOf, TABLE, type Audience } from "./audience";
import { diff } from "./change";
import { commit } from "./commit";
import { Draft } from "./draft";
import { shortened, withEntry } from "./history";
import { readMade } from "./input";
import { logChanges, type Entry } from "./ledger";
import { loadTarget, type Loaded } from "./load";
import { refuse } from "./phrase";
import type { Target, Turn } from "./procedure";
import type { Request } from "./request";
import { BOOK, type Store, type User } from "./world";

/** A record is shared as it stands: what a GM changes afterwards is not shared with it. */
export function sharingAfter(user: User, { procedure, head }: Loaded): Audience | undefined {
  return procedure.lifetime === "record" && user.isGM ? undefined : head.audience;
}

export function beginTurn(
  store: Store,
  user: User,
  loaded: Loaded,
  subject: string,
  isSecret = false,
): [Draft, Turn<object>] {
  const { procedure, target } = loaded;
  const audience = isSecret ? GMS : audienceOf(store, { ...loaded, head: { audience: sharingAfter(user, loaded) } });
  const draft = new Draft(store, user, target, audience);
  const state = procedure.lifetime === "record" ? draft.edit(procedure, target.uuid) : structuredClone(loaded.state);
  return [draft, { ...draft, state: state ?? refuse("core.refused.gone"), subject }];
}

/** What a move's undo will say, and to whom. */
function toldOf(store: Store, { procedure, target }: Loaded, draft: Draft): Pick<Entry, "lines" | "audience"> {
  const isLogged = procedure.lifetime !== "record";
  const line = draft.lines.find(({ to = TABLE }) => !isLogged || !isGmsAlone(to));
  const audience = (line ?? draft.lines[0])?.to ?? draft.audience;
  // With no card in chat, the table has seen nothing of an actor's record.
  const isOnShow = isLogged || target.uuid === BOOK || draft.resurfaced || store.hasCard(target, TABLE);
  return {
    lines: line ? [{ key: line.key, data: line.data }] : [],
    audience: isOnShow ? audience : narrowed(audience, ownersOf(store, target.uuid)),
  };
}

/** Lets the rules change a draft, and commits what they did as one step of the history. */
export async function make(
  store: Store,
  user: User,
  loaded: Loaded,
  request: Pick<Request, "id" | "subject"> & Partial<Request> & { isSecret?: boolean },
  rules: (turn: Turn<object>) => void | Promise<void>,
): Promise<void> {
  const { procedure, target, head, flags } = loaded;
  const { id, subject } = request;
  const isRecord = procedure.lifetime === "record";
  const [draft, turn] = beginTurn(store, user, loaded, subject, request.isSecret);
  await rules(turn);
  if (procedure.lifetime !== "check") draft.noteCause(request);
  if (isRecord) procedure.upkeep?.(turn);

  const state = readMade(procedure.schema, turn.state);
  const effects = draft.effects();
  const changes = isRecord ? [] : diff(head.state, state);
  // After the changes are known, since what a play only copies is not its history.
  if (procedure.lifetime === "play") procedure.upkeep?.({ ...turn, state });
  const show = () => (draft.resurfaced ? resurface(store, user, target).catch(store.unfinished) : undefined);
  if (changes.length + effects.length === 0 && !draft.stepped) return show();

  const serial = head.serial + 1;
  const history = withEntry(flags, procedure.id, head, {
    id,
    serial,
    ...toldOf(store, loaded, draft),
    changes: changes.map(shortened),
    effects: effects.map((effect) => ({ ...effect, changes: effect.changes.map(shortened) })),
  });
  await commit(store, loaded, {
    id,
    head: {
      ...history.head,
      step: draft.stepped ? id : head.step,
      seals: Object.fromEntries(
        Object.entries(head.seals).filter(([seat]) => !draft.stepped && !draft.unsealed.includes(seat)),
      ),
      ended: draft.ended,
      audience: sharingAfter(user, loaded),
      state: isRecord ? undefined : state,
    },
    effects,
    bookkeeping: [...history.changes, ...logChanges(procedure.id, serial, isRecord ? [] : draft.lines)],
  });
  await show();
}

/** A play's missing card is replaced anyway, by `finish`. */
async function resurface(store: Store, user: User, target: Target): Promise<void> {
  await store.dropBuriedCards(target);
  const loaded = loadTarget(store, target);
  const { procedure, state } = loaded;
  const audience = audienceOf(store, loaded);
  if (procedure.lifetime !== "record" || store.hasCard(target, audience)) return;
  const summary = procedure.title({ world: store, user, target, state });
  await store.post({ id: store.newId(), by: user, summary, audience, card: target });
}
