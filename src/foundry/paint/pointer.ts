import { isElement } from "./elements";

const TYPED_IN = "textarea, input:not([type=checkbox], [type=radio], [type=file])";

/**
 * Our controls hold the keyboard while they have the focus. One that is used with a pointer gives it back, or the next
 * Space would press it again instead of pausing the game. Only a field to type in keeps it, and a list while it is open.
 */
export function bindPointer(root: HTMLElement): void {
  let isPointing = false;
  const release = ({ type }: Event) => {
    const focused = root.ownerDocument.activeElement;
    if (!isPointing || !isElement(focused) || !root.contains(focused) || focused.matches(TYPED_IN)) return;
    if (focused.tagName !== "SELECT" || type === "change") focused.blur();
  };
  root.addEventListener("pointerdown", () => (isPointing = true), true);
  root.addEventListener("keydown", () => (isPointing = false), true);
  // A drag ends in no click, and a label's click reaches its input only after the pointer is up.
  for (const type of ["pointerup", "pointercancel", "click", "change"]) root.addEventListener(type, release);
  root.addEventListener("pointerleave", (event) => event.buttons > 0 && release(event));
}
