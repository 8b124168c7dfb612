import type { Schema } from "../input";
import type { Word } from "../phrase";
import type { Offer, Viewer } from "../view/scope";
import type { Target } from "./procedure";

export type Side = "friendly" | "neutral" | "hostile";

/** Someone whom the user has pointed at: a token, a combatant, a member of the party or a typed name. */
export interface Pick {
  name: string;
  uuid: string | null;
  side: Side;
}

/** Someone who was pointed at, and does not take part. The reason is a key of `core.leftOut.why`. */
export interface LeftOut {
  name: string;
  why: "hidden" | "empty" | "departed" | "fallen" | "character" | "notCharacter" | "noActor" | "placed";
}

export type Source = "selected" | "targeted" | "tracked" | "party";

export const WITH_HIDDEN = { withHidden: true };

/**
 * What a window knows beyond the world: where its user is pointing. A group is given as its members, and a transformed
 * actor as the original. Hidden tokens are left out, unless asked for.
 */
export interface Client extends Viewer {
  /** Ask for the hidden ones only where a hidden token keeps what comes of it from the table. */
  selected(which?: { withHidden: boolean }): Pick[];
  targeted(): Pick[];
  tracked(): Pick[];
  party(): Pick[];
  /** Whom each of those has left out. */
  leftOut(source: Source, which?: { withHidden: boolean }): LeftOut[];
  /** With no window to name them in, such as for a macro: is told of all who were left out. */
  onLeftOut?: (leftOut: readonly LeftOut[]) => void;
  /** The actor assigned to this user, or their heir. */
  character(): string | undefined;
  /** Lets the page paint in the middle of a long act. */
  breathe: () => Promise<void>;
  /** For text that leaves Foundry, or is read from outside. */
  say: (word: Word) => string;
  /** Puts plain text on the clipboard, and says so. */
  copy: (text: string) => Promise<void>;
  /** Hands the user a text file. */
  save: (name: string, type: string, text: string) => void;
  /** For an act that makes a move out of what it was given, such as a file. */
  send: (offer: Offer) => Promise<unknown>;
  /** Puts the macro of a subsystem or of one of its acts on the hotbar. What stands in the way is said, and not thrown. */
  pin: (macro: string) => Promise<void>;
  scene(): { uuid: string; name: string } | undefined;
}

/** A change to one window's own draft, such as a tab or a set-up. It is never sent. */
export interface Act<Draft, Payload = unknown> {
  payload: Schema<Payload>;
  run(draft: Draft, payload: Payload, client: Client, subject: string): void | Promise<void>;
  /** Runs once the acts that were asked for during `run` have had their turns, such as the keys pressed meanwhile. */
  after?(draft: Draft): void;
}

export function actsOf<Draft>() {
  return <Payload>(act: Act<Draft, Payload>): Act<Draft> => act;
}

/** A subsystem's window. Its template is `<subsystem>/window`. */
export interface Screen<Draft = object, Options = unknown> {
  /** A window is only as tall as what it shows, up to this. */
  size: { width: number; height: number };
  /** What `api.open` accepts. */
  options: Schema<Options>;
  /** Called each time the macro is pressed. `earlier` is the draft of the time before, if there was one. */
  open(client: Client, options: Options, earlier: Draft | undefined): Draft;
  /** The options that open the window on a given check, record or play of this subsystem. */
  optionsFor?(client: Client, target: Target): object;
  /**
   * The part of the draft that outlasts a reload, and comes back within `earlier`: what `of` finds still unsent, or
   * without it all that the schema names, until a play is begun. With `isLasting` it has no limit of age or size.
   */
  keeping?: {
    schema: Schema<Partial<NoInfer<Draft>>>;
    isLasting?: boolean;
    of?(draft: NoInfer<Draft>, client: Client): object | undefined;
  };
  acts: Record<string, Act<NoInfer<Draft>>>;
  /** Called when a move sent from this window has been accepted. The draft may have changed since it was `sent`. */
  moved?(draft: NoInfer<Draft>, move: string, client: Client, sent: Offer): void;
  view(client: Client, draft: Draft): object;
}

export function screen<Draft extends object, Options>(definition: Screen<Draft, Options>): Screen {
  return definition;
}
