import { processMessage } from "../api/chat-input.js";
import { openMenu } from "../api/context-menu.js";
import { button, el, iconButton } from "../api/dom.js";
import { notifications } from "../api/notifications.js";
import { chosenMode, modeSetting, rollModes } from "../api/roll-modes.js";
import { settings } from "../api/settings.js";
import { listen, state } from "../api/state.js";
import { escapeHTML } from "../../common/utils.js";
import { popOut, renderMessage } from "./message.js";

const BATCH = 100;
const NOTIFICATION_LIFETIME = 5000;

/** In a narrower page a new message is only a pip on the chat's tab. Foundry has such a limit; this figure is ours. */
const ROOM_FOR_NOTIFICATIONS = 1300;

function createModes() {
  const buttons = rollModes().map(({ name, value, icon, label }) =>
    iconButton("", `fa-solid ${icon}`, label, () => settings.set("core", modeSetting(), value), { "data-mode": name }),
  );
  const draw = () => buttons.forEach((each) => (each.ariaPressed = String(each.dataset.mode === chosenMode())));
  listen("settings", draw);
  draw();
  return el("div#roll-modes", {}, buttons);
}

function openMessageMenu(event) {
  const target = event.target.closest(".message");
  if (!target || event.target.closest("input, textarea")) return;
  event.preventDefault();
  const [label, icon] = ["Pop out", '<i class="fa-solid fa-up-right-from-square"></i>'];
  const run = () => popOut(state.collections.messages.get(target.dataset.messageId));
  openMenu(
    [state.generation >= 14 ? { label, icon, onClick: run } : { name: label, icon, callback: run }],
    target,
    event,
  );
}

function createInput() {
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    processMessage(input.value).catch((error) => notifications.error(escapeHTML(error.message)));
    input.value = "";
  };
  const input = el("textarea#chat-message", { "aria-label": "Chat", placeholder: "Enter a message", onkeydown });
  const flush = () => state.classes.ChatMessage.deleteDocuments([], { deleteAll: true });
  const flushButton = state.user.isGM && iconButton("#chat-flush", "fa-solid fa-trash", "Clear the chat log", flush);
  return el("div.chat-form", {}, input, el("div.chat-controls", {}, createModes(), flushButton));
}

export function createChat() {
  const log = el("ol#chat-log.chat-log.themed.theme-light", { oncontextmenu: openMessageMenu });
  const older = button("#chat-older", "Older messages", () => inTurn(showOlder));
  const scroller = el("div.chat-scroll", {}, older, log);
  const element = el("section#chat.sidebar-tab", {}, scroller, createInput());
  const copies = ({ id }) => document.querySelectorAll(`.chat-log > [data-message-id="${id}"]`);
  const scrollBottom = () => void (scroller.scrollTop = scroller.scrollHeight);
  // As in Foundry, a long log is rendered from its end, a batch at a time.
  const unrendered = state.collections.messages.contents.sort((a, b) => a.timestamp - b.timestamp);

  let queue = Promise.resolve();
  const inTurn = (task) => (queue = queue.then(task).catch(reportError));

  async function showOlder() {
    const batch = unrendered.splice(-BATCH).filter(({ id, visible }) => visible && state.collections.messages.has(id));
    const elements = [];
    for (const message of batch) elements.push(await renderMessage(message));
    log.prepend(...elements);
    older.hidden = !unrendered.length;
  }

  async function post(message) {
    const copy = await renderMessage(message);
    const atBottom = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;
    log.append(copy);
    if (atBottom || message.isAuthor) scrollBottom();
    if (!element.hidden) return;
    document.querySelector('#sidebar-tabs [data-tab="chat"]').classList.add("pip");
    if (window.innerWidth < ROOM_FOR_NOTIFICATIONS) return;
    const passing = await renderMessage(message);
    const area = document.getElementById("chat-notifications");
    area.append(passing);
    setTimeout(() => area.querySelector(`[data-message-id="${message.id}"]`)?.remove(), NOTIFICATION_LIFETIME);
  }

  async function follow(message, action) {
    const shown = copies(message);
    if (action === "delete" || !message.visible) for (const copy of shown) copy.remove();
    else if (shown.length) for (const copy of shown) copy.replaceWith(await renderMessage(message));
    else if (!unrendered.includes(message)) await post(message);
  }

  listen("ChatMessage", (message, action) => inTurn(() => follow(message, action)));
  listen("tab", (tab) => {
    if (tab !== "chat") return;
    document.getElementById("chat-notifications")?.replaceChildren();
    document.querySelector("#sidebar-tabs .pip")?.classList.remove("pip");
    scrollBottom();
  });
  return {
    element,
    scrollBottom,
    processMessage,
    activate: () => globalThis.ui.sidebar.changeTab("chat"),
    render: () => inTurn(() => (log.children.length ? undefined : showOlder().then(scrollBottom))),
  };
}
