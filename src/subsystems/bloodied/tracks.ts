import {
  defineRecord,
  isGM,
  movesOf,
  NO_PAYLOAD,
  phrase,
  refuse,
  THE_GM,
  v,
  type MoveName,
  type Scope,
  type ViewScope,
  type World,
} from "../../sdk";
import { chance, diceSum, oddsView } from "../../sdk/dice";
import { controls, name, wholeNumber, wholeOrBlank } from "../../sdk/forms";
import { personView, presentName, type Facts, type SheetChange } from "../../sdk/people";
import { bloodiedOn, ID } from "./rules";

const splitSchema = v.object({
  /** The token's, which may be a disguise. */
  name: name(),
  unbloodied: v.number(),
  faces: wholeNumber(1, 1_000_000),
  times: v.number(),
  /** The `bonus` is what effects had added to the maximum. Format 1 did not keep it. */
  original: v.object({ value: v.number(), max: v.number(), bonus: v.optional(v.number()) }),
  rolled: v.nullable(
    v.object({ face: v.number(), bloodied: v.number(), spare: v.number(), by: v.string(), byGm: v.boolean() }),
  ),
});
export type Split = v.InferOutput<typeof splitSchema>;

const schema = v.object({
  bloodied: v.optional(v.nullable(splitSchema), null),
  /** Written with the damage itself, by whoever dealt it. */
  spareDamage: v.optional(v.number(), 0),
});
type Tracked = v.InferOutput<typeof schema>;

const move = movesOf<Tracked>();
const rollForm = v.object({ spare: wholeOrBlank(0, 99_999), override: wholeOrBlank(0, 999_999) });

/** The first track is empty, and the second not rolled. It follows from the sheet, so no damage can be missed. */
export function isDue(world: World, uuid: string, split: Split | null): boolean {
  return split !== null && split.rolled === null && (world.facts(uuid).hp ?? 1) <= 0;
}

const due = ({ world, target, state }: Scope<Tracked>) => isDue(world, target.uuid, state.bloodied);
const spareOf = ({ world, target, state }: Scope<Tracked>) =>
  Math.ceil(Math.max(0, state.spareDamage, -(world.facts(target.uuid).hp ?? 0)));

/** No face of the die could save it. */
export function isDoomed(scope: Scope<Tracked>): boolean {
  const split = scope.state.bloodied;
  return split !== null && bloodiedOn(split, split.faces) <= spareOf(scope);
}

/** The hit points that it had, but for effects on its maximum that have come or gone since. */
export function restored({ original }: Split, { maxHpBonus = 0 }: Facts): Extract<SheetChange, { kind: "hitPoints" }> {
  const max = original.max + maxHpBonus - (original.bonus ?? maxHpBonus);
  return { kind: "hitPoints", value: Math.min(original.value, max), max };
}

const nameIn = (world: World, uuid: string, { name }: Split) => presentName(world, { name, uuid });

export function splitView(world: World, uuid: string, split: Split) {
  const hp = Math.max(0, world.facts(uuid).hp ?? 0);
  const { unbloodied, faces, times, rolled } = split;
  const second = rolled?.bloodied ?? 0;
  const [first, left] = [Math.max(0, hp - second), Math.min(hp, second)];
  const percent = (value: number, of: number) => Math.min(100, Math.round((100 * value) / Math.max(1, of)));
  return {
    person: personView(world, { name: nameIn(world, uuid, split), uuid }),
    formula: phrase(times === 1 ? "bloodied.die" : "bloodied.dieTimes", { faces: String(faces), times }),
    first: { left: first, of: unbloodied, percent: percent(first, unbloodied) },
    second: rolled && { left, of: second, percent: percent(left, second) },
    isDue: isDue(world, uuid, split),
    isDown: rolled !== null && hp === 0,
  };
}

