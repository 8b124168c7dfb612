import * as v from "valibot";
import { entryAt } from "../../engine/change";
import {
  defineStart,
  followedBy,
  isGM,
  movesOf,
  NO_PAYLOAD,
  THE_GM,
  type Move,
  type OnMap,
  type PlayProcedure,
  type Scope,
  type Turn,
} from "../../engine/definition/procedure";
import { keySchema, type Schema } from "../../engine/input";
import { phrase, refuse, type Word } from "../../engine/phrase";
import type { ViewScope } from "../../engine/view/scope";
import { entryMoves, inOrder } from "../forms/entries";
import { note, toggle } from "../forms/field";
import { crowdWords } from "../people/crowd";
import { unnumbered, whoEntries } from "../people/person";
import { parseNames } from "../people/roster";
import { aftermathFor, aftermaths } from "./aftermath";
import { meetingEntries, partingFrom } from "./meeting";
import { remember, rememberOptions } from "./memory";
import { enlist, entriesSchema, ordersEntries, traitsFor, typedWith, type Orders } from "./muster";
import { fallsIn, waveringIn } from "./outcomes";
import {
  AFTERMATHS,
  isDecided,
  isIn,
  isPlayed,
  PARTY_SIDE,
  putOut,
  sideName,
  sideSchema,
  sidesIn,
  STATUSES,
  type CombatState,
  type Fighter,
  type Kit,
} from "./state";
import { canBeMarked } from "./whereabouts";

function reorder<State extends CombatState>(
  kit: Kit<State>,
  turn: Turn<State>,
  fighter: Fighter,
  orders: Orders,
): void {
  const { side = fighter.side, grade = fighter.grade } = orders;
  Object.assign(fighter, {
    side: kit.hasTwoSides ? Math.min(side, 1) : side,
    grade,
    typed: typedWith(kit, fighter.typed, orders),
  });
  fighter.traits = traitsFor(kit, turn.world, turn.state.options, fighter);
  remember(turn, kit, fighter, orders);
}

function fallenAt({ world, state }: Pick<Scope<CombatState>, "world" | "state">, seat: string): Fighter[] {
  return inOrder<Fighter>(state.fighters).flatMap(([id, each]) =>
    each.status === "down" && (seat ? id === seat : isPlayed(world, each) && !each.aftermath) ? each : [],
  );
}

