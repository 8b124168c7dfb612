import { definePlay, defineStart, phrase, refuse, THE_GM, v, type MoveName } from "../../sdk";
import { SUITS } from "../../sdk/dice";
import { choice, toggle } from "../../sdk/forms";
import { isUnique, numbered, orUuid, personFrom, someone, spread, whoEntries } from "../../sdk/people";
import { bidding, moves } from "./moves";
import { outcomesOf } from "./outcomes";
import { beginRound } from "./rules";
import { stakesRolled } from "./stakes";
import { deckField, duelSchema, ID, PRIZES, RANKS, SEATS, type Duel, type Duellist } from "./state";
import { chronicleOf, hasYielded, isUndone, storyOf } from "./story";
import { duelAdvice, duelView } from "./view";

export const cornerForm = v.object({ isAutomatic: toggle(), stakeSuit: choice(["any", ...SUITS], "any") });

const challengerSchema = orUuid(v.object({ ...whoEntries, ...cornerForm.entries, stakes: v.optional(v.string()) }));

export type DuelMove = MoveName<typeof moves>;

export const duel = definePlay({
  id: "duel",
  subsystem: ID,
  participants: ({ A, B }) => [A, B],
  outcomes: ({ state, world }) => outcomesOf(state, world.clock()),
  story: ({ state }) => storyOf(state),
  onMap: ({ state }) =>
    SEATS.map((seat) => ({
      ...someone(state[seat]),
      states: isUndone(state, seat)
        ? [phrase("fray.onMap.down")]
        : hasYielded(state, seat)
          ? [phrase("fray.onMap.yielded")]
          : [],
    })),
  format: 1,
  schema: duelSchema,
  start: defineStart({
    options: v.object({
      duellists: v.array(challengerSchema),
      deck: deckField(),
      stakes: v.optional(v.string(), "physical"),
    }),
    may: (user) => user.isGM,
    async make({ world, dice, log }, { duellists, deck, stakes }): Promise<Duel> {
      const people = spread(world, duellists);
      const [one, two, ...others] = people;
      if (!one || !two || others.length > 0) refuse("duel.refused.needsTwo", { count: people.length });
      if (isUnique(one.uuid) && one.uuid === two.uuid) refuse("duel.refused.oneself");
      if (one.isAutomatic && two.isAutomatic) refuse("duel.refused.bothAutomatic");
      if (one.stakeSuit !== "any" && one.stakeSuit === two.stakeSuit) refuse("duel.refused.sameSuit");

      const free = SUITS.filter((suit) => suit !== one.stakeSuit && suit !== two.stakeSuit);
      const spare = () => free.shift() ?? refuse("duel.refused.sameSuit");
      const common = await stakesRolled({ world, dice }, stakes);
      const seat = async (challenger: typeof one, taken: string[]): Promise<Duellist> => {
        const { name, uuid } = personFrom(world, challenger);
        return {
          name: numbered(name, taken),
          uuid,
          isAutomatic: challenger.isAutomatic,
          stakes: challenger.stakes ? await stakesRolled({ world, dice }, challenger.stakes) : structuredClone(common),
          suits: { stake: challenger.stakeSuit === "any" ? spare() : challenger.stakeSuit, hand: spare() },
          hand: [...RANKS],
          played: [],
        };
      };
      const A = await seat(one, []);
      const B = await seat(two, [A.name]);
      const state: Duel = {
        deck,
        A,
        B,
        prizes: [...PRIZES],
        reshuffle: [],
        round: 0,
        prize: null,
        last: null,
        injuries: {},
        ending: null,
        epilogue: "",
      };
      await beginRound(state, dice);
      log("duel.log.began", { names: [A.name, B.name] });
      return state;
    },
  }),
  sealing: bidding,
  moves,
  title: ({ state }) => phrase("duel.between", { nameA: state.A.name, nameB: state.B.name }),
  awaited({ state }) {
    if (state.ending) return [THE_GM];
    return state.prize ? [] : SEATS.map((seat) => state[seat]).filter(({ isAutomatic }) => !isAutomatic);
  },
  advice: duelAdvice,
  view: duelView,
  chronicle: ({ state }) => chronicleOf(state),
});
