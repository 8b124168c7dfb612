// Stored HTML as it is shown. This works on text nodes, so writing "[" as an entity does not keep it out.
import { el } from "./dom.js";
import { fromUuid } from "./packs.js";
import { Roll } from "./roll.js";

const PATTERN = /@UUID\[([^\]]+)](?:{([^}]+)})?|\[\[(\/[a-z]+\s)?(.*?)]{2,3}(?:{([^}]+)})?/gi;

async function contentLink(uuid, label) {
  const target = await fromUuid(uuid).catch(() => null);
  const link = el("a.content-link", { "data-uuid": uuid }, label ?? target?.name ?? "Unknown");
  link.classList.toggle("broken", !target);
  return link;
}

async function inlineRoll(command, formula, label) {
  if (command) return el("a.inline-roll.roll", { "data-formula": formula }, label ?? formula);
  try {
    return el("a.inline-roll.inline-result", { title: formula }, (await new Roll(formula).evaluate()).total);
  } catch {
    return null;
  }
}

/** Those that modules add. They run after Foundry's own. */
export const enrichers = [];

async function replaceAll(root, { pattern, enricher }) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  for (const node of nodes) {
    for (const match of [...node.data.matchAll(pattern)].reverse()) {
      const replacement = await enricher(match, {});
      if (!replacement) continue;
      const matched = node.splitText(match.index);
      matched.splitText(match[0].length);
      matched.replaceWith(replacement);
    }
  }
}

const linkOrRoll = ([, uuid, name, command, formula, label]) =>
  uuid ? contentLink(uuid, name) : inlineRoll(command, formula, label);

export async function enrich(html, { secrets = true } = {}) {
  const root = Object.assign(document.createElement("div"), { innerHTML: html });
  if (!secrets) for (const secret of root.querySelectorAll("section.secret:not(.revealed)")) secret.remove();
  for (const each of [{ pattern: PATTERN, enricher: linkOrRoll }, ...enrichers]) await replaceAll(root, each);
  return [...root.childNodes];
}

export class TextEditor {
  static get implementation() {
    return TextEditor;
  }

  static async enrichHTML(html, { secrets = false } = {}) {
    return el("div", {}, await enrich(html, { secrets })).innerHTML;
  }
}

export async function followLink({ target }) {
  const { uuid, formula } = target.closest("a.content-link, a.inline-roll.roll")?.dataset ?? {};
  if (formula) await new Roll(formula).toMessage();
  const linked = await fromUuid(uuid);
  if (linked?.documentName === "Macro") await linked.execute();
  else await (linked?.sheet ?? linked?.parent?.sheet)?.render({ force: true });
}
