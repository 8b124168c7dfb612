// Defining a subsystem, its moves and its views.
export { entryAt, same, valueAt, type Tree } from "../engine/change";
export { procedureNamed } from "../engine/definition/catalog";
export { defineCheck, definePlay, defineRecord, defineSubsystem } from "../engine/definition/define";
export { NOBODY, outcomesAbout, outcomesInPlay, type Outcome } from "../engine/definition/outcomes";
export type { OutcomeKinds } from "../engine/definition/outcomes";
export {
  HOUSE_RULE,
  NO_PAYLOAD,
  THE_GM,
  address,
  defineStart,
  followedBy,
  inSecret,
  isGM,
  movesOf,
  sealing,
  targetAt,
  type Automatic,
  type Awaited,
  type Chronicle,
  type Due,
  type Move,
  type MoveName,
  type Page,
  type Scope,
  type Tools,
  type Turn,
} from "../engine/definition/procedure";
export type { Subsystem } from "../engine/definition/subsystem";
export { hashOf } from "../engine/hash";
export { keySchema, keyed, uuidSchema, type Schema } from "../engine/input";
export { LIMITS } from "../engine/limits";
export { isTaken } from "../engine/moves/causes";
export { PAGE } from "../engine/moves/effect-kinds";
export { attempt, clipped, phrase, phraseSchema, refuse, wordSchema, type Phrase, type Word } from "../engine/phrase";
export { begunPlays, load, loadTarget, recordOf, running } from "../engine/storage/load";
export { type FollowUp, type FollowUps } from "../engine/view/follow-ups";
export {
  look,
  offerOn,
  offerToStart,
  viewScopeOf,
  type Offer,
  type ViewScope,
  type Viewer,
} from "../engine/view/scope";
export { CAMPAIGN, USER, actsFor, type Dice, type Link, type World } from "../engine/world";
export * as v from "./schemas";
