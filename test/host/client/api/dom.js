/** Builds an element from "tag#id.class". Children that are strings stay text; `on…` attributes are listeners. */
export function el(selector, attributes = {}, ...children) {
  const [, tag, id, classes] = /^(\w+)(?:#([\w-]+))?(.*)$/.exec(selector);
  const element = document.createElement(tag);
  if (id) element.id = id;
  if (classes) element.className = classes.replaceAll(".", " ").trim();
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const icon = (classes) => el("i", { class: classes, "aria-hidden": "true" });

export const button = (selector, label, onclick) => el(`button${selector}`, { type: "button", onclick }, label);

export function iconButton(selector, classes, label, onclick, attributes) {
  return el(
    `button${selector}.icon`,
    { type: "button", title: label, "aria-label": label, onclick, ...attributes },
    icon(classes),
  );
}

/** Calls `move(dx, dy)` until the pointer is let go, then `end`. */
export function followPointer(start, move, end) {
  const done = new AbortController();
  const { signal } = done;
  const follow = (event) => move(event.clientX - start.clientX, event.clientY - start.clientY);
  const finish = () => {
    done.abort();
    end?.();
  };
  window.addEventListener("pointermove", follow, { signal });
  window.addEventListener("pointerup", finish, { signal });
}

export const dragged = (data) => ({
  draggable: "true",
  ondragstart: (event) => event.dataTransfer.setData("text/plain", JSON.stringify(data)),
});

export function dropped(handle) {
  const read = (event) => {
    try {
      return JSON.parse(event.dataTransfer.getData("text/plain")) ?? {};
    } catch {
      return {};
    }
  };
  return {
    ondragover: (event) => event.preventDefault(),
    ondrop(event) {
      event.preventDefault();
      handle(read(event), event);
    },
  };
}
