import { defineRecord, isGM, keyed, movesOf, NO_PAYLOAD, phrase, recordOf, v, type World } from "../../sdk";
import { choice, controls, entryMoves, name, wholeOnceSet } from "../../sdk/forms";
import { actorView, isOwner, ownName } from "../../sdk/people";
import { TEMPERS } from "./rules";
import { ID, shifted, thresholdSchema } from "./state";

export const temperField = () => choice(Object.values(TEMPERS), TEMPERS.ordinary);

/** The temperament counts only for someone who has no threshold yet. */
const vowForm = v.object({ vow: name(), temper: temperField() });
const thresholdForm = v.object({ threshold: wholeOnceSet(-99, 999) });

const schema = v.object({
  funThreshold: v.optional(thresholdSchema),
  vows: keyed(v.object({ text: name(), takenAt: v.number() })),
  /** This character's deeds that have been boasted of already. */
  boasts: v.optional(v.array(v.string()), () => []),
});
type Habits = v.InferOutput<typeof schema>;
const move = movesOf<Habits>();

/** What a character carries from one night to the next. */
export const habits = defineRecord({
  id: "habits",
  subsystem: ID,
  home: "actor",
  format: 1,
  schema,
  moves: {
    vow: move({
      payload: vowForm,
      may: isOwner,
      make({ state, world, target, newId, log }, { vow, temper }) {
        state.funThreshold = shifted(state.funThreshold ?? temper, -1);
        state.vows[newId()] = { text: vow, takenAt: world.clock().now };
        log("carousing.log.vowed", { name: ownName({ world, target }), vow });
      },
    }),
    release: entryMoves("vow", (state: Habits) => state.vows)(
      NO_PAYLOAD,
      isGM,
      ({ text }, _, { state, subject, world, target, log }) => {
        delete state.vows[subject];
        log("carousing.log.released", { name: ownName({ world, target }), vow: text });
      },
    ),
    set: move({
      payload: thresholdForm,
      may: isGM,
      make({ state, world, target, log }, { threshold }) {
        state.funThreshold = threshold ?? undefined;
        log("carousing.log.thresholdSet", {
          name: ownName({ world, target }),
          threshold: threshold ?? TEMPERS.ordinary,
        });
      },
    }),
  },
  title: (scope) => phrase("carousing.habits.title", { name: ownName(scope) }),
  advice: ({ offer }) => phrase(offer("vow") ? "carousing.advice.vow" : "carousing.advice.habits"),
  view({ world, target, state, offer }) {
    const threshold = state.funThreshold ?? TEMPERS.ordinary;
    const set = offer("set");
    return {
      person: actorView(world, target.uuid),
      threshold,
      vows: Object.entries(state.vows).map(([id, { text }]) => ({ text, release: offer("release", id) })),
      isNew: state.funThreshold === undefined,
      vow: offer("vow"),
      fields: { ...controls(ID, vowForm), ...(set && controls(ID, thresholdForm, { threshold }, set)) },
      tempers: Object.values(TEMPERS).map((value) => ({
        label: phrase(`carousing.option.temper.${value}`),
        send: offer("set", "", { threshold: value }),
      })),
    };
  },
});

export function storedThreshold(world: World, uuid: string | null): number | undefined {
  return uuid === null ? undefined : recordOf(world, habits, uuid)?.funThreshold;
}
