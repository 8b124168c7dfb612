// Definitions as they are shared: one as an object, or several in a list.
import * as v from "valibot";
import { isTree, same } from "../../engine/change";
import { faultOf } from "../../engine/input";
import { clipped, LIMITS, phrase, refuse, type Phrase, type Word } from "../../sdk";
import { searchText } from "../../parts/people/person";
import { faultsIn, type Fault } from "./faults";
import { definitionSchema, FORMAT, MOST, PARTS, type Definition, type PartName, type Path } from "./schema";
import { partAt } from "./walk";

export const isPartName = (key: unknown): key is PartName => typeof key === "string" && Object.hasOwn(PARTS, key);

/** Such as "Roll “Weather”, row 3, From". */
export function placeOf(root: unknown, path: Path): Word {
  const parts = path.flatMap((key, index): Word[] => {
    const next = path[index + 1];
    if (typeof key === "number") return [];
    if (!isPartName(key)) return [phrase(`builder.field.${key}`, { or: clipped(key, 40) })];
    if (typeof next !== "number") return [phrase(`builder.parts.${key}.title`)];
    const name = partAt(root, [...path.slice(0, index + 2), "name"]);
    const [part, number] = [phrase(`builder.parts.${key}.one`), String(next + 1)];
    const isNamed = typeof name === "string" && name.trim() && key !== "rows";
    return [
      isNamed
        ? phrase("builder.place.named", { part, name: clipped(name, 40) })
        : phrase("builder.place.numbered", { part, number }),
    ];
  });
  return parts.reduce(
    (outer, inner) => phrase("builder.place.within", { outer, inner }),
    parts.shift() ?? phrase("builder.place.whole"),
  );
}

export const faultWords = (root: unknown, { path, reason }: Fault): Phrase =>
  phrase("builder.fault.at", { place: placeOf(root, path), reason });

export function shapeFault(issue: v.BaseIssue<unknown>): Fault {
  const path = (issue.path ?? []).map(({ key }) => (typeof key === "number" ? key : String(key)));
  const isStray = issue.type === "strict_object" && issue.expected === "never";
  return {
    path,
    reason: isStray ? phrase("builder.fault.stray") : phrase("builder.fault.shape", { fault: faultOf(issue) }),
  };
}

/** Without what is usual, which keeps a file short and readable. */
export function written(definition: Definition): unknown {
  const bare = (part: object, usual: Record<string, unknown>): object =>
    Object.fromEntries(
      Object.entries(part).flatMap(([key, value]: [string, unknown]) => {
        if (same(value, usual[key])) return [];
        if (!isPartName(key) || !Array.isArray(value)) return [[key, value]];
        const defaults = v.parse(PARTS[key], {});
        return [[key, value.map((each: object) => bare(each, defaults))]];
      }),
    );
  return { format: FORMAT, ...bare(definition, v.parse(definitionSchema, { format: FORMAT })) };
}

export const storedText = (definition: Definition) => JSON.stringify(written(definition));

export function fileOf(definitions: readonly Definition[]): string {
  const all = definitions.map(written);
  return `${JSON.stringify(all.length === 1 ? all[0] : all, null, 2)}\n`;
}

export function slugOf(name: string, taken: readonly string[], usual: string): string {
  const words = searchText(name).match(/[a-z0-9]+/g) ?? [usual];
  const slug = words.join("-").slice(0, 28).replace(/-$/, "");
  let copy = 1;
  while (taken.includes(copy === 1 ? slug : `${slug}-${copy}`)) copy++;
  return copy === 1 ? slug : `${slug}-${copy}`;
}

/** Gives its tracks and bags the ids that their values are stored under. */
export function withIds(definition: Definition): Definition {
  const identified = <Part extends { id: string; name: string }>(parts: Part[]) => {
    const taken = parts.map(({ id }) => id);
    return parts.map((part, index) => ({ ...part, id: (taken[index] ||= slugOf(part.name, taken, "part")) }));
  };
  return { ...definition, tracks: identified(definition.tracks), bags: identified(definition.bags) };
}

/** Refuses with the place of its first fault. */
export function checked(given: unknown, position = 1): Definition {
  const [format, title] = [partAt(given, ["format"]), partAt(given, ["title"])];
  const name =
    typeof title === "string" && title.trim() ? clipped(title, 80) : phrase("builder.file.nth", { position });
  if (!isTree(given) || "kind" in given || (format === undefined && title === undefined))
    refuse("builder.file.notOurs");
  if (typeof format === "number" && format > FORMAT)
    refuse("builder.file.newer", { name, stored: format, known: FORMAT });
  const { success, output, issues } = v.safeParse(definitionSchema, given, { abortEarly: true });
  if (!success) refuse("builder.file.faulty", { name, fault: faultWords(given, shapeFault(issues[0])) });
  const definition = { ...output, $schema: undefined };
  if (storedText(definition).length > MOST.characters)
    refuse("builder.file.tooLarge", { name, limit: MOST.characters });
  const [fault] = faultsIn(definition);
  return fault ? refuse("builder.file.faulty", { name, fault: faultWords(given, fault) }) : withIds(definition);
}

/** Forums and chats put a fence around it. */
const unfenced = (text: string) =>
  text
    .trim()
    .replace(/^```\w*\n?|```$/g, "")
    .trim();

export const looksLikeFile = (text: string) => /^(\[\s*)?\{\s*(["“}]|$)/.test(unfenced(text));

function parsed(text: string): unknown {
  if (text.length > LIMITS.importBytes) refuse("core.refused.fileTooBig", { limit: LIMITS.importBytes / 2 ** 20 });
  const result = v.safeParse(v.pipe(v.string(), v.parseJson()), unfenced(text));
  if (result.success) return result.output;
  if (!looksLikeFile(text)) refuse("builder.file.notOurs");
  return refuse("builder.file.notJson", { message: clipped(result.issues[0].received.replace(/^"|"$/g, ""), 200) });
}

/** From a file's text, or from what a macro has already parsed. It is taken whole or not at all. */
export function readDefinitions(given: unknown): Definition[] {
  const all = [typeof given === "string" ? parsed(given) : given].flat();
  if (all.length === 0) refuse("builder.file.notOurs");
  if (all.length > MOST.procedures) refuse("core.refused.listFull", { limit: MOST.procedures });
  const definitions = all.map((each, index) => checked(each, index + 1));
  const twin = definitions.find(({ id }, index) => id && definitions.findIndex((other) => other.id === id) < index);
  return twin ? refuse("builder.file.twice", { id: twin.id }) : definitions;
}
