import { valueAt } from "../../engine/change";
import { TABLE } from "../../engine/secrets/audience";
import { isOurWhisper, readersOf, rightfulCard, summaryOf } from "../documents/messages";
import { loadProcedure, onceLoaded } from "../loading";
import { referee } from "../referee/referee";
import { send } from "../referee/send";
import { explain, notify } from "../words";
import { world } from "../world";
import { glanceAt } from "./panels";

/** Paints one copy of a message, with no side effect: Foundry does not wait, and asks before `ready`. */
export function paintCard(message: ChatMessage.Implementation, element: HTMLElement): void {
  const target = rightfulCard(message);
  const content = element.querySelector(".message-content");
  if (!message.isContentVisible || !content || !(target || isOurWhisper(message))) return;
  const { subsystem } = (target && world.catalog.listed(target.procedure)) ?? {};
  if (subsystem && world.isOn(subsystem)) world.catalog.want([subsystem]);
  content.replaceChildren(
    onceLoaded(
      () => summaryOf(message),
      ({ mountCard }, root) => mountCard(root, message, target),
    ),
  );
}

/** Foundry's own way to reveal a whisper shares a check too. */
export function followReveal(message: ChatMessage.Implementation, changes: object): void {
  const target = "whisper" in changes && referee.isHere && readersOf(message) === TABLE && rightfulCard(message);
  if (!target || target.uuid !== message.uuid) return;
  loadProcedure(target.procedure)
    .then(() => glanceAt(target).show)
    .then((offer) => offer && send(offer))
    .catch((error: unknown) => notify(explain(error)));
}

/** Beside dnd5e's content and not in it, since dnd5e fills that in later. */
export function paintRest(message: ChatMessage.Implementation, element: HTMLElement): void {
  const isLongRest = valueAt(message, ["type"]) === "rest" && valueAt(message, ["system", "type"]) === "long";
  if (isLongRest && message.isContentVisible)
    element.append(
      onceLoaded(
        () => "",
        ({ mountRest }, root) => mountRest(root, message),
      ),
    );
}
