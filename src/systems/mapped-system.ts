import { patched } from "../engine/change";
import type { Ability, CommonSheetChange, Facts, SheetEdit } from "../engine/facts";
import { pathsOn, readPaths, type Mapped, type Paths } from "./paths";
import type { ActorData, Carried, GameSystem, ItemData } from "./read";
import { addTo, at, fill, numberAt, setTo, storedOf } from "./read";
import { xpPerGold } from "./scales";

/** Where versions of a system differ, a fact has several paths, and the first that an actor has counts. */
type Choices = Partial<Record<Mapped, string | string[]>>;

/** A game system described by data alone. Every path is under the `system` of an actor or item. */
export interface Mapping {
  /** Types of actor. One that is in neither list, such as a chest, has no facts. New actors are of the first. */
  characters: [string, ...string[]];
  npcs: string[];
  paths: { all?: Choices; characters?: Choices; npcs?: Choices };
  /** The live actor shows 0 hit points for other reasons than wounds, so the stored ones count. */
  hidesHitPoints?: boolean;
  /** The score that a d20 must not pass in a save of will. */
  willUnder?: string;
  /** The ratings with which an NPC never fails its own system's morale check. */
  fearless?: { path: string; ratings: number[] };
  /** The XP between the first level and the second, where it is not reckoned in treasure. */
  secondLevel?: number;
  rest?: {
    /** Besides hit points: each value with the path of its maximum. */
    refills?: Record<string, string>;
    /** Conditions that it ends. */
    clears?: string[];
    /** While this is set, it does no good. */
    unless?: string;
  };
  /** Spells that are lost until they are renewed. */
  spells?: { type: string; level: string; lost: string };
  gear?: {
    types: string[];
    /** Multiplied, they give the slots of one. */
    size?: string[];
    /** The slots of one that has this set. */
    sizeIf?: Record<string, number>;
    leftBehindIf?: Record<string, boolean>;
  };
  newcomer: { scores?: Record<string, Ability>; story: string[]; values?: Record<string, number | string> };
}

/** With this taken off, a d20 plus the score passes 10 exactly as often as a d20 stays within the score. */
const EVEN_SCORE = 10;

function pathsOf({ characters, npcs, paths }: Mapping, { type, system }: ActorData): Paths {
  if (characters.includes(type)) return pathsOn(system, { ...paths.all, ...paths.characters });
  return npcs.includes(type) ? pathsOn(system, { ...paths.all, ...paths.npcs }) : {};
}

function read(mapping: Mapping, actor: ActorData): Facts {
  const { characters, npcs, hidesHitPoints, willUnder, fearless, secondLevel } = mapping;
  const { type, system } = actor;
  if (![...characters, ...npcs].includes(type)) return {};
  const paths = pathsOf(mapping, actor);
  const facts = readPaths(system, paths);
  const nerve = willUnder === undefined ? undefined : numberAt(system, willUnder);
  const rating = fearless && npcs.includes(type) ? numberAt(system, fearless.path) : undefined;
  return {
    ...readPaths(storedOf(actor), hidesHitPoints ? { hp: paths.hp } : {}, facts),
    ...(nerve ? { will: nerve - EVEN_SCORE } : {}),
    ...(rating !== undefined && { isFearless: fearless?.ratings.includes(rating) }),
    ...(secondLevel && paths.xp ? { xpPerGold: xpPerGold(secondLevel) } : {}),
  };
}

function write(mapping: Mapping, actor: ActorData, sheetChange: CommonSheetChange): SheetEdit[] {
  const { spells, rest: { refills = {}, clears = [], unless } = {} } = mapping;
  const { hp, xp } = pathsOf(mapping, actor);
  if (sheetChange.kind === "xp") return xp ? addTo(actor, xp, sheetChange.amount) : [];
  const renewed = actor.items.flatMap((item) =>
    item.type === spells?.type && (numberAt(item.system, spells.level) ?? 1) <= sheetChange.level
      ? setTo(item, spells.lost, false)
      : [],
  );
  if (sheetChange.kind === "renew") return renewed;
  if (unless && at(actor.system, unless) === true) return [];
  const { hp: left = 0, maxHp = 0 } = read(mapping, actor);
  return [
    ...(hp && left < maxHp ? setTo(actor, hp, maxHp) : []),
    ...Object.entries(refills).flatMap(([path, maxPath]) => fill(actor, path, maxPath)),
    ...clears.flatMap((path) => setTo(actor, path, false)),
    ...renewed,
  ];
}

function carried(gear: NonNullable<Mapping["gear"]>, { type, system }: ItemData): Carried | undefined {
  const { types, size = [], sizeIf = {}, leftBehindIf = {} } = gear;
  const isLeft = Object.entries(leftBehindIf).some(([path, value]) => at(system, path) === value);
  if (!types.includes(type) || isLeft) return undefined;
  const quantity = numberAt(system, "quantity") ?? 1;
  const [, marked] = Object.entries(sizeIf).find(([path]) => at(system, path) === true) ?? [];
  const each = marked ?? size.reduce((slots, path) => slots * (numberAt(system, path) ?? 1), 1);
  return { quantity, slots: each * quantity };
}

export function mappedSystem(mapping: Mapping): GameSystem {
  const { characters, gear, newcomer } = mapping;
  return {
    read: (actor) => read(mapping, actor),
    paths: (actor) => pathsOf(mapping, actor),
    isCharacter: ({ type }) => characters.includes(type),
    write: (actor, sheetChange) => write(mapping, actor, sheetChange),
    carried: gear && ((item) => carried(gear, item)),
    blueprint(scores, story) {
      const values: [string, unknown][] = [
        ...Object.entries(newcomer.values ?? {}),
        ...Object.entries(newcomer.scores ?? {}).map(([path, ability]): [string, unknown] => [path, scores?.[ability]]),
        ...newcomer.story.map((path): [string, unknown] => [path, story]),
      ];
      const changes = values.map(([path, after]) => ({ path: path.split("."), after }));
      return { type: characters[0], system: Object.assign({}, patched({}, changes)) };
    },
  };
}
