// The frame of a window, and where it may stand.
import { el, followPointer, icon, iconButton } from "./dom.js";

const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

export function buildFrame(app) {
  const { tag, classes, window: options } = app.options;
  const element = el(tag, { id: app.id, class: classes.join(" ") });
  if (!options.frame) return { element, content: element };

  const drag = (change) => (event) => {
    if (event.button || event.target.closest("button, a")) return;
    event.preventDefault();
    const box = element.getBoundingClientRect();
    followPointer(event, (dx, dy) => app.setPosition(change(box, dx, dy)));
  };
  const move = drag((box, dx, dy) => ({ left: box.left + dx, top: box.top + dy }));
  const resize = drag((box, dx, dy) => ({ width: box.width + dx, height: box.height + dy }));
  const toggle = () => (app.minimized ? app.maximize() : options.minimizable && app.minimize());

  const title = el("h1.window-title");
  const close = iconButton(".header-control", "fa-solid fa-xmark", "Close window", () => app.close(), {
    "data-action": "close",
  });
  const header = el(
    "header.window-header",
    { onpointerdown: move, ondblclick: toggle },
    options.icon && icon(`window-icon ${options.icon}`),
    title,
    close,
  );
  const content = el(options.contentTag, { class: ["window-content", ...options.contentClasses].join(" ") });
  element.classList.add("application");
  element.append(header, content);
  if (options.resizable) element.append(el("div.window-resize-handle", { onpointerdown: resize }));
  element.addEventListener("pointerdown", () => app.bringToFront(), { capture: true });
  return { element, header, title, close, content };
}

/** Applies a position, kept inside the viewport and centred where none is given, and returns it. */
export function place(element, position) {
  const placed = { ...position };
  const { innerWidth, innerHeight } = element.ownerDocument.defaultView;
  const room = { width: innerWidth, height: innerHeight };
  for (const side of ["width", "height"]) {
    if (typeof placed[side] === "number") placed[side] = clamp(placed[side], 36, room[side]);
    element.style[side] = typeof placed[side] === "number" ? `${placed[side]}px` : "";
  }
  const spare = { left: room.width - element.offsetWidth, top: room.height - element.offsetHeight };
  for (const edge of ["left", "top"]) {
    placed[edge] = clamp(placed[edge] ?? spare[edge] / 2, 0, spare[edge]);
    element.style[edge] = `${placed[edge]}px`;
  }
  return placed;
}
