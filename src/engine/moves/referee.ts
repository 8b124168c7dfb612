import pLimit from "p-limit";
import { address } from "../definition/procedure";
import { phrase, Refusal, type Phrase } from "../phrase";
import type { Store, User } from "../world";
import type { Request } from "./request";
import { run } from "./run";
import { haltAll, tidy } from "./tidy";
import type { Transport } from "./transport";

const PING_PATIENCE = 2500;
const CATCHING_UP = 100;
const ANSWERS_KEPT = 200;

export interface Answer {
  at?: string;
  refusal?: Phrase;
}

type Job = (store: Store, user: User) => Promise<unknown>;

/** The browser tab that a referee lives in. */
export interface Tab {
  transport: Transport;
  self(): User;
  /** The id of the one GM whose tabs may be the referee. */
  activeGm(): string | undefined;
  /** A page that may have missed something must not write. One that is behind never will again. */
  connection(): "sound" | "doubtful" | "behind";
  /** The tab that this user last named as the referee's. */
  claimant(): unknown;
  claim(): Promise<unknown>;
  /** `guard` runs before each write. */
  store(guard: () => void, unfinished: Store["unfinished"], roller?: string): Store;
  /** Loads what the rules are about to need, since they cannot wait. */
  prepare(request?: Request): Promise<unknown>;
  /** Leaves a fault where a developer finds it, and puts it into words. */
  explain(error: unknown): Phrase;
  pause(milliseconds: number): Promise<undefined>;
  /** In milliseconds. */
  now(): number;
}

class Replaced extends Error {}

function dropOldest(all: Set<string> | Map<string, unknown>): void {
  for (const old of [...all.keys()].slice(0, -ANSWERS_KEPT)) all.delete(old);
}

/** Makes the moves of the whole table, one at a time, while its tab is the one that the active GM has named. */
export class Referee {
  readonly #tab: Tab;
  /** One thing at a time: each move must see what the one before it wrote. */
  readonly #inTurn = pLimit(1);
  #isClaiming = false;
  #isTidyQueued = false;
  #couldServe = false;
  /** Whether this GM has been heard from in another tab. */
  #hasSibling = false;
  /** Moves that reached this tab, and moves that the referee's tab says have reached it. */
  readonly #heard = new Set<string>();
  readonly #heardThere = new Set<string>();
  /** The ledger remembers only moves that changed something; a retry of any other must not get a second hearing. */
  readonly #answers = new Map<string, Answer>();
  readonly #firstJobs: Job[] = [];
  readonly #lastJobs: Job[] = [];

  constructor(tab: Tab) {
    this.#tab = tab;
  }

