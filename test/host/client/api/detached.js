// Generation 14's detached windows. The code stays in the main page, and only the elements move.
import { randomID } from "../../common/utils.js";
import { Hooks } from "./hooks.js";

/** Styles are copied once, on opening. */
export function openWindow({ width, height }) {
  const [id, popup] = [randomID(), window.open("", "_blank", `popup,width=${width},height=${height}`)];
  if (!popup) throw new Error("The browser blocked the detached window.");
  popup.document.write("<!doctype html>");
  popup.document.close();
  const { documentElement, head, body } = popup.document;
  for (const { name, value } of document.documentElement.attributes) documentElement.setAttribute(name, value);
  head.append(...[...document.head.querySelectorAll("style")].map((style) => style.cloneNode(true)));
  body.className = `${document.body.className} detached`;
  popup.addEventListener("pagehide", () => Hooks.callAll("closeDetachedWindow", id, popup));
  window.addEventListener("pagehide", () => popup.close());
  Hooks.callAll("openDetachedWindow", id, popup);
  return { id, popup };
}
