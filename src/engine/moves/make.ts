import { diff } from "../change";
import { ofKind, outcomesOf } from "../definition/outcomes";
import type { Target, Turn } from "../definition/procedure";
import { readMade } from "../input";
import { attempt, refuse } from "../phrase";
import { audienceOf, GMS, isGmsAlone, narrowed, ownersOf, TABLE, type Audience } from "../secrets/audience";
import { shortened, withEntry } from "../storage/history";
import { logChanges, type Entry } from "../storage/ledger";
import { loadTarget, type Loaded } from "../storage/load";
import { CAMPAIGN, type Store, type User } from "../world";
import { commit } from "./commit";
import type { Request } from "./request";
import { Transaction } from "./transaction";
import { eventsOf, stageOf } from "./witness";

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
): [Transaction, Turn<object>] {
  const { procedure, target } = loaded;
  const audience = isSecret ? GMS : audienceOf(store, { ...loaded, head: { audience: sharingAfter(user, loaded) } });
  const transaction = new Transaction(store, user, target, audience);
  const state =
    procedure.lifetime === "record" ? transaction.edit(procedure, target.uuid) : structuredClone(loaded.state);
  return [transaction, { ...transaction, state: state ?? refuse("core.refused.gone"), subject }];
}

/** What a move's undo will say, and to whom. */
function toldOf(
  store: Store,
  { procedure, target }: Loaded,
  transaction: Transaction,
): Pick<Entry, "lines" | "audience"> {
  const isLogged = procedure.lifetime !== "record";
  const line = transaction.lines.find(({ to = TABLE }) => !isLogged || !isGmsAlone(to));
  const audience = (line ?? transaction.lines[0])?.to ?? transaction.audience;
  // With no card in chat, the table has seen nothing of an actor's record.
  const isOnShow = isLogged || target.uuid === CAMPAIGN || transaction.resurfaced || store.hasCard(target, TABLE);
  return {
    lines: line ? [{ key: line.key, data: line.data }] : [],
    audience: isOnShow ? audience : narrowed(audience, ownersOf(store, target.uuid)),
  };
}

/** An abandoned play has not settled the meeting that it came of, so the ways of doing that are offered again. */
function reopenMeeting(transaction: Transaction, loaded: Loaded): void {
  // A play whose outcomes cannot be read must still be possible to abandon.
  const { value = [] } = attempt(() => outcomesOf(transaction, { ...loaded, head: { ...loaded.head, ended: true } }));
  for (const { meeting } of ofKind(value, "parted")) transaction.forgetCause(meeting);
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
  const [transaction, turn] = beginTurn(store, user, loaded, subject, request.isSecret);
  await rules(turn);
  if (procedure.lifetime !== "check") transaction.noteCause(request);
  if (request.move === "abandon") reopenMeeting(transaction, loaded);
  if (isRecord) procedure.upkeep?.(turn);

  const state = readMade(procedure.schema, turn.state);
  const before = stageOf(loaded);
  const after = { ...before, state, ended: transaction.ended };
  const events = eventsOf(transaction, { id, move: request.move, before, after });
  const effects = transaction.effects();
  const changes = isRecord ? [] : diff(head.state, state);
  // After the changes are known, since what a play only copies is not its history.
  if (procedure.lifetime === "play") procedure.upkeep?.({ ...turn, state });
  const show = () => (transaction.resurfaced ? resurface(store, user, target).catch(store.unfinished) : undefined);
  if (changes.length + effects.length === 0 && !transaction.stepped) return show();

  const serial = head.serial + 1;
  const history = withEntry(flags, procedure.id, head, {
    id,
    serial,
    ...toldOf(store, loaded, transaction),
    changes: changes.map(shortened),
    effects: effects.map((effect) => ({ ...effect, changes: effect.changes.map(shortened) })),
  });
  await commit(store, loaded, {
    id,
    head: {
      ...history.head,
      step: transaction.stepped ? id : head.step,
      seals: Object.fromEntries(
        Object.entries(head.seals).filter(([seat]) => !transaction.stepped && !transaction.unsealed.includes(seat)),
      ),
      ended: transaction.ended,
      audience: sharingAfter(user, loaded),
      state: isRecord ? undefined : state,
    },
    effects,
    bookkeeping: [
      ...history.changes,
      ...events,
      ...logChanges(procedure.id, serial, isRecord ? [] : transaction.lines),
    ],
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
