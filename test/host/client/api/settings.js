import { hasPermission } from "../../common/rights.js";
import { ApplicationV2 } from "./application.js";
import { Hooks } from "./hooks.js";
import { announce, listen, state } from "./state.js";

const registered = new Map();
const menus = new Map();

function configOf(namespace, key) {
  const config = registered.get(`${namespace}.${key}`);
  if (!config) throw new Error(`"${namespace}.${key}" is not a registered game setting.`);
  return config;
}

const ownerOf = ({ scope }) => (scope === "user" ? state.userId : null);
const stored = (config) => state.world.settings.find(({ key, user }) => key === config.id && user === ownerOf(config));

function read(config) {
  const json = config.scope === "client" ? localStorage.getItem(config.id) : stored(config)?.value;
  const value = json == null ? config.default : JSON.parse(json);
  return value !== null && [String, Number, Boolean].includes(config.type) ? config.type(value) : value;
}

function changed(config, options, userId) {
  announce("settings", config.id);
  try {
    config.onChange?.(read(config), options, userId);
  } catch (error) {
    reportError(error);
  }
}

listen("Setting", (setting, action, options, userId) => {
  const config = registered.get(setting.key);
  if (config && action !== "delete" && setting.user === ownerOf(config)) changed(config, options, userId);
});

export const settings = {
  settings: registered,
  menus,

  get storage() {
    return new Map([
      ["client", localStorage],
      ["world", state.collections.settings],
    ]);
  },

  register(namespace, key, data) {
    if (!namespace || !key) throw new Error("A setting needs a namespace and a key.");
    const id = `${namespace}.${key}`;
    const scope = ["world", "user"].includes(data.scope) ? data.scope : "client";
    registered.set(id, { ...data, default: data.default ?? null, id, namespace, key, scope });
  },

  registerMenu(namespace, key, data) {
    if (!(data.type?.prototype instanceof ApplicationV2)) throw new Error("A menu's type must extend ApplicationV2.");
    menus.set(`${namespace}.${key}`, { ...data, namespace, key: `${namespace}.${key}` });
  },

  get: (namespace, key) => read(configOf(namespace, key)),

  async set(namespace, key, value, options = {}) {
    const config = configOf(namespace, key);
    const json = JSON.stringify(value === undefined ? config.default : value);
    if (config.scope === "client") {
      if (localStorage.getItem(config.id) === json) return read(config);
      localStorage.setItem(config.id, json);
      changed(config, options, state.userId);
      Hooks.callAll("clientSettingChanged", config.id, read(config), options);
      return read(config);
    }
    if (!state.ready) throw new Error("A world or user setting may not be set before the game is ready.");
    const { Setting } = state.classes;
    const _id = stored(config)?._id;
    if (_id) await Setting.updateDocuments([{ _id, value: json }], options);
    else await Setting.create({ key: config.id, value: json, user: ownerOf(config) }, options);
    return read(config);
  },
};

export const mayConfigure = () => hasPermission(state.world, state.user._source, "SETTINGS_MODIFY");
