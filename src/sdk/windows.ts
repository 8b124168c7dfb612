// A subsystem's window, and what windows are made of.
export { actsOf, screen, WITH_HIDDEN, type Client, type Pick } from "../engine/definition/screen";
export { livePanels, panel } from "../engine/view/panel";
export {
  actorOptions,
  castActs,
  casting,
  castOptions,
  castScreen,
  castView,
  firstActor,
  mineIn,
  type Casting,
} from "../parts/people/cast";
export { parseNames, rosterOf, type Roster } from "../parts/people/roster";
export { leftOutWords } from "../parts/people/left-out";
export { choose, NOT_CHARACTERS, NOT_FALLEN, type Bar } from "../parts/people/selection";
export { gaugeView } from "../parts/windows/gauge";
export { layOut } from "../parts/windows/graph";
export { setupActs, setupMoved, setupOrPlays, type SettingUp } from "../parts/windows/setup";
export { tabsOf } from "../parts/windows/tabs";
