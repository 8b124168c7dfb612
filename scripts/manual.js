// The GM's pages of docs/, as journal entries. They have no other source.
import { readFileSync } from "node:fs";
import path from "node:path";
import { Marked } from "marked";
import { manualId, manualUuid, MODULE } from "../src/foundry/module";
import { catalog } from "../src/registry";
import { ROOT } from "./sources.js";

const FIRST = ["first-ten-minutes", "glossary", "fights"];
const LAST = [
  "builder",
  "procedure-files",
  "memory",
  "campaign",
  "people",
  "secrets",
  "clock",
  "systems",
  "in-foundry",
];

export const MANUAL_PAGES = [...FIRST, ...catalog.listings.map(({ id }) => id), ...LAST];

/** Foundry would take these for rolls and links of its own, even in code. */
const inert = (html) =>
  html.replace(/(?<=^|>)[^<]+/g, (text) => text.replace(/\[(?=\[)|@(?=\w+\[)/g, '<span class="tes-plain">$&</span>'));

/** In a window, a page's first picture would push its first steps out of sight, and pass for another window. */
const withPictureLater = (body) => body.replace(/^(!\[.*\n\n)(## [^]*?\n)(?=## )/m, "$2$1");

function entryFor(page, sort) {
  const pictures = [];
  const links = [];
  const marked = new Marked({
    renderer: {
      image: ({ href, text }) => `<img src="${href}" alt="${text}" width="420"><br><em>${text}</em>`,
      // A page that is not in the manual is only named.
      link({ href, tokens }) {
        const [text, target] = [this.parser.parseInline(tokens), /^([\w-]+)\.md(#|$)/.exec(href)?.[1]];
        if (!MANUAL_PAGES.includes(target)) return /^https?:/.test(href) ? false : text;
        return `\0${links.push(`@UUID[${manualUuid(target)}]{${text.replace(/<[^>]+>/g, "")}}`) - 1}\0`;
      },
    },
    walkTokens(token) {
      if (token.type !== "image") return;
      pictures.push(`docs/${token.href}`);
      token.href = `modules/${MODULE}/docs/${token.href}`;
    },
  });
  const [, name, body] = /^# (.+)\n([^]*)$/.exec(
    readFileSync(path.join(ROOT, "docs", `${page}.md`), "utf8").replaceAll("\r\n", "\n"),
  );
  const content = inert(marked.parse(withPictureLater(body))).replace(/\0(\d+)\0/g, (_, index) => links[index]);
  const _id = manualId(page);
  const text = {
    _id,
    _key: `!journal.pages!${_id}.${_id}`,
    name,
    type: "text",
    title: { show: false, level: 1 },
    text: { format: 1, content },
  };
  return { pictures, entry: { _id, _key: `!journal!${_id}`, name, sort, ownership: { default: 2 }, pages: [text] } };
}

export function manual() {
  const all = MANUAL_PAGES.map(entryFor);
  return { entries: all.map(({ entry }) => entry), pictures: [...new Set(all.flatMap(({ pictures }) => pictures))] };
}
