import { isLocked } from "../engine/box";
import { attempt, loadTarget } from "../engine/load";
import { phrase, Refusal, refuse } from "../engine/phrase";
import { targetAt } from "../engine/procedure";
import { mustFit, STALE, type Request } from "../engine/request";
import { LOCKED } from "../engine/secret";
import type { Offer } from "../engine/sight";
import { compare, mustBeSound } from "./connection";
import { VERSION } from "./module";
import { openPassphrase } from "./passphrase";
import { isReferee, judgeAlone, serve, type Answer } from "./referee";
import { sealOffer } from "./sealing";
import { rollMode } from "./settings";
import { showChat } from "./sidebar";
import { emit, onSignal } from "./socket";
import { pause } from "./wait";
import { notify } from "./words";
import { world } from "./world";

const TRIES = 5;
const PATIENCE = 3000;

const awaited = new Map<string, (answer: Answer) => void>();

/** A move that timed out may still be queued at the referee, so clicking it again sends the same id. */
const unanswered = new Map<string, string>();

export function listenForAnswers(): void {
  onSignal((signal, sender) => {
    if (signal.kind === "answer" && sender.isGM) awaited.get(signal.id)?.(signal);
  });
}

function ask(request: Request, answered: Promise<Answer>): Promise<Answer | undefined> {
  const gm = game.users.activeGM;
  if (!gm) return judgeAlone(request);
  if (isReferee()) return serve(request, game.user);
  emit({ kind: "move", request }, [gm.id ?? ""]);
  if (gm.isSelf) void serve(request, game.user).then((answer) => answer && awaited.get(request.id)?.(answer));
  return Promise.race([answered, pause(PATIENCE)]);
}

/** The move that overtook this one should have arrived before the refusal did. */
async function doubtIfUnmoved({ at, step, cause }: Request): Promise<void> {
  const isUnmoved = attempt(() => loadTarget(world, targetAt(at))).value?.head.step === step;
  if (!isUnmoved || cause !== undefined || isReferee()) return;
  await compare();
  await mustBeSound();
}

/** Whoever asks for a card sees it, or hears why they do not. */
function present({ move }: Request, at: string): void {
  const [type, id = ""] = targetAt(at).uuid.split(".");
  const check = type === "ChatMessage" ? game.messages.get(id) : undefined;
  if (move === "start" && check?.visible === false) notify(phrase("core.audience.blind"), "info");
  else if (move === "start" || (move === "show" && !check)) showChat();
}

/** Sends a move until it is answered; its id makes that safe. Gives the address of what it was made on. */
export async function send(offer: Offer): Promise<string> {
  const { at, step, move, subject, cause, payload = {} } = offer.move === "seal" ? sealOffer(offer) : offer;
  // The same JSON whether or not it travels, so that the referee's own clicks get no special treatment.
  const plain: unknown = JSON.parse(JSON.stringify(payload));
  const sameMove = JSON.stringify([at, step, move, subject, plain]);
  const id = unanswered.get(sameMove) ?? foundry.utils.randomID();
  unanswered.delete(sameMove);
  const request = {
    id,
    version: VERSION,
    at,
    step,
    move,
    subject,
    cause,
    payload: plain,
    ...(move === "start" && { rollMode: rollMode() }),
  };
  mustFit(world, request);
  const answered = new Promise<Answer>((resolve) => awaited.set(request.id, resolve));
  try {
    for (let tries = 0; tries < TRIES; tries++) {
      await mustBeSound();
      const answer = await ask(request, answered);
      if (!answer) {
        unanswered.set(sameMove, id);
        continue;
      }
      unanswered.delete(sameMove);
      if (answer.refusal?.key === STALE) await doubtIfUnmoved(request);
      if (answer.refusal?.key === LOCKED && game.user.isGM && isLocked(world.keys())) void openPassphrase();
      if (answer.refusal) throw new Refusal(answer.refusal);
      present(request, answer.at ?? at);
      return answer.at ?? at;
    }
    return refuse("core.refused.noAnswer");
  } finally {
    awaited.delete(request.id);
  }
}
