import { readCue } from "../../parts/forms/cue";
import { isElement } from "../paint/elements";
import { openSubsystem, preparing } from "../windows/open";
import { say } from "../words";
import { world } from "../world";
import { begin, isPrepared } from "./shortcuts";
import { ICON, reporting } from "./ways-in";

const PATTERN = /@Tesserae\[([^\]]+)](?:{([^}]+)})?/gi;

function subsystemOf(id: string) {
  return world.catalog.listings.find((each) => each.id === id || each.procedures.some((own) => own.id === id));
}

async function linkFor([, cue = "", label]: RegExpMatchArray): Promise<HTMLElement> {
  const link = Object.assign(document.createElement("a"), { className: "tes-cue", role: "button", tabIndex: 0 });
  link.dataset.tesCue = link.title = cue;
  const [id = ""] = cue.trim().split(/\s/);
  const prepared = game.user.isGM && isPrepared(id) ? (await preparing()).preparedAs(id) : undefined;
  const title = prepared?.name ?? say({ key: `${subsystemOf(id)?.id ?? "core"}.title` });
  link.append(
    Object.assign(document.createElement("i"), { className: ICON, ariaHidden: "true" }),
    ` ${label ?? title}`,
  );
  return link;
}

/** A subsystem that has nothing to start opens its window instead. */
function follow(cue: string): Promise<unknown> {
  const { id, options } = readCue(cue);
  const isWindow = subsystemOf(id)?.id === id && subsystemOf(id)?.procedures[0]?.lifetime === "record";
  return isWindow ? openSubsystem(id, options) : begin(id, options);
}

function onUse(event: MouseEvent | KeyboardEvent): void {
  const isMeant = "key" in event ? event.key === "Enter" && !event.repeat : event.detail < 2;
  const link = isMeant && isElement(event.target) ? event.target.closest<HTMLElement>("[data-tes-cue]") : null;
  if (!("key" in event)) link?.blur();
  if (link) reporting(() => follow(link.dataset.tesCue ?? ""));
}

export function registerJournalLinks(): void {
  CONFIG.TextEditor.enrichers.push({ pattern: PATTERN, enricher: linkFor });
  hearLinksIn(window);
}

/** Generation 14 can detach a journal into a browser window of its own. */
export function hearLinksIn({ document }: { document: Document }): void {
  document.addEventListener("click", onUse);
  document.addEventListener("keydown", onUse);
}
