// Who someone is, and what their sheet says.
export {
  ABILITIES,
  type Ability,
  type Facts,
  type RestLimits,
  type SheetChange,
  type Tradition,
} from "../engine/facts";
export { isPerson, playersOf, usersFor } from "../engine/world";
export { BOND_ICONS, bonds, type Occasioned, type Remark, type Visit, type Visitor } from "../parts/people/bonds";
export { consequencesOf, consequencesView, factsWithMarks, marksOn } from "../parts/people/consequences";
export {
  bandSchema,
  bandsIn,
  bandsListed,
  bandsStillIn,
  bandsText,
  bandsTold,
  leftOutOf,
  membersOfBands,
  withOneMore,
  type Band,
} from "../parts/people/creatures";
export { crowdWords } from "../parts/people/crowd";
export { fallOf, someone } from "../parts/people/falls";
export { isSamePerson, listedIn, namesIn, onePerson, quoted } from "../parts/people/names";
export { hasDeparted, heirOf, isGone, partyOf, playedParty, wholeParty } from "../parts/people/party";
export {
  actorFrom,
  actorView,
  charactersIn,
  currentName,
  isFriend,
  isKnownTo,
  isPcActor,
  isSameOne,
  isSameText,
  isUnique,
  knownView,
  mustBeDistinct,
  numbered,
  orUuid,
  searchText,
  ownName,
  owner,
  peopleIn,
  personFrom,
  personNamed,
  personNamedByPlayer,
  personSchema,
  personView,
  presentName,
  spread,
  unnumbered,
  whoEntries,
  type Person,
  type PersonView,
} from "../parts/people/person";
export { nextAround, playerControl, playerMeant, userName } from "../parts/people/players";
export {
  HIGHEST_SCORE,
  abilityName,
  scoreOn,
  scoreSchema,
  scoresFrom,
  scoresSchema,
  scoresView,
} from "../parts/people/scores";
export { factOf, factsView, isOwner } from "../parts/people/sheet";