/** The GM's word on who is in the fight, and on its end. */
function commonMoves<State extends CombatState>(kit: Kit<State>) {
  const move = movesOf<State>();
  const onFighter = entryMoves("seat", (combat: State): Record<string, Fighter> => combat.fighters);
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
      Object.assign(fighter, { status, downedBy: undefined, aftermath: undefined });
      fighter.fate = status === "up" || status === "hidden" ? undefined : phrase("fray.fate.byGm");
      log("fray.log.status", { name: fighter.name, status: phrase(`fray.option.status.${status}`) });
    }),

    rout: move({
      payload: v.object({ fled: v.optional(v.array(keySchema), []), yielded: v.optional(v.array(keySchema), []) }),
      may: (scope) => isGM(scope) && !scope.state.ending,
      make({ state, log }, seats) {
        for (const status of ["fled", "yielded"] as const)
          for (const seat of seats[status]) {
            const fighter = entryAt(state.fighters, seat) ?? refuse("core.refused.notNow");
            if (!isIn(fighter)) continue;
            putOut(fighter, status, phrase("fray.fate.broke"));
            log("fray.log.status", { name: fighter.name, status: phrase(`fray.option.status.${status}`) });
          }
      },
    }),
    setTraits: move({
      payload: v.object(ordersEntries(kit)),
      subject: "seat, or none for every NPC",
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

    aftermath: move({
      payload: v.object({ row: v.optional(v.picklist(["roll", ...AFTERMATHS]), "roll") }),
      subject: "seat, or none for each of the fallen characters who has none",
      may: (scope, seat) => isOver(scope) && fallenAt(scope, seat).length > 0,
      async make(turn, { row }) {
        for (const fighter of fallenAt(turn, turn.subject)) {
          fighter.aftermath = await aftermathFor(turn, row === "roll" ? undefined : row);
          turn.log("fray.told.aftermath", { name: fighter.name, what: fighter.aftermath.what });
        }
      },
    }),

    apply: move({
      payload: v.object({ sparesCharacters: toggle() }),
      may: (scope) => isOver(scope) && Object.values(scope.state.fighters).some(({ status }) => status === "down"),
      make({ world, state, markDefeated, log, end }, { sparesCharacters }) {
        const marked: string[] = [];
        for (const fighter of Object.values(state.fighters)) {
          if (fighter.status !== "down" || fighter.aftermath || (fighter.isPc && sparesCharacters)) continue;
          fighter.isDead = true;
          if (!canBeMarked(world, fighter.uuid)) continue;
          markDefeated(fighter.uuid);
          marked.push(fighter.name);
        }
        const names = Object.values(state.fighters).flatMap(({ name, isDead }) => (isDead ? name : []));
        if (names.length > 0) log("fray.log.died", { names, count: names.length });
        if (marked.length === 0) log("fray.log.finished");
        else if (marked.length === names.length) log("fray.log.applied");
        else log("fray.log.marked", { names: marked, count: marked.length });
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

function storyOf(state: CombatState): Word[] {
  const fighters = inOrder<Fighter>(state.fighters).map(([, fighter]) => fighter);
  const first = Math.min(...fighters.map(({ side }) => side));
  const named = (fits: (side: number) => boolean) => crowdWords(fighters.filter(({ side }) => fits(side)));
  const { how, winner = null } = state.ending ?? {};
  const ending = how === "truce" ? "truce" : winner === null ? "nobody" : "won";
  return [
    phrase("fray.told.fought", { names: named((side) => side === first), others: named((side) => side !== first) }),
    ...(how ? [phrase(`fray.told.${ending}`, { names: named((side) => side === winner) })] : []),
  ];
}

/** The moves that every quick fight has. */
export type CombatMove = keyof ReturnType<typeof commonMoves>;

interface Rules<State extends CombatState, Name extends string> extends Pick<
  PlayProcedure<State, NoInfer<Name> | CombatMove>,
  "id" | "awaited" | "conceal" | "advice"
> {
  view(scope: ViewScope<State, NoInfer<Name> | CombatMove>): { onMap: OnMap[] };
  schema: Schema<State>;
  /** Completes the state of a fight that has no fighters yet. */
  begin: (combat: Omit<CombatState<never>, "options"> & Pick<State, "options">) => State;
  moves: Record<Name, Move<State>>;
}

export function combatPlay<State extends CombatState, Name extends string>(
  kit: Kit<State>,
  { begin, moves, awaited, ...rules }: Rules<State, Name>,
): PlayProcedure<State, Name | CombatMove> {
  const settle = (turn: Turn<State>) => (isDecided(turn) ? undefined : kit.settle(turn));
  return {
    ...rules,
    subsystem: kit.subsystem,
    lifetime: "play",
    // Format 2 added a fighter's `downedBy`, `aftermath` and `isDead`, and 3 the `meeting`, all optional.
    format: 3,
    start: defineStart({
      options: v.object({ ...kit.optionsForm.entries, ...meetingEntries, fighters: entriesSchema(kit) }),
      may: (user) => user.isGM,
      async make(tools, given) {
        const options = v.parse<Schema<State["options"]>>(kit.optionsForm, given);
        const state = begin({
          fighters: {},
          round: 1,
          sideNames: {},
          ending: null,
          options,
          meeting: given.meeting || undefined,
        });
        await enlist(kit, tools, state, given.fighters);
        if (sidesIn(state).length < 2) refuse("fray.refused.oneSided");
        rememberOptions(tools, kit.subsystem, options);
        tools.log("fray.log.began");
        await settle({ ...tools, state, subject: "" });
        return state;
      },
    }),
    moves: followedBy<State, Name | CombatMove>({ ...commonMoves(kit), ...moves }, settle),
    title: ({ state }) => {
      const foe = inOrder<Fighter>(state.fighters).find(([, { side }]) => side !== PARTY_SIDE)?.[1].name ?? "";
      return phrase("fray.titleOf", { kind: phrase(`${kit.subsystem}.title`), foe: unnumbered(foe) });
    },
    participants: ({ fighters }) => Object.values(fighters),
    outcomes: ({ state, world, ended }) => [
      ...fallsIn(state, world.clock()),
      ...(ended ? [] : waveringIn(world, state)),
      ...partingFrom(state, ended),
    ],
    onMap: (scope) => rules.view(scope).onMap,
    houseRules: [aftermaths.record],
    story: ({ state }) => storyOf(state),
    awaited: (scope) => (scope.state.ending ? [THE_GM] : awaited(scope)),
    advice(scope) {
      if (scope.state.ending) return phrase(isGM(scope) ? "fray.advice.finish" : "fray.advice.over");
      return rules.advice?.(scope) ?? phrase("core.teach.rules");
    },
    chronicle({ state }) {
      const fighters = inOrder<Fighter>(state.fighters).map(([, fighter]) => fighter);
      const lineOf = ({ name, status, fate, isDead }: Fighter) =>
        phrase(fate ? "fray.story.fate" : "fray.story.status", {
          name,
          status: phrase(isDead ? "fray.end.dead" : `fray.option.status.${status}`),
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
