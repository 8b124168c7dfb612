// What happens to a line of chat, typed or from a chat macro.
import { escapeHTML } from "../../common/utils.js";
import { Hooks } from "./hooks.js";
import { notifications } from "./notifications.js";
import { modeFields } from "./roll-modes.js";
import { Roll } from "./roll.js";
import { state } from "./state.js";

export async function processMessage(line) {
  const text = line.trim();
  if (!text) return undefined;
  const { ChatMessage } = state.classes;
  const speaker = ChatMessage.getSpeaker();
  // Generation 14's chat box is a rich text editor, and hands over its HTML.
  const paragraph = (part) => Object.assign(document.createElement("p"), { textContent: part }).outerHTML;
  const content = state.generation >= 14 ? text.split("\n").map(paragraph).join("") : text;
  if (!Hooks.call("chatMessage", globalThis.ui.chat, content, { user: state.userId, speaker })) return undefined;

  const [, command, rest] = /^(\/\S+)\s*(.*)$/s.exec(text) ?? [];
  const audience = command || state.generation >= 14 ? modeFields() : undefined;
  if (!command) return ChatMessage.create({ content: content.replaceAll("\n", "<br>"), speaker, ...audience });
  if (command === "/r" || command === "/roll") return new Roll(rest).toMessage({ speaker, ...audience });
  return void notifications.error(`${escapeHTML(command)} is not a valid chat command.`);
}
