import type { Link } from "../../engine/world";
import { escape, textOf } from "../words";

/*
 * A RollTable's rows are HTML, with rolls and links in it. They are stored and shown as plain text.
 */

interface Row {
  name?: string | null;
  description: string;
  documentUuid?: string | null;
}

const ROLL = /\[\[(\/\w+\s)?(.+?)]](?!])(?:{([^}]+)})?/g;
const LINK = /[@&]\w+\[([^\]]+)](?:{([^}]+)})?/g;
const ACTOR = /@(?:UUID\[((?:Compendium\.[\w-]+\.[\w-]+\.)?Actor\.\w+)|Actor\[(\w{16}))](?:{([^}]+)})?/g;
const BREAK = /<\/(?:p|li|div|h\d|td|th)>|<br\b[^>]*>/g;

const flat = (html: string) => textOf(html.replace(BREAK, "$& ")).replace(/\s+/g, " ").trim();
const joined = (parts: string[]) => parts.filter(Boolean).join(": ");

/** Rolled here: Foundry's own roll would wait for a GM who enters dice by hand, with every other move behind it. */
export async function totalOf(formula: string): Promise<number> {
  return (await new Roll(formula).evaluate({ allowInteractive: false })).total;
}

/** One with a command, such as `[[/r 1d6]]`, is for the reader to roll. */
async function withRollsMade(html: string): Promise<string> {
  const made: string[] = [];
  for (const [whole, command, formula = "", label] of html.matchAll(ROLL)) {
    const isDue = !command && Roll.validate(textOf(formula));
    made.push(isDue ? joined([label ?? "", String(await totalOf(textOf(formula)))]) : whole);
  }
  return html.replace(ROLL, () => made.shift() ?? "");
}

/** As Foundry and the game system would show it, and so without its secret sections. */
export async function readRow({ name, description }: Row): Promise<string> {
  const { TextEditor } = foundry.applications.ux;
  const parts = [];
  for (const html of [escape(name ?? ""), description])
    parts.push(flat(await TextEditor.implementation.enrichHTML(await withRollsMade(html), { secrets: false })));
  return joined(parts);
}

function withoutSecrets(description: string): string {
  const open = new DOMParser().parseFromString(description, "text/html").body;
  for (const secret of open.querySelectorAll("section.secret:not(.revealed)")) secret.remove();
  return flat(open.innerHTML);
}

/** The actor that a row stands for, and those that its text links to, by the names that it shows. */
export function actorsInRow(row: Row, nameOf: (uuid: string) => string | undefined): Link[] {
  const own = row.documentUuid ? `@UUID[${row.documentUuid}]${row.name ? `{${row.name}}` : ""}` : "";
  return [...`${own} ${withoutSecrets(row.description)}`.matchAll(ACTOR)].map(([, given, id, label]) => {
    const uuid = given ?? `Actor.${id}`;
    return { uuid, name: label ?? nameOf(uuid) ?? "" };
  });
}

/** At once, with each roll as its formula and each link as its label. */
export function glanceAtRow({ name, description }: Row, nameOf: (uuid: string) => string | undefined): string {
  return joined([name ?? "", withoutSecrets(description)])
    .replace(ROLL, (_, __, formula: string, label?: string) => label ?? formula.replace(/\s*#.*/, ""))
    .replace(LINK, (_, target: string, label?: string) => label ?? nameOf(target) ?? target);
}
