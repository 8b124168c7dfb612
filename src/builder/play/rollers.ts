// Whom a payload names, the inputs that it gives them, and whether they can roll.
import * as v from "valibot";
import { attempt, phrase, refuse, type Phrase } from "../../sdk";
import { wholeNumber } from "../../sdk/forms";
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
import { MOST, type Input, type Roll } from "../definition/schema";
import { isSecretName, openPart } from "../definition/secrecy";
import { needsSomeone, reachedFrom } from "../definition/walk";
import { dropAll } from "./board";
import type { Hands } from "./chain";
import type { Done } from "./results";
import { isSameWho, isUnseen, mayRoll, maySet, orNobody, ownerOf, valuesFor, type Sitting, type Who } from "./sitting";

export const number = wholeNumber(-MOST.number, MOST.number);
/** A tick is true or false, a choice may be given by its name, and null takes a value back. */
export const valueSchema = v.nullable(v.union([number, v.boolean(), v.string()]));
const inputsSchema = v.optional(v.record(v.string(), valueSchema), () => ({}));
export const whoSchema = v.optional(v.nullable(orUuid(v.object(whoEntries))), null);

export const rollerEntries = {
  rollers: v.optional(
    v.pipe(v.array(orUuid(v.object({ ...whoEntries, inputs: inputsSchema }))), v.maxLength(MOST.rollers)),
    () => [],
  ),
  inputs: inputsSchema,
};
export const rollPayload = v.object({ roll: v.optional(v.string()), ...rollerEntries });
export type RollPayload = v.InferOutput<typeof rollPayload>;

export const notYours = () => refuse("core.refused.notYours");
export const missing = (name: string) => refuse("builder.fault.nothingNamed", { name });

function personIn(sitting: Sitting, given: Person): Person {
  const { seats, world, user } = sitting;
  const isMeant = (each: Person) => (given.uuid && !given.name ? each.uuid === given.uuid : isSameWho(each, given));
  if (seats) return seats.find(isMeant) ?? refuse("builder.play.notSeated", { name: given.name || (given.uuid ?? "") });
  const person = given.uuid === null || user.isGM ? personFrom(world, given) : personNamed(sitting, given);
  return !user.isGM && isUnseen(world, person) ? notYours() : person;
}

export const whoIn = (sitting: Sitting, given: Who) => given && personIn(sitting, given);

export const isInputSecret = (sitting: Sitting, input: Input, who: Who) =>
  !named(openPart(sitting.definition).inputs, input.name) || (!sitting.seats && isUnseen(sitting.world, who));

export function give(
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

export function mustBeAble(sitting: Sitting, roll: Roll, rollers: readonly Person[]): void {
  if (!mayRoll(sitting, roll, rollers)) notYours();
  const bar = barTo(sitting, roll, rollers);
  if (bar) refuse("builder.play.barred", { reason: bar });
}
