// What a card, a scene and the lasting tracks have in common.
import {
  NOBODY,
  phrase,
  type Due,
  type Move,
  type Offer,
  type Outcome,
  type Scope,
  type Tools,
  type Tree,
  type Turn,
  type ViewScope,
  type Word,
} from "../../sdk";
import { GMS, TABLE } from "../../sdk/secrets";
import { storedText } from "../definition/file";
import type { Definition } from "../definition/schema";
import { openPart } from "../definition/secrecy";
import { isReached } from "../definition/tracks";
import { definitionIn, withoutKey } from "../library";
import { ACTIONS, mayAttend, mayChoose, type Action, type ActionName } from "./actions";
import { allOf, entriesOf, partOf, type Board } from "./board";
import type { Hands } from "./chain";
import { timersOf, unfilled } from "./kept-view";
import type { Done } from "./results";
import { actsAs, boardOf, orNobody, trackState, type Sitting } from "./sitting";
import { titled } from "./words";

export const handsOf = (
  { newId, dice }: Tools,
  throwDice: Hands["throwDice"] = (count, sides) => dice.rollOpenly(count, sides),
): Hands => ({
  newId,
  pick: (items) => dice.pick(items),
  draw: (table) => dice.draw(table),
  throwDice,
});

/** A player's view goes without the secrets even in a browser that has the key. */
export const seenBy = ({ isGM }: { isGM: boolean }, board: Board) => (isGM ? board : partOf(board, false));

/** So that editing the procedure changes nothing here. */
export function keepRules({ newId }: Pick<Tools, "newId">, board: Board, definition: Definition): void {
  const [open, whole] = [storedText(openPart(definition)), storedText(definition)];
  board[open === whole ? "whole" : "open"] = { kind: "rules", json: open, isSecret: false };
  if (open !== whole) board[newId()] = { kind: "rules", json: whole, isSecret: true };
}

/** As much as this board has of them. */
export function rulesIn(board: Board): Definition | undefined {
  const all = allOf(board, "rules");
  const json = (all.find(({ isSecret }) => isSecret) ?? all[0])?.json;
  return json === undefined ? undefined : definitionIn(json);
}

/** For a move, which cannot do with the players' part. */
export function wholeRulesIn({ world }: Pick<Tools, "world">, board: Board): Definition | undefined {
  return "open" in board && !allOf(board, "rules").some(({ isSecret }) => isSecret)
    ? withoutKey(world)
    : rulesIn(board);
}

/** The first line names the move on its undo button, so the open ones come first. */
export function tell({ log }: Tools, { chain, line, isSecret }: Done): void {
  const lines = line ? [{ said: line, isSecret }] : (chain?.parts ?? []).filter(({ said }) => said);
  for (const each of lines.toSorted((a, b) => Number(a.isSecret ?? false) - Number(b.isSecret ?? false)).slice(0, 20))
    log("builder.play.line", { text: each.said }, each.isSecret ? GMS : TABLE);
}

interface Host<State> {
  /** Whether this user can do anything at all here. Each action asks further. */
  isOpen(scope: Scope<State>, name: ActionName): boolean;
  /** Runs an action on the host's sitting, and stores what comes of it. */
  around(turn: Turn<State>, run: (sitting: Sitting) => Promise<Done>, name: ActionName): Promise<void>;
}

export function movesFor<State, Name extends ActionName>(
  names: readonly Name[],
  host: Host<State>,
): Record<string, Move<State>> {
  const moveOf = (name: Name, action: Action): Move<State> => ({
    payload: action.payload,
    may: (scope) => (scope.user.isGM || !action.isForGms) && host.isOpen(scope, name),
    make: (turn, payload) => host.around(turn, async (sitting) => action.run(sitting, handsOf(turn), payload), name),
  });
  return Object.fromEntries(names.map((name) => [name, moveOf(name, ACTIONS[name])]));
}

