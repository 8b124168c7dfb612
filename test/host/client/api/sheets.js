// Plain sheets for actors and journal entries.
import { ApplicationV2 } from "./application.js";
import { el, fill } from "./dom.js";
import { enrich } from "./enrich.js";
import { notifications } from "./notifications.js";
import { listen, state } from "./state.js";

const sheets = new WeakMap();

export function sheetOf(document, Sheet) {
  const id = `${Sheet.name}-${document.uuid.replaceAll(".", "-")}`;
  if (!sheets.has(document)) sheets.set(document, new Sheet({ id, document }));
  return sheets.get(document);
}

listen("Actor JournalEntry", (document, action) => sheets.get(document)?.[action === "delete" ? "close" : "render"]());
listen("Item JournalEntryPage", (document) => sheets.get(document.parent)?.render());

class DocumentSheet extends ApplicationV2 {
  static DEFAULT_OPTIONS = { classes: ["sheet"], window: { resizable: true } };

  get document() {
    return this.options.document;
  }

  get title() {
    return this.document.name;
  }

  _canRender() {
    if (this.document.visible) return true;
    notifications.warn("You do not have permission to view this document.");
    return false;
  }

  _replaceHTML(result, content) {
    fill(content, result);
  }
}

export class ActorSheet extends DocumentSheet {
  static DEFAULT_OPTIONS = { classes: ["actor-sheet"], position: { width: 480 } };

  async _renderHTML() {
    const { img, type, system, items, flags } = this.document;
    const { hp, ac } = system.attributes ?? {};
    const facts = [
      system.details?.level ? `Level ${system.details.level}` : type,
      hp && `HP ${hp.value} / ${hp.max}`,
      ac && `AC ${ac.value}`,
      system.details?.xp && `${system.details.xp.value} XP`,
      system.currency && `${system.currency.gp} gp`,
    ];
    const scores = Object.entries(system.abilities ?? {}).map(([key, ability]) =>
      el("div", { "data-ability": key }, el("dt", {}, key), el("dd", {}, ability?.value)),
    );
    return [
      el("div.sheet-head", {}, el("img", { src: img, alt: "" }), el("p", {}, facts.filter(Boolean).join(" · "))),
      el("dl.scores", {}, scores),
      el("p.hint", {}, items.map(({ name }) => name).join(", ")),
      el("h4", {}, "Flags"),
      el("pre.flags", {}, JSON.stringify(flags, null, 2)),
    ];
  }
}

export class JournalSheet extends DocumentSheet {
  static DEFAULT_OPTIONS = { classes: ["journal-sheet"], position: { width: 640, height: 600 } };

  _renderHTML() {
    const pages = this.document.pages.filter((page) => page.testUserPermission(state.user, "OBSERVER"));
    const render = async ({ id, name, title, text }) =>
      el(
        "article.journal-entry-page",
        { "data-page-id": id },
        title.show && el("h2", {}, name),
        el("section.journal-page-content", {}, await enrich(text.content ?? "")),
      );
    return Promise.all(pages.sort((a, b) => a.sort - b.sort).map(render));
  }
}
