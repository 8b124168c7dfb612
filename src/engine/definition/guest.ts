import * as v from "valibot";
import { isTree } from "../change";
import { phrase, Refusal, refuse, type Phrase } from "../phrase";
import { GUEST_MARK, type Catalog } from "./catalog";
import { listingOf } from "./listing";
import { GROUPS, type Subsystem } from "./subsystem";

/*
 * Another module's subsystem. It keeps to names of its own, and what it throws goes no further than its own cards.
 */

const schema = v.looseObject({ "~run": v.function() });
const common = {
  id: v.string(),
  subsystem: v.string(),
  format: v.pipe(v.number(), v.integer(), v.minValue(1)),
  schema,
  moves: v.record(v.string(), v.object({ payload: schema, may: v.function(), make: v.function() })),
  title: v.function(),
};
const start = v.object({ options: schema, may: v.function(), make: v.function() });

const OPTIONAL = [
  "shortcuts",
  "acts",
  "about",
  "departed",
  "defaults",
  "restLimits",
  "followUps",
  "provides",
  "uses",
  "countsSpareDamage",
  "reflex",
] as const;

const shape = v.strictObject({
  ...v.entriesFromList(OPTIONAL, v.optional(v.unknown())),
  id: v.string(),
  order: v.number(),
  group: v.optional(v.picklist(GROUPS)),
  icon: v.string(),
  screen: v.object({
    size: v.object({ width: v.number(), height: v.number() }),
    options: schema,
    open: v.function(),
    acts: v.object({}),
    view: v.function(),
  }),
  procedures: v.pipe(
    v.array(
      v.variant("lifetime", [
        v.object({ ...common, lifetime: v.literal("record"), home: v.picklist(["actor", "user", "world"]) }),
        v.object({ ...common, lifetime: v.literal("check"), start, summary: v.function() }),
        v.object({
          ...common,
          lifetime: v.literal("play"),
          start,
          participants: v.function(),
          awaited: v.function(),
          chronicle: v.function(),
        }),
      ]),
    ),
    v.minLength(1),
  ),
});

/** Refuses, with the first thing that is wrong. */
function mustFit(catalog: Catalog, module: string, subsystem: Subsystem): void {
  const [issue] = v.safeParse(shape, subsystem, { abortEarly: true }).issues ?? [];
  if (issue) refuse("core.guest.shape", { path: v.getDotPath(issue) ?? "subsystem" });

  const namesIn = (listings: Catalog["listings"]) => {
    const procedures = listings.flatMap((each) => each.procedures);
    return [
      listings.map(({ id }) => id),
      procedures.map(({ id }) => id),
      procedures.flatMap(({ flags = [] }) => flags),
      listings.flatMap(({ shortcuts, acts }) => [...shortcuts, ...acts]),
    ];
  };
  const [prefix, taken] = [module + GUEST_MARK, namesIn(catalog.listings)];
  for (const [kind, names] of namesIn([listingOf(subsystem)]).entries())
    for (const [index, id] of names.entries()) {
      if (!id.startsWith(prefix) || !/^[A-Za-z0-9-]+$/.test(id.slice(prefix.length)) || id.length > 64)
        refuse("core.guest.prefix", { id, prefix });
      if (taken[kind]?.includes(id) || names.indexOf(id) < index) refuse("core.guest.taken", { id });
    }
  const stranger = subsystem.procedures.find((each) => each.subsystem !== subsystem.id);
  if (stranger) refuse("core.guest.stranger", { id: stranger.id });
  const unready = subsystem.procedures.find((each) => each.lifetime === "record" && !v.is(each.schema, {}));
  if (unready) refuse("core.guest.noDefaults", { id: unready.id });
}

/** What stands for the answer of a function that others call in passing. Any other becomes a refusal that names its module. */
const HARMLESS: Record<string, unknown> = {
  about: [],
  departed: [],
  participants: [],
  outcomes: [],
  restLimits: undefined,
  countsSpareDamage: false,
  reflex: undefined,
  refit: undefined,
  secrets: true,
  isSecret: true,
};

/** Data, and objects that are known by their identity. */
const UNTOUCHED = ["schema", "payload", "options", "choice", "provides", "uses"];

function guarded<Part>(part: Part, key: string, failed: (error: unknown) => Phrase): Part;
function guarded(part: unknown, key: string, failed: (error: unknown) => Phrase): unknown {
  if (Array.isArray(part)) return part.map((each: unknown) => guarded(each, key, failed));
  if (isTree(part)) {
    // A move's own name must not be taken for one of these.
    const isMoves = key === "moves" || key === "acts";
    const entries = Object.entries(part).map(([name, each]): [string, unknown] => [
      name,
      UNTOUCHED.includes(name) && !isMoves
        ? each
        : guarded(each, key === "secrets" ? key : isMoves ? "move" : name, failed),
    ]);
    return Object.fromEntries(entries);
  }
  if (typeof part !== "function") return part;
  const caught = (error: unknown) => {
    const refusal = error instanceof Refusal ? error : new Refusal(failed(error), { cause: error });
    if (Object.hasOwn(HARMLESS, key)) return HARMLESS[key];
    throw refusal;
  };
  return (...args: unknown[]): unknown => {
    try {
      const result: unknown = Reflect.apply(part, undefined, args);
      return result instanceof Promise ? result.catch(caught) : result;
    } catch (error) {
      return caught(error);
    }
  };
}

export function failureOf(module: string, error: unknown): Phrase {
  return phrase("core.guest.failed", { module, message: error instanceof Error ? error.message : String(error) });
}

/** `mustHaveAssets` is asked once its shape is known. `report` is told of each of its faults, from then on. */
export function admit(
  catalog: Catalog,
  module: string,
  subsystem: Subsystem,
  report: (reason: Phrase, error: unknown) => void,
  mustHaveAssets = () => {},
): void {
  mustFit(catalog, module, subsystem);
  mustHaveAssets();
  const failed = (error: unknown) => {
    report(failureOf(module, error), error);
    return failureOf(module, error);
  };
  catalog.add(guarded(subsystem, "", failed), module);
}
