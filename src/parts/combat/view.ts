import type { OnMap } from "../../engine/definition/procedure";
import { phrase, type Word } from "../../engine/phrase";
import type { Offer, ViewScope } from "../../engine/view/scope";
import type { World } from "../../engine/world";
import { inOrder } from "../forms/entries";
import { controls, listControl, numberControl, type Sender } from "../forms/field";
import { tallyView } from "../forms/tally";
import { someone } from "../people/falls";
import { personView } from "../people/person";
import { aftermaths } from "./aftermath";
import type { CombatMove } from "./play";
import { GRADES } from "./grades";
import {
  gradeForm,
  isIn,
  MOST_SIDES,
  sideName,
  STATUSES,
  statusWords,
  traitsIn,
  type CombatState,
  type Fighter,
  type Kit,
  type Recruit,
} from "./state";

const ID = "fray";
const STATUS_ICONS = { up: "", hidden: "eye-slash", down: "skull", fled: "person-running", yielded: "flag" };
const MOST_NEWS = 8;
const LEAST_NEWS = 3;

export interface Mark {
  icon: string;
  label: Word;
  /** A number or a word beside the icon, which tells it from others of its kind. */
  text?: Word;
  /** It shows on their token too. */
  isOnMap?: boolean;
}

/** What a subsystem adds to a fighter's chip. */
export interface Dressing {
  figure?: Word;
  marks?: (Mark | false | undefined)[];
  /** Makes the chip a button. */
  pick?: { send: Offer | undefined; label: Word } | false;
  /** It is their turn. */
  isActive?: boolean;
  /** Another's turn waits for their answer. The chip is lit, and the token is not. */
  isAtRisk?: boolean;
  /** More controls for the GM's list. */
  tools?: { send: Offer | undefined; icon: string; label: Word }[];
}

/** The sides that there are, and one more. */
export function sideControl(
  kit: Pick<Kit, "hasTwoSides">,
  combat: Pick<CombatState, "sideNames">,
  sides: number[],
  value: number,
  send?: Sender,
) {
  const length = kit.hasTwoSides ? 2 : Math.min(Math.max(1, ...sides) + 2, MOST_SIDES);
  const choices = Array.from({ length }, (_, side) => ({ value: String(side), label: sideName(combat, side) }));
  return numberControl(ID, "side", choices, String(value), send);
}

/** For the `combat/orders` template: all that the GM can say of one fighter. */
export function ordersView<State extends CombatState>(
  kit: Kit<State>,
  world: World,
  options: State["options"],
  who: Recruit,
  send: Sender,
) {
  const all = controls(kit.subsystem, kit.traitsForm, traitsIn(kit.traitsForm, who), send);
  const fields = kit.fields(who, options).flatMap((name) => all[name] ?? []);
  return {
    person: personView(world, who),
    figure: tallyView(phrase(`${kit.subsystem}.figure`), kit.figure(who, options)),
    caption: kit.caption?.(world, who),
    grade: !who.isPc && controls(ID, gradeForm, who, send).grade,
    ticks: fields.filter(({ kind }) => kind === "toggle"),
    // A blank goes back to what the actor gives.
    fields: fields.flatMap((field) => (field.kind === "toggle" ? [] : { ...field, mayBeBlank: true })),
  };
}

export function gradesView(npcs: readonly Pick<Fighter, "grade">[], send: (payload: { grade: string }) => unknown) {
  return (npcs.length > 0 ? GRADES : []).map((grade) => ({
    grade,
    isActive: npcs.every((each) => each.grade === grade),
    send: send({ grade }),
  }));
}

function toolsView<State extends CombatState>(
  kit: Kit<State>,
  scope: ViewScope<State, CombatMove>,
  dress: (seat: string) => Dressing,
) {
  const { world, state, offer } = scope;
  const join = offer("join");
  if (!join) return undefined;
  const fighters = inOrder<Fighter>(state.fighters);
  const sides = fighters.map(([, { side }]) => side);
  const statuses = STATUSES.map((value) => ({ value, label: phrase(`fray.option.status.${value}`) }));
  return {
    fighters: fighters.map(([seat, fighter]) => {
      const send = offer("setTraits", seat) ?? join;
      return {
        ...ordersView(kit, world, state.options, fighter, send),
        seat,
        side: sideControl(kit, state, sides, fighter.side, send),
        status: listControl(ID, "status", statuses, fighter.status, offer("setStatus", seat)),
        tools: dress(seat).tools,
      };
    }),
    grades: gradesView(
      fighters.flatMap(([, each]) => (each.isPc ? [] : each)),
      (grade) => offer("setTraits", "", grade),
    ),
    options: optionsView(kit, state.options, offer("setOptions")),
    join,
    side: sideControl(kit, state, sides, 1),
    truce: !state.ending && offer("truce"),
  };
}

export function optionsView(kit: Pick<Kit, "subsystem" | "optionsForm">, options: object, send: Sender | undefined) {
  const { npcsChoose, ...own } = controls(kit.subsystem, kit.optionsForm, options, send);
  return [...(npcsChoose ? [npcsChoose] : []), ...Object.values(own)];
}

