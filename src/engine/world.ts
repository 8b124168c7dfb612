import type { Change, Tree } from "./change";
import type { Clock, Sighting } from "./clock";
import type { Catalog } from "./definition/catalog";
import type { Awaited, Chronicle, Target } from "./definition/procedure";
import type { Facts, Gear, SheetChange, SheetEdit } from "./facts";
import type { Phrase, Word } from "./phrase";
import type { Audience } from "./secrets/audience";
import type { Keys } from "./secrets/box";

/** What the journal entry that holds the campaign's own records is addressed by. */
export const CAMPAIGN = "world";

/** What a user's own document is addressed by, before their id. */
export const USER = "User.";

/** Before a sidebar actor's UUID: a creature like it, of which there may be many. */
export const LIKENESS = "Like.";
/** The document that says what a person is like. */
export const modelOf = (uuid: string) => (uuid.startsWith(LIKENESS) ? uuid.slice(LIKENESS.length) : uuid);

/** An actor that a text names. */
export interface Link {
  name: string;
  uuid: string;
}

export interface User {
  id: string;
  name: string;
  isGM: boolean;
  online: boolean;
  /** As `#rrggbb`. */
  colour?: string;
  /** The actor that is assigned to them. */
  character?: string;
}

export interface Face {
  name: string;
  /** Null for Foundry's default picture. */
  img: string | null;
}

/** Its `name` and `img` are its public face, so that whatever is logged or shown gives no disguise away. */
export interface ActorInfo extends Face {
  uuid: string;
  /** For its owners and the GMs. */
  trueName: string;
  /** Every face that it wears: one for each of its tokens, and its own. */
  faces: Face[];
  /** It is on a map, and players cannot see it there. */
  isHidden: boolean;
  isCharacter: boolean;
  /** Of an unlinked token's actor: the sidebar actor that it is a copy of. */
  token?: { base: string };
  /** Ids of the players who own it; GMs own everything and are not listed. */
  players: string[];
  /** Of a group or party actor, which is nobody but these. */
  members?: string[];
  /** Of the copy that a transformed actor goes about as: the actor, who keeps all records. */
  original?: string;
}

/** Everything that rules and views may know of the table. */
export interface World {
  readonly catalog: Catalog;
  /** The game system's id. */
  system(): string;
  /** In this browser's language, for the rare words that are stored as text, such as a newcomer's name. */
  say(word: Word): string;
  clock(): Clock;
  /** Today in the words of the world's calendar. */
  date(): string | undefined;
  /** And in those of a calendar module, if the table has one. */
  moduleDate(): string | undefined;
  sighting(): Sighting | undefined;
  /** In milliseconds, the same for every user. Only differences mean anything. */
  serverTime(): number;
  /** In milliseconds, by this browser's own calendar. */
  realTime(): number;
  /** The choice that this browser sealed under a hash, as JSON. */
  keptChoice(hash: string): string | undefined;
  /** What this browser has to open the GM's secrets with. */
  keys(): Keys;
  users(): User[];
  /** Whose browser this is. For views alone, since rules run in the referee's. */
  self(): User;
  isOn(subsystem: string): boolean;
  /** A document's `flags.tesserae`, unchecked, with the secrets that this browser can open; undefined when it is gone. */
  flags(uuid: string): unknown;
  /** Of an actor, its public name. */
  nameOf(uuid: string): string | undefined;
  owns(user: User, uuid: string): boolean;
  /** The user may open at least the limited sheet of this actor. */
  sees(user: User, uuid: string): boolean;
  actor(uuid: string): ActorInfo | undefined;
  /** The sidebar's. With a kind, others may be left out, which spares the work in a large world. */
  actors(kind?: "played" | "groups"): ActorInfo[];
  /** The actors whose tokens this browser's user has targeted. */
  targets(): string[];
  /** Whom the game system itself has as the party: a group, or its members. */
  systemParty(): string[];
  /** The actors, unlinked tokens and users that hold records. */
  holders(): string[];
  /** Every document's flag `events`, as far as this browser can read it. */
  events(): { uuid: string; events: Tree }[];
  /** A compendium's actor, or a likeness. It has a face and facts, but no records, and nothing is written to it. */
  creature(uuid: string): Face | undefined;
  facts(uuid: string): Facts;
  gear(uuid: string): Gear[];
  /** The game system's own actor, for paths that the GM has typed. */
  liveActor(uuid: string): unknown;
  edits(uuid: string, sheetChange: SheetChange): SheetEdit[];
  /** The world's, and then those in compendiums, each with the title of the one that it is `from`. */
  rollTables(): { uuid: string; name: string; from?: string }[];
  /** As plain text, in which nothing has been rolled. */
  rowsOfTable(uuid: string): { from: number; to: number; text: string }[];
  livePlays(): Target[];
  /** Of a journal entry: a player was the last to write it, could write it, or neither. */
  playerHand(uuid: string): "wrote" | "may" | "none";
}

