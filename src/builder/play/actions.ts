// What users can do with a procedure. A card, a scene, the lasting tracks and a trial all go through these.
import * as v from "valibot";
import { entryAt, LIMITS, phrase, refuse, type Schema } from "../../sdk";
import { line, note } from "../../sdk/forms";
import { named } from "../definition/names";
import { MOST, PARTS, type Bag, type Track } from "../definition/schema";
import { isOnEach, partAt } from "../definition/walk";
import { allOf, dropAll, type Board, type Entry } from "./board";
import type { Hands } from "./chain";
import { doSteps, moveTrack, refill } from "./resolve";
import { chainFor, frameFor, rolled, written, type Done } from "./results";
import {
  give,
  missing,
  mustBeAble,
  notYours,
  number,
  rollersFrom,
  rollNamed,
  rollPayload,
  valueSchema,
  whoIn,
  whoSchema,
} from "./rollers";
import { actsAs, awaitedBy, holderOf, isKeptSecret, isSameWho, mayMove, type Sitting, type Who } from "./sitting";

export interface Action<Payload = unknown> {
  payload: Schema<Payload>;
  isForGms?: boolean;
  run(sitting: Sitting, hands: Hands, payload: Payload): Done | Promise<Done>;
}

const action = <Payload>(each: Action<Payload>): Action => each;
const keptPayload = { id: v.string(), who: whoSchema, party: v.optional(v.nullable(v.string()), null) };

function keptIn<Part extends Track | Bag>(
  sitting: Sitting,
  parts: readonly Part[],
  given: { id: string; who: Who; party: string | null },
) {
  const part = parts.find(({ id }) => id === given.id) ?? named(parts, given.id) ?? missing(given.id);
  const usual = holderOf(sitting, part, whoIn(sitting, given.who));
  if (isOnEach(part) && !usual.who) refuse("builder.play.needsSomeone");
  const holder = { ...usual, party: usual.party === null ? null : (given.party ?? usual.party) };
  if (!sitting.user.isGM && holder.party !== usual.party) notYours();
  const people = holder.who ? [holder.who] : [];
  return {
    part,
    holder,
    people,
    frame: { ...frameFor(sitting, people), isSecret: isKeptSecret(sitting, part, holder.who) },
  };
}

function entryIn<Kind extends Entry["kind"]>(board: Board, id: string, kind: Kind): Entry<Kind> {
  return allOf(board, kind).find((each) => each === entryAt(board, id)) ?? refuse("core.refused.stale");
}

export const mayChoose = (sitting: Sitting, { isSecret, subjects }: Entry<"choice">) =>
  sitting.user.isGM ||
  (!isSecret && (subjects.length > 0 ? subjects.some((who) => actsAs(sitting, who)) : sitting.definition.isForPlayers));

export const mayAttend = (sitting: Sitting, { isSecret, who, due }: Entry<"timer">) =>
  sitting.user.isGM || (!isSecret && who !== null && actsAs(sitting, who) && due <= sitting.world.clock().now);

const resultsOf = (board: Board, serial: number) => {
  const all = allOf(board, "result").filter((each) => each.serial === serial);
  return all.length > 0 ? all : refuse("core.refused.stale");
};

