import * as v from "valibot";
import { entryAt, valueAt, type Tree } from "../change";
import type { Facts, Newcomer, SheetChange } from "../facts";
import type { Schema } from "../input";
import type { KnownKey } from "../keys";
import { phrase, type Phrase, type Word } from "../phrase";
import type { Audience } from "../secrets/audience";
import type { FollowUp } from "../view/follow-ups";
import type { Fragment, Offer, ViewScope } from "../view/scope";
import type { Dice, User, World } from "../world";
import type { Outcome, Someone } from "./outcomes";

/** One check, record or play: which procedure, on which document. */
export interface Target {
  procedure: string;
  uuid: string;
}

export function address({ procedure, uuid }: Target): string {
  return `${procedure}@${uuid}`;
}

export function targetAt(text: string): Target {
  const [procedure = "", uuid = ""] = text.split("@");
  return { procedure, uuid };
}

export interface Scope<State> {
  world: World;
  user: User;
  target: Target;
  state: State;
}

/** What a move can do besides changing its own state. Nothing is written until it has returned. */
export interface Tools {
  world: World;
  user: User;
  target: Target;
  dice: Dice;
  newId: () => string;
  /** A line for whoever sees the move, or for fewer. The chronicle gets only those for the whole table. */
  log: <Key extends string>(key: KnownKey<Key>, data?: Record<string, Word>, audience?: Audience) => void;
  /** From here on, clicks made before this move are stale. */
  nextStep: () => void;
  end: () => void;
  /** Drops a seat's sealed choice, when someone else is to make it. */
  unseal: (seat: string) => void;
  /** A draft of another record, whose changes become effects. Undefined if it is gone or unreadable. */
  edit: <Other extends object>(record: RecordProcedure<Other>, uuid: string) => Other | undefined;
  setTime: (seconds: number) => void;
  /** Has the game system do something to a sheet. False if that would change nothing. */
  onSheet: (uuid: string, sheetChange: SheetChange) => boolean;
  /** Gives the UUID that the actor will have. An undo never deletes it. */
  createActor: (newcomer: Newcomer) => string;
  /** Gives an actor Foundry's own mark of the defeated, or takes it away. */
  markDefeated: (uuid: string, isDefeated?: boolean) => void;
  /** Writes a page of a journal entry, both given by id, or takes it back. A play writes only in its own entry. */
  publish: (entry: string, id: string, page: Page | undefined) => void;
  /** Brings the card back to the end of the chat. A record gets one if it has none. */
  resurface: () => void;
}

export interface Turn<State> extends Tools {
  /** A draft, to be changed in place. */
  state: State;
  /** The seat or entry that the move is about, or "". */
  subject: string;
}

export interface Move<State, Payload = unknown> {
  payload: Schema<Payload>;
  /** What it is made on, such as "seat", if on anything. */
  subject?: string;
  /** The one answer from which both the buttons and the gate come. */
  may(scope: Scope<State>, subject: string): boolean;
  make(turn: Turn<State>, payload: Payload): void | Promise<void>;
  /** It reads or makes the GM's secrets, so it needs the key, and its lines and its undo are told to the GMs alone. */
  isSecret?: boolean;
  /** Its payload is a whole file's worth, and so may be larger than a move. */
  isImport?: boolean;
}

export function inSecret<State>(move: Move<State>): Move<State> {
  return { ...move, isSecret: true };
}

/** These moves, each with the same thing done after it. */
export function followedBy<State, Name extends string>(
  moves: Record<Name, Move<State>>,
  after: (turn: Turn<State>) => unknown,
): Record<Name, Move<State>> {
  const followed = (move: Move<State>): Move<State> => ({
    ...move,
    async make(turn, payload) {
      await move.make(turn, payload);
      await after(turn);
    },
  });
  const all = { ...moves };
  for (const name in all) all[name] = followed(all[name]);
  return all;
}

export const NO_PAYLOAD = v.object({});

/** Fixes the state's type, so that each move's payload type can still be inferred from its schema. */
export function movesOf<State>() {
  return <Payload>(move: Move<State, Payload>): Move<State> => move;
}

