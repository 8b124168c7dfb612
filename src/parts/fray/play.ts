import * as v from "valibot";
import { entryAt } from "../../engine/change";
import type { Schema } from "../../engine/input";
import { phrase, refuse } from "../../engine/phrase";
import {
  followedBy,
  isGM,
  movesOf,
  NO_PAYLOAD,
  opening,
  THE_GM,
  type Move,
  type PlayProcedure,
  type Scope,
  type Turn,
} from "../../engine/procedure";
import { entryMoves, inOrder } from "../entries";
import { note, toggle } from "../field";
import { unnumbered, whoEntries } from "../person";
import { parseNames } from "../roster";
import { remember, rememberOptions } from "./memory";
import { enlist, entriesSchema, ordersEntries, traitsFor, typedWith, type Orders } from "./muster";
import {
  isDecided,
  PARTY_SIDE,
  sideName,
  sideSchema,
  sidesIn,
  STATUSES,
  type Fighter,
  type Fray,
  type Kit,
} from "./state";

function reorder<State extends Fray>(kit: Kit<State>, turn: Turn<State>, fighter: Fighter, orders: Orders): void {
  const { side = fighter.side, grade = fighter.grade } = orders;
  Object.assign(fighter, {
    side: kit.hasTwoSides ? Math.min(side, 1) : side,
    grade,
    typed: typedWith(kit, fighter.typed, orders),
  });
  fighter.traits = traitsFor(kit, turn.world, turn.state.options, fighter);
  remember(turn, kit, fighter, orders);
}

/** The GM's word on who is in the fight, and on its end. */
function commonMoves<State extends Fray>(kit: Kit<State>): Record<string, Move<State>> {
  const move = movesOf<State>();
  const onFighter = entryMoves((fray: State): Record<string, Fighter> => fray.fighters);
  const isOver = (scope: Scope<State>) => isGM(scope) && scope.state.ending !== null;
  return {
    join: move({
      payload: v.object({
        fighters: v.optional(entriesSchema(kit), []),
        names: note(),
        uuid: whoEntries.uuid,
        side: v.optional(sideSchema),
      }),
      may: isGM,
      async make(turn, { fighters, names, uuid, side }) {
        const named = uuid ? [{ name: "", uuid }] : parseNames(names).map((name) => ({ name, uuid: null }));
        const seats = await enlist(kit, turn, turn.state, [...fighters, ...named.map((each) => ({ ...each, side }))]);
        if (seats.length === 0) refuse("core.refused.noName");
        turn.log("fray.log.joined", { names: seats.map((seat) => turn.state.fighters[seat]?.name ?? "") });
      },
    }),

    setStatus: onFighter(v.object({ status: v.picklist(STATUSES) }), isGM, (fighter, { status }, { log }) => {
      fighter.status = status;
      fighter.fate = status === "up" || status === "hidden" ? undefined : phrase("fray.fate.byGm");
      log("fray.log.status", { name: fighter.name, status: phrase(`fray.option.status.${status}`) });
    }),

    /** With no subject, for every NPC. */
    setTraits: move({
      payload: v.object(ordersEntries(kit)),
      may: (scope, seat) => isGM(scope) && (!seat || entryAt(scope.state.fighters, seat) !== undefined),
      make(turn, orders) {
        const chosen = inOrder<Fighter>(turn.state.fighters).filter(([seat, { isPc }]) =>
          turn.subject ? seat === turn.subject : !isPc,
        );
        for (const [, fighter] of chosen) reorder(kit, turn, fighter, orders);
        turn.log("fray.log.changed", { names: chosen.map(([, { name }]) => name) });
      },
    }),

    setOptions: move({
      payload: v.partial(kit.optionsForm),
      may: isGM,
      make(turn, options) {
        Object.assign(turn.state.options, options);
        for (const fighter of Object.values(turn.state.fighters)) reorder(kit, turn, fighter, {});
        rememberOptions(turn, kit.subsystem, turn.state.options);
        turn.log("fray.log.options");
      },
    }),

    truce: move({
      payload: v.object({ holds: toggle(true) }),
      may: (scope) => isGM(scope) && scope.state.ending?.how !== "won",
      make({ state, log, nextStep }, { holds }) {
        state.ending = holds ? { how: "truce", winner: null } : null;
        log(holds ? "fray.ending.truce" : "fray.log.resumed");
        nextStep();
      },
    }),

    apply: move({
      payload: v.object({ sparesCharacters: toggle() }),
      may: (scope) =>
        isOver(scope) && Object.values(scope.state.fighters).some(({ status, uuid }) => status === "down" && uuid),
      make({ state, markDefeated, log, end }, { sparesCharacters }) {
        for (const { status, uuid, isPc } of Object.values(state.fighters))
          if (status === "down" && uuid && !(isPc && sparesCharacters)) markDefeated(uuid);
        log("fray.log.applied");
        end();
      },
    }),

    finish: move({
      payload: NO_PAYLOAD,
      may: isOver,
      make({ log, end }) {
        log("fray.log.finished");
        end();
      },
    }),
  };
}

interface Rules<State extends Fray> extends Pick<PlayProcedure<State>, "id" | "awaited" | "view" | "conceal"> {
  schema: Schema<State>;
  /** Completes the state of a fight that has no fighters yet. */
  begin: (fray: Omit<Fray<never>, "options"> & Pick<State, "options">) => State;
  moves: Record<string, Move<State>>;
}

export function frayPlay<State extends Fray>(
  kit: Kit<State>,
  { begin, moves, awaited, ...rules }: Rules<State>,
): PlayProcedure<State> {
  const settle = (turn: Turn<State>) => (isDecided(turn) ? undefined : kit.settle(turn));
  return {
    ...rules,
    subsystem: kit.subsystem,
    lifetime: "play",
    format: 1,
    start: opening({
      options: v.object({ ...kit.optionsForm.entries, fighters: entriesSchema(kit) }),
      may: (user) => user.isGM,
      async make(tools, given) {
        const options = v.parse<Schema<State["options"]>>(kit.optionsForm, given);
        const state = begin({ fighters: {}, round: 1, sideNames: {}, ending: null, options });
        await enlist(kit, tools, state, given.fighters);
        if (sidesIn(state).length < 2) refuse("fray.refused.oneSided");
        rememberOptions(tools, kit.subsystem, options);
        tools.log("fray.log.began");
        await settle({ ...tools, state, subject: "" });
        return state;
      },
    }),
    moves: followedBy({ ...commonMoves(kit), ...moves }, settle),
    title: ({ state }) => {
      const foe = inOrder<Fighter>(state.fighters).find(([, { side }]) => side !== PARTY_SIDE)?.[1].name ?? "";
      return phrase("fray.titleOf", { kind: phrase(`${kit.subsystem}.title`), foe: unnumbered(foe) });
    },
    awaited: (scope) => (scope.state.ending ? [THE_GM] : awaited(scope)),
    chronicle({ state }) {
      const fighters = inOrder<Fighter>(state.fighters).map(([, fighter]) => fighter);
      const lineOf = ({ name, status, fate }: Fighter) =>
        phrase(fate ? "fray.story.fate" : "fray.story.status", {
          name,
          status: phrase(`fray.option.status.${status}`),
          fate: fate ?? "",
        });
      const sides = [...new Set(fighters.map(({ side }) => side))].sort((a, b) => a - b);
      return {
        sections: sides.map((side) => ({
          heading: sideName(state, side),
          lines: fighters.filter((each) => each.side === side).map(lineOf),
        })),
      };
    },
  };
}
