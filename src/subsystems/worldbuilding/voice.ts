import {
  CAMPAIGN,
  defineRecord,
  LIMITS,
  movesOf,
  NO_PAYLOAD,
  phrase,
  recordOf,
  refuse,
  USER,
  type Scope,
  type Turn,
  type World,
} from "../../sdk";
import { addEntry, nextSerial } from "../../sdk/forms";
import { isOwner, ownName } from "../../sdk/people";
import { beliefsIn, speakersIn } from "./beliefs";
import { lore } from "./lore";
import { beliefForm, ID, voiceSchema, type Lore, type Voice } from "./state";

const move = movesOf<Voice>();

function openLore(world: World): Lore | undefined {
  const state = recordOf(world, lore, CAMPAIGN);
  return state?.worldbuilding.isOpen ? state : undefined;
}

function hasTheFloor(scope: Scope<Voice>): boolean {
  const state = openLore(scope.world);
  const speaker = state && speakersIn(scope.world, state).find(({ user }) => USER + user.id === scope.target.uuid);
  return isOwner(scope) && speaker?.toWait === 0;
}

function speak(turn: Turn<Voice>, text: string): void {
  const serial = nextSerial(beliefsIn(turn.world, openLore(turn.world) ?? refuse("core.refused.notNow")));
  addEntry(turn, turn.state.posts, { serial, text }, LIMITS.bonds);
  turn.log(text ? "worldbuilding.log.posted" : "worldbuilding.log.passed", { name: ownName(turn) });
}

/** The GM does not post, but may write down what a player has said aloud. */
export const voice = defineRecord({
  id: "voice",
  subsystem: ID,
  home: "user",
  private: true,
  format: 1,
  schema: voiceSchema,
  moves: {
    post: move({
      payload: beliefForm,
      may: hasTheFloor,
      make: (turn, { text }) => speak(turn, text || refuse("worldbuilding.refused.blank")),
    }),
    pass: move({
      payload: NO_PAYLOAD,
      may: (scope) => hasTheFloor(scope) && openLore(scope.world)?.worldbuilding.mode === "table",
      make: (turn) => speak(turn, ""),
    }),
  },
  title: () => phrase("worldbuilding.flag.posts"),
});