export interface Dice {
  roll(count: number, faces: number): Promise<number[]>;
  /** For dice that may be watched: by whoever sees the move, or by fewer. */
  rollOpenly(count: number, faces: number, audience?: Audience): Promise<number[]>;
  /** One of what is left, chosen now: undrawn things have no order that could leak. */
  pick<T>(items: readonly T[]): Promise<T>;
  /**
   * The plain text of a roll on one of Foundry's tables; "" if it is gone or gives nothing. With a `total`, that row is
   * read out and not used up. A text that is not `fresh` is rolled again, and its row stays in. `linked` is told of
   * the actors in the rows that came up.
   */
  draw(
    table: string,
    how?: { total?: number; fresh?: (text: string) => boolean; linked?: (actors: Link[]) => void },
  ): Promise<string>;
}

/** One of Foundry's tables, ready to be rolled. */
export interface RollTable {
  name: string;
  /** A row that has been drawn stays out. */
  usesUp: boolean;
  roll(): Promise<number>;
  rows: {
    id: string;
    from: number;
    to: number;
    isDrawn: boolean;
    /** Another table, to be rolled in its turn. */
    table?: string;
    actors?: Link[];
    /** Its plain text, with the rolls in it made. */
    read(): Promise<string>;
  }[];
}

export interface Post {
  id: string;
  by: User;
  summary: Phrase;
  audience: Audience;
  /** What the message is painted from; without one it is a plain notice. */
  card?: Target;
  /** A check's own data. */
  flags?: Tree;
}

/** The world as the referee writes it. */
export interface Store extends World {
  readonly version: string;
  newId(): string;
  readonly dice: Omit<Dice, "draw">;
  /** Undefined if it is gone. */
  rollTable(uuid: string): Promise<RollTable | undefined>;
  /** Tells the referee of something that is no part of the move. */
  warn(words: Phrase): void;
  uuidFor(lifetime: "play" | "check", id: string): string;
  /** The newest messages that may hold checks. */
  recentChecks(): string[];
  /** One atomic update of a document's `flags.tesserae`, with its secrets encrypted. */
  write(uuid: string, changes: readonly Change[]): Promise<void>;
  createPlay(id: string, title: Phrase, flags: Tree): Promise<void>;
  setLivePlays(plays: readonly Target[]): Promise<void>;
  /** Null while the play is still going. */
  writeChronicle(uuid: string, chronicle: Chronicle | null): Promise<void>;
  /** Told of a failure after a move has counted. The move stands, and the next tidy does the rest. */
  unfinished: (error: unknown) => void;
  /** Whether chat holds a card of it that all of these can read. */
  hasCard(target: Target, audience: Audience): boolean;
  /** Shows a whispered check's message to everyone. */
  makePublic(uuid: string, summary: Phrase): Promise<void>;
  /** Deletes a target's cards, but for the newest message. */
  dropBuriedCards(target: Target): Promise<void>;
  /** Does nothing if a message with that id exists. */
  post(post: Post): Promise<void>;
}

/** Whose character someone is: those of its owners who have it assigned or, if none has, all of them. */
export function playersOf(world: World, { uuid, userId }: Omit<Awaited, "name">): string[] {
  if (userId !== undefined) return [userId];
  const actor = uuid ? world.actor(uuid) : undefined;
  if (!actor || actor.players.length < 2) return actor?.players ?? [];
  const assigned = world.users().filter(({ id, character }) => character === actor.uuid && actor.players.includes(id));
  return assigned.length > 0 ? assigned.map(({ id }) => id) : actor.players;
}

/** Neither a group nor a transformed copy. */
export const isPerson = ({ members, original }: ActorInfo) => !members && !original;

/** Who is to act for someone: their players if any is online, otherwise the GMs. */
export function usersFor(world: World, someone: Omit<Awaited, "name">): User[] {
  const online = world.users().filter((each) => each.online);
  const own = playersOf(world, someone);
  const players = online.filter(({ id }) => own.includes(id));
  return players.length > 0 ? players : online.filter(({ isGM }) => isGM);
}

/** The GM may act for anyone, also for someone who is only a name or has been deleted. */
export function actsFor(world: World, user: User, uuid: string | null): boolean {
  return user.isGM || (uuid !== null && world.owns(user, uuid));
}
