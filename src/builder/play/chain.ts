// All that one click sets off.
import { attempt, LIMITS, clipped, phrase, type Dice, type Word } from "../../sdk";
import { withDiceRolled } from "../../sdk/dice";
import type { Person } from "../../sdk/people";
import { BRACES, formulaIn, namesUsed, withWords, type Values } from "../definition/names";
import { MOST, type Roll } from "../definition/schema";
import { spotsOf } from "../definition/walk";
import type { Board, Cell, Entry, Part } from "./board";
import { oddsOf, type Odds } from "./odds-lines";
import { valuesFor, type Sitting, type Who } from "./sitting";
import { amountOf, type Thrower } from "./throw";

/** What a move has to work with, in a world or in a trial. */
export interface Hands extends Pick<Dice, "pick" | "draw"> {
  newId: () => string;
  /** For dice that the table sees. */
  throwDice: Thrower;
}

/** Whom a step is about, and what the roll before it came to. */
export interface Frame {
  rollers: readonly Person[];
  subjects: readonly Person[];
  words: Record<string, number>;
  isSecret: boolean;
}

type Unplaced<Each> = Each extends Part ? Omit<Each, "id" | "isSecret"> : never;

export class Chain {
  readonly parts: Part[] = [];
  hasEnded = false;
  readonly #odds = new Map<string, Odds | undefined>();
  #left: number = MOST.chain;

  /** `serial` is that of the result which it adds to. */
  constructor(
    readonly sitting: Sitting,
    readonly hands: Hands,
    readonly serial: number,
  ) {}

  get hasStopped(): boolean {
    return this.#left < 0;
  }

  /** False once a loop has run too long. What was rolled until then stands. */
  goesOn(frame: Frame): boolean {
    if (this.#left-- === 0)
      this.note(frame, { icon: "triangle-exclamation" }, phrase("builder.play.stopped", { limit: MOST.chain }));
    return this.#left >= 0;
  }

  add({ isSecret }: Frame, part: Unplaced<Part>): void {
    this.parts.push({ ...part, id: this.hands.newId(), isSecret: isSecret || undefined });
  }

  note(frame: Frame, look: { icon: string; tone?: "plain" | "good" | "bad"; about?: Person[] }, said: Word): void {
    this.add(frame, { kind: "note", tone: "plain", ...look, said });
  }

  keep(board: Board, entry: Entry): void {
    board[this.hands.newId()] = entry;
  }

  /** Secret dice are picked one by one, since a roll would be attached to the card. */
  thrower({ isSecret }: Frame): Thrower {
    if (!isSecret) return this.hands.throwDice;
    return async (count, sides) => {
      const [all, faces] = [Array.from({ length: sides }, (_, index) => index + 1), Array<number>()];
      while (faces.length < count) faces.push(await this.hands.pick(all));
      return faces;
    };
  }

  values({ rollers, words }: Frame, who: Who): Values {
    return withWords(valuesFor(this.sitting, who, Math.max(1, rollers.length)), words);
  }

  /** A roll that is made again with the same numbers is counted once. */
  odds(frame: Frame, roll: Roll, rollers: readonly Who[]): Odds | undefined {
    const values = rollers.map((who) => this.values(frame, who));
    const names = rollers.map((who) => who?.name ?? "");
    const read = spotsOf(roll)
      .flatMap(({ text, step, isInText }) => (step || isInText ? [] : namesUsed(this.sitting.definition, text)))
      .filter((name) => name !== "face" && name !== "alike");
    const numbers = values.map(({ lookup }) => read.map((name) => attempt(() => lookup(name)).value));
    const key = JSON.stringify([roll.name, roll.rollers === "opposed" && names, numbers]);
    if (!this.#odds.has(key)) this.#odds.set(key, oddsOf(roll, values, names));
    return this.#odds.get(key);
  }

  amount(frame: Frame, who: Who, text: string, blank: number): Promise<number> {
    return amountOf(this.values(frame, who), text, blank, this.thrower(frame));
  }

  /** A text with its braces filled in, and its dice rolled. Names go in last, so that they stay as they are. */
  async filled(frame: Frame, text: string, rollsDice = true): Promise<Omit<Cell, "heading">> {
    const [who = null] = frame.subjects;
    const numbers: string[] = [];
    for (const [whole, inner = ""] of text.matchAll(BRACES)) {
      const isFormula = inner.trim() && attempt(() => formulaIn(this.sitting.definition, inner)).value;
      numbers.push(isFormula ? String(await this.amount(frame, who, inner, 0)) : whole);
    }
    const written = text.replace(BRACES, () => numbers.shift() ?? "");
    const rolled = rollsDice ? await withDiceRolled({ roll: this.thrower(frame) }, written) : written;
    const names = this.sitting.world.say(who ? frame.subjects.map(({ name }) => name) : phrase("builder.play.someone"));
    const named = (each: string) =>
      clipped(
        each.replace(/\{\s*name\s*\}/g, () => names),
        LIMITS.note,
      );
    return { text: named(rolled), written: rolled === written ? undefined : named(written) };
  }
}
