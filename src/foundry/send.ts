import { isLocked } from "../engine/box";
import { Refusal, refuse } from "../engine/phrase";
import { mustFit, type Request } from "../engine/request";
import { LOCKED } from "../engine/secret";
import type { Offer } from "../engine/sight";
import { VERSION } from "./module";
import { openPassphrase } from "./passphrase";
import { isReferee, judgeAlone, serve, type Answer } from "./referee";
import { sealOffer } from "./sealing";
import { rollMode } from "./settings";
import { emit, onSignal } from "./socket";
import { pause } from "./wait";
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
      const answer = await ask(request, answered);
      if (answer?.refusal?.key === LOCKED && game.user.isGM && isLocked(world.keys())) void openPassphrase();
      if (answer?.refusal) throw new Refusal(answer.refusal);
      if (answer) return answer.at ?? at;
    }
    unanswered.set(sameMove, id);
    return refuse("core.refused.noAnswer");
  } finally {
    awaited.delete(request.id);
  }
}
