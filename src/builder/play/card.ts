// A roll that keeps nothing, on a chat card of its own.
import * as v from "valibot";
import { defineCheck, defineStart, phrase, refuse, type Scope, type Tools, type Viewer, type Word } from "../../sdk";
import { toggle } from "../../sdk/forms";
import { personSchema } from "../../sdk/people";
import { boxSchema, secretOf } from "../../sdk/secrets";
import { named } from "../definition/names";
import { definitionFrom, FORMAT, type Definition, type Roll } from "../definition/schema";
import { hasSecrets } from "../definition/secrecy";
import { inputsOf, lifetimeOf, reachedFrom } from "../definition/walk";
import { idOf, wholeOf } from "../library";
import { allOf, boardSchema, dropAll, partOf, resultsIn, type Board } from "./board";
import { adviceFor, handsOf, keepRules, movesFor, outcomesIn, rulesIn, sendTo, tell, wholeRulesIn } from "./hosting";
import { rolled } from "./results";
import { mustBeAble, rollersFrom, rollNamed, rollPayload } from "./rollers";
import { isSameWho } from "./sitting";
import { sittingView } from "./view";

const schema = v.object({
  title: v.string(),
  seats: v.array(personSchema),
  /** The roll that is still to be made, and by whom. */
  asked: v.nullable(v.object({ roll: v.string(), of: v.array(personSchema), isGms: v.boolean() })),
  board: boardSchema,
  /** The secret entries. */
  box: v.optional(boxSchema),
  isWhispered: v.boolean(),
});
type Card = v.InferOutput<typeof schema>;

const secretBoard = secretOf(boardSchema, 8192);
const BLANK = definitionFrom({ format: FORMAT });

const boardFor = (viewer: Viewer, { board, box }: Card): Board => ({ ...board, ...secretBoard.peek(viewer, box) });

/** The rules and the inputs are dropped once nothing is left to roll or choose. */
function store(tools: Tools, state: Card, board: Board, definition: Definition): void {
  if (!state.asked && allOf(board, "choice").length === 0)
    dropAll(board, ({ kind }) => kind === "rules" || kind === "given");
  const secrets = partOf(board, true);
  state.board = partOf(board, false);
  if (state.box !== undefined || hasSecrets(definition) || Object.keys(secrets).length > 0)
    state.box = secretBoard.hide(tools, secrets);
}

const moves = movesFor<Card, "roll" | "set" | "choose" | "tell" | "reveal">(
  ["roll", "set", "choose", "tell", "reveal"],
  {
    isOpen: ({ state }, name) => state.asked !== null || (name !== "roll" && name !== "set"),
    async around(turn, run) {
      const { state, world, user } = turn;
      const board = { ...state.board, ...(state.box !== undefined && secretBoard.read(turn, state.box)) };
      const whole = wholeRulesIn(turn, board) ?? BLANK;
      const { asked } = state;
      const seats = asked?.of ?? state.seats;
      const rolls = whole.rolls.map((roll) => ({
        ...roll,
        hasButton: roll.name === asked?.roll && (user.isGM || !asked.isGms),
      }));
      const done = await run({
        world,
        user,
        definition: { ...whole, rolls },
        board,
        lasting: {},
        seats,
        company: state.seats,
      });
      if (asked && done.rollers) {
        const left = asked.of.filter((each) => !done.rollers?.some((who) => isSameWho(who, each)));
        state.asked = left.length > 0 ? { ...asked, of: left } : null;
      }
      store(turn, state, board, whole);
      tell(turn, done);
    },
  },
);

/** A roll that reads an input of the GM's own is the GM's to make. */
const isGmsRoll = (definition: Definition, roll: Roll) =>
  inputsOf(definition, reachedFrom(definition, [roll])).some(({ isSecret }) => isSecret);

function summary({ state }: Scope<Card>) {
  const said = resultsIn(state.board).flatMap(({ parts, answer }): Word[] => [
    ...parts.flatMap((part) => part.said || []),
    ...(answer ? [answer] : []),
  ]);
  const [head = state.title, ...rest] = said.slice(0, 12);
  return phrase("builder.play.line", {
    text: rest.reduce((first, next) => phrase("builder.play.then", { first, next }), head),
  });
}

export function cardFor(slug: string) {
  return defineCheck({
    id: `${idOf(slug)}--card`,
    subsystem: idOf(slug),
    format: 1,
    schema,
    start: defineStart({
      /** With `ask`, the card waits for its rollers. */
      options: v.object({ ...rollPayload.entries, ask: toggle() }),
      may: () => true,
      async make(tools, { ask, ...options }): Promise<Card> {
        const { world, user, dice } = tools;
        const whole = wholeOf(world, slug);
        if (lifetimeOf(whole) !== "check") refuse("builder.play.edited");
        // A message's own rolls are thrown in 3D for those who can read it.
        const hands = handsOf(tools, (count, sides) => dice.roll(count, sides));
        const board: Board = {};
        const unseated = { world, user, definition: whole, board, lasting: {} };
        const [seats, chosen] = [rollersFrom(unseated, hands, options), rollNamed(unseated, options.roll)];
        mustBeAble(unseated, chosen, seats);
        const isGms = isGmsRoll(whole, chosen);
        // A card that only the GMs get is a secret as a whole, and is shared as a whole.
        const isWhispered = chosen.isSecret && !whole.isForPlayers;
        const rolls = whole.rolls.map((roll) => ({ ...roll, isSecret: roll.isSecret && !isWhispered }));
        const sitting = { world, user, definition: { ...whole, rolls }, board, lasting: {}, seats };
        const isAsked = whole.isForPlayers && (ask || (!user.isGM && isGms));
        const state: Card = {
          title: whole.title,
          seats,
          asked: isAsked ? { roll: chosen.name, of: seats, isGms } : null,
          board: {},
          isWhispered,
        };
        keepRules(tools, board, sitting.definition);
        if (!isAsked) await rolled(sitting, hands, rollNamed(sitting, chosen.name), seats);
        store(tools, state, board, whole);
        return state;
      },
    }),
    moves,
    isSecret: ({ isWhispered }) => isWhispered,
    participants: ({ seats }) => seats,
    outcomes: (scope) => outcomesIn(boardFor(scope, scope.state)),
    title: ({ state }) => phrase("builder.play.line", { text: state.title }),
    summary,
    advice({ world, user, state }) {
      const board = boardFor({ world, user }, state);
      const { asked } = state;
      const definition = (asked && (user.isGM || !asked.isGms) && rulesIn(board)) || BLANK;
      return adviceFor({ world, user, definition, board, lasting: {}, seats: asked?.of });
    },
    view(scope) {
      const { world, user, state } = scope;
      const board = boardFor(scope, state);
      const definition = rulesIn(board) ?? BLANK;
      const roll = state.asked ? named(definition.rolls, state.asked.roll) : undefined;
      const isGms = !user.isGM && state.asked?.isGms;
      const people = state.asked?.of ?? [];
      const send = sendTo(scope);
      return {
        isForGm: roll && isGms,
        ...sittingView(
          { world, user, definition, board, lasting: {}, seats: people, company: state.seats },
          {
            send: (action, payload) => (isGms && action === "roll" ? undefined : send(action, payload)),
            people,
            rolls: roll ? [roll] : [],
            showsAllResults: true,
          },
        ),
      };
    },
  });
}
