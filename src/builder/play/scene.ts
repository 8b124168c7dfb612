// A procedure that is played to an end, such as a race.
import * as v from "valibot";
import {
  CAMPAIGN,
  definePlay,
  defineStart,
  isGM,
  movesOf,
  NO_PAYLOAD,
  phrase,
  recordOf,
  refuse,
  type Scope,
} from "../../sdk";
import { personSchema } from "../../sdk/people";
import { isForScene, isOnEach, lifetimeOf, needsSomeone, ownersIn } from "../definition/walk";
import { idOf, wholeOf } from "../library";
import { allOf, boardSchema, isSecretEntry, resultsIn, type Board } from "./board";
import {
  adviceFor,
  ALL_ACTIONS,
  dueIn,
  handsOf,
  keepRules,
  movesFor,
  outcomesIn,
  rulesIn,
  seenBy,
  sendTo,
  tell,
  wholeRulesIn,
} from "./hosting";
import { rollerEntries, rollersFrom } from "./rollers";
import { holderOf, orNobody, trackState, type Sitting } from "./sitting";
import type { TracksHost } from "./tracks-record";
import { sittingView } from "./view";
import { titled, trackText } from "./words";

const schema = v.object({ title: v.string(), seats: v.array(personSchema), board: boardSchema });
type Scene = v.InferOutput<typeof schema>;

export function sceneFor(slug: string, { record, boardIn }: TracksHost) {
  function sittingOf({ world, user, state }: Scope<Scene>): Sitting {
    const [board, lasting] = [seenBy(user, state.board), seenBy(user, boardIn(recordOf(world, record, CAMPAIGN)))];
    return {
      world,
      user,
      definition: rulesIn(board) ?? refuse("core.refused.gone"),
      board,
      lasting,
      seats: state.seats,
    };
  }

  return definePlay<Scene, string>({
    id: `${idOf(slug)}--scene`,
    subsystem: idOf(slug),
    format: 1,
    schema,
    secrets: { board: isSecretEntry },
    start: defineStart({
      options: v.object(rollerEntries),
      may: (user) => user.isGM,
      make(tools, options): Scene {
        const { world, user } = tools;
        const definition = wholeOf(world, slug);
        if (lifetimeOf(definition) !== "play") refuse("builder.play.edited");
        const board: Board = {};
        const seats = rollersFrom({ world, user, definition, board: {}, lasting: {} }, handsOf(tools), options);
        // Once seated, an NPC is the table's business, and so are its inputs.
        const rollers = seats.map((who) => ({
          ...who,
          inputs:
            options.rollers.find((each) => (each.uuid ? each.uuid === who.uuid : each.name === who.name))?.inputs ?? {},
        }));
        rollersFrom({ world, user, definition, board, lasting: {}, seats }, handsOf(tools), {
          rollers,
          inputs: options.inputs,
        });
        if (seats.length < 2 && definition.rolls.some((roll) => roll.rollers === "opposed"))
          refuse("builder.play.needsTwo");
        if (
          seats.length === 0 &&
          needsSomeone(
            definition,
            ownersIn(definition).map(({ owner }) => owner),
          )
        )
          refuse("builder.play.needsSomeone");
        keepRules(tools, board, definition);
        tools.log("builder.play.begun", { name: definition.title });
        return { title: definition.title, seats, board };
      },
    }),
    moves: {
      ...movesFor<Scene, (typeof ALL_ACTIONS)[number]>(ALL_ACTIONS, {
        isOpen: () => true,
        async around(turn, run) {
          const { world, user, state } = turn;
          const definition = wholeRulesIn(turn, state.board) ?? refuse("core.refused.gone");
          const lasting = boardIn(turn.edit(record, CAMPAIGN));
          const done = await run({ world, user, definition, board: state.board, lasting, seats: state.seats });
          tell(turn, done);
          // Two players who press the same button mean one exchange, or one draw.
          const isShared = done.chain?.parts.some(
            (part) => part.kind === "token" || (part.kind === "roll" && part.throws.length > 1),
          );
          if (done.chain?.hasEnded) turn.end();
          else if (isShared) turn.nextStep();
        },
      }),
      finish: movesOf<Scene>()({
        payload: NO_PAYLOAD,
        may: isGM,
        make({ log, end }) {
          log("builder.play.finished");
          end();
        },
      }),
    },
    participants: ({ seats }) => seats,
    awaited: ({ state }) =>
      allOf(state.board, "choice").flatMap(({ isSecret, subjects }) => (isSecret ? [] : subjects)),
    outcomes: ({ state }) => outcomesIn(state.board),
    due: (scope) => dueIn(sittingOf(scope), sendTo(scope)),
    title: ({ state }) => phrase("builder.play.line", { text: state.title }),
    chronicle(scope) {
      const sitting = sittingOf({ ...scope, user: { ...scope.user, isGM: false } });
      const standing = sitting.definition.tracks.filter(isForScene).flatMap((track) =>
        (isOnEach(track) ? orNobody(scope.state.seats) : [null]).map((who) => {
          const text = trackText(track, trackState(sitting, track, holderOf(sitting, track, who)).value);
          return titled(titled(who?.name, track.name), text);
        }),
      );
      const last =
        resultsIn(sitting.board)
          .at(-1)
          ?.parts.flatMap(({ said }) => said || []) ?? [];
      return { sections: [{ heading: phrase("builder.play.howItEnded"), lines: [...last, ...standing] }] };
    },
    advice: (scope) => adviceFor(sittingOf(scope)),
    view: (scope) => ({
      ...sittingView(sittingOf(scope), { send: sendTo(scope), people: scope.state.seats, isOver: scope.ended }),
      finish: scope.offer("finish"),
    }),
  });
}
