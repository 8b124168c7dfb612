import { withPermission } from "../../common/rights.js";
import { button, el, fill } from "../api/dom.js";
import { i18n } from "../api/i18n.js";
import { mayConfigure, settings } from "../api/settings.js";
import { listen, state } from "../api/state.js";
import { currentTheme, fontSize, setFontSize, setTheme } from "./preferences.js";

const FONT_SIZES = { 12: "12 px", 16: "16 px", 20: "20 px", 24: "24 px" };
const LANGUAGES = { en: "English", de: "Deutsch", fr: "Français", ja: "日本語", ru: "Русский" };
const STEPS = { hour: 3600, day: 86_400, week: 604_800 };

const group = (name, control, hint) =>
  el(
    "div.setting",
    {},
    el("label", {}, el("span", {}, i18n.localize(name)), control),
    hint && el("p.hint", {}, i18n.localize(hint)),
  );

const checkbox = (selector, checked, set, name) =>
  el(`input${selector}`, { type: "checkbox", name, checked, onchange: ({ target }) => set(target.checked) });

function choice(selector, choices, value, set, name) {
  const option = ([key, label]) => el("option", { value: key, selected: key === String(value) }, i18n.localize(label));
  return el(
    `select${selector}`,
    { name, onchange: ({ target }) => set(target.value) },
    Object.entries(choices).map(option),
  );
}

function settingControl({ id, namespace, key, type, choices, range }) {
  const value = settings.get(namespace, key);
  const set = (chosen) => settings.set(namespace, key, type === Number ? Number(chosen) : chosen);
  if (type === Boolean) return checkbox("", value, set, id);
  if (choices) return choice("", choices, value, set, id);
  const onchange = ({ target }) => set(target.value);
  return el("input", { name: id, onchange, ...range, type: type === Number ? "number" : "text", value });
}

function moduleSettings() {
  const menus = [...settings.menus.values()].filter(({ restricted }) => !restricted || mayConfigure());
  const shown = [...settings.settings.values()].filter(
    ({ config, scope }) => config && (scope !== "world" || mayConfigure()),
  );
  const menu = ({ key, name, label = name, hint, type: Menu }) =>
    el(
      "div.setting",
      {},
      el("button", { type: "button", "data-menu": key, onclick: () => new Menu().render(true) }, i18n.localize(label)),
      hint && el("p.hint", {}, i18n.localize(hint)),
    );
  return [menus.map(menu), shown.map((config) => group(config.name ?? config.id, settingControl(config), config.hint))];
}

function gmSettings() {
  const { time } = globalThis.game;
  const permissions = settings.get("core", "permissions");
  const allow = (on) => settings.set("core", "permissions", withPermission(permissions, "MACRO_SCRIPT", on));
  const day = Math.floor(time.worldTime / STEPS.day) + 1;
  const hour = new Date((time.worldTime % STEPS.day) * 1000).toISOString().slice(11, 16);
  const advance = ([unit, seconds]) => button(`#advance-${unit}`, `+1 ${unit}`, () => time.advance(seconds));
  return [
    group(
      "Players may use script macros",
      checkbox("#script-macros", permissions.MACRO_SCRIPT?.includes(1) ?? true, allow),
    ),
    el("p#world-time", {}, `World time: day ${day}, ${hour}`),
    el("div.header-actions", {}, Object.entries(STEPS).map(advance)),
  ];
}

export function createSettings() {
  const element = el("section#settings.sidebar-tab.directory");
  const light = (on) => setTheme(on ? "light" : "dark");
  const reloading = (key) => (value) => settings.set("core", key, value).then(() => location.reload());
  const render = () =>
    fill(
      element,
      el("h4", {}, "Table"),
      group("Light theme", checkbox("#light-theme", currentTheme() === "light", light)),
      group("Font size", choice("#font-size", FONT_SIZES, fontSize(), setFontSize)),
      group("Language (reloads)", choice("#language", LANGUAGES, i18n.lang, reloading("language"))),
      group("Canvas off (reloads)", checkbox("#canvas-off", settings.get("core", "noCanvas"), reloading("noCanvas"))),
      mayConfigure() && gmSettings(),
      el("h4", {}, state.manifest.title ?? state.manifest.id),
      moduleSettings(),
    );
  listen("tab", (tab) => tab === "settings" && render());
  listen("settings", (id) => (id.startsWith("core.") || settings.settings.get(id).config) && render());
  return render();
}
