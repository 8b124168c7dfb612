import * as v from "valibot";
import { phrase } from "../../engine/phrase";
import { isGM, movesOf, type RecordProcedure } from "../../engine/procedure";
import type { Sight } from "../../engine/sight";
import { controls, toggle, wholeNumber } from "../../parts/field";
import { ownTicks } from "../../parts/own-factors";
import { actorView, ownName } from "../../parts/person";
import { isOwner } from "../../parts/sheet";
import { overrideField, tallyView, type Tally } from "../../parts/tally";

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

export function powerView({ world, state, offer }: Sight<Sacrament>, levels: readonly number[]) {
  const tick = offer("tick");
  return {
    power: tallyView(phrase("undead.power"), powerAgainst(state, levels), offer("override")),
    merits: tick && controls(ID, meritsForm, state.sacrament, tick),
    own: powerFactors.view(world, state.sacrament.own, tick),
  };
}

export const sacrament: RecordProcedure<Sacrament> = {
  id: "sacrament",
  subsystem: ID,
  lifetime: "record",
  home: "actor",
  format: 2,
  schema,
  moves: {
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
  },
  title: (scope) => phrase("undead.powerOf", { name: ownName(scope) }),
  view(sight) {
    const { world, user, target, state, offer } = sight;

    const { turned } = state.sacrament;
    return {
      ...powerView(sight, []),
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
};
