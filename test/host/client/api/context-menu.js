// The one menu that may be open: a directory's, or on generation 14 a window's controls.
import { el, icon } from "./dom.js";
import { i18n } from "./i18n.js";
import { state } from "./state.js";

const RENAMED = { name: "label", condition: "visible", callback: "onClick" };

/** Each generation reads its own keys only, so that an entry meant for the other one is noticed. */
function read(entry, target) {
  if (state.generation < 14) {
    return { label: entry.name, test: entry.condition, run: () => entry.callback(target) };
  }
  for (const [old, key] of Object.entries(RENAMED)) {
    if (old in entry && !(key in entry)) console.warn(`A menu entry's "${old}" is deprecated. Use "${key}".`);
  }
  return { label: entry.label, test: entry.visible, run: (event) => entry.onClick?.(event, target) };
}

/** HTML on both generations; 14 takes bare class names too. */
function iconOf({ icon: source = "" }) {
  if (state.generation >= 14 && !source.includes("<")) return source && icon(source);
  return Object.assign(el("span"), { innerHTML: source });
}

export const passes = (test, ...args) => test === undefined || (typeof test === "function" ? test(...args) : test);

let menu;

/** True if a menu was open. */
export function closeMenu() {
  const wasOpen = Boolean(menu?.isConnected);
  menu?.remove();
  return wasOpen;
}

document.addEventListener("pointerdown", ({ target }) => target.closest("#context-menu") || closeMenu());

export function openMenu(entries, target, { clientX, clientY }) {
  closeMenu();
  const items = entries.flatMap((entry) => {
    const { label, test, run } = read(entry, target);
    if (!passes(test, target)) return [];
    if (typeof label !== "string") throw new Error(`A menu entry has no label on generation ${state.generation}.`);
    const onclick = (event) => {
      closeMenu();
      run(event);
    };
    return el("li.context-item", { onclick }, iconOf(entry), el("span", {}, i18n.localize(label)));
  });
  if (!items.length) return;
  const { body, defaultView: window } = target.ownerDocument;
  menu = body.appendChild(el("menu#context-menu", {}, items));
  menu.style.left = `${Math.min(clientX, window.innerWidth - menu.offsetWidth)}px`;
  menu.style.top = `${Math.min(clientY, window.innerHeight - menu.offsetHeight)}px`;
}
