import { GMS } from "../engine/audience";
import { phrase, Refusal, type Phrase } from "../engine/phrase";
import { storedPieces } from "../engine/ledger";
import { address, targetAt } from "../engine/procedure";
import type { Request } from "../engine/request";
import { run } from "../engine/run";
import { haltAll, tidy } from "../engine/tidy";
import type { Store, User as TableUser } from "../engine/world";
import { changed, REFEREE } from "./changes";
import { loadNamedIn } from "./compendiums";
import { isBehind, isSound } from "./connection";
import { createMessage, WELCOME } from "./messages";
import { MODULE } from "./module";
import { showChat } from "./sidebar";
import { emit, hail, onSignal, TAB } from "./socket";
import { pause } from "./wait";
import { storeFor } from "./store";
import { explain } from "./words";
import { tableUser, world } from "./world";

const PING_PATIENCE = 2500;
const CATCHING_UP = 100;
const ANSWERS_KEPT = 200;

export interface Answer {
  at?: string;
  refusal?: Phrase;
}

type Job = (store: Store, user: TableUser) => Promise<void>;

class Replaced extends Error {}

function note(ids: Set<string>, id: string): void {
  ids.add(id);
  for (const old of [...ids].slice(0, -ANSWERS_KEPT)) ids.delete(old);
}

let line: Promise<unknown> = Promise.resolve();
let isClaiming = false;
let isTidyQueued = false;
let couldReferee = false;
/** Moves that reached this tab, and moves that the referee's tab says have reached it. */
const [heard, heardThere] = [new Set<string>(), new Set<string>()];
const firstJobs: Job[] = [];
/** Whether this GM has been heard from in another tab. */
let hasSibling = false;
/** The ledger remembers only moves that changed something; a retry of any other must not get a second hearing. */
const answers = new Map<string, Answer>();

/** One thing at a time: each move must see what the one before it wrote. */
function inTurn<T>(job: () => Promise<T>): Promise<T> {
  const result = line.then(job);
  line = result.catch(() => undefined);
  return result;
}

/** A page that may have missed something must not write. */
const mayReferee = () => game.user.isActiveGM && isSound();

export function isReferee(): boolean {
  return mayReferee() && game.user.getFlag(MODULE, "referee") === TAB;
}

function mustBeReferee(): void {
  if (!isReferee()) throw new Replaced();
}

function inBackground(job: () => Promise<unknown>): void {
  inTurn(job).catch((error: unknown) => error instanceof Replaced || explain(error));
}

function unfinished(error: unknown): void {
  if (error instanceof Replaced) return;
  explain(error);
  tidySoon();
}

/** Undefined if this tab lost the right to write, in which case the sender tries again elsewhere. */
function judge(request: Request, sender: User.Stored, alone: boolean): Promise<Answer | undefined> {
  const key = `${sender.id} ${request.id}`;
  const guard = alone ? () => undefined : mustBeReferee;
  const remembered = (answer: Answer) => {
    answers.set(key, answer);
    for (const old of [...answers.keys()].slice(0, -ANSWERS_KEPT)) answers.delete(old);
    return answer;
  };
  return inTurn(async () => {
    try {
      // If this tab was frozen for long enough to be replaced, the news of that is queued behind this move.
      if (hasSibling) await pause(CATCHING_UP);
      const { procedure, uuid } = targetAt(request.at);
      await loadNamedIn([request.payload, storedPieces(world.flags(uuid), procedure)]);
      guard();
      return (
        answers.get(key) ??
        remembered({
          at: address(await run(storeFor(guard, unfinished, sender.id), tableUser(sender), request, alone)),
        })
      );
    } catch (error) {
      if (error instanceof Refusal) return remembered({ refusal: error.reason });
      if (error instanceof Replaced) return undefined;
      tidySoon();
      return { refusal: explain(error) };
    }
  });
}

export function judgeAlone(request: Request): Promise<Answer | undefined> {
  return judge(request, game.user, true);
}

/** The referee's own work, in its turn. */
export function asReferee(job: Job): Promise<void> {
  return inTurn(async () => {
    if (isReferee()) await job(storeFor(mustBeReferee, unfinished), tableUser(game.user));
  });
}

/** For what a new referee must do before it takes any move. */
export function onClaim(job: Job): void {
  firstJobs.push(job);
}

export function tidySoon(): void {
  if (isTidyQueued || !(isReferee() || isClaiming)) return;
  isTidyQueued = true;
  inBackground(async () => {
    isTidyQueued = false;
    if (isReferee()) await tidy(storeFor(mustBeReferee, unfinished), tableUser(game.user));
  });
}

async function welcome(): Promise<void> {
  if (!isReferee() || game.settings.get(MODULE, "welcomed")) return;
  await game.settings.set(MODULE, "welcomed", true);
  await createMessage({
    id: foundry.utils.randomID(),
    summary: phrase("core.welcome.plain"),
    audience: GMS,
    flags: { card: WELCOME },
  });
  showChat();
}

function claim(): void {
  if (isClaiming || !mayReferee()) return;
  isClaiming = true;
  inBackground(async () => {
    try {
      const began = performance.now();
      await game.user.setFlag(MODULE, "referee", TAB);
      // A write that the last referee sent before it heard of this claim arrives within one more round trip.
      await pause(performance.now() - began);
    } finally {
      isClaiming = false;
    }
  });
  for (const job of firstJobs) asReferee(job).catch(unfinished);
  asReferee((store) => haltAll(store)).then(() => changed(REFEREE), unfinished);
  tidySoon();
  inBackground(welcome);
}

/** A tab of the active GM serves a move if it is the referee, or if the tab that is has gone or did not get the move. */
export async function serve(request: Request, sender: User.Stored): Promise<Answer | undefined> {
  if (game.user.isActiveGM && isBehind() && !hasSibling) return { refusal: phrase("core.connection.gmMustReload") };
  if (!mayReferee()) return undefined;
  note(heard, request.id);
  if (!isReferee() && !isClaiming) {
    heardThere.delete(request.id);
    hail({ kind: "ping", id: request.id }, game.user.id);
    await pause(PING_PATIENCE);
    if (heardThere.has(request.id)) return undefined;
    if (!isReferee()) claim();
  }
  return judge(request, sender, false);
}

export function reconsider(): void {
  if (mayReferee() && !couldReferee) claim();
  couldReferee = mayReferee();
}

export function startRefereeing(): void {
  onSignal((signal, sender) => {
    if (signal.kind === "move") {
      const { request } = signal;
      void serve(request, sender).then((answer) => {
        const reply = { kind: "answer", id: request.id, at: answer?.at } as const;
        if (answer?.refusal) emit({ ...reply, refusal: answer.refusal }, [sender.id]);
        else if (answer) hail(reply, sender.id);
      });
    }
    if (!sender.isSelf) return;
    if (signal.kind === "ping" || signal.kind === "resign") hasSibling = signal.kind === "ping";
    if (signal.kind === "ping" && (isReferee() || isClaiming) && heard.has(signal.id))
      hail({ kind: "pong", id: signal.id }, sender.id);
    if (signal.kind === "pong") note(heardThere, signal.id);
    if (signal.kind === "resign") claim();
  });
  window.addEventListener("pagehide", () => isReferee() && hail({ kind: "resign" }, game.user.id));
  reconsider();
}
