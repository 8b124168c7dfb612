// All that the quick fights share.
export { remember } from "../parts/combat/memory";
export { enlist, type Orders } from "../parts/combat/muster";
export { combatPlay, type CombatMove } from "../parts/combat/play";
export { resolveEntries, resolveMark, resolveStep } from "../parts/combat/resolve";
export { COMBAT_WINDOW, combatSubsystem, musterOf, type Mustering } from "../parts/combat/setup";
export {
  combatEntries,
  commonOptions,
  fighterSchema,
  GRADES,
  isAutomatic,
  isDecided,
  isIn,
  isPlayed,
  mayPlay,
  MOST_SIDES,
  opponentsOf,
  PARTY_SIDE,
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
