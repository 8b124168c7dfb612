// What users can do with a procedure. A card, a scene, the lasting tracks and a trial all go through these.
import * as v from "valibot";
import { attempt, entryAt, LIMITS, phrase, refuse, type Phrase, type Schema } from "../../sdk";
import { line, note, wholeNumber } from "../../sdk/forms";
import {
  mustBeDistinct,
  numbered,
  orUuid,
  personFrom,
  personNamed,
  spread,
  whoEntries,
  type Person,
} from "../../sdk/people";
import { nameKey } from "../definition/formula";
import { holds, named, namesUsed } from "../definition/names";
import { poolOf } from "../definition/pool";
import { MOST, PARTS, type Bag, type Input, type Roll, type Track } from "../definition/schema";
import { hasSecrets, isSecretName, openPart } from "../definition/secrecy";
import { isOnEach, needsSomeone, partAt, reachedFrom } from "../definition/walk";
import { allOf, dropAll, resultsIn, type Board, type Entry } from "./board";
import { Chain, type Frame, type Hands } from "./chain";
import { doSteps, isKeptSecret, makeRoll, moveTrack, refill } from "./resolve";
import {
  actsAs,
  awaitedBy,
  holderOf,
  isSameWho,
  isUnseen,
  mayMove,
  mayRoll,
  maySet,
  orNobody,
  ownerOf,
  valuesFor,
  type Sitting,
  type Who,
} from "./sitting";

const RESULTS_KEPT = 12;

const number = wholeNumber(-MOST.number, MOST.number);
/** A tick is true or false, a choice may be given by its name, and null takes a value back. */
const valueSchema = v.nullable(v.union([number, v.boolean(), v.string()]));
const inputsSchema = v.optional(v.record(v.string(), valueSchema), () => ({}));
const whoSchema = v.optional(v.nullable(orUuid(v.object(whoEntries))), null);

export const rollerEntries = {
  rollers: v.optional(
    v.pipe(v.array(orUuid(v.object({ ...whoEntries, inputs: inputsSchema }))), v.maxLength(MOST.rollers)),
    () => [],
  ),
  inputs: inputsSchema,
};
export const rollPayload = v.object({ roll: v.optional(v.string()), ...rollerEntries });
export type RollPayload = v.InferOutput<typeof rollPayload>;

/** What an action has done, for its host to log and show. */
export interface Done {
  chain?: Chain;
  /** Those who have rolled. */
  rollers?: Person[];
  line?: Phrase;
  isSecret?: boolean;
}

export interface Action<Payload = unknown> {
  payload: Schema<Payload>;
  isForGms?: boolean;
  run(sitting: Sitting, hands: Hands, payload: Payload): Done | Promise<Done>;
}

const action = <Payload>(each: Action<Payload>): Action => each;
const notYours = () => refuse("core.refused.notYours");
const missing = (name: string) => refuse("builder.fault.nothingNamed", { name });

function personIn(sitting: Sitting, given: Person): Person {
  const { seats, world, user } = sitting;
  const isMeant = (each: Person) => (given.uuid && !given.name ? each.uuid === given.uuid : isSameWho(each, given));
  if (seats) return seats.find(isMeant) ?? refuse("builder.play.notSeated", { name: given.name || (given.uuid ?? "") });
  const person = given.uuid === null || user.isGM ? personFrom(world, given) : personNamed(sitting, given);
  return !user.isGM && isUnseen(world, person) ? notYours() : person;
}

const whoIn = (sitting: Sitting, given: Who) => given && personIn(sitting, given);

export const isInputSecret = (sitting: Sitting, input: Input, who: Who) =>
  !named(openPart(sitting.definition).inputs, input.name) || (!sitting.seats && isUnseen(sitting.world, who));

function give(
  sitting: Sitting,
  { newId }: Hands,
  name: string,
  person: Who,
  given: v.InferOutput<typeof valueSchema>,
): Done {
  const input = named(sitting.definition.inputs, name) ?? missing(name);
  const who = ownerOf(input, person);
  if (!maySet(sitting, input, who)) notYours();
  const { kind, options, min, max } = input;
  const value = typeof given === "string" ? named(options, given)?.value : given === null ? null : Number(given);
  const isOffered = kind !== "choice" || options.some((option) => option.value === value);
  const isWithin = kind !== "number" || (Number(value) >= (min ?? -Infinity) && Number(value) <= (max ?? Infinity));
  if (value === undefined || (value !== null && !(isOffered && isWithin)))
    refuse("core.input.field", {
      field: input.name,
      fault: phrase("core.input.wrong", { received: String(given).slice(0, 60) }),
    });
  const key = nameKey(name);
  const isSecret = isInputSecret(sitting, input, who);
  dropAll(sitting.board, (each) => each.kind === "given" && each.input === key && isSameWho(each.who, who));
  if (value !== null) sitting.board[newId()] = { kind: "given", input: key, who, value, isSecret };
  return { line: phrase("builder.play.set", { name: input.name }), isSecret };
}