export function isGM({ user }: Scope<unknown>): boolean {
  return user.isGM;
}

/** What a running play shows on someone's token, and in their row of the tracker. */
export interface OnMap extends Someone {
  /** Such as "Down". */
  states: Word[];
  isActive?: boolean;
}

/** Something that needs a user, now or soon. */
export interface Due {
  /** What is put off stays so while this is the same. */
  id: string;
  text: Word;
  /** Until it falls due. */
  days?: number;
  /** A life depends on it. */
  isGrave?: boolean;
  /** It says what this user is awaited for, in place of "Your move". */
  isTurn?: boolean;
  /** It needs nobody, and is named only among what an advance of time would bring. */
  isNews?: boolean;
  buttons?: { label: Word; offer: Offer | undefined }[];
}

interface Common<State, Name extends string> {
  /** Unique among all procedures, and part of what is stored. */
  id: string;
  subsystem: string;
  format: number;
  schema: Schema<State>;
  moves: Record<Name, Move<State>>;
  /** The data for the template `<subsystem>/<id>`. A record that is only ever shown inside others has none. */
  view?(scope: ViewScope<State, Name>): object;
  title(scope: Scope<State>): Phrase;
  /**
   * By key of the state, which entries are the GMs' alone. They are stored encrypted, with their history, and a
   * player's browser reads the state without them. Only for plays and the campaign's records.
   */
  secrets?: Record<string, (entry: unknown) => boolean>;
  /** One line for the top of its card: what this user can do now, and what follows from that. */
  advice?(scope: ViewScope<State, Name>): Word;
  /** What has happened in it that others may follow up. */
  outcomes?(scope: Scope<State> & { ended: boolean }): Outcome[];
  /** What it puts on this user's desk, besides their turn. For plays and records. */
  due?(scope: ViewScope<State, Name>): Due[];
  /** What its own card offers in its own subsystem. */
  followUps?(scope: ViewScope<State, Name>): FollowUp[];
  /** Takes out of a copy of the state what the API must not show this player. Boxes are left out anyway. */
  conceal?(scope: Scope<State>): void;
}

interface Start<State, Options = unknown> {
  options: Schema<Options>;
  may(user: User): boolean;
  make(tools: Tools, options: Options): State | Promise<State>;
}

export function defineStart<State, Options>(start: Start<State, Options>): Start<State> {
  return start;
}

/** Its state is a few plain flags, named by the keys of its schema. */
export interface RecordProcedure<State, Name extends string = string> extends Common<State, Name> {
  lifetime: "record";
  home: "actor" | "user" | "world";
  /** Preparation, of the GM or of its owner: it has no card, and an undo is not announced. */
  private?: boolean;
  /** It is how this GM plays, and not what has happened, so it can be carried to another campaign. */
  isHouseRule?: boolean;
  /** For one whose moves alter the sheet in a way that only it can take back: what an import or removal must do there. */
  refit?(before: State, after: State, facts: Facts): SheetChange | undefined;
  /** Its part of the page of house rules in its subsystem's window. */
  editor?(scope: ViewScope<State, Name>): Fragment;
  /** Its part of the GM's shelf, for a record of what is prepared. */
  onShelf?(scope: ViewScope<State, Name>): Fragment;
  /** In place of the rule that a player's actor's record is the table's, and any other actor's the GMs'. */
  shownTo?: "table" | "owners";
  /** Other actors, whose players have been let in on it. */
  confidants?(state: State): (string | null)[];
  /** For when the GM merges two names: has it say `to` wherever it names someone whom `isMeant` knows. */
  rename?(state: State, isMeant: (person: Someone) => boolean, to: Someone): void;
  /** Brings derived flags up to date: after each move and undo, and when world time changes. */
  upkeep?(turn: Turn<State>): void;
  awaited?(scope: Scope<State>): Awaited[];
}

/** A record of how the GM plays, kept in the campaign's records and shown to nobody else. */
export const HOUSE_RULE = { home: "world", isHouseRule: true, private: true } as const;

