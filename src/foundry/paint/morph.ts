import morphdom from "morphdom";

import { isElement, isInput, type Input } from "./elements";

/** Inputs that their user has changed and not yet sent. A repaint leaves what they hold alone. */
export const unsent = new WeakSet<Element>();

const INPUTS = "input, select, textarea";
let morphing = false;

/** Browsers fire `change` at an edited input that is moved or removed, which is not its user's doing. */
export function isMorphing(): boolean {
  return morphing;
}

/** Keys nest, and repeats are numbered, so that a template need not make them unique. */
function assignKeys(element: Element, scope: string, taken: Set<string>): void {
  const name = element.getAttribute("name");
  const isOneOfMany = name?.endsWith("[]") || element.getAttribute("type") === "radio";
  // Undo comes and goes beside Show, and a click that has begun on the one must not end on the other.
  const move = element.tagName === "BUTTON" ? element.getAttribute("data-tes-move") : null;
  const own =
    element.getAttribute("data-tes-key") ??
    (isOneOfMany ? `${name}=${element.getAttribute("value")}` : name) ??
    (move === "undo" || move === "show" ? move : null);
  let key = scope;
  if (own !== null) {
    key = `${scope}/${own}`;
    while (taken.has(key)) key += "+";
    taken.add(key);
    element.setAttribute("data-tes-id", key);
  }
  for (const child of element.children) assignKeys(child, key, taken);
}

function keepUnsent(from: Input, to: HTMLElement): boolean {
  if (from.tagName !== "SELECT") {
    Object.assign(from.dataset, to.dataset);
    return false;
  }
  for (const option of to.querySelectorAll("option")) option.toggleAttribute("selected", option.value === from.value);
  return true;
}

function beforeUpdate(from: HTMLElement, to: HTMLElement): boolean {
  // What an input holds is not in its markup.
  if (from.isEqualNode(to) && !from.closest(INPUTS) && !from.querySelector(INPUTS)) return false;
  if (from.hasAttribute("aria-busy")) to.setAttribute("aria-busy", "true");
  if (from.tagName === "DETAILS") to.toggleAttribute("open", from.hasAttribute("open"));
  return unsent.has(from) && isInput(from) ? keepUnsent(from, to) : true;
}

function caretOf(element: Element | null) {
  if (!isInput(element) || !("selectionStart" in element) || element.selectionStart === null) return undefined;
  const { value, selectionStart, selectionEnd, scrollTop } = element;
  return () => {
    if (element.value === value) element.setSelectionRange(selectionStart, selectionEnd);
    element.scrollTop = scrollTop;
  };
}

/** A box whose text the draft holds is the same box to its user, even when a new key has made it afresh. */
function twinOf(box: Element | null, root: HTMLElement) {
  if (!box?.matches("[data-tes-live]")) return undefined;
  return [...root.querySelectorAll<HTMLInputElement | HTMLTextAreaElement>("[data-tes-live]")].find((each) =>
    ["data-tes-live", "name"].every((name) => each.getAttribute(name) === box.getAttribute(name)),
  );
}

function focusAtEnd(box: HTMLInputElement | HTMLTextAreaElement): void {
  box.focus({ preventScroll: true });
  if (box.selectionStart !== null) box.selectionStart = box.value.length;
}

/** Puts the focus on a root, from where Tab goes on to its first control. */
export function takeKeyboard(root: HTMLElement): void {
  root.tabIndex = -1;
  root.dataset.keyboardFocus = "true";
  root.addEventListener("blur", () => root.removeAttribute("tabindex"), { once: true });
  root.focus({ preventScroll: true });
}

/** Changes `root`'s children to `html`, keeping unsent text, caret, focus, scroll and open details. */
export function morph(root: HTMLElement, html: string): void {
  const page = root.ownerDocument;
  // In a template's document no picture is loaded, and most of these nodes never reach the page.
  const next = page.createElement("template").content.ownerDocument.createElement("div");
  next.innerHTML = html;
  assignKeys(next, "", new Set());
  // Foundry takes Tab, Space and the arrows for the canvas from any control that does not say this.
  for (const control of next.querySelectorAll("button, input, select, textarea, summary, [tabindex]")) {
    control.setAttribute("data-keyboard-focus", "true");
  }

  const focused = root.contains(page.activeElement) ? page.activeElement : null;
  const isByKeyboard = focused?.matches(":focus-visible");
  const restoreCaret = caretOf(focused);
  const scrolled = [...root.querySelectorAll("[data-tes-scroll]")].map((box) => ({
    box,
    top: box.scrollTop,
    left: box.scrollLeft,
  }));
  morphing = true;
  try {
    morphdom(root, next, {
      childrenOnly: true,
      getNodeKey: (node) => (isElement(node) ? node.getAttribute("data-tes-id") : undefined),
      onBeforeElUpdated: beforeUpdate,
    });
    // A node that had to be moved loses these.
    for (const { box, top, left } of scrolled) if (top || left) box.scrollTo({ top, left });
    if (isElement(focused) && focused.isConnected && page.activeElement !== focused) {
      focused.focus({ preventScroll: true });
      restoreCaret?.();
    }
    if (isByKeyboard && !focused?.isConnected) {
      const twin = twinOf(focused, root);
      if (twin) focusAtEnd(twin);
      // Not onto a button, which the next Space of someone who was typing would press.
      else takeKeyboard(root);
    }
  } finally {
    morphing = false;
  }
}