/** Whom a payload names, with their inputs noted on the board. What is given for nobody in particular is given for each. */
export function rollersFrom(sitting: Sitting, hands: Hands, { rollers, inputs }: Omit<RollPayload, "roll">): Person[] {
  const listed = sitting.seats ? rollers : spread(sitting.world, rollers);
  const people: Person[] = [];
  for (const given of listed) {
    const person = personIn(sitting, given);
    people.push(
      sitting.seats
        ? person
        : {
            ...person,
            name: numbered(
              person.name,
              people.map(({ name }) => name),
            ),
          },
    );
  }
  if (people.length === 0) people.push(...(sitting.seats ?? []));
  if (people.length > MOST.rollers) refuse("core.roster.full", { limit: MOST.rollers });
  mustBeDistinct(people);
  for (const [index, who] of orNobody(people).entries())
    for (const [name, value] of Object.entries({ ...inputs, ...listed[index]?.inputs }))
      give(sitting, hands, name, who, value);
  return people;
}

export function rollNamed({ definition: { rolls } }: Sitting, name: string | undefined): Roll {
  if (name === undefined) return rolls.find(({ hasButton }) => hasButton) ?? refuse("core.refused.notNow");
  return named(rolls, name) ?? missing(name);
}

/** Why these cannot make it now, if they cannot. A secret condition is told to the GM alone. */
export function barTo(sitting: Sitting, roll: Roll, rollers: readonly Person[]): Phrase | undefined {
  const { definition, user } = sitting;
  if (roll.rollers === "opposed" && rollers.length < 2) return phrase("builder.play.needsTwo");
  if (rollers.length === 0 && needsSomeone(definition, reachedFrom(definition, [roll])))
    return phrase("builder.play.needsSomeone");
  const isVeiled = !user.isGM && roll.isSecret;
  const isOpen = !namesUsed(definition, roll.when).some((name) => isSecretName(definition, name));
  const { value: isAble, problem } = attempt(() => {
    const able = orNobody(rollers).map((who) => {
      const values = valuesFor(sitting, who, Math.max(1, rollers.length));
      return (isVeiled && !isOpen) || (holds(values, roll.when) && (isVeiled || poolOf(roll, values), true));
    });
    return roll.rollers === "each" ? able.some(Boolean) : able.every(Boolean);
  });
  return problem ?? (isAble ? undefined : phrase("builder.play.needs", { condition: roll.when }));
}

const chainFor = (sitting: Sitting, hands: Hands, serial = (resultsIn(sitting.board).at(-1)?.serial ?? 0) + 1) =>
  new Chain(sitting, hands, serial);

function frameFor({ world, seats, company }: Sitting, rollers: readonly Person[]): Frame {
  const unseen = seats ? [] : rollers.filter((who) => isUnseen(world, who));
  const isSecret =
    unseen.length > 0 &&
    (unseen.length === rollers.length || unseen.some(({ uuid }) => world.actor(uuid ?? "")?.isHidden));
  return { rollers: company ?? seats ?? rollers, subjects: rollers, words: {}, isSecret };
}

/** Adds a chain's parts to its result. Where anything could be secret, the GM's copy is always written, so that it tells nothing. */
function written(chain: Chain, frame: Frame, rollers: readonly Person[]): Done {
  const { sitting, parts, serial } = chain;
  const { board, definition } = sitting;
  const open = parts.filter(({ isSecret }) => !isSecret);
  const earlier = allOf(board, "result").filter((each) => each.serial === serial);
  for (const isSecret of [true, false]) {
    const isWanted = isSecret
      ? hasSecrets(definition) || open.length < parts.length
      : open.length > 0 || !frame.isSecret;
    let result = earlier.find((each) => each.isSecret === isSecret);
    if (!result && !isWanted) continue;
    if (!result)
      chain.keep(
        board,
        (result = {
          kind: "result",
          serial,
          rollers: [...rollers],
          parts: isSecret ? [...(earlier[0]?.parts ?? [])] : [],
          answer: "",
          isSecret,
        }),
      );
    result.parts.push(...(isSecret ? parts : open));
  }
  const isOld = (each: Entry) =>
    (each.kind === "result" ? each.serial : each.kind === "choice" ? each.result : Infinity) <=
    serial - Math.max(RESULTS_KEPT, sitting.seats?.length ?? 0);
  dropAll(board, isOld);
  return { chain };
}

export async function rolled(
  sitting: Sitting,
  hands: Hands,
  roll: Roll,
  rollers: Person[],
  isSecret = false,
): Promise<Done> {
  const [chain, usual] = [chainFor(sitting, hands), frameFor(sitting, rollers)];
  // Players are not told that the GM has rolled what they cannot roll.
  const frame = {
    ...usual,
    isSecret: usual.isSecret || isSecret || (roll.isSecret && !(sitting.definition.isForPlayers && roll.hasButton)),
  };
  await makeRoll(chain, frame, roll, rollers);
  return { ...written(chain, frame, rollers), rollers };
}

export function mustBeAble(sitting: Sitting, roll: Roll, rollers: readonly Person[]): void {
  if (!mayRoll(sitting, roll, rollers)) notYours();
  const bar = barTo(sitting, roll, rollers);
  if (bar) refuse("builder.play.barred", { reason: bar });
}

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
