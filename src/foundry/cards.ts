import { valueAt } from "../engine/change";
import { shown } from "../engine/leads";
import { isLive } from "../engine/load";
import type { Piece } from "../engine/sight";
import { GONE } from "./backup/copies";
import { goneCard } from "./backup/offer";
import { commonAct } from "./common-acts";
import { pointerOf, rightfulCard, WELCOME } from "./messages";
import { mount } from "./paint/painter";
import { succeed } from "./paint/successor";
import { panelAt } from "./panels";
import { viewer, world } from "./world";

/** Paints one copy of a message, at once and with no side effect: Foundry does not wait, and asks before `ready`. */
export function paintCard(message: ChatMessage.Implementation, element: HTMLElement): void {
  const target = message.isContentVisible ? rightfulCard(message) : undefined;
  const content = element.querySelector(".message-content");
  if (!target || !content) return;
  if (pointerOf(message) === GONE) return content.replaceChildren(mount("card", goneCard(commonAct)));
  const summary = content.textContent.trim();
  const piece = (): Piece => {
    if (pointerOf(message) === WELCOME) return { template: "welcome", view: {} };
    const panel = panelAt(target);
    const isGone = panel.problem?.key === "core.refused.gone" || pointerOf(message) === undefined;
    const isIdle = target.uuid.startsWith("JournalEntry.") && panel.ended === false && !isLive(world, target);
    return world.isOn(panel.subsystem) && !isGone && !isIdle
      ? { template: "card", view: { ...panel, summary } }
      : { template: "plain", view: { summary } };
  };
  const root = mount("card", { piece, act: commonAct });
  content.replaceChildren(root);
  if (message.id && target.uuid === message.uuid) succeed(message.id, root);
}

/** Beside dnd5e's content and not in it, since dnd5e fills that in later. */
export function paintRest(message: ChatMessage.Implementation, element: HTMLElement): void {
  const isLongRest = valueAt(message, ["type"]) === "rest" && valueAt(message, ["system", "type"]) === "long";
  if (!isLongRest || !message.isContentVisible) return;
  const { scene, token, actor } = message.speaker;
  const uuid = game.scenes.get(scene ?? "")?.tokens.get(token ?? "")?.actor?.uuid ?? `Actor.${actor}`;
  const leads = () =>
    world.catalog.subsystems.flatMap((each) =>
      world.isOn(each.id) ? shown(world, each.afterRest?.(viewer(), uuid) ?? [], each.id, "rest", message.uuid) : [],
    );
  element.append(mount("card", { piece: () => ({ template: "leads", view: { leads: leads() } }), act: commonAct }));
}
