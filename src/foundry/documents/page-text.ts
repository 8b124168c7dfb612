import { hashOf } from "../../engine/hash";
import { align } from "./align";

/*
 * Our headings and lines among a person's, on one page. A block is known by its kind and its words, since Foundry's
 * editor rewrites the markup of everything that it saves.
 */

const LIST = "ul, ol";
/** Anything in a line but what we put there, or the editor wraps it in. */
const THEIRS = ":not(p, br, span), span[style]";

/** A block of ours, with its element unless a person has reworded or removed it. */
interface Placed {
  print: string;
  element?: Element;
}

/** A block of what we write now. */
interface Wanted extends Placed {
  block: Element;
  isOld?: boolean;
}

export function fingerprint(text: string): string {
  return hashOf(text.normalize().replace(/\s/g, "")).slice(0, 8);
}

/** In a template, so that no picture loads. */
function parsed(html: string): HTMLTemplateElement {
  return Object.assign(document.createElement("template"), { innerHTML: html });
}

/** What lies in a quote, a table or a secret section is a person's, whatever it says. */
function blocksIn({ content }: HTMLTemplateElement): Element[] {
  return [...content.children].flatMap((element) => (element.matches(LIST) ? [...element.children] : element));
}

function printOf(block: Element): string {
  const kind = /^h\d$/.test(block.localName) ? "h" : block.localName;
  return `${block.querySelector(THEIRS) ? "?" : kind}:${fingerprint(block.textContent)}`;
}

const isLine = (print: string) => print.startsWith("li:");

export function printsOf(html: string): string[] {
  return blocksIn(parsed(html)).map(printOf);
}

/** In their order if possible, and otherwise wherever they were moved to. */
function locate(written: readonly string[], blocks: readonly Element[]): Placed[] {
  const prints = blocks.map(printOf);
  const pairs = align(written, prints);
  const taken = new Set(pairs.values());
  return written.map((print, index) => {
    const at = pairs.get(index) ?? prints.findIndex((each, place) => each === print && !taken.has(place));
    taken.add(at);
    return { print, element: blocks[at] };
  });
}

/** The blocks of each heading, the heading first. */
function sectionsOf<Block extends Placed>(blocks: readonly Block[]): Block[][] {
  const sections: Block[][] = [];
  for (const block of blocks) {
    if (isLine(block.print) && sections.length > 0) sections.at(-1)?.push(block);
    else sections.push([block]);
  }
  return sections;
}

function listUnder(heading: Element): Element {
  const next = heading.nextElementSibling;
  if (next?.matches(LIST)) return next;
  const list = heading.ownerDocument.createElement("ul");
  heading.after(list);
  return list;
}

function paired<A, B>(a: A[], b: B[], key: (item: A | B) => string): [A, B][] {
  const pairs = align(a.map(key), b.map(key));
  return a.flatMap((item, index): [A, B][] => {
    const other = b[pairs.get(index) ?? -1];
    return other === undefined ? [] : [[item, other]];
  });
}

/** Each new line goes beside its neighbours. If none of the section stands, its heading comes back for it. */
function placeSection([head, ...lines]: readonly Wanted[], placeHead: (head: Element) => Element): void {
  if (!head) return;
  if (!head.isOld) head.element = placeHead(head.block);
  let list: Element | null = null;
  for (const [index, line] of lines.entries()) {
    if (!line.isOld) {
      const previous = lines[index - 1]?.element;
      const next = previous ? undefined : lines.slice(index + 1).find(({ element }) => element)?.element;
      if (previous) previous.after(line.block);
      else if (next) next.before(line.block);
      else (list ?? listUnder((head.element ??= placeHead(head.block)))).append(line.block);
      line.element = line.block;
    }
    list = line.element?.parentElement ?? list;
  }
}

function takeAway(element: Element): void {
  const list = element.parentElement;
  element.remove();
  if (list?.childElementCount === 0) list.remove();
}

/**
 * The page's HTML with what we wrote last changed into `next`. All else stays where it is, and a line that a person
 * has reworded or struck out comes back only if it has changed.
 */
export function rewritten(html: string, written: readonly string[], next: string): string {
  if (written.join() === printsOf(next).join()) return html;
  const page = parsed(html);
  const old = locate(written, blocksIn(page));
  const sections = sectionsOf(blocksIn(parsed(next)).map((block): Wanted => ({ print: printOf(block), block })));
  const staying = new Set<Placed>();
  for (const [section, former] of paired(sections, sectionsOf(old), ([head]) => head?.print ?? "")) {
    for (const [wanted, placed] of paired(section, former, ({ print }) => print)) {
      Object.assign(wanted, { isOld: true, element: placed.element });
      staying.add(placed);
    }
  }
  for (const [place, section] of sections.entries()) {
    // Before our next heading, so that a note stays under the heading where it was typed.
    const later = sections.slice(place + 1).find(([head]) => head?.element)?.[0]?.element;
    placeSection(section, (head) => page.content.insertBefore(head, later ?? null));
  }
  for (const placed of old) if (placed.element && !staying.has(placed)) takeAway(placed.element);
  return page.innerHTML;
}

/** The editor leaves empty paragraphs behind. */
export function isBlank(html: string): boolean {
  const { content } = parsed(html);
  return content.textContent.trim() === "" && !content.querySelector(":not(p, br, span, ul, ol, li)");
}
