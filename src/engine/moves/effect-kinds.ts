/*
 * What a move can change besides our own flags. Each is addressed like a document: by a prefix, and then the UUID of
 * what it belongs to. The prefixes are stored in ledgers.
 */

export const EFFECT_KINDS = {
  /** World time. */
  time: { prefix: "time", words: "core.flag.worldTime", isOnActor: false },
  /** An actor's stored `system` and `items`. */
  sheet: { prefix: "Sheet.", words: "core.flag.sheet", isOnActor: true },
  /** Whether an actor is marked as defeated. */
  status: { prefix: "Status.", words: "core.flag.status", isOnActor: true },
  /** An actor that is yet to be made, by the id that it will have. */
  birth: { prefix: "Birth.", words: "core.flag.actor", isOnActor: false },
  /** One page of a journal entry, by the ids of both. */
  page: { prefix: "Page.", words: "core.flag.page", isOnActor: false },
  /** Which rows of a RollTable have been drawn. */
  drawn: { prefix: "Drawn.", words: "core.flag.drawn", isOnActor: false },
} as const;

export type EffectKind = keyof typeof EFFECT_KINDS;

export const TIME = EFFECT_KINDS.time.prefix;
export const SHEET = EFFECT_KINDS.sheet.prefix;
export const STATUS = EFFECT_KINDS.status.prefix;
export const BIRTH = EFFECT_KINDS.birth.prefix;
export const PAGE = EFFECT_KINDS.page.prefix;
export const DRAWN = EFFECT_KINDS.drawn.prefix;

const isKind = (name: string): name is EffectKind => name in EFFECT_KINDS;
const KINDS = Object.keys(EFFECT_KINDS).filter(isKind);

/** Undefined for a document's own flags. */
export function effectAt(address: string): { kind: EffectKind; uuid: string } | undefined {
  const kind = KINDS.find((each) => address.startsWith(EFFECT_KINDS[each].prefix));
  return kind && { kind, uuid: address.slice(EFFECT_KINDS[kind].prefix.length) };
}

/** The document that it is on: an actor for its sheet or status, and otherwise itself. */
export function documentAt(address: string): string {
  const effect = effectAt(address);
  return effect && EFFECT_KINDS[effect.kind].isOnActor ? effect.uuid : address;
}
