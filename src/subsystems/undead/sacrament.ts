import { defineRecord, isGM, movesOf, phrase, v, type MoveName, type ViewScope } from "../../sdk";
import { controls, overrideField, ownTicks, tallyView, toggle, wholeNumber, type Tally } from "../../sdk/forms";
import { actorView, isOwner, ownName } from "../../sdk/people";
import { powerFactors } from "./house-rules";
import { sacramentalPower } from "./rules";
import { ID } from "./state";

const meritsForm = v.object({
  neverKilled: toggle(),
  keptOath: toggle(),
  vestments: toggle(),
  failedBefore: toggle(),
  knowsNames: toggle(),
  own: ownTicks,
});
const levelSchema = wholeNumber(-9999, 9999);

const schema = v.object({
  sacrament: v.optional(
    v.object({
      ...meritsForm.entries,
      /** The spookiness of each of the dead that they have turned. */
      turned: v.optional(v.array(levelSchema), () => []),
      override: overrideField(),
    }),
    {},
  ),
});
type Sacrament = v.InferOutput<typeof schema>;
const move = movesOf<Sacrament>();

export const NO_SACRAMENT: Sacrament = v.parse(schema, {});

/** `levels` is the spookiness of each of the dead who walk before them. */
export function powerAgainst({ sacrament }: Sacrament, levels: readonly number[]): Tally {
  const turnedBefore = levels.some((level) => sacrament.turned.includes(level));
  return sacramentalPower({ ...sacrament, turnedBefore }, sacrament.override);
}

export function remember({ sacrament }: Sacrament, levels: readonly number[]): void {
  sacrament.turned = [...new Set([...sacrament.turned, ...levels])].sort((a, b) => a - b);
}

export function forget({ sacrament }: Sacrament, levels: readonly number[]): void {
  sacrament.turned = sacrament.turned.filter((level) => !levels.includes(level));
}

export function powerView({ world, state, offer }: ViewScope<Sacrament, SacramentMove>, levels: readonly number[]) {
  const tick = offer("tick");
  return {
    power: tallyView(phrase("undead.power"), powerAgainst(state, levels), offer("override")),
    merits: tick && controls(ID, meritsForm, state.sacrament, tick),
    own: powerFactors.view(world, state.sacrament.own, tick),
  };
}

const sacramentMoves = {
  tick: move({
    payload: v.partial(meritsForm),
    may: isOwner,
    make({ state, world, target, log }, merits) {
      powerFactors.mustBeListed(world, state.sacrament.own, merits.own);
      Object.assign(state.sacrament, merits);
      log("undead.log.changed", {
        name: ownName({ world, target }),
        what: Object.keys(merits).map((key) => phrase(`undead.field.${key}`)),
      });
    },
  }),
  override: move({
    payload: v.object({ override: overrideField() }),
    may: isGM,
    make({ state, world, target, log }, { override }) {
      state.sacrament.override = override;
      log("undead.log.changed", { name: ownName({ world, target }), what: phrase("undead.power") });
    },
  }),
  setTurned: move({
    payload: v.object({ level: levelSchema, turned: v.optional(v.boolean(), true) }),
    may: isGM,
    make({ state, world, target, log }, { level, turned }) {
      (turned ? remember : forget)(state, [level]);
      log("undead.log.changed", { name: ownName({ world, target }), what: phrase("undead.turned.title") });
    },
  }),
};

type SacramentMove = MoveName<typeof sacramentMoves>;

export const sacrament = defineRecord({
  id: "sacrament",
  subsystem: ID,
  home: "actor",
  format: 2,
  schema,
  moves: sacramentMoves,
  title: (scope) => phrase("undead.powerOf", { name: ownName(scope) }),
  advice: ({ offer }) => phrase(offer("tick") ? "undead.advice.tick" : "undead.advice.power"),
  view(scope) {
    const { world, user, target, state, offer } = scope;

    const { turned } = state.sacrament;
    return {
      ...powerView(scope, []),
      person: actorView(world, target.uuid),
      hasTurned: turned.length > 0,
      // A level on this list could give away a hidden rating.
      turned: (user.isGM ? turned : []).map((level) => ({
        level,
        forget: offer("setTurned", "", { level, turned: false }),
      })),
      addLevel: offer("setTurned"),
    };
  },
});
