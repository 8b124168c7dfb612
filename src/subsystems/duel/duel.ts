import * as v from "valibot";
import { phrase, refuse } from "../../engine/phrase";
import { opening, THE_GM, type PlayProcedure } from "../../engine/procedure";
import { choice, toggle } from "../../parts/field";
import { numbered, orUuid, personFrom, whoEntries } from "../../parts/person";
import { SUITS } from "../../parts/tarot";
import { bidding, moves } from "./moves";
import { beginRound } from "./rules";
import { stakesNamed } from "./stakes";
import { deckField, duelSchema, ID, PRIZES, RANKS, SEATS, type Duel, type Duellist } from "./state";
import { chronicleOf } from "./story";
import { duelView } from "./view";

export const cornerForm = v.object({ isAutomatic: toggle(), stakeSuit: choice(["any", ...SUITS], "any") });

const challengerSchema = orUuid(v.object({ ...whoEntries, ...cornerForm.entries, stakes: v.optional(v.string()) }));

export const duel: PlayProcedure<Duel> = {
  id: "duel",
  subsystem: ID,
  lifetime: "play",
  format: 1,
  schema: duelSchema,
  start: opening({
    options: v.object({
      duellists: v.array(challengerSchema),
      deck: deckField(),
      stakes: v.optional(v.string(), "physical"),
    }),
    may: (user) => user.isGM,
    async make({ world, dice, log }, { duellists, deck, stakes }): Promise<Duel> {
      const [one, two, ...others] = duellists;
      if (!one || !two || others.length > 0) refuse("duel.refused.needsTwo", { count: duellists.length });
      if (one.uuid !== null && one.uuid === two.uuid) refuse("duel.refused.oneself");
      if (one.isAutomatic && two.isAutomatic) refuse("duel.refused.bothAutomatic");
      if (one.stakeSuit !== "any" && one.stakeSuit === two.stakeSuit) refuse("duel.refused.sameSuit");

      const free = SUITS.filter((suit) => suit !== one.stakeSuit && suit !== two.stakeSuit);
      const spare = () => free.shift() ?? refuse("duel.refused.sameSuit");
      const seat = (challenger: typeof one, taken: string[]): Duellist => {
        const { name, uuid } = personFrom(world, challenger);
        return {
          name: numbered(name, taken),
          uuid,
          isAutomatic: challenger.isAutomatic,
          stakes: stakesNamed(world, challenger.stakes ?? stakes),
          suits: { stake: challenger.stakeSuit === "any" ? spare() : challenger.stakeSuit, hand: spare() },
          hand: [...RANKS],
          played: [],
        };
      };
      const A = seat(one, []);
      const B = seat(two, [A.name]);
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
  view: duelView,
  chronicle: ({ state }) => chronicleOf(state),
};