export const ACTIONS = {
  roll: action({
    payload: rollPayload,
    run(sitting, hands, payload) {
      const [roll, rollers] = [rollNamed(sitting, payload.roll), rollersFrom(sitting, hands, payload)];
      mustBeAble(sitting, roll, rollers);
      return rolled(sitting, hands, roll, rollers);
    },
  }),

  set: action({
    payload: v.object({ input: line(), who: whoSchema, value: valueSchema }),
    run: (sitting, hands, { input, who, value }) => give(sitting, hands, input, whoIn(sitting, who), value),
  }),

  /** By 0, it starts a track that the clock moves, or sees to what that has reached. */
  move: action({
    payload: v.object({ ...keptPayload, by: v.optional(number, 0), to: v.optional(number) }),
    async run(sitting, hands, { by, to, ...given }) {
      const { part, holder, people, frame } = keptIn(sitting, sitting.definition.tracks, given);
      if (!mayMove(sitting, part, holder.who)) notYours();
      const chain = chainFor(sitting, hands);
      await moveTrack(chain, frame, part, holder, to === undefined ? { by } : { to });
      // A mere step of a track is no new result.
      return chain.parts.length > 1 ? written(chain, frame, people) : { chain };
    },
  }),

  /** Back to its start, or a bag refilled. */
  reset: action({
    payload: v.object(keptPayload),
    isForGms: true,
    run(sitting, hands, given) {
      const { part, holder, frame } = keptIn<Track | Bag>(
        sitting,
        [...sitting.definition.tracks, ...sitting.definition.bags],
        given,
      );
      const chain = chainFor(sitting, hands);
      if ("tokens" in part) return (refill(chain, frame, part, holder), { chain });
      for (const board of [sitting.board, sitting.lasting])
        dropAll(
          board,
          (each) =>
            each.kind === "held" &&
            each.id === part.id &&
            each.party === holder.party &&
            isSameWho(each.who, holder.who),
        );
      return { line: phrase("builder.play.wasReset", { name: part.name }), isSecret: frame.isSecret };
    },
  }),

  choose: action({
    payload: v.object({ choice: v.string(), label: v.pipe(v.string(), v.maxLength(LIMITS.name)) }),
    async run(sitting, hands, { choice: id, label }) {
      const choice = entryIn(sitting.board, id, "choice");
      if (!mayChoose(sitting, choice) || !choice.labels.includes(label)) notYours();
      const steps = v.safeParse(v.array(PARTS.steps), partAt(sitting.definition, [...choice.path, "steps"]));
      if (!steps.success || !steps.output.some((step) => step.choice === label)) refuse("builder.play.edited");
      delete sitting.board[id];
      const chain = chainFor(sitting, hands, choice.result);
      chain.note(choice, { icon: "hand-pointer" }, phrase("builder.play.chose", { text: label }));
      await doSteps(chain, choice, choice.path, steps.output, label);
      return written(chain, choice, choice.subjects);
    },
  }),

  /** Makes the roll that a timer waits for, or with `skip` drops it. */
  attend: action({
    payload: v.object({ timer: v.string(), skip: v.optional(v.boolean(), false) }),
    run(sitting, hands, { timer: id, skip }) {
      const timer = entryIn(sitting.lasting, id, "timer");
      if (!mayAttend(sitting, timer) || (skip && !sitting.user.isGM)) notYours();
      delete sitting.lasting[id];
      if (skip) return { line: phrase("builder.play.skipped"), isSecret: timer.isSecret };
      return rolled(
        sitting,
        hands,
        rollNamed(sitting, awaitedBy(sitting.definition, timer)),
        timer.who ? [timer.who] : [],
        timer.isVeiled,
      );
    },
  }),

  /** What the table is told of a secret roll, true or not. */
  tell: action({
    payload: v.object({ result: v.number(), answer: note(MOST.text) }),
    isForGms: true,
    run({ board }, { newId }, { result, answer }) {
      const all = resultsOf(board, result);
      if (all.every(({ isSecret }) => isSecret))
        board[newId()] = { kind: "result", serial: result, rollers: [], parts: [], answer, isSecret: false };
      for (const each of all) each.answer = answer;
      return { line: phrase("builder.play.told", { text: answer }) };
    },
  }),

  reveal: action({
    payload: v.object({ result: v.number() }),
    isForGms: true,
    run({ board }, _, { result }) {
      const whole = resultsOf(board, result).find(({ isSecret }) => isSecret) ?? refuse("core.refused.stale");
      dropAll(board, (each) => each.kind === "result" && each.serial === result && !each.isSecret);
      whole.parts = whole.parts.map((part) => ({ ...part, isSecret: undefined }));
      for (const each of [
        whole,
        ...[...allOf(board, "mark"), ...allOf(board, "choice")].filter((own) => own.result === result),
      ])
        each.isSecret = false;
      return { line: phrase("builder.play.revealed") };
    },
  }),
};

export type ActionName = keyof typeof ACTIONS;
