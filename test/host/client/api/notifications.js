import { i18n } from "./i18n.js";
import { report } from "./state.js";

const LIFETIME = 5000;

function notify(message, type = "info", { localize = false, format, permanent = false } = {}) {
  let html = message instanceof Error ? message.message : String(message);
  if (format) html = i18n.format(html, format);
  else if (localize) html = i18n.localize(html);
  const element = Object.assign(document.createElement("li"), { className: `notification ${type}`, innerHTML: html });
  const remove = () => element.remove();
  element.addEventListener("click", remove);
  document.getElementById("notifications")?.append(element);
  if (!permanent) setTimeout(remove, LIFETIME);
  window.dispatchEvent(new Event("stand-in:notification"));
  return { id: report.notifications.push(element.textContent), type, message: html, element, remove };
}

export const notifications = {
  notify,
  info: (message, options) => notify(message, "info", options),
  success: (message, options) => notify(message, "success", options),
  warn: (message, options) => notify(message, "warning", options),
  error: (message, options) => notify(message, "error", options),
  remove: (notification) => notification.remove(),
};
