import { targetAt } from "../../engine/definition/procedure";
import { mustFit, STALE, type Request } from "../../engine/moves/request";
import { attempt, phrase, Refusal } from "../../engine/phrase";
import { isLocked } from "../../engine/secrets/box";
import { LOCKED } from "../../engine/secrets/secret";
import { loadTarget } from "../../engine/storage/load";
import type { Offer } from "../../engine/view/scope";
import { changed, WANTS_KEY } from "../changes";
import { loadProcedure } from "../loading";
import { VERSION } from "../module";
import { sealOffer } from "../secrets/sealing";
import { rollMode } from "../settings";
import { showChat } from "../windows/sidebar";
import { notify } from "../words";
import { world } from "../world";
import { compare, mustBeSound } from "./connection";
import { referee, sender } from "./referee";

/** The move that overtook this one should have arrived before the refusal did. */
async function doubtIfUnmoved({ at, step, cause }: Request): Promise<void> {
  const isUnmoved = attempt(() => loadTarget(world, targetAt(at))).value?.head.step === step;
  if (!isUnmoved || cause !== undefined || referee.isHere) return;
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

/** Gives the address of what the move was made on. */
export async function send(offer: Offer): Promise<string> {
  await loadProcedure(targetAt(offer.at).procedure);
  const { at, step, move, subject, cause, payload = {} } = offer.move === "seal" ? sealOffer(offer) : offer;
  // The same JSON whether or not it travels, so that the referee's own clicks get no special treatment.
  const plain: unknown = JSON.parse(JSON.stringify(payload));
  const request = {
    id: foundry.utils.randomID(),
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
  const answer = await sender.send(request, mustBeSound);
  if (answer.refusal?.key === STALE) await doubtIfUnmoved(request);
  if (answer.refusal?.key === LOCKED && game.user.isGM && isLocked(world.keys())) changed(WANTS_KEY);
  if (answer.refusal) throw new Refusal(answer.refusal);
  present(request, answer.at ?? at);
  return answer.at ?? at;
}
