import { isTree } from "../../engine/change";
import { CORE } from "../../engine/definition/catalog";
import type { Phrase, Word } from "../../engine/phrase";
import { artPath, MODULE } from "../module";
import { escape, say } from "../words";
import { clockText } from "./countdown";

/** A helper's last argument. */
interface Options {
  hash: Record<string, Word>;
}

const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** The attributes by which a control sends a move to the referee, or an act to its own window. */
function sendAttributes(sender: unknown): string {
  if (!isTree(sender)) return "";
  const { move, act, subject, at, step, payload, cause } = sender;
  const attributes = { move, act, for: subject || undefined, send: JSON.stringify({ at, step, payload, cause }) };
  return Object.entries(attributes)
    .flatMap(([name, value]) => (typeof value === "string" ? [`data-tes-${name}="${escape(value)}"`] : []))
    .join(" ");
}

function create(): typeof Handlebars {
  // Our own instance: game systems replace the global helpers and partials as they please.
  const handlebars = Handlebars.create();
  const given = (args: unknown[]) => args.slice(0, -1);
  handlebars.registerHelper({
    t: (key: string, { hash }: Options) => say({ key, data: hash }),
    say: (word: Word | undefined) => (word === undefined || word === null ? "" : say(word)),
    keyOf: (...args: unknown[]) => given(args).join("."),
    lines: (words: string | Phrase) => say(typeof words === "string" ? { key: words } : words).split("\n"),
    sends: (sender: unknown) => new handlebars.SafeString(sendAttributes(sender)),
    toWindow: (act: string, { hash: { subject, ...payload } }: Options) => ({ act, subject, payload }),
    art: (name: string) => foundry.utils.getRoute(artPath(name)),
    iconOf: (subsystem: string) => `icons/${subsystem === CORE ? MODULE : subsystem}`,
    signed: (value: number) => (value < 0 ? `−${-value}` : `+${value}`),
    pips: (face: number) => Array.from({ length: 9 }, (_, cell) => PIPS[face - 1]?.includes(cell) ?? false),
    clockText,
    eq: (a: unknown, b: unknown) => a === b,
    or: (...args: unknown[]) => given(args).find((value) => value && !handlebars.Utils.isEmpty(value)),
    not: (value: unknown) => handlebars.Utils.isEmpty(value),
  });
  return handlebars;
}

let own: typeof Handlebars | undefined;
const instance = () => (own ??= create());

/** Ours come precompiled. Another module's come as text, which is compiled when it is first used. */
export function addTemplates(templates: Record<string, TemplateSpecification | string>): void {
  for (const [name, each] of Object.entries(templates))
    instance().registerPartial(
      name,
      typeof each === "string" ? instance().compile(each, { preventIndent: true }) : instance().template(each),
    );
}

export function render(template: string, view: object): string {
  const partial: unknown = instance().partials[template];
  if (typeof partial !== "function") throw new Error(`There is no template “${template}”`);
  return String(Reflect.apply(partial, undefined, [view]));
}
