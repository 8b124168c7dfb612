import * as v from "valibot";
import {
  isGM,
  movesOf,
  NO_PAYLOAD,
  THE_GM,
  type Awaited,
  type Scope,
  type Turn,
} from "../../engine/definition/procedure";
import { phrase, type Word } from "../../engine/phrase";
import type { ViewScope } from "../../engine/view/scope";
import { usersFor } from "../../engine/world";
import { entryMoves } from "../forms/entries";
import { personView } from "../people/person";
import { isAutomatic, isDecided, isIn, mayPlay, putOut, standing, type CombatState, type Fighter } from "./state";

/*
 * The step that opens each round of some quick fights: everyone may flee, parley or fight on. Whoever says nothing fights.
 */

const RESOLVES = ["fight", "busy", "parley", "flee"] as const;
type Resolve = (typeof RESOLVES)[number];
export const resolveEntries = { resolve: v.optional(v.picklist(RESOLVES)) };

const RESOLVE_ICONS = { fight: "hand-fist", busy: "screwdriver-wrench", parley: "comments", flee: "person-running" };

type Resolute = Fighter & { resolve?: Resolve };

interface Step<State> {
  choices: readonly Resolve[];
  isOpen: (state: State) => boolean;
  /** Plays the round. Those who fled are gone, and the fight is not yet over. */
  roll: (turn: Turn<State>) => Promise<void>;
}

export function resolveMark({ resolve }: Resolute) {
  return resolve && { icon: RESOLVE_ICONS[resolve], label: phrase(`fray.resolve.${resolve}`) };
}

export function resolveStep<State extends CombatState<Resolute>>({ choices, isOpen, roll }: Step<State>) {
  const fightersOf = (state: State): [string, Resolute][] => standing(state);
  const hasPlayer = ({ world }: Scope<State>, fighter: Fighter) => usersFor(world, fighter).some((user) => !user.isGM);

  async function begin(turn: Turn<State>): Promise<void> {
    const fleeing = fightersOf(turn.state).flatMap(([, fighter]) => (fighter.resolve === "flee" ? fighter : []));
    for (const fighter of fleeing) putOut(fighter, "fled", phrase("fray.fate.fled", { round: turn.state.round }));
    if (fleeing.length > 0)
      turn.log("fray.log.fled", { names: fleeing.map(({ name }) => name), count: fleeing.length });
    turn.nextStep();
    if (!isDecided(turn)) await roll(turn);
    for (const fighter of Object.values<Resolute>(turn.state.fighters)) fighter.resolve = undefined;
  }

  const moves = {
    choose: entryMoves("seat", (state: State): Record<string, Resolute> => state.fighters)(
      v.object({ resolve: v.picklist(choices) }),
      (scope, fighter) => isOpen(scope.state) && isIn(fighter) && mayPlay(scope, fighter),
      async (fighter, { resolve }, turn) => {
        fighter.resolve = resolve;
        turn.log(`fray.log.resolve.${resolve}`, { name: fighter.name });
        // Where the GM has no NPC to choose for, the last player's word starts the round. A parley waits for an answer.
        const isReady = ([, each]: [string, Resolute]) =>
          each.resolve !== "parley" && (each.resolve ?? isAutomatic(turn, each));
        if (fightersOf(turn.state).every(isReady)) await begin(turn);
      },
    ),
    roll: movesOf<State>()({
      payload: NO_PAYLOAD,
      may: (scope) => isGM(scope) && !scope.state.ending && isOpen(scope.state),
      make: begin,
    }),
  };

  function awaited(scope: Scope<State>): Awaited[] {
    const silent = fightersOf(scope.state).flatMap(([, each]) => (!each.resolve && hasPlayer(scope, each) ? each : []));
    return silent.length > 0 ? silent : [THE_GM];
  }

  /** For the `combat/resolve` template. `more` adds to a fighter's own box. */
  function view(scope: ViewScope<State, keyof typeof moves | "truce">, more: (seat: string) => object) {
    const { world, user, state, offer } = scope;
    if (!isOpen(state) || state.ending || scope.ended) return undefined;
    const rows = fightersOf(state).flatMap(([seat, fighter]) => {
      if (!offer("choose", seat)) return [];
      // Fleeing is asked about twice, and so is among the chips only once it is chosen.
      const isFleeing = fighter.resolve === "flee";
      const flee = !isFleeing && choices.includes("flee") && offer("choose", seat, { resolve: "flee" });
      const options = choices
        .filter((resolve) => resolve !== "flee" || isFleeing)
        .map((resolve) => ({
          resolve,
          icon: RESOLVE_ICONS[resolve],
          isActive: fighter.resolve === resolve,
          send: offer("choose", seat, { resolve }),
        }));
      return [{ seat, person: personView(world, fighter), options, flee, ...more(seat) }];
    });
    const parleys = fightersOf(state).flatMap(([, { name, resolve }]) => (resolve === "parley" ? name : []));
    return {
      mine: user.isGM ? [] : rows,
      all: user.isGM ? rows : [],
      parleys,
      roll: offer("roll"),
      truce: parleys.length > 0 && offer("truce"),
    };
  }

  /** `toChoose` is for a player who has yet to. */
  function advice({ user, state, offer }: ViewScope<State, keyof typeof moves>, toChoose: Word): Word {
    if (user.isGM) return phrase("fray.advice.roll");
    const mine = fightersOf(state).filter(([seat]) => offer("choose", seat));
    if (mine.length === 0) return phrase("fray.advice.watch");
    return mine.every(([, { resolve }]) => resolve) ? phrase("fray.advice.chosen") : toChoose;
  }

  return { moves, awaited, view, advice };
}
