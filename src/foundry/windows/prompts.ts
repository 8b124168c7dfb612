import { preparedHere } from "../../campaign/shelf";
import { targetAt } from "../../engine/definition/procedure";
import { phrase } from "../../engine/phrase";
import type { Panel } from "../../engine/view/panel";
import { onChanges } from "../changes";
import { begin } from "../entry-points/shortcuts";
import { isElement } from "../paint/elements";
import { mount, onPainted, repaint } from "../paint/painter";
import { isBehind } from "../referee/connection";
import { transport } from "../referee/socket";
import { notify } from "../words";
import { world } from "../world";
import { client } from "./client";
import { commonAct } from "./common-acts";
import { showDeskCount } from "./desk-count";
import { dropInvitation, invitations, mayBeMissed, noteSight } from "./invitations";
import { panelAt, waitingPanels } from "./panels";

/** Long enough for a card that has just been painted to be seen on screen. */
const SETTLING = 300;
/** Prompts give way to a window that their user has opened or turned to, until there is a new one. */
const BEHIND = "tes-behind";

/** The controls that each play awaits from this user, wherever they are on screen. */
const inSight = new Set<Element>();
/** By play: the step for which its prompt was dismissed. */
const dismissed = new Map<string, string>();
/** What is prepared for this scene, and has been started or waved away since it was first viewed. */
const passedOver = new Set<string>();
let unseen = new Set<string>();
let invited: Panel[] = [];
let unfolded: string | undefined;
let isUnfolding = false;
let root: HTMLElement | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

function reconsider(): void {
  timer ??= setTimeout(() => {
    timer = undefined;
    for (const element of inSight) if (!element.isConnected) inSight.delete(element);
    const seen = new Set(
      [...inSight].map((element) => element.closest("[data-tes-mine]")?.getAttribute("data-tes-mine")),
    );
    const due = waitingPanels().flatMap(({ at, waiting }) => (waiting?.isMine && !seen.has(at) ? [at] : []));
    const known = new Set([...unseen, ...invited.map(({ at }) => at)]);
    // Whoever is awaited is prompted for that, and not a second time.
    for (const { at, waiting } of invitations()) if (waiting?.isMine) dropInvitation(at);
    [unseen, invited] = [new Set(due), invitations()];
    if (isBehind() || [...due, ...invited.map(({ at }) => at)].some((at) => !known.has(at)))
      root?.classList.remove(BEHIND);
    if (root) repaint(root);
    showDeskCount();
  }, SETTLING);
}

const watcher = new IntersectionObserver(
  (entries) => {
    for (const { target, intersectionRatio } of entries) {
      if (intersectionRatio >= 0.5) inSight.add(target);
      else inSight.delete(target);
    }
    reconsider();
  },
  { threshold: 0.5 },
);

const addressOn = (card: Element) => card.getAttribute("data-tes-at") ?? "";

const cardWatcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    noteSight(addressOn(target), isIntersecting);
    if (!mayBeMissed(addressOn(target))) cardWatcher.unobserve(target);
  }
  reconsider();
});

function isDue({ at, waiting }: Panel): boolean {
  return waiting !== undefined && waiting.isMine && unseen.has(at) && dismissed.get(at) !== waiting.step;
}

function act(name: string, subject: string): unknown {
  dropInvitation(subject);
  invited = invitations();
  if (name === "reload") location.reload();
  else if (name === "unfold") [unfolded, isUnfolding] = [subject, true];
  else if (name === "fold") unfolded = undefined;
  else if (name === "notNow") passedOver.add(subject);
  else if (name === "startPrepared") return begin(subject).then(() => passedOver.add(subject));
  else if (name === "dismiss")
    dismissed.set(subject, waitingPanels().find(({ at }) => at === subject)?.waiting?.step ?? "");
  else return commonAct(name, subject);
  return undefined;
}

onPainted((painted) => {
  if (painted.classList.contains("tes-root-prompts")) {
    // A tall card opens on what it asks of its reader.
    if (isUnfolding) painted.querySelector("[data-tes-call]")?.scrollIntoView({ block: "nearest" });
    isUnfolding = false;
    return;
  }
  // A window is first painted just before it is put on the page.
  if (painted.classList.contains("tes-root-window") && !painted.isConnected) root?.classList.add(BEHIND);
  for (const card of painted.querySelectorAll("[data-tes-at]"))
    if (mayBeMissed(addressOn(card))) cardWatcher.observe(card);
  for (const call of painted.querySelectorAll("[data-tes-mine] [data-tes-call]")) watcher.observe(call);
});

function fragment() {
  if (isBehind()) return { template: "behind", view: {} };
  const due = unseen.size > 0 ? waitingPanels().filter(isDue) : [];
  // A card stays unfolded when it has stopped waiting, so that its reader sees what came of their move.
  const card = unfolded === undefined ? undefined : panelAt(targetAt(unfolded));
  const prompts = [...due, ...invited].filter(({ at }) => at !== unfolded);
  const prepared = preparedHere(client()).filter(({ id }) => !passedOver.has(id));
  const view = { card: card && !card.problem && world.isOn(card.subsystem) && card, prompts, prepared };
  return view.card || prompts.length + prepared.length > 0 ? { template: "prompts", view } : undefined;
}

/** A play that waits for this user, or begins with them in it, out of their sight gets a prompt that unfolds into its card. */
export function startPrompts(): void {
  root = mount("prompts", { fragment, act });
  document.body.append(root);
  document.addEventListener("pointerdown", ({ target }) => {
    root?.classList.toggle(BEHIND, isElement(target) && target.closest(".application.tes-window") !== null);
  });
  onChanges(reconsider);

  Hooks.on("canvasReady", () => passedOver.clear());
  Hooks.on("renderSceneControls", showDeskCount);
  Hooks.on("collapseSidebar", reconsider);
  Hooks.on("changeSidebarTab", reconsider);
  transport.onSignal((signal, sender) => {
    const nudged = signal.kind === "nudge" && sender.isGM && waitingPanels().find(({ at }) => at === signal.at);
    if (!nudged || !nudged.title) return;
    dismissed.delete(nudged.at);
    root?.classList.remove(BEHIND);
    notify(phrase("core.prompt.nudge", { name: sender.name, title: nudged.title }), "info");
    reconsider();
  });
  reconsider();
}
