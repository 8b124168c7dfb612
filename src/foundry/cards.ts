import { TABLE } from "../engine/audience";
import { valueAt } from "../engine/change";
import { shown } from "../engine/leads";
import { isLive, SHUT } from "../engine/load";
import { NOT_YOURS, type Piece } from "../engine/sight";
import { GONE } from "./backup/copies";
import { goneCard } from "./backup/offer";
import { commonAct } from "./common-acts";
import { isOurWhisper, pointerOf, readersOf, rightfulCard, summaryOf, WELCOME } from "./messages";
import { mount } from "./paint/painter";
import { succeed } from "./paint/successor";
import { glanceAt, panelAt } from "./panels";
import { isReferee } from "./referee";
import { send } from "./send";
import { uuidOf } from "./uuid";
import { explain, notify } from "./words";
import { viewer, world } from "./world";

/** Paints one copy of a message, at once and with no side effect: Foundry does not wait, and asks before `ready`. */
export function paintCard(message: ChatMessage.Implementation, element: HTMLElement): void {
  const target = rightfulCard(message);
  const content = element.querySelector(".message-content");
  if (!message.isContentVisible || !content || !(target || isOurWhisper(message))) return;
  if (pointerOf(message) === GONE) return content.replaceChildren(mount("card", goneCard(commonAct)));
  const piece = (): Piece => {
    const summary = summaryOf(message);
    if (!target) return { template: "plain", view: { summary } };
    if (pointerOf(message) === WELCOME) return { template: "welcome", view: {} };
    const panel = panelAt(target);
    const isGone = panel.problem?.key === "core.refused.gone" || pointerOf(message) === undefined;
    const isIdle = target.uuid.startsWith("JournalEntry.") && panel.ended === false && !isLive(world, target);
    const isBarred = !game.user.isGM && [NOT_YOURS, SHUT].includes(panel.problem?.key ?? "");
    return world.isOn(panel.subsystem) && !isGone && !isIdle && !isBarred
      ? { template: "card", view: { ...panel, summary } }
      : { template: "plain", view: { summary } };
  };
  const root = mount("card", { piece, act: commonAct });
  content.replaceChildren(root);
  if (message.id && target?.uuid === message.uuid) succeed(message.id, root);
}

/** Foundry's own way to reveal a whisper shares a check too. */
export function followReveal(message: ChatMessage.Implementation, changes: object): void {
  const target = "whisper" in changes && isReferee() && readersOf(message) === TABLE && rightfulCard(message);
  const offer = target && target.uuid === message.uuid && glanceAt(target).show;
  if (offer) send(offer).catch((error: unknown) => notify(explain(error)));
}

/** Beside dnd5e's content and not in it, since dnd5e fills that in later. */
export function paintRest(message: ChatMessage.Implementation, element: HTMLElement): void {
  const isLongRest = valueAt(message, ["type"]) === "rest" && valueAt(message, ["system", "type"]) === "long";
  if (!isLongRest || !message.isContentVisible) return;
  const { scene, token, actor } = message.speaker;
  const uuid = game.scenes.get(scene ?? "")?.tokens.get(token ?? "")?.actor?.uuid ?? `Actor.${actor}`;
  const leads = () =>
    world.catalog.subsystems.flatMap((each) =>
      world.isOn(each.id) ? shown(world, each.afterRest?.(viewer(), uuid) ?? [], each.id, "rest", uuidOf(message)) : [],
    );
  element.append(mount("card", { piece: () => ({ template: "leads", view: { leads: leads() } }), act: commonAct }));
}