export const ALL_ACTIONS = ["roll", "set", "move", "reset", "choose", "attend", "tell", "reveal"] as const;

export const sendTo =
  <State>({ offer }: ViewScope<State, string>) =>
  (action: string, payload: Tree): Offer | undefined =>
    offer(action, "", payload);

export function adviceFor(sitting: Sitting): Word {
  const { board, definition, seats, user } = sitting;
  if (allOf(board, "choice").some((each) => mayChoose(sitting, each))) return phrase("builder.advice.choose");
  const isIn = user.isGM || (definition.isForPlayers && orNobody(seats ?? []).some((who) => actsAs(sitting, who)));
  if (isIn && definition.rolls.some(({ hasButton }) => hasButton)) return phrase("builder.advice.roll");
  return phrase(
    allOf(board, "result").some(({ parts }) => parts.some(({ kind }) => kind === "roll"))
      ? "builder.advice.rolled"
      : "builder.advice.watch",
  );
}

export function outcomesIn(board: Board): Outcome[] {
  const audience = (isSecret?: boolean) => (isSecret ? { audience: GMS } : {});
  const results = allOf(board, "result").flatMap(({ parts, isSecret, answer, serial, rollers }): Outcome[] => [
    ...parts.flatMap(({ id, about, said, isSecret: isOwnSecret = false }): Outcome | [] => {
      const [who = NOBODY, ...others] = about ?? [];
      return about && isOwnSecret === isSecret
        ? { kind: "happened", who, others, text: said, occasion: id, ...audience(isSecret) }
        : [];
    }),
    ...(answer && !isSecret
      ? [{ kind: "happened", who: rollers[0] ?? NOBODY, text: answer, occasion: serial } as const]
      : []),
  ]);
  const marks = entriesOf(board, "mark").map(([id, { as, who, text, days, isSecret }]): Outcome => {
    // One that is revealed is a new consequence, since a secret one leaves none on the actor.
    const common = {
      who,
      occasion: isSecret ? `${id} secret` : id,
      ...audience(isSecret),
      ...(days > 0 && { term: { end: "heals", days } as const }),
    };
    return as === "wound"
      ? { kind: "wounded", wound: text, ...common }
      : { kind: as === "boon" ? "gainedBoon" : "gotIntoTrouble", what: text, ...common };
  });
  return [...results, ...marks];
}

/** For the desk: timers that have run out, thresholds that the clock has reached, and choices that wait. */
export function dueIn(sitting: Sitting, send: (action: ActionName, payload: Tree) => Offer | undefined): Due[] {
  const { definition, board, user } = sitting;
  const timers = (board === sitting.lasting ? timersOf(sitting) : [])
    .filter(({ timer, days }) => days <= 0 && mayAttend(sitting, timer))
    .map(({ id, timer, name }) => ({
      id,
      text: titled(timer.who?.name, phrase("builder.play.isDue", { name })),
      buttons: [{ label: phrase("builder.play.roll"), offer: send("attend", { timer: id }) }],
    }));
  const tracks = definition.tracks.filter(
    (track) => user.isGM && track.everyDays > 0 && boardOf(sitting, track) === board,
  );
  const reached = tracks.flatMap((track) =>
    entriesOf(board, "held").flatMap(([id, { who, party, id: own }]) => {
      if (own !== track.id) return [];
      const { ends, value, seenAt } = trackState(sitting, track, { who, party });
      const fresh = track.thresholds.findLast((each) => isReached(each, ends, value) && !isReached(each, ends, seenAt));
      if (!fresh) return [];
      const buttons = [{ label: phrase("builder.play.seeTo"), offer: send("move", { id: track.id, who, party }) }];
      return {
        id: `${id} ${track.thresholds.indexOf(fresh)}`,
        text: titled(titled(who?.name, track.name), unfilled(fresh.text, who) || value),
        buttons,
      };
    }),
  );
  return [...timers, ...reached];
}
