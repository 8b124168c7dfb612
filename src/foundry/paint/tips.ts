// Says what hovering would, to those who cannot hover.
import { isElement } from "./elements";

const HOLD = 450;

let tip: HTMLElement | undefined;

function hide(): void {
  tip?.remove();
  tip = undefined;
}

function show(target: EventTarget | null): boolean {
  hide();
  const titled = isElement(target) ? target.closest<HTMLElement>(".tes-root [title]") : null;
  if (!titled?.title) return false;
  const [page, { left, top }] = [titled.ownerDocument, titled.getBoundingClientRect()];
  tip = Object.assign(page.createElement("div"), { className: "tes-tip", role: "tooltip", textContent: titled.title });
  page.body.append(tip);
  tip.style.left = `${Math.max(0, Math.min(left, page.documentElement.clientWidth - tip.offsetWidth - 8))}px`;
  tip.style.top = `${Math.max(tip.offsetHeight, top - 6)}px`;
  return true;
}

export function bindTips(root: HTMLElement): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let wasHeld = false;
  root.addEventListener("pointerdown", ({ pointerType, target }) => {
    hide();
    wasHeld = false;
    if (pointerType !== "mouse") timer = setTimeout(() => (wasHeld = show(target)), HOLD);
  });
  for (const type of ["pointerup", "pointercancel"])
    root.addEventListener(type, () => {
      clearTimeout(timer);
      hide();
    });
  // Asking what a button does must not press it, nor open Foundry's menu.
  for (const type of ["click", "contextmenu"])
    root.addEventListener(
      type,
      (event) => {
        if (!wasHeld) return;
        event.preventDefault();
        event.stopImmediatePropagation();
      },
      true,
    );
  root.addEventListener("keydown", () => {
    wasHeld = false;
    hide();
  });
  root.addEventListener("keyup", ({ key, target }) => key === "Tab" && show(target));
  root.addEventListener("focusout", hide);
}
