import * as v from "valibot";
import type { Tree } from "../../engine/change";
import type { Scope, Tools, Turn } from "../../engine/definition/procedure";
import type { Facts } from "../../engine/facts";
import { keyed, readStored, type Schema } from "../../engine/input";
import { phrase, wordSchema, type Word } from "../../engine/phrase";
import { actsFor, type World } from "../../engine/world";
import { inOrder } from "../forms/entries";
import { choice, toggle, wholeNumber } from "../forms/field";
import type { Tally } from "../forms/tally";
import { personSchema } from "../people/person";
import { GRADES, treeSchema } from "./grades";

/*
 * What the quick fights share: fighters on sides, who is up and who is down, and how it ends.
 */

export const PARTY_SIDE = 0;
export const MOST_SIDES = 200;
export const sideSchema = wholeNumber(0, MOST_SIDES - 1);

export const gradeForm = v.object({ grade: choice(GRADES, "competent") });

export const STATUSES = ["up", "hidden", "down", "fled", "yielded"] as const;
export type Status = (typeof STATUSES)[number];

export const AFTERMATHS = ["dying", "maimed", "broken", "battered", "shaken"] as const;

/** With no row, it is what the GM's RollTable gave. With no face, the GM chose it. */
export const aftermathSchema = v.object({
  row: v.optional(v.picklist(AFTERMATHS)),
  what: wordSchema,
  face: v.optional(v.number()),
});
export type Aftermath = v.InferOutput<typeof aftermathSchema>;

export const fighterSchema = v.object({
  ...personSchema.entries,
  ...gradeForm.entries,
  serial: v.number(),
  side: sideSchema,
  isPc: v.boolean(),
  status: v.picklist(STATUSES),
  /** Why they are out. */
  fate: v.optional(wordSchema),
  /** The serial of whoever put them out, where the rules say. */
  downedBy: v.optional(v.number()),
  /** What being down meant, if the GM has rolled or said. */
  aftermath: v.optional(aftermathSchema),
  /** The GM has marked them, at the end. */
  isDead: v.optional(v.boolean()),
  /** Only those that differ from the form's defaults, which keeps a crowd's state small. */
  traits: treeSchema,
  /** Those that the GM set, as opposed to those read from the actor. */
  typed: treeSchema,
});
export type Fighter = v.InferOutput<typeof fighterSchema>;

export const commonOptions = { npcsChoose: toggle() };

const combatSchema = v.object({
  round: v.number(),
  /** The meeting that it came of. */
  meeting: v.optional(v.string()),
  sideNames: keyed(wordSchema),
  /** With no winner, nobody is left standing. */
  ending: v.nullable(v.object({ how: v.picklist(["won", "truce"]), winner: v.nullable(sideSchema) })),
});
export const combatEntries = combatSchema.entries;

export interface CombatState<F extends Fighter = Fighter> extends v.InferOutput<typeof combatSchema> {
  fighters: Record<string, F>;
  options: { npcsChoose: boolean };
}

type Form<Values> = Schema<Values> & v.ObjectSchema<v.ObjectEntries, undefined>;

export type Recruit = Omit<Fighter, "serial" | "status">;

/** What one subsystem brings to a quick fight. */
export interface Kit<State extends CombatState = CombatState> {
  subsystem: string;
  traitsForm: Form<object>;
  optionsForm: Form<State["options"]>;
  /** Traits that hold for one fight, and so are not remembered. */
  passing?: readonly string[];
  /** For rules that know only the party and its foes. */
  hasTwoSides?: boolean;
  suggest(facts: Facts, who: Pick<Fighter, "isPc" | "grade">, options: State["options"]): Tree;
  /** The traits that matter for this fighter. */
  fields(who: Recruit, options: State["options"]): string[];
  /** The one number that says how good they are. Its label is `<subsystem>.figure`. */
  figure(who: Recruit, options: State["options"]): Tally;
  /** What the set-up shows in place of that number, where it would say too little. */
  caption?(world: World, who: Recruit): Word;
  /** `orders` is what the GM has said for this fight, as opposed to what is remembered. */
  enter(tools: Tools, fighter: Fighter, orders: Tree): State["fighters"][string] | Promise<State["fighters"][string]>;
  /** Runs after every move, and carries the fight on to the next thing that someone must decide. */
  settle(turn: Turn<State>): void | Promise<void>;
}

export function traitsIn<Traits>(form: Schema<Traits>, { traits }: Pick<Fighter, "traits">): Traits {
  return readStored(form, traits);
}

export function isIn({ status }: Fighter): boolean {
  return status === "up" || status === "hidden";
}

/** Once the fight has been put away, it is known who of the fallen died. */
export function statusWords({ status, isDead, aftermath }: Fighter, ended: boolean): Word {
  if (status === "down" && aftermath && !isDead) return aftermath.what;
  if (status === "down" && ended) return phrase(isDead ? "fray.end.dead" : "fray.end.spared");
  return phrase(`fray.option.status.${status}`);
}

export function standing<F extends Fighter>({ fighters }: Pick<CombatState<F>, "fighters">): [string, F][] {
  return inOrder(fighters).filter(([, fighter]) => isIn(fighter));
}

export function opponentsOf<F extends Fighter>(
  combat: Pick<CombatState<F>, "fighters">,
  { side }: Fighter,
): [string, F][] {
  return standing(combat).filter(([, other]) => other.side !== side && other.status === "up");
}

export function sidesIn(combat: Pick<CombatState, "fighters">): number[] {
  return [...new Set(standing(combat).map(([, { side }]) => side))].sort((a, b) => a - b);
}

export function sideName({ sideNames }: Pick<CombatState, "sideNames">, side: number): Word {
  return sideNames[`s${side}`] ?? phrase(side < 2 ? `fray.side.${side}` : "fray.side.other", { number: side + 1 });
}

export function putOut(fighter: Fighter, status: Status, fate: Word, by?: Fighter): void {
  Object.assign(fighter, { status, fate, downedBy: by?.serial, aftermath: undefined });
}

export function isPlayed(world: World, { isPc, uuid }: Fighter): boolean {
  return isPc || !!(uuid && world.actor(uuid)?.players.length);
}

/** Whether the rules choose for this fighter. An NPC that a player owns is theirs to play. */
export function isAutomatic({ world, state }: Pick<Scope<CombatState>, "world" | "state">, fighter: Fighter): boolean {
  return state.options.npcsChoose && !isPlayed(world, fighter);
}

/** The gate of a fighter's own moves. */
export function mayPlay({ world, user, state }: Scope<CombatState>, fighter: Fighter): boolean {
  return !state.ending && actsFor(world, user, fighter.uuid);
}

/** Ends the fight if one side at most is left, or takes that back. Says whether it is over. */
export function isDecided({ state, log, nextStep }: Turn<CombatState>): boolean {
  if (state.ending?.how === "truce") return true;
  const [winner = null, other] = sidesIn(state);
  const ending = other === undefined ? { how: "won" as const, winner } : null;
  if (ending && state.ending?.winner !== winner) {
    log(winner === null ? "fray.ending.nobody" : "fray.ending.won", { side: sideName(state, winner ?? 0) });
    nextStep();
  }
  state.ending = ending;
  return ending !== null;
}