function view(scope: ViewScope<Tracked, TrackedMove>) {
  const { world, user, target, state, offer } = scope;
  const split = state.bloodied;
  if (!split) return { name: world.nameOf(target.uuid) ?? "?" };
  const [roll, spare] = [offer("roll"), spareOf(scope)];
  const { spare: spareField, override } = controls(ID, rollForm, { spare });
  const falls = () => chance(diceSum(1, split.faces), (face) => bloodiedOn(split, face) <= spare);
  return {
    ...splitView(world, target.uuid, split),
    rolled: split.rolled,
    roll,
    fields: roll && (user.isGM ? [spareField, override] : spare === 0 && [spareField]),
    odds: roll && spare > 0 && oddsView(phrase("bloodied.fallsAtOnce", { spare }), falls(), "good", "skull"),
  };
}

function advice({ world, target, state: { bloodied } }: Scope<Tracked>) {
  if (!bloodied) return phrase("bloodied.advice.whole");
  if (isDue(world, target.uuid, bloodied)) return phrase("bloodied.advice.roll");
  if (!bloodied.rolled) return phrase("bloodied.advice.first");
  return phrase((world.facts(target.uuid).hp ?? 0) > 0 ? "bloodied.advice.second" : "bloodied.advice.down");
}

const tracksMoves = {
  /** Brings the card to the table. */
  call: move({
    payload: NO_PAYLOAD,
    may: (scope) => isGM(scope) && due(scope),
    make: ({ resurface }) => resurface(),
  }),

  /** Anyone may roll, so that nobody can think that the GM chose the number. */
  roll: move({
    payload: rollForm,
    may: due,
    async make(turn, given) {
      const { user, state, target } = turn;
      const split = state.bloodied ?? refuse("core.refused.stale");
      const isOverruling = given.spare !== null && spareOf(turn) > 0 && given.spare !== spareOf(turn);
      if ((given.override !== null || isOverruling) && !user.isGM) refuse("core.refused.gmOnly");
      const [face = 1] = await turn.dice.rollOpenly(1, split.faces);
      const [bloodied, spare] = [given.override ?? bloodiedOn(split, face), given.spare ?? spareOf(turn)];
      split.rolled = { face, bloodied, spare, by: user.name, byGm: given.override !== null };
      state.spareDamage = 0;
      turn.onSheet(target.uuid, {
        kind: "hitPoints",
        value: Math.max(0, bloodied - spare),
        max: split.unbloodied + bloodied,
      });
      // Many systems mark a monster dead as soon as its first track is empty.
      if (bloodied > spare) turn.markDefeated(target.uuid, false);
      turn.log("bloodied.log.rolled", { name: nameIn(turn.world, target.uuid, split), count: bloodied });
    },
  }),
};

type TrackedMove = MoveName<typeof tracksMoves>;

export const tracks = defineRecord({
  id: "tracks",
  subsystem: ID,
  home: "actor",
  shownTo: "table",
  format: 2,
  schema,
  moves: tracksMoves,
  refit({ bloodied: before }, { bloodied: after }, facts) {
    if (!after) return before ? restored(before, facts) : undefined;
    const { hp = 0, maxHp } = facts;
    const maxOf = ({ unbloodied, rolled }: Split) => unbloodied + (rolled?.bloodied ?? 0);
    const max = maxOf(after);
    return (before ? maxOf(before) : maxHp) === max ? undefined : { kind: "hitPoints", value: Math.min(hp, max), max };
  },
  awaited(scope) {
    const players = scope.world.users().filter(({ online, isGM }) => online && !isGM);
    return !due(scope)
      ? []
      : players.length > 0
        ? players.map(({ id, name }) => ({ name, uuid: null, userId: id }))
        : [THE_GM];
  },
  title: ({ world, target, state: { bloodied } }) =>
    bloodied ? phrase("bloodied.of", { name: nameIn(world, target.uuid, bloodied) }) : phrase("bloodied.title"),
  advice,
  view,
});
