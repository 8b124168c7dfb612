// The menu in a V2 window's header: a dropdown in the window on generation 13, a context menu on 14.
import { openMenu, passes } from "./context-menu.js";
import { el, icon, iconButton } from "./dom.js";
import { i18n } from "./i18n.js";
import { state } from "./state.js";

function run(app, { action, onClick }, event, target) {
  if (onClick) return onClick(event);
  const handler = app.options.actions[action];
  return (handler?.handler ?? handler)?.call(app, event, target);
}

function dropdown(app, controls) {
  const item = (control) => {
    const onclick = (event) => {
      // Or the window would run the action a second time.
      event.stopPropagation();
      menu.hidden = true;
      run(app, control, event, event.currentTarget);
    };
    const label = el("span.control-label", {}, i18n.localize(control.label));
    const button = el("button.control", { type: "button" }, icon(control.icon), label);
    return el("li.header-control", { "data-action": control.action, onclick }, button);
  };
  const menu = el("menu.controls-dropdown", { hidden: true }, controls.map(item));
  app.window.header.after(menu);
  return () => (menu.hidden = !menu.hidden);
}

function contextMenu(app, controls) {
  const entries = controls.map((control) => ({
    label: control.label,
    icon: control.icon,
    visible: control.visible,
    onClick: (event, target) => run(app, control, event, target),
  }));
  return (event) => openMenu(entries, event.currentTarget, event);
}

export function drawControls(app, controls) {
  const { document } = app.options;
  const shown = controls.filter(
    ({ visible, ownership }) =>
      (state.generation >= 14 || passes(visible)) &&
      (!ownership || !document || document.testUserPermission(state.user, ownership)),
  );
  if (!shown.length) return;
  const toggle = (state.generation >= 14 ? contextMenu : dropdown)(app, shown);
  app.window.close.before(
    iconButton(".header-control", "fa-solid fa-ellipsis-vertical", "Toggle controls", toggle, {
      "data-action": "toggleControls",
    }),
  );
}
