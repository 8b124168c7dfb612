// The token tools, to which modules add their own.
import { canvas } from "../api/canvas.js";
import { el, fill, iconButton } from "../api/dom.js";
import { Hooks } from "../api/hooks.js";
import { i18n } from "../api/i18n.js";
import { state } from "../api/state.js";

const selected = () => canvas.tokens?.controlled.map((token) => token.document) ?? [];

function coreControls() {
  const selectAll = () => canvas.tokens?.placeables.forEach((token) => token.control({ releaseOthers: false }));
  const hide = () => selected().forEach((token) => token.update({ hidden: !token.hidden }));
  const remove = () => selected().forEach((token) => token.delete());
  const gmButton = { button: true, visible: state.user.isGM };
  const tools = [
    { name: "select", title: "Select tokens", icon: "fa-solid fa-expand" },
    { name: "target", title: "Target tokens", icon: "fa-solid fa-bullseye" },
    { name: "selectAll", title: "Select all", icon: "fa-solid fa-object-group", button: true, onChange: selectAll },
    { name: "hide", title: "Hide or show selected", icon: "fa-solid fa-eye-slash", ...gmButton, onChange: hide },
    { name: "remove", title: "Delete selected", icon: "fa-solid fa-trash", ...gmButton, onChange: remove },
  ];
  const record = Object.fromEntries(tools.map((tool, order) => [tool.name, { ...tool, order }]));
  return { tokens: { name: "tokens", title: "Tokens", order: 0, activeTool: "select", tools: record } };
}

export function createControls() {
  state.tool = "select";
  const use = (tool, event) => {
    if (tool.toggle) tool.active = !tool.active;
    else if (!tool.button) state.tool = tool.name;
    if (!tool.button) controls.render();
    tool.onChange?.(event, tool.toggle ? tool.active : true);
  };
  const draw = (tool) =>
    iconButton(".tool", tool.icon, i18n.localize(tool.title), (event) => use(tool, event), {
      "data-tool": tool.name,
      "aria-pressed": !tool.button && String(tool.toggle ? Boolean(tool.active) : state.tool === tool.name),
    });
  const controls = {
    element: el("nav#scene-controls", { "aria-label": "Token tools" }),
    controls: {},
    /** Only a reset asks the modules again. */
    async render({ reset = false } = {}) {
      if (reset) Hooks.callAll("getSceneControlButtons", (controls.controls = coreControls()));
      const tools = Object.values(controls.controls.tokens.tools).filter(({ visible }) => visible !== false);
      fill(controls.element, tools.sort((a, b) => a.order - b.order).map(draw));
    },
  };
  return controls;
}
