import { el, iconButton } from "../api/dom.js";
import { Hooks } from "../api/hooks.js";
import { announce } from "../api/state.js";

const TABS = {
  chat: ["fa-comments", "Chat"],
  combat: ["fa-hand-fist", "Combat tracker"],
  actors: ["fa-user", "Actors"],
  journal: ["fa-book-open", "Journal"],
  compendium: ["fa-book-atlas", "Compendium"],
  settings: ["fa-gears", "Settings"],
};

export function createSidebar(panels) {
  const buttons = Object.entries(TABS).map(([tab, [icon, label]]) =>
    iconButton("", `fa-solid ${icon}`, label, () => sidebar.changeTab(tab), { "data-tab": tab }),
  );
  const show = (tab) => {
    for (const [name, panel] of Object.entries(panels)) panel.hidden = name !== tab;
    for (const button of buttons) button.ariaPressed = String(button.dataset.tab === tab);
  };
  const sidebar = {
    element: el("aside#sidebar", {}, el("nav#sidebar-tabs", {}, buttons), Object.values(panels)),
    tabGroups: { primary: "chat" },
    expanded: true,
    expand() {},
    changeTab(tab) {
      if (!panels[tab]) throw new Error(`The stand-in has no sidebar tab "${tab}".`);
      if (tab === sidebar.tabGroups.primary) return;
      sidebar.tabGroups.primary = tab;
      show(tab);
      announce("tab", tab);
      Hooks.callAll("changeSidebarTab", { tabName: tab, element: panels[tab] });
    },
  };
  show("chat");
  return sidebar;
}
