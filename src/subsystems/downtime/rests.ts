import { CAMPAIGN, defineRecord, HOUSE_RULE, isGM, movesOf, phrase, recordOf, v, type World } from "../../sdk";
import { controls, toggle } from "../../sdk/forms";
import type { RestLimits } from "../../sdk/people";
import { characterOf } from "./character";
import { routine } from "./routine";
import { RESTED_SPELL } from "./rules";
import { ID } from "./state";

const schema = v.object({ holdsRests: toggle() });
type Rests = v.InferOutput<typeof schema>;

/** Whether the game system's own rests are held to the downtime rules. */
export const rests = defineRecord({
  id: "rests",
  subsystem: ID,
  ...HOUSE_RULE,
  format: 1,
  schema,
  moves: {
    set: movesOf<Rests>()({
      payload: schema,
      may: isGM,
      make({ state, log }, { holdsRests }) {
        state.holdsRests = holdsRests;
        log(holdsRests ? "downtime.log.restsHeld" : "downtime.log.restsFree");
      },
    }),
  },
  title: () => phrase("downtime.flag.holdsRests"),
  advice: () => phrase("downtime.advice.rests"),
  view: ({ state, offer }) => controls(ID, schema, state, offer("set")),
});

/** For characters only: the GM's monsters take no downtime, and would never get their spells back. */
export function restLimits(world: World, uuid: string): RestLimits | undefined {
  if (!recordOf(world, rests, CAMPAIGN)?.holdsRests || !world.actor(uuid)?.isCharacter) return undefined;
  const record = recordOf(world, routine, uuid);
  const isOutOfFavour = record?.downtime.isOutOfFavour === true && characterOf(world, uuid, record).means.hasPatron;
  return { highestSpell: RESTED_SPELL, isOutOfFavour };
}