export interface CheckProcedure<State, Name extends string = string> extends Common<State, Name> {
  lifetime: "check";
  start: Start<State>;
  /** Whether it is for the GMs alone, whatever the roll mode. */
  isSecret?(state: State): boolean;
  /** Whom it is about. A hidden one hides it. */
  participants?(state: State): Someone[];
  /** The result in plain words, for a table that has since disabled the module. */
  summary(scope: Scope<State>): Phrase;
}

/** Someone whom a play is waiting for. With no uuid, or no player online, that is the GM. */
export interface Awaited {
  name: Word;
  uuid: string | null;
  /** The one user who speaks for it, instead of an actor's owners. */
  userId?: string;
  /** What is being waited for, where the step does not tell one wait from the next. */
  occasion?: string;
}

/** Whom a play awaits when the next word is the GM's. */
export const THE_GM: Awaited = { name: phrase("core.theGm"), uuid: null };

export interface SealedSeat extends Awaited {
  seat: string;
}

/** Choices that nobody may see until all are made. The engine waits for these seats, and adds the move `seal`. */
interface Sealing<State, Choice = unknown> {
  choice: Schema<Choice>;
  /** Empty when nothing is being chosen. An automatic opponent has no seat here. */
  seats(state: State): SealedSeat[];
  check?(state: State, seat: string, choice: Choice): void;
  reveal(turn: Turn<State>, choices: Record<string, Choice>): void | Promise<void>;
}

export function sealing<State, Choice>(definition: Sealing<State, Choice>): Sealing<State> {
  return definition;
}

/** A move that the referee makes unasked. */
export interface Automatic {
  move: string;
  /** The server time at which it falls due; by default, now. */
  at?: number;
  /** Works out its payload, and calls `breathe` now and then to let the page paint. */
  think?: (breathe: () => Promise<void>) => Promise<Tree>;
}

export interface Chronicle {
  sections: { heading: Word; lines: Word[] }[];
}

export interface Page extends Chronicle {
  title: Phrase;
  /** Its place among the entry's pages. */
  order: number;
  /** The name of the journal entry, for a page that brings its own. */
  entry?: Phrase;
  /** By default, whoever may read the entry. */
  audience?: Audience;
}

export interface PlayProcedure<State, Name extends string = string> extends Common<State, Name> {
  lifetime: "play";
  start: Start<State>;
  /** Who is in it. A player who takes part with no character is given by `userId`. */
  participants(state: State): (Someone & { userId?: string })[];
  awaited(scope: Scope<State>): Awaited[];
  sealing?: Sealing<State>;
  automatic?(scope: Scope<State>): Automatic | undefined;
  /** Brings what it copies from the campaign's records up to date: after a move on either, and whenever the referee tidies. */
  upkeep?(scope: Scope<State>): void;
  /** Stops whatever runs by itself, after an undo or a change of referee. */
  halt?(state: State): void;
  /** How it has gone so far, in a sentence or two for the whole table. By default, who took part in what. */
  story?(scope: Scope<State> & { ended: boolean }): Word[];
  /** What it shows on this user's map and tracker while it runs. */
  onMap?(scope: ViewScope<State, Name>): OnMap[];
  /** House rules that it shares with other subsystems, to be shown among its own. */
  houseRules?: readonly Procedure[];
  /** What stands above the log in the journal entry once the play has ended. */
  chronicle(scope: Scope<State>): Chronicle;
}

export type Procedure<State = object, Name extends string = string> =
  RecordProcedure<State, Name> | CheckProcedure<State, Name> | PlayProcedure<State, Name>;

/** The names of some moves, for the `ViewScope` of a view that offers them. */
export type MoveName<Moves> = Moves extends unknown ? keyof Moves & string : never;

export function flagsOfRecord({ schema }: { schema: object }): string[] {
  return Object.keys(valueAt(schema, ["entries"]) ?? {});
}

export function moveNamed({ moves }: Procedure, name: string): Move<object> | undefined {
  return entryAt(moves, name);
}
