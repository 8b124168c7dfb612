import { phrase, same, type Scope, type ViewScope } from "../../sdk";
import { combatView, opponentsOf, sideName, sidesIn, traitsIn, type Dressing, type Kit } from "../../sdk/combat";
import { controls, listControl } from "../../sdk/forms";
import { personView } from "../../sdk/people";
import { isAmong } from "../../sdk/secrets";
import type { StrifeMove } from "./fight-moves";
import { conditionsOn, intentForm, isHeldBy, traitsForm, vigorOf, type Combatant, type Strife } from "./fight-state";
import { aimOf, clearEyed, combatantAt, forceOf, namesOf, nominees, priceOf, responders, unsaved } from "./intents";
import { conditionsIn } from "./lore";
import { ID } from "./rules";

export function isDazed({ world, user, state }: Scope<Strife>): boolean {
  return !isAmong(user, clearEyed(world, state));
}

function dress(scope: ViewScope<Strife, StrifeMove>, seat: string, seated: Combatant): Dressing {
  const { world, state, offer } = scope;
  // Without its actor, a seat reads as the fight left it.
  const combatant = state.ending || scope.ended ? { ...seated, uuid: null } : seated;
  const { name } = combatant;
  const conditions = conditionsOn({ world }, combatant);
  const actor = state.turn && combatantAt(state, state.turn.seat);
  const isQuarry = actor && actor.side !== combatant.side && combatant.status === "up";
  const vigor = vigorOf({ world }, combatant);
  const take = offer("take", seat);
  // A correction made from figures that are out of date would undo what has happened since.
  const isCurrent = vigor === vigorOf({ world }, seated) && same(conditions, conditionsOn({ world }, seated));
  return {
    figure: vigor,
    isActive: !state.ending && state.turn?.seat === seat,
    isAtRisk: !state.ending && unsaved(state).includes(seat),
    pick: !!isQuarry && { send: offer("declare", "", { targets: [seat] }), label: phrase("vigor.takeOut", { name }) },
    marks: [
      vigor <= 0 && { icon: "heart-crack", label: phrase("vigor.atMercy") },
      isHeldBy({ world }, combatant, "opium") && { icon: "cloud", label: phrase("vigor.vice.opium.name") },
      isHeldBy({ world }, combatant, "tea") && { icon: "mug-hot", label: phrase("vigor.vice.tea.name") },
      ...conditions.map((condition) => ({
        icon: "bandage",
        text: condition.name,
        label: phrase("vigor.conditioned", condition),
      })),
    ],
    tools: [
      { send: take, icon: "play", label: phrase("vigor.take", { name }) },
      ...[-1, 1].map((step) => ({
        send: offer("adjust", seat, { vigor: vigor + step }),
        icon: step < 0 ? "minus" : "plus",
        label: phrase(step < 0 ? "vigor.oneLess" : "vigor.oneMore"),
      })),
      ...conditions.map((condition, index) => ({
        send: offer("relieve", seat, { index }),
        icon: "xmark",
        label: phrase("vigor.noLonger", { condition: condition.name }),
      })),
    ].filter(() => isCurrent),
  };
}

function declaringView({ world, state, offer }: ViewScope<Strife, StrifeMove>, actor: Combatant) {
  const send = offer("declare");
  const traits = traitsIn(traitsForm, actor);
  const conditions = conditionsIn(world).map((condition) => ({
    value: condition.id,
    label: phrase("vigor.conditioned", condition),
  }));
  return (
    send && {
      send,
      fields: controls(ID, intentForm),
      range: traits.range !== "none" && controls(ID, traitsForm, traits).range,
      condition: listControl(ID, "condition", conditions),
      opponents: opponentsOf(state, actor).map(([seat, { name }]) => ({ seat, name })),
      flee: offer("declare", "", { kind: "flee" }),
      drink: offer("drink"),
    }
  );
}

function respondingView(scope: ViewScope<Strife, StrifeMove>) {
  const { world, user, state, offer } = scope;
  const atRisk = unsaved(state);
  const kind = state.turn?.intent?.kind;
  const rows = responders({ world }, state)
    .filter(([seat]) => offer("allow", seat))
    .map(([seat, each]) => ({
      seat,
      person: personView(world, each),
      vigor: vigorOf({ world }, each),
      isTarget: atRisk.includes(seat),
      // A player is asked twice before letting their own character be put out of the fight.
      isFinal: !user.isGM && atRisk.includes(seat) && (kind === "down" || kind === "demand"),
      thwarts: atRisk
        .toSorted((a, b) => Number(b === seat) - Number(a === seat))
        .map((target) => ({
          send: offer("thwart", seat, { target }),
          label: isDazed(scope) ? phrase("vigor.thwart") : phrase("vigor.thwartFor", { price: priceOf(state) }),
          ward: target !== seat && namesOf(state, [target])[0],
        })),
      allow: offer("allow", seat),
      refuse: offer("refuse", seat),
    }));
  // A GM who speaks for a crowd sees those in danger first, and the others folded away.
  const isCrowd = rows.length > 2;
  return {
    rows: rows.filter(({ isTarget }) => isTarget || !isCrowd),
    others: rows.filter(({ isTarget }) => !isTarget && isCrowd),
    carryOut: offer("carryOut"),
    veto: offer("veto"),
  };
}

function turnView(scope: ViewScope<Strife, StrifeMove>) {
  const { world, state } = scope;
  if (!state.turn) return undefined;
  const { seat, dice, intent } = state.turn;
  const actor = combatantAt(state, seat);
  const isBlind = isDazed(scope);
  const { weapon } = traitsIn(traitsForm, actor);
  return {
    person: personView(world, actor),
    isBlind,
    weapon: phrase(`vigor.option.weapon.${weapon}`),
    dice: isBlind ? [] : dice.map((face, index) => ({ face, isDropped: index !== dice.indexOf(Math.max(...dice)) })),
    price: isBlind ? "?" : intent ? priceOf(state) : forceOf(actor, dice),
    aim: intent && aimOf(intent, namesOf(state, intent.targets)),
    effect: intent?.condition?.effect,
    saved: namesOf(state, intent?.saved ?? []),
    declaring: !intent && declaringView(scope, actor),
    responding: intent && respondingView(scope),
  };
}

export function strifeView(kit: Kit<Strife>, scope: ViewScope<Strife, StrifeMove>) {
  const { world, state, ended, offer } = scope;
  const isOn = !state.ending && !ended;
  return {
    ...combatView(kit, scope, (seat, combatant: Combatant) => dress(scope, seat, combatant)),
    isOn,
    figureMeans: phrase("vigor.figureMeans"),
    order: state.order
      .filter((side) => sidesIn(state).includes(side))
      .map((side, index) => ({
        name: sideName(state, side),
        isNow: side === state.side,
        raise: index > 0 && offer("raise", "", { side }),
      })),
    side: sideName(state, state.side),
    nominees: (isOn && !state.turn ? nominees(state) : []).flatMap(([seat, each]) =>
      offer("take", seat) ? [{ person: personView(world, each), send: offer("take", seat) }] : [],
    ),
    turn: isOn && turnView(scope),
  };
}
