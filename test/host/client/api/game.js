// The `game` global, which fills in stages as Foundry's does: no documents and no user until `setup`.
import { TYPES } from "../../common/schema.js";
import { canvas } from "./canvas.js";
import { Collection } from "./collection.js";
import { socket } from "./connection.js";
import { Hooks } from "./hooks.js";
import { i18n } from "./i18n.js";
import { keybindings } from "./keyboard.js";
import { Pack } from "./packs.js";
import { modeSetting, rollModes } from "./roll-modes.js";
import { settings } from "./settings.js";
import { report, state } from "./state.js";
import { strict, strictTree } from "./strict.js";

const COLLECTIONS = [
  "users",
  "folders",
  "actors",
  "scenes",
  "combats",
  "journal",
  "tables",
  "macros",
  "messages",
  "packs",
];
// Added by other modules and systems, so undefined without them.
const FOREIGN = ["dice3d", "seasonsStars", "pf2e", "dnd5e", "ose", "shadowdark", "babele"];
const BUILDS = { 13: 351, 14: 367 };

const MONTHS = Object.entries({
  January: 31,
  February: 28,
  March: 31,
  April: 30,
  May: 31,
  June: 30,
  July: 31,
  August: 31,
  September: 30,
  October: 31,
  November: 30,
  December: 31,
});

class Users extends Collection {
  get activeGM() {
    const gms = this.filter((user) => user.active && user.isGM);
    return gms.sort((a, b) => b.role - a.role || a.id.localeCompare(b.id))[0] ?? null;
  }

  get players() {
    return this.filter((user) => !user.isGM);
  }
}

class Scenes extends Collection {
  get active() {
    return this.find((scene) => scene.active);
  }

  get viewed() {
    return canvas.scene ?? undefined;
  }

  get current() {
    return canvas.ready ? this.viewed : this.active;
  }
}

class Combats extends Collection {
  get active() {
    return this.find(({ active, scene }) => active && (!scene || scene === state.collections.scenes.current));
  }

  get viewed() {
    return this.active ?? this.find(({ scene }) => !scene || scene === state.collections.scenes.current) ?? null;
  }
}

export function loadDocuments() {
  const kinds = { users: Users, scenes: Scenes, combats: Combats };
  for (const [type, { collection }] of Object.entries(TYPES)) {
    if (!collection) continue;
    const documents = state.world[collection].map((source) => [source._id, new state.classes[type](source)]);
    state.collections[collection] = new (kinds[collection] ?? Collection)(documents);
  }
  state.collections.packs = new Collection(state.packs.map((pack) => [pack.id, new Pack(pack)]));
  state.user = state.collections.users.get(state.userId);
}

function clock() {
  let previous;
  const time = {
    get worldTime() {
      return settings.get("core", "time");
    },
    get serverTime() {
      return Date.now();
    },
    calendar: strictTree("game.time.calendar", {
      days: { daysPerYear: 365, hoursPerDay: 24, minutesPerHour: 60, secondsPerMinute: 60 },
      years: { yearZero: 0 },
      months: { values: MONTHS.map(([name, days]) => ({ name, days })) },
    }),
    // Without leap years.
    get components() {
      const days = Math.floor(time.worldTime / 86_400);
      const year = Math.floor(days / 365);
      let [month, dayOfMonth] = [0, days - 365 * year];
      while (dayOfMonth >= MONTHS[month][1]) dayOfMonth -= MONTHS[month++][1];
      return { year, month, dayOfMonth };
    },
    advance: (seconds, options) => time.set(time.worldTime + seconds, options),
    set: (seconds, options) => settings.set("core", "time", seconds, options),
  };
  const onChange = (now, options, userId) => {
    const delta = now - previous;
    previous = now;
    Hooks.callAll("updateWorldTime", now, delta, options, userId);
  };
  settings.register("core", "time", { scope: "world", type: Number, default: 0, onChange });
  previous = time.worldTime;
  return time;
}

async function copyPlainText(text) {
  report.clipboard = text;
  // An insecure origin has no clipboard, and a page without focus is refused it.
  await navigator.clipboard?.writeText(text).catch(() => {});
}

const ACTOR_TYPES = {
  dnd5e: ["character", "encounter", "group", "npc", "vehicle"],
  shadowdark: ["Player", "NPC", "Light"],
};

export function createGame() {
  const { generation, manifest, world, userId } = state;
  const version = `${generation}.${BUILDS[generation]}`;
  settings.register("core", "noCanvas", { type: Boolean, default: false });
  settings.register("core", "language", { type: String, default: "en" });
  settings.register("core", modeSetting(), { type: String, default: rollModes()[0].value });
  settings.register("core", "permissions", { scope: "world", type: Object, default: {} });
  if (world.system === "dnd5e")
    settings.register("dnd5e", "rulesVersion", { scope: "world", type: String, default: "modern" });
  const services = { settings, keybindings, i18n, socket, time: clock(), clipboard: { copyPlainText } };
  const game = {
    view: "game",
    version,
    userId,
    release: strict("game.release", { generation, build: BUILDS[generation], version }),
    world: strict("game.world", { id: world.id, title: "Stand-in table" }),
    system: strict("game.system", {
      id: world.system,
      title: world.system,
      version: world.system === "dnd5e" ? "5.3.3" : "1.0.0",
    }),
    documentTypes: { Actor: ["base", ...(ACTOR_TYPES[world.system] ?? ["character", "npc"])] },
    modules: new Collection([manifest, ...state.others].map((each) => [each.id, { ...each, active: true }])),
    get ready() {
      return Boolean(state.ready);
    },
    get user() {
      return state.user ?? null;
    },
    get combat() {
      return state.collections.combats?.viewed ?? null;
    },
  };
  for (const [name, service] of Object.entries(services)) game[name] = strict(`game.${name}`, service);
  for (const name of COLLECTIONS) Object.defineProperty(game, name, { get: () => state.collections[name] });
  return strict("game", game, FOREIGN);
}
