// All that the quick fights share.
export { fightOffer, meetingEntries, partingFrom } from "../parts/combat/meeting";
export { remember } from "../parts/combat/memory";
export { enlist, type Orders } from "../parts/combat/muster";
export { combatPlay, type CombatMove } from "../parts/combat/play";
export { resolveEntries, resolveMark, resolveStep } from "../parts/combat/resolve";
export { COMBAT_WINDOW, combatSubsystem, musterOf, type Mustering } from "../parts/combat/setup";
export { GRADES } from "../parts/combat/grades";
export {
  MOST_SIDES,
  PARTY_SIDE,
  combatEntries,
  commonOptions,
  fighterSchema,
  isAutomatic,
  isDecided,
  isIn,
  isPlayed,
  mayPlay,
  opponentsOf,
  putOut,
  sideName,
  sideSchema,
  sidesIn,
  standing,
  traitsIn,
  type Fighter,
  type Kit,
  type Recruit,
} from "../parts/combat/state";
export { combatView, type Dressing } from "../parts/combat/view";
export { hasFallen, isFighting } from "../parts/combat/whereabouts";