  get #isActiveGm(): boolean {
    return this.#tab.activeGm() === this.#tab.self().id;
  }

  get #mayServe(): boolean {
    return this.#isActiveGm && this.#tab.connection() === "sound";
  }

  /** Whether this tab is the referee. */
  get isHere(): boolean {
    return this.#mayServe && this.#tab.claimant() === this.#tab.transport.tab;
  }

  readonly #guard = (): void => {
    if (!this.isHere) throw new Replaced();
  };

  readonly #report = (error: unknown): void => void (error instanceof Replaced || this.#tab.explain(error));

  readonly #unfinished = (error: unknown): void => {
    this.#report(error);
    if (!(error instanceof Replaced)) this.tidySoon();
  };

  /** Undefined if this tab lost the right to write, in which case the sender tries again elsewhere. */
  #judge(request: Request, sender: User, alone: boolean): Promise<Answer | undefined> {
    const key = `${sender.id} ${request.id}`;
    const guard = alone ? () => undefined : this.#guard;
    const remembered = (answer: Answer) => {
      dropOldest(this.#answers.set(key, answer));
      return answer;
    };
    return this.#inTurn(async () => {
      try {
        // If this tab was frozen for long enough to be replaced, the news of that is queued behind this move.
        if (this.#hasSibling) await this.#tab.pause(CATCHING_UP);
        await this.#tab.prepare(request);
        guard();
        const store = this.#tab.store(guard, this.#unfinished, sender.id);
        return this.#answers.get(key) ?? remembered({ at: address(await run(store, sender, request, alone)) });
      } catch (error) {
        if (error instanceof Refusal) return remembered({ refusal: error.reason });
        if (error instanceof Replaced) return undefined;
        this.tidySoon();
        return { refusal: this.#tab.explain(error) };
      }
    });
  }

  /** With no GM online, a user's own browser makes what moves it can. */
  judgeAlone(request: Request): Promise<Answer | undefined> {
    return this.#judge(request, this.#tab.self(), true);
  }

  /** The referee's own work, in its turn. Elsewhere it is not done. */
  work(job: Job): Promise<void> {
    return this.#inTurn(async () => {
      if (this.isHere) await this.#tab.prepare();
      if (this.isHere) await job(this.#tab.store(this.#guard, this.#unfinished), this.#tab.self());
    });
  }

  /** For what a new referee must do before it touches any play. */
  onClaim(job: Job): void {
    this.#firstJobs.push(job);
  }

  /** For what it does once it has stopped the clocks and tidied. */
  afterClaim(job: Job): void {
    this.#lastJobs.push(job);
  }

  tidySoon(): void {
    if (this.#isTidyQueued || !(this.isHere || this.#isClaiming)) return;
    this.#isTidyQueued = true;
    void this.#inTurn(() => (this.#isTidyQueued = false));
    this.work(tidy).catch(this.#report);
  }

  #claim(): void {
    if (this.#isClaiming || !this.#mayServe) return;
    this.#isClaiming = true;
    this.#inTurn(async () => {
      try {
        const began = this.#tab.now();
        await this.#tab.claim();
        // A write that the last referee sent before it heard of this claim arrives within one more round trip.
        await this.#tab.pause(this.#tab.now() - began);
      } finally {
        this.#isClaiming = false;
      }
    }).catch(this.#report);
    for (const job of [...this.#firstJobs, (store: Store) => haltAll(store)]) this.work(job).catch(this.#unfinished);
    this.tidySoon();
    for (const job of this.#lastJobs) this.work(job).catch(this.#report);
  }

  /** A tab of the active GM serves a move if it is the referee, or if the tab that is has gone or did not get the move. */
  async serve(request: Request, sender: User): Promise<Answer | undefined> {
    if (this.#isActiveGm && this.#tab.connection() === "behind" && !this.#hasSibling)
      return { refusal: phrase("core.connection.gmMustReload") };
    if (!this.#mayServe) return undefined;
    dropOldest(this.#heard.add(request.id));
    if (!this.isHere && !this.#isClaiming) {
      this.#heardThere.delete(request.id);
      this.#tab.transport.hail({ kind: "ping", id: request.id }, this.#tab.self().id);
      await this.#tab.pause(PING_PATIENCE);
      if (this.#heardThere.has(request.id)) return undefined;
      if (!this.isHere) this.#claim();
    }
    return this.#judge(request, sender, false);
  }

  /** For when users have come or gone, or the connection has changed. */
  reconsider(): void {
    if (this.#mayServe && !this.#couldServe) this.#claim();
    this.#couldServe = this.#mayServe;
  }

  /** For a tab that is closing. */
  resign(): void {
    if (this.isHere) this.#tab.transport.hail({ kind: "resign" }, this.#tab.self().id);
  }

  start(): void {
    const { transport } = this.#tab;
    transport.onSignal((signal, sender) => {
      if (signal.kind === "move") {
        const { request } = signal;
        void this.serve(request, sender).then((answer) => {
          const reply = { kind: "answer", id: request.id, at: answer?.at } as const;
          if (answer?.refusal) transport.emit({ ...reply, refusal: answer.refusal }, [sender.id]);
          else if (answer) transport.hail(reply, sender.id);
        });
      }
      if (sender.id !== this.#tab.self().id) return;
      if (signal.kind === "ping" || signal.kind === "resign") this.#hasSibling = signal.kind === "ping";
      if (signal.kind === "ping" && (this.isHere || this.#isClaiming) && this.#heard.has(signal.id))
        transport.hail({ kind: "pong", id: signal.id }, sender.id);
      if (signal.kind === "pong") dropOldest(this.#heardThere.add(signal.id));
      if (signal.kind === "resign") this.#claim();
    });
    this.reconsider();
  }
}
