import { attempt, type Word } from "../phrase";
import { isAmong, TABLE, type Audience } from "../secrets/audience";
import { load, running, type Loaded } from "../storage/load";
import type { Viewer } from "../view/scope";
import type { World } from "../world";

/** An actor with the name that the table knows it by, or just a name. */
export interface Someone {
  name: string;
  uuid: string | null;
}

interface Fall {
  /** Who did it or, where the rules name nobody, all who were still standing against them. */
  by: Someone[];
  /** Those on their side who lived, and have yet to learn from it. */
  comrades: Someone[];
  /** What kind of foe it was. */
  foe: string;
}

/** Whom an outcome befell, where that is nobody in particular. */
export const NOBODY: Someone = { name: "", uuid: null };

/** What a subsystem may ask of a person's consequences. */
export const MARKS = ["injured", "sick", "tired", "drunk", "drugged"] as const;
export type Mark = (typeof MARKS)[number];

export const ENDS = ["heals", "due", "kills"] as const;

/** What stays on a person's list of consequences. */
export interface Lasting {
  marks?: Mark[];
  /** How it ends: after so many days, at a moment of world time, or after a number of days that is in a box. */
  term?: { end: (typeof ENDS)[number]; days?: number; until?: number; secretDays?: string };
}

/** What each kind of outcome says beyond whom it befell. Another module can add its own kinds. */
export interface OutcomeKinds {
  /** Out of a fight that is over, and not known to be dead. */
  downed: Fall & { aftermath?: Lasting & { what: Word } };
  died: Fall;
  wounded: Lasting & { wound: Word };
  /** Is under a condition, for as long as this is reported. */
  afflicted: Lasting & { what: Word };
  /**
   * Anything else that is worth remembering, as a sentence. It stays on the timeline when it is no longer reported, unless
   * `isFact`. An empty text takes it back.
   */
  happened: { text: Word; others?: Someone[]; isFact?: boolean };
  /** Is bound to someone. `as` is what they are to this person, and `text` a sentence on how that came about. */
  tied: { other: Someone; as: Word; text: Word };
  /** A night's sleep. */
  rested: object;
  /** Is in camp, and may sleep. */
  camped: object;
  prayed: object;
  /** Means to have a night out. */
  wentOut: object;
  /** Is under the influence now. */
  drunk: object;
  /** Has had a night of drink. */
  drank: object;
  /** Has spent freely, and nobody has said how much. */
  spent: { on: Word };
  gainedBoon: Lasting & { what: Word };
  gotIntoTrouble: Lasting & { what: Word };
  /** Something that they tried went badly. */
  failed: { deed: string };
  /** Has a tie to someone. Without `as`, it is in the players' words and of no known kind. */
  met: { other: Someone; as?: "friend" | "favour"; note: string };
  /** Made one friend, and named several. */
  metOneOf: { names: string[]; note: string };
  /** The party faces someone. `meeting` names this occasion to all who take it further. */
  encountered: { meeting: string; isShared: boolean; party: Someone[]; others: Someone[] };
  /** What came of that meeting is over. */
  parted: { meeting: string };
  /** The party's foes have lost some of their own, and these fight on. */
  wavering: { others: Someone[] };
  /** Has lost heart in the fight at that address. */
  broke: { fight: string; conduct: "flees" | "yields" };
  levied: { army: string; soldiers: number };
}

export type OutcomeKind = keyof OutcomeKinds;

/** A fact that a check, record or play reports. Other subsystems know it by nothing else. */
export type Outcome<Kind extends OutcomeKind = OutcomeKind> = {
  [Each in Kind]: OutcomeKinds[Each] & {
    kind: Each;
    who: Someone;
    /** Tells it from an earlier one of its kind on the same card, such as last week's. */
    occasion?: string | number;
    /** Its sentence on the timeline, in place of the usual one for its kind. */
    told?: Word;
    /** World time, where the state knows it. */
    at?: number;
    /** By default, whoever sees the card. */
    audience?: Audience;
  };
}[Kind];

/** They are worked out from the state, so an undo takes them back with it. */
export function outcomesOf<State>(
  { world, user }: Viewer,
  { procedure, target, state, head }: Loaded<State>,
): Outcome[] {
  const all = procedure.outcomes?.({ world, user, target, state, ended: head.ended }) ?? [];
  return all.filter(({ audience = TABLE }) => isAmong(user, audience));
}

export function ofKind<Kind extends OutcomeKind>(outcomes: readonly Outcome[], kind: Kind): Outcome<Kind>[] {
  const isOfKind = (outcome: Outcome): outcome is Outcome & Outcome<Kind> => outcome.kind === kind;
  return outcomes.filter(isOfKind);
}

function recordsOn(world: World, uuid: string): Loaded[] {
  return world.catalog.procedures.flatMap((each) => {
    if (!each.outcomes || !world.isOn(each.subsystem)) return [];
    return (each.lifetime === "record" && each.home === "actor" && attempt(() => load(world, each, uuid)).value) || [];
  });
}

/** What the running plays report. */
export function outcomesInPlay<Kind extends OutcomeKind>(viewer: Viewer, kind: Kind): Outcome<Kind>[] {
  const { world } = viewer;
  const plays = world.catalog.procedures.flatMap((each) =>
    each.lifetime === "play" && each.outcomes && world.isOn(each.subsystem) ? running(world, each) : [],
  );
  return ofKind(
    plays.flatMap((each) => attempt(() => outcomesOf(viewer, each)).value ?? []),
    kind,
  );
}

/** What the running plays, and an actor's own records, report of that actor. */
export function outcomesAbout<Kind extends OutcomeKind>(viewer: Viewer, uuid: string, kind: Kind): Outcome<Kind>[] {
  const own = recordsOn(viewer.world, uuid).flatMap((each) => attempt(() => outcomesOf(viewer, each)).value ?? []);
  return [...outcomesInPlay(viewer, kind), ...ofKind(own, kind)].filter(({ who }) => who.uuid === uuid);
}
