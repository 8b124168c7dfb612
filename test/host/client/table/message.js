// One message, as it is drawn in the log or popped out.
import { ApplicationV2 } from "../api/application.js";
import { fillRestCard } from "../api/dnd5e.js";
import { el, iconButton } from "../api/dom.js";
import { enrich } from "../api/enrich.js";
import { Hooks } from "../api/hooks.js";
import { listen, state } from "../api/state.js";

const rollBox = (formula, total) =>
  el("div.dice-roll", {}, el("div.dice-formula", {}, formula), el("div.dice-total", {}, total));

async function contentOf(message) {
  if (!message.isContentVisible) return [el("p", {}, "Rolled in private."), rollBox("???", "?")];
  const nodes = await enrich(message.content);
  const hasMarkup = nodes.some((node) => node instanceof Element);
  return message.isRoll && !hasMarkup ? message.rolls.map(({ formula, total }) => rollBox(formula, total)) : nodes;
}

/** One copy of a message. The hook sees it before it is in the page. */
export async function renderMessage(message) {
  const time = new Date(message.timestamp).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
  const shown = message.isContentVisible;
  const element = el(
    "li.chat-message.message.flexcol",
    { "data-message-id": message.id },
    el(
      "header.message-header",
      {},
      el("h4.message-sender", {}, shown ? message.alias : message.author?.name),
      el("span.message-metadata", {}, message.whisper.length ? `whisper · ${time}` : time),
      state.user.isGM && iconButton(".message-delete", "fa-solid fa-trash", "Delete message", () => message.delete()),
    ),
    shown && message.flavor && el("span.flavor-text", {}, await enrich(message.flavor)),
    el("div.message-content", {}, await contentOf(message)),
  );
  element.classList.toggle("whisper", message.whisper.length > 0);
  element.classList.toggle("blind", message.blind);
  Hooks.callAll("renderChatMessageHTML", message, element, { message: message.toObject() });
  if (message.type === "rest") await fillRestCard(message, element);
  return element;
}

/** Like any window's content, it does not scroll. */
class ChatPopout extends ApplicationV2 {
  static DEFAULT_OPTIONS = { classes: ["chat-popout", "themed", "theme-light"], position: { width: 300 } };

  get title() {
    return this.options.message.alias;
  }

  _renderHTML() {
    return renderMessage(this.options.message);
  }

  _replaceHTML(result, content) {
    content.replaceChildren(result);
  }
}

const popouts = new WeakMap();

export function popOut(message) {
  if (!popouts.has(message)) popouts.set(message, new ChatPopout({ id: `chat-popout-${message.id}`, message }));
  return popouts.get(message).render({ force: true });
}

listen("ChatMessage", (message, action) => popouts.get(message)?.[action === "delete" ? "close" : "render"]());
