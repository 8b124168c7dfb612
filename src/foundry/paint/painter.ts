import type { Tree } from "../../engine/change";
import { LOADING, NOT_LOADED } from "../../engine/definition/catalog";
import { phrase, Refusal } from "../../engine/phrase";
import type { Fragment } from "../../engine/view/scope";
import { CATALOG, noteRead, onChanges, recordReads } from "../changes";
import { isRollingOn } from "../integrations/dice-so-nice";
import { explain, notify } from "../words";
import { keepPlace } from "./chat-log";
import { bindControls, type Handlers } from "./controls";
import { runCountdowns } from "./countdown";
import { isInput, type Input } from "./elements";
import { isText } from "./form";
import { bindHover } from "./hover";
import { bindTips } from "./tips";
import { morph, unsent } from "./morph";
import { bindPointer } from "./pointer";
import { keepOnScreen } from "./pop-out";
import { Schedule } from "./schedule";
import { render } from "./templates";
import { unloaded } from "./unloaded";
import { releaseUnsent, restoreUnsent } from "./unsent";

export interface Painting {
  /** Tells its unsent text from that of other windows. */
  owner?: string;
  /** Undefined while there is nothing to show. */
  fragment(): Fragment | undefined;
  /** Plain words to show until its subsystem has been loaded. */
  summary?(): string;
  act(name: string, subject: string, payload: Tree): unknown;
  send?: Handlers["send"];
  moved?: Handlers["moved"];
}

/** Held weakly: Foundry does not say when it has dropped a copy of a message. */
const roots = new Set<WeakRef<HTMLElement>>();
interface Mount {
  painting: Painting;
  reads: Set<string>;
  html?: string;
}
const mounted = new WeakMap<HTMLElement, Mount>();
const observers: ((root: HTMLElement) => void)[] = [];

function htmlOf(painting: Painting): string {
  noteRead(CATALOG);
  try {
    const fragment = painting.fragment();
    return fragment ? render(fragment.template, fragment.view) : "";
  } catch (error) {
    if (!(error instanceof Refusal)) console.error("Tesserae | A window or card could not be painted.");
    const reason = explain(error);
    if (reason.key !== LOADING && reason.key !== NOT_LOADED) return render("problem", reason);
    return unloaded(painting.summary?.() ?? "", reason.key === LOADING ? undefined : reason);
  }
}

/** Text that its author has not sent yet, and would lose without a word if someone else's move took its box away. */
function beingTyped(root: HTMLElement): Input | undefined {
  const input = root.querySelector(":focus");
  const isTyped = isInput(input) && isText(input) && unsent.has(input) && input.value.trim() !== "";
  return isTyped && !input.matches("[data-tes-live]") && !root.querySelector("[aria-busy]") ? input : undefined;
}

/** All are worked out, then all measured, then all changed, so that the browser lays the page out once. */
function paint(all: readonly HTMLElement[], resetsControls = false): void {
  const due = all.flatMap((root) => {
    const mount = mounted.get(root);
    if (!mount) return [];
    mount.reads = new Set();
    const news = recordReads(mount.reads, () => htmlOf(mount.painting));
    const html = isRollingOn(mount.reads) ? (mount.html ?? render("rolling", {})) : news;
    if (html === mount.html && !resetsControls) return [];
    mount.html = html;
    return { root, html };
  });
  const places = due.map(({ root }) => keepPlace(root));
  for (const { root, html } of due) {
    releaseUnsent(root);
    const typing = beingTyped(root);
    morph(root, html);
    restoreUnsent(root);
    if (typing && !root.contains(typing)) notify(phrase("core.overtaken", { text: typing.value }));
  }
  for (const backToPlace of places) backToPlace();
  for (const { root } of due) {
    runCountdowns(root);
    for (const observer of observers) observer(root);
  }
}

const schedule = new Schedule(paint);

/** At once. `resetsControls` is for after a click, when a refused tick must spring back though nothing has changed. */
export function repaint(root: HTMLElement, resetsControls = false): void {
  schedule.drop(root);
  paint([root], resetsControls);
}

/** A root that is painted now, and again whenever anything that it read changes. */
export function mount(
  kind: "card" | "window" | "prompts",
  painting: Painting,
  root: HTMLElement = document.createElement("div"),
): HTMLElement {
  root.className = `tes-root tes-root-${kind}`;
  root.dataset.tesOwner = painting.owner ?? "card";
  mounted.set(root, { painting, reads: new Set() });
  roots.add(new WeakRef(root));
  bindControls(root, { ...painting, repaint: (resetsControls) => repaint(root, resetsControls) });
  bindPointer(root);
  bindHover(root);
  bindTips(root);
  schedule.waitForClicksIn(root);
  if (kind === "card") {
    schedule.watch(root);
    keepOnScreen(root);
  }
  // Those that were waiting in the chat for the painter are painted together.
  if (root.isConnected) schedule.add(root);
  else repaint(root);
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
    else if ([...keys].some((key) => reads.has(key))) schedule.add(root);
  }
});
