import { refuse } from "../phrase";
import type { Answer, Referee, Tab } from "./referee";
import type { Request } from "./request";

const TRIES = 5;
const PATIENCE = 3000;

/** Takes one tab's moves to the referee, wherever that is. */
export class Sender {
  readonly #tab: Pick<Tab, "transport" | "self" | "activeGm" | "pause">;
  readonly #referee: Referee;
  readonly #awaited = new Map<string, (answer: Answer) => void>();
  /** A move that timed out may still be queued at the referee, so clicking it again sends the same id. */
  readonly #unanswered = new Map<string, string>();

  constructor(tab: Pick<Tab, "transport" | "self" | "activeGm" | "pause">, referee: Referee) {
    this.#tab = tab;
    this.#referee = referee;
  }

  start(): void {
    this.#tab.transport.onSignal((signal, sender) => {
      if (signal.kind === "answer" && sender.isGM) this.#awaited.get(signal.id)?.(signal);
    });
  }

  #ask(request: Request, answered: Promise<Answer>): Promise<Answer | undefined> {
    const [gm, self] = [this.#tab.activeGm(), this.#tab.self()];
    if (!gm) return this.#referee.judgeAlone(request);
    if (this.#referee.isHere) return this.#referee.serve(request, self);
    this.#tab.transport.emit({ kind: "move", request }, [gm]);
    if (gm === self.id)
      void this.#referee.serve(request, self).then((answer) => answer && this.#awaited.get(request.id)?.(answer));
    return Promise.race([answered, this.#tab.pause(PATIENCE)]);
  }

  /** Sends a move until it is answered; its id makes that safe. `beforeEach` may refuse a try. */
  async send(fresh: Request, beforeEach: () => Promise<void> = async () => {}): Promise<Answer> {
    const sameMove = JSON.stringify([fresh.at, fresh.step, fresh.move, fresh.subject, fresh.payload]);
    const request = { ...fresh, id: this.#unanswered.get(sameMove) ?? fresh.id };
    this.#unanswered.delete(sameMove);
    const answered = new Promise<Answer>((resolve) => this.#awaited.set(request.id, resolve));
    try {
      for (let tries = 0; tries < TRIES; tries++) {
        await beforeEach();
        const answer = await this.#ask(request, answered);
        if (answer) {
          this.#unanswered.delete(sameMove);
          return answer;
        }
        this.#unanswered.set(sameMove, request.id);
      }
      return refuse("core.refused.noAnswer");
    } finally {
      this.#awaited.delete(request.id);
    }
  }
}
