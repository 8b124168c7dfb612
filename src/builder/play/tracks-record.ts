// A procedure's lasting tracks, bags and timers, on one card that moves to the end of the chat.
import * as v from "valibot";
import { attempt, CAMPAIGN, defineRecord, phrase, recordOf, type Scope, type Viewer } from "../../sdk";
import { playedParty, someone, type Person } from "../../sdk/people";
import { named } from "../definition/names";
import { isPersonal } from "../definition/walk";
import { idOf, ownNamed, wholeOf } from "../library";
import { allOf, boardSchema, isSecretEntry, partOf, resultsIn, type Board } from "./board";
import { adviceFor, ALL_ACTIONS, dueIn, movesFor, outcomesIn, seenBy, sendTo, tell } from "./hosting";
import { isInputSecret } from "./rollers";
import { awaitedBy, isKeptSecret, isSameWho, type Sitting } from "./sitting";
import { sittingView } from "./view";

type Tracks = Record<string, Board>;

export const distinct = (people: readonly Person[]) =>
  people.filter((who, index) => people.findIndex((other) => isSameWho(other, who)) === index);

/** Everyone of whom something is kept. */
export const holdersIn = (board: Board) =>
  distinct(
    [...allOf(board, "held"), ...allOf(board, "drawn"), ...allOf(board, "timer")].flatMap(({ who }) => who ?? []),
  );

export function tracksFor(slug: string) {
  const id = idOf(slug);
  const boardIn = (state: Tracks | undefined) => state?.[id] ?? {};

  function sittingOf({ world, user }: Viewer, state: Tracks | undefined = recordOf(world, record, CAMPAIGN)): Sitting {
    const { open, whole } = ownNamed(world, slug, user.isGM);
    const board = seenBy(user, boardIn(state));
    return { world, user, definition: whole ?? open, board, lasting: board };
  }

  const isOn = ({ world }: Scope<Tracks>) => attempt(() => ownNamed(world, slug, false).status).value === "on";

  const record: ReturnType<typeof defineRecord<Tracks, string>> = defineRecord<Tracks, string>({
    id: `${id}--tracks`,
    subsystem: id,
    home: "world",
    format: 1,
    schema: v.object({ [id]: boardSchema }),
    secrets: { [id]: isSecretEntry },
    moves: movesFor(ALL_ACTIONS, {
      isOpen: isOn,
      async around(turn, run, name) {
        const { world, user, state } = turn;
        const board = boardIn(state);
        const newsIn = () => JSON.stringify(resultsIn(partOf(board, false)));
        const before = newsIn();
        tell(turn, await run({ world, user, definition: wholeOf(world, slug), board, lasting: board }));
        if (newsIn() !== before && name !== "choose") turn.resurface();
      },
    }),
    /** An edit may have renamed a roll or made a track secret or open, and an actor may have got a player. */
    upkeep({ world, user, state }) {
      const definition = attempt(() => wholeOf(world, slug)).value;
      if (!definition) return;
      const sitting = { world, user, definition, board: boardIn(state), lasting: boardIn(state) };
      for (const entry of allOf(sitting.board, "held")) {
        const track = definition.tracks.find((each) => each.id === entry.id);
        if (track) entry.isSecret = isKeptSecret(sitting, track, entry.who);
      }
      for (const entry of allOf(sitting.board, "timer")) entry.roll = awaitedBy(definition, entry);
      for (const entry of allOf(sitting.board, "given")) {
        const input = named(definition.inputs, entry.input);
        if (input) entry.isSecret = isInputSecret(sitting, input, entry.who);
      }
    },
    rename(state, isMeant, to) {
      const board = boardIn(state);
      const hasOwn = holdersIn(board).some((who) => isSameWho(who, to));
      for (const entry of hasOwn ? [] : Object.values(board))
        if ("who" in entry && entry.kind !== "mark" && entry.who && isMeant(entry.who)) entry.who = { ...to };
    },
    outcomes: ({ state }) => outcomesIn(boardIn(state)),
    due: (scope) => (isOn(scope) ? dueIn(sittingOf(scope, scope.state), sendTo(scope)) : []),
    title: ({ world }) => phrase("builder.play.line", { text: ownNamed(world, slug, false).open.title }),
    advice: (scope) => adviceFor(sittingOf(scope, scope.state)),
    view(scope) {
      const { world, user } = scope;
      const sitting = sittingOf(scope, scope.state);
      const mine = user.isGM ? [] : playedParty(world).filter(({ players }) => players.includes(user.id));
      const last = resultsIn(sitting.board).at(-1)?.rollers ?? (user.isGM ? holdersIn(sitting.board) : []);
      const people = isPersonal(sitting.definition) ? distinct([...last, ...mine.map(someone)]) : [];
      return sittingView(sitting, { send: sendTo(scope), people });
    },
  });

  return { record, sittingOf, boardIn };
}

export type TracksHost = ReturnType<typeof tracksFor>;
