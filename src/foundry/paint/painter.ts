import type { Tree } from "../../engine/change";
import { phrase, Refusal } from "../../engine/phrase";
import type { Piece } from "../../engine/sight";
import { onChanges, recordReads } from "../changes";
import { isRollingOn } from "../dice-so-nice";
import { explain, notify } from "../words";
import { keepPlace } from "./chat-log";
import { bindControls } from "./controls";
import { runCountdowns } from "./countdown";
import { releaseDrafts, restoreDrafts } from "./drafts";
import { isText } from "./form";
import { bindHover } from "./hover";
import { isInput, morph, unsent, type Input } from "./morph";
import { bindPointer } from "./pointer";
import { render } from "./templates";

export interface Painting {
  /** Tells its unsent text from that of other windows. */
  owner?: string;
  piece(): Piece;
  act(name: string, subject: string, payload: Tree): unknown;
  moved?(move: string): void;
}

/** Held weakly: Foundry does not say when it has dropped a copy of a message. */
const roots = new Set<WeakRef<HTMLElement>>();
const mounted = new WeakMap<HTMLElement, { painting: Painting; reads: Set<string>; html?: string }>();
const observers: ((root: HTMLElement) => void)[] = [];

function htmlOf(painting: Painting): string {
  try {
    const { template, view } = painting.piece();
    return render(template, view);
  } catch (error) {
    if (!(error instanceof Refusal)) console.error("Tesserae | A window or card could not be painted.");
    return render("problem", explain(error));
  }
}

/** Text that its author has not sent yet, and would lose without a word if someone else's move took its box away. */
function beingTyped(root: HTMLElement): Input | undefined {
  const input = root.querySelector(":focus");
  const isTyped = isInput(input) && isText(input) && unsent.has(input) && input.value.trim() !== "";
  return isTyped && !input.matches("[data-tes-live]") && !root.querySelector("[aria-busy]") ? input : undefined;
}

/** `resetsControls` is for after a click, when a refused tick must spring back though nothing has changed. */
export function repaint(root: HTMLElement, resetsControls = false): void {
  const mount = mounted.get(root);
  if (!mount) return;
  mount.reads = new Set();
  const news = recordReads(mount.reads, () => htmlOf(mount.painting));
  const html = isRollingOn(mount.reads) ? (mount.html ?? render("rolling", {})) : news;
  if (html === mount.html && !resetsControls) return;
  mount.html = html;
  const backToPlace = keepPlace(root);
  releaseDrafts(root);
  const typing = beingTyped(root);
  morph(root, html);
  restoreDrafts(root);
  if (typing && !root.contains(typing)) notify(phrase("core.overtaken", { text: typing.value }));
  backToPlace();
  runCountdowns(root);
  for (const observer of observers) observer(root);
}

/** A root that is painted now, and again whenever anything that it read changes. */
export function mount(kind: "card" | "window" | "prompts", painting: Painting): HTMLElement {
  const root = document.createElement("div");
  root.className = `tes-root tes-root-${kind}`;
  root.dataset.tesOwner = painting.owner ?? "card";
  mounted.set(root, { painting, reads: new Set() });
  roots.add(new WeakRef(root));
  bindControls(root, { ...painting, repaint: (resetsControls) => repaint(root, resetsControls) });
  bindPointer(root);
  bindHover(root);
  repaint(root);
  return root;
}

/** In this page and in any window detached from it. */
export function rootsWithin(selector: string): HTMLElement[] {
  return [...roots].flatMap((ref) => ref.deref() ?? []).filter((root) => root.isConnected && root.closest(selector));
}

export function unmount(root: HTMLElement): void {
  mounted.delete(root);
}

export function onPainted(observer: (root: HTMLElement) => void): void {
  observers.push(observer);
}

onChanges((keys) => {
  for (const ref of roots) {
    const root = ref.deref();
    const reads = root && mounted.get(root)?.reads;
    if (!root || !reads) roots.delete(ref);
    else if ([...keys].some((key) => reads.has(key))) repaint(root);
  }
});
