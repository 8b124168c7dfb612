import {
  isGM,
  movesOf,
  NO_PAYLOAD,
  phrase,
  refuse,
  v,
  type Phrase,
  type Scope,
  type Tools,
  type Turn,
  type World,
} from "../../sdk";
import { isFighting } from "../../sdk/combat";
import { sum, wholeNumber } from "../../sdk/forms";
import { isOwner, ownName } from "../../sdk/people";
import { afterRest, ID, restsWell, RUNS_OUT, SATED } from "./rules";
import {
  cleanlinessForm,
  COMFORTS,
  isClean,
  isDeeplyUnclean,
  isPlaceClean,
  isSmokeStained,
  lodgingForm,
  suppliesForm,
  vigorForm,
  type Body,
} from "./state";

const move = movesOf<Body>();

/** In a fight there is no time for any of this, unless the GM makes it. */
const isAtLeisure = (scope: Scope<Body>) =>
  isOwner(scope) && (scope.user.isGM || !isFighting(scope.world, scope.target.uuid, ID));

export const isAwake = (scope: Scope<Body>) =>
  isAtLeisure(scope) && scope.state.vigor !== null && !scope.state.vices.isInStupor;

/** Sets the new vigor, and tells the table how it came about. */
export function recover(turn: Turn<Body>, how: string, after: number, dice: number[], more: Phrase[] = []): void {
  const { state } = turn;
  const said = phrase(`vigor.log.${how}`, { name: ownName(turn), before: state.vigor ?? 0, after });
  Object.assign(state, { vigor: after, lastRecovery: { dice, lines: [said, ...more], at: turn.world.clock().now } });
  turn.log(said.key, said.data);
  turn.resurface();
}

export function mayDrink(world: World, uuid: string, body: Body): boolean {
  return body.supplies.hasWater && (body.vigor ?? SATED) < SATED && !isDeeplyUnclean(world, uuid, body);
}

/** One roll for water or tobacco, which restores what it shows even as it runs out. */
export async function sip({ dice }: Tools, body: Body, what: "water" | "tobacco") {
  const [face = 1] = await dice.rollOpenly(1, 6);
  const isLast = face >= RUNS_OUT[what];
  if (isLast) body.supplies[what === "water" ? "hasWater" : "hasTobacco"] = false;
  return { face, after: (body.vigor ?? 0) + face, more: isLast ? [phrase(`vigor.ranOut.${what}`)] : [] };
}

function setting<Form extends v.ObjectSchema<v.ObjectEntries, undefined>>(
  key: "lodging" | "supplies" | "cleanliness",
  form: Form,
  may: (scope: Scope<Body>) => boolean = isOwner,
) {
  return move({
    payload: v.partial(form),
    may,
    make(turn, changes) {
      Object.assign(turn.state[key], changes);
      turn.log(`vigor.log.${key}`, { name: ownName(turn) });
    },
  });
}

export const recoveryMoves = {
  roll: move({
    payload: NO_PAYLOAD,
    may: (scope) => isOwner(scope) && scope.state.vigor === null,
    async make(turn) {
      const dice = await turn.dice.rollOpenly(3, 6);
      recover(turn, "rolled", sum(dice), dice);
    },
  }),

  set: move({
    payload: vigorForm,
    may: isGM,
    make(turn, { vigor }) {
      Object.assign(turn.state, { vigor, lastRecovery: null });
      turn.log("vigor.log.set", { name: ownName(turn) });
    },
  }),

  lodge: setting("lodging", lodgingForm),
  supply: setting("supplies", suppliesForm, isAtLeisure),
  setCleanliness: setting("cleanliness", cleanlinessForm, isGM),

  /** With `isUnwashed`, the opposite: hard labour, or handling something foul. */
  wash: move({
    payload: v.pick(cleanlinessForm, ["isUnwashed"]),
    may: isAtLeisure,
    make(turn, { isUnwashed }) {
      turn.state.cleanliness.isUnwashed = isUnwashed;
      turn.log(isUnwashed ? "vigor.log.soiled" : "vigor.log.washed", { name: ownName(turn) });
    },
  }),

  rest: move({
    payload: NO_PAYLOAD,
    may: isAwake,
    async make(turn) {
      const { world, target, state } = turn;
      const count = COMFORTS.filter((comfort) => state.lodging[comfort]).length;
      const dice = count > 0 ? await turn.dice.rollOpenly(count, 6) : [];
      const clean = { sleeper: isClean(world, target.uuid, state), place: isPlaceClean(world, state) };
      recover(turn, restsWell(clean) ? "rested" : "restedUnclean", afterRest(state.vigor ?? 0, dice, clean), dice);
      state.cleanliness.isUnwashed = true;
    },
  }),

  drink: move({
    payload: NO_PAYLOAD,
    may: (scope) => isAwake(scope) && mayDrink(scope.world, scope.target.uuid, scope.state),
    async make(turn) {
      const { face, after, more } = await sip(turn, turn.state, "water");
      recover(turn, "drank", after, [face], more);
    },
  }),

  /** New clothes and aired rooms, after a moon of tobacco. */
  air: move({
    payload: NO_PAYLOAD,
    may: (scope) => isGM(scope) && isSmokeStained(scope.state, scope.world.clock()),
    make(turn) {
      turn.state.vices.smoking = null;
      turn.log("vigor.log.aired", { name: ownName(turn) });
    },
  }),

  relieve: move({
    payload: v.object({ index: wholeNumber(0, 999) }),
    may: (scope) => isGM(scope) && !!scope.state.afflictions?.length,
    make(turn, { index }) {
      const [gone] = turn.state.afflictions?.splice(index, 1) ?? [];
      turn.log("vigor.log.relieved", { name: ownName(turn), condition: gone?.name ?? refuse("core.refused.stale") });
      turn.nextStep();
    },
  }),

  nurse: move({
    payload: NO_PAYLOAD,
    may: (scope) => isGM(scope) && scope.state.vices.isInStupor,
    make(turn) {
      turn.state.vices.isInStupor = false;
      recover(turn, "nursed", Math.max(0, turn.state.vigor ?? refuse("core.refused.stale")), []);
    },
  }),
};
