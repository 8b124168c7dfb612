// The painter, and all that uses it outside a window. It is fetched when the first card or window is to be shown.
import templates from "tesserae:templates";
import { LOADING, NOT_LOADED } from "../../engine/definition/catalog";
import type { Target } from "../../engine/definition/procedure";
import { Refusal } from "../../engine/phrase";
import { isLive, SHUT } from "../../engine/storage/load";
import { followUpsAfter } from "../../engine/view/follow-ups";
import { NOT_YOURS, type Fragment } from "../../engine/view/scope";
import { GONE } from "../backup/copies";
import { pointerOf, summaryOf, WELCOME } from "../documents/messages";
import { fetched, loadAll } from "../loading";
import { pickWith } from "../paint/controls";
import { startMarkingMap } from "../paint/map";
import { mount } from "../paint/painter";
import { succeed } from "../paint/successor";
import { addTemplates } from "../paint/templates";
import { explain, notify } from "../words";
import { viewer, world } from "../world";
import { commonAct } from "./common-acts";
import { firstRunView } from "./first-run";
import { panelAt } from "./panels";
import { startPrompts } from "./prompts";

export function startPainting(): void {
  addTemplates(templates);
  pickWith(async (...asking) => (await fetched(import("./picker"))).openPicker(...asking));
  for (const start of [startPrompts, startMarkingMap])
    if (game.ready) start();
    else Hooks.once("ready", start);
}

function cardOf(message: ChatMessage.Implementation, target: Target | undefined): Fragment {
  const summary = summaryOf(message);
  if (!target) return { template: "plain", view: { summary } };
  if (pointerOf(message) === WELCOME) return { template: "welcome", view: firstRunView() };
  if (!world.isOn(world.catalog.listed(target.procedure)?.subsystem ?? ""))
    return { template: "plain", view: { summary } };
  const panel = panelAt(target);
  const { problem } = panel;
  if (problem && [LOADING, NOT_LOADED].includes(problem.key)) throw new Refusal(problem);
  if (problem?.key === "core.guest.absent") return { template: "plain", view: { summary, problem } };
  const isGone = problem?.key === "core.refused.gone" || pointerOf(message) === undefined;
  const isIdle = target.uuid.startsWith("JournalEntry.") && panel.ended === false && !isLive(world, target);
  const isBarred = !game.user.isGM && [NOT_YOURS, SHUT].includes(problem?.key ?? "");
  return isGone || isIdle || isBarred
    ? { template: "plain", view: { summary } }
    : { template: "card", view: { ...panel, summary } };
}

async function mountGone(root: HTMLElement): Promise<void> {
  const [{ goneCard }] = await Promise.all([fetched(import("../backup/offer")), loadAll()]);
  mount("card", goneCard(commonAct), root);
}

export function mountCard(root: HTMLElement, message: ChatMessage.Implementation, target: Target | undefined): void {
  if (pointerOf(message) === GONE) return void mountGone(root).catch((error: unknown) => notify(explain(error)));
  mount("card", { fragment: () => cardOf(message, target), summary: () => summaryOf(message), act: commonAct }, root);
  if (message.id && target?.uuid === message.uuid) succeed(message.id, root);
}

export function mountRest(root: HTMLElement, message: ChatMessage.Implementation): void {
  const { scene, token, actor } = message.speaker;
  const uuid = game.scenes.get(scene ?? "")?.tokens.get(token ?? "")?.actor?.uuid ?? `Actor.${actor}`;
  const followUps = () => {
    const rested = { kind: "rested", who: { name: world.nameOf(uuid) ?? "", uuid } } as const;
    return followUpsAfter(viewer(), [rested], message.uuid, () => "rest");
  };
  mount(
    "card",
    { fragment: () => ({ template: "follow-ups", view: { followUps: followUps() } }), act: commonAct },
    root,
  );
}