function aftermathView({ world, offer }: ViewScope<CombatState, CombatMove>, fallen: readonly [string, Fighter][]) {
  const rows = aftermaths.rows(world).map((row) => ({ value: row.id, label: aftermaths.label(row) }));
  const each = fallen.flatMap(([seat, fighter]) => {
    const [roll, { row, what } = { row: undefined, what: undefined }] = [offer("aftermath", seat), fighter.aftermath];
    const unsaid = row ? [] : [{ value: "roll", label: what ?? phrase("fray.aftermath.unsaid") }];
    const field = {
      ...listControl(ID, "row", [...unsaid, ...rows], row ?? "roll", roll),
      label: phrase("fray.aftermath.of", { name: fighter.name }),
    };
    return roll ? { seat, person: personView(world, fighter), field, roll } : [];
  });
  return each.length > 0 && { each, rollAll: offer("aftermath") };
}

/** The buttons that say who has died. */
function applyView({ offer }: ViewScope<CombatState, CombatMove>, doomed: readonly Fighter[]) {
  const names = doomed.flatMap(({ isPc, name }) => (isPc ? name : []));
  const count = doomed.length - names.length;
  return {
    apply: count > 0 && offer("apply", "", { sparesCharacters: true }),
    applyLabel: phrase("fray.apply", { count }),
    applyToAll: names.length > 0 && offer("apply"),
    applyToAllLabel: phrase("fray.applyToAll", { names }),
  };
}

/** All that the last move brought about, and a little before it if that was not much. */
function newsOf({ recent }: Pick<ViewScope<CombatState>, "recent">) {
  const fresh = recent(1).length;
  const lines = recent(LEAST_NEWS).slice(-Math.min(Math.max(fresh, LEAST_NEWS), MOST_NEWS));
  return lines.map((line, index) => ({ line, isOld: index < lines.length - fresh }));
}

/** What each icon on the chips means, once, since a finger cannot hover. */
function legendOf(dressings: Iterable<Dressing>): Mark[] {
  const marks = [...dressings].flatMap(({ marks = [] }) => marks.flatMap((mark) => mark || []));
  return [...new Map(marks.map((mark) => [JSON.stringify([mark.icon, mark.label]), mark])).values()];
}

/** For the `combat/sides`, `combat/news`, `combat/ending` and `combat/tools` templates. */
export function combatView<F extends Fighter, State extends CombatState<F>>(
  kit: Kit<State>,
  scope: ViewScope<State, CombatMove>,
  dress: (seat: string, fighter: F) => Dressing,
) {
  const { world, state, offer } = scope;
  const { ending } = state;
  const fighters = inOrder(state.fighters);
  const dressings = new Map(fighters.map(([seat, fighter]) => [seat, isIn(fighter) ? dress(seat, fighter) : {}]));
  const sides = [...new Set(fighters.map(([, { side }]) => side))].sort((a, b) => a - b);
  const fallen = fighters.filter(([, { status }]) => status === "down");
  // Whoever has an aftermath has lived.
  const doomed = fallen.flatMap(([, fighter]) => (fighter.aftermath ? [] : [fighter]));
  const targets = ending ? [] : world.targets().map((uuid) => world.actor(uuid)?.original ?? uuid);
  return {
    round: state.round,
    onMap: fighters.map(([seat, fighter]): OnMap => {
      const { marks = [], isActive }: Dressing = dressings.get(seat) ?? {};
      const own = marks.flatMap((mark) => (mark && mark.isOnMap ? [mark.label] : []));
      return {
        ...someone(fighter),
        isActive,
        states: fighter.status === "up" ? own : [phrase(`fray.onMap.${fighter.status}`)],
      };
    }),
    aimed: fighters.flatMap(([seat, { uuid }]) => {
      const { pick }: Dressing = dressings.get(seat) ?? {};
      return pick && pick.send && uuid && targets.includes(uuid) ? { seat, ...pick } : [];
    }),
    sides: sides.map((side) => {
      const theirs = fighters.filter(([, fighter]) => fighter.side === side);
      return {
        side,
        tint: side % 6,
        name: sideName(state, side),
        up: theirs.filter(([, fighter]) => isIn(fighter)).length,
        fighters: theirs.map(([seat, fighter]) => {
          const { figure, marks = [], pick, isActive, isAtRisk }: Dressing = dressings.get(seat) ?? {};
          const { status, fate } = fighter;
          const chip = {
            seat,
            status,
            fate,
            figure,
            isActive: (isActive || isAtRisk) && !scope.ended,
            person: personView(world, fighter),
            standing: statusWords(fighter, scope.ended),
            icon:
              (scope.ended || fighter.aftermath) && status === "down" && !fighter.isDead ? "bed" : STATUS_ICONS[status],
          };
          return { ...chip, isOut: !isIn(fighter), marks: marks.filter(Boolean), pick: pick && pick.send && pick };
        }),
      };
    }),
    legend: legendOf(dressings.values()),
    news: newsOf(scope),
    ending: ending && {
      text: phrase(`fray.ending.${ending.how === "won" && ending.winner === null ? "nobody" : ending.how}`, {
        side: sideName(state, ending.winner ?? 0),
      }),
      aftermath: aftermathView(scope, fallen),
      ...applyView(scope, doomed),
      finish: offer("finish"),
      resume: offer("truce", "", { holds: false }),
    },
    tools: toolsView(kit, scope, (seat) => dressings.get(seat) ?? {}),
  };
}
