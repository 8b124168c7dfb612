/*
 * Tesserae's API, as it ships in `types/tesserae.d.ts`. It needs no other declarations.
 */

/** `procedure@uuid`, such as `circle@Actor.abc`. The campaign's own records are at `procedure@world`. */
export type Address = string;

export interface View {
  at: Address;
  title: string;
  ended: boolean;
  /** The names of those who are being waited for. */
  awaited: string[];
  state: unknown;
}

export interface Clock {
  /** World time, in seconds. */
  now: number;
  week: number;
  /** A phase such as `full`. */
  moon: string | null;
  secondsPerDay: number;
  daysPerWeek: number;
  weeksPerMoon: number;
  daysPerYear: number;
}

export interface Window {
  close(): Promise<unknown>;
}

/** With any id, move and option. A refusal rejects with an `Error` that gives the reason in words. */
export interface UncheckedApi {
  readonly subsystems: readonly string[];
  open(id?: string, options?: object): Promise<Window | undefined>;
  /** All that is on record about one actor; by default, the selected one. */
  character(uuid?: string): Promise<Window>;
  start(id: string, options?: object): Promise<Address>;
  /** One of the single acts that have a macro, such as `dream`, for whoever is selected. */
  act(name: string): Promise<void>;
  /** Puts a set-up on the GM's shelf, and gives an id that `start` takes. The option `shelfName` names it. */
  prepare(id: string, options?: object): Promise<string>;
  /** Adds a GM's own procedure, or several, from JSON or from what that parses to. Gives the id of the first. */
  importProcedure(json: string | object, options?: { replace?: boolean }): Promise<`tesserae_${string}`>;
  /** What needs this user now, most urgent first. */
  due(): Promise<string[]>;
  /** The players' account of what has happened; by default, since the last recap. */
  recap(options?: {
    since?: "last" | "before" | "start";
    party?: string;
    person?: string;
    subsystem?: string;
  }): Promise<string>;
  /** Those that are running, newest first. */
  plays(): Address[];
  move(at: Address, move: string, options?: { subject?: string; [field: string]: unknown }): Promise<void>;
  view(at: Address): Promise<View>;
  /** The moves that this user may make there now. `payloads` are what its buttons send, if they send anything of their own. */
  moves(at: Address): Promise<{ move: string; subject: string; payloads: object[] }[]>;
  undo(at: Address): Promise<void>;
  facts(uuid: string): Promise<object>;
  clock(): Clock;
  registerSystem(id: string, system: object): Promise<void>;
  selfTest(): Promise<{ ok: boolean; report: string; probes: readonly object[] }>;
}

export type PlayHook = (at: Address, about: { subsystem: string; procedure: string }) => void;

/** Fired in every browser. */
export interface TesseraeHooks {
  "tesserae.playStarted": PlayHook;
  "tesserae.playMoved": PlayHook;
  "tesserae.playEnded": PlayHook;
}
