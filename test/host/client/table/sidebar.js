import { el, iconButton } from "../api/dom.js";
import { Hooks } from "../api/hooks.js";
import { announce } from "../api/state.js";
import { startsExpanded } from "./preferences.js";

const TABS = {
  chat: ["fa-comments", "Chat"],
  combat: ["fa-hand-fist", "Combat tracker"],
  actors: ["fa-user", "Actors"],
  journal: ["fa-book-open", "Journal"],
  compendium: ["fa-book-atlas", "Compendium"],
  settings: ["fa-gears", "Settings"],
};

/** A click on a tab expands it. A call of `changeTab` does not. */
export function createSidebar(panels) {
  const open = (tab) => {
    sidebar.changeTab(tab);
    sidebar.expand();
  };
  const buttons = Object.entries(TABS).map(([tab, [icon, label]]) =>
    iconButton("", `fa-solid ${icon}`, label, () => open(tab), { "data-tab": tab }),
  );
  const toggle = iconButton("#sidebar-toggle", "fa-solid fa-caret-right", "Collapse or expand", () =>
    sidebar.toggleExpanded(),
  );
  const draw = () => {
    const tab = sidebar.expanded && sidebar.tabGroups.primary;
    sidebar.element.classList.toggle("collapsed", !sidebar.expanded);
    for (const [name, panel] of Object.entries(panels)) panel.hidden = name !== tab;
    for (const button of buttons) button.ariaPressed = String(button.dataset.tab === tab);
    announce("tab", tab);
  };
  const sidebar = {
    element: el("aside#sidebar", {}, el("nav#sidebar-tabs", {}, buttons, toggle), Object.values(panels)),
    tabGroups: { primary: "chat" },
    popouts: {},
    expanded: startsExpanded(),
    expand: () => sidebar.toggleExpanded(true),
    collapse: () => sidebar.toggleExpanded(false),
    toggleExpanded(expanded = !sidebar.expanded) {
      if (expanded === sidebar.expanded) return;
      sidebar.expanded = expanded;
      draw();
      Hooks.callAll("collapseSidebar", globalThis.ui.sidebar, !expanded);
    },
    changeTab(tab) {
      if (!panels[tab]) throw new Error(`The stand-in has no sidebar tab "${tab}".`);
      if (tab === sidebar.tabGroups.primary) return;
      sidebar.tabGroups.primary = tab;
      draw();
      Hooks.callAll("changeSidebarTab", { tabName: tab, element: panels[tab] });
    },
  };
  draw();
  return sidebar;
}
