// What exists before a module's code is loaded. Deprecated globals are left out on purpose.
import * as constants from "../../common/constants.js";
import * as utils from "../../common/utils.js";
import * as actors from "./actors.js";
import { ApplicationV2, instances } from "./application.js";
import { canvas, PreciseText } from "./canvas.js";
import { Collection } from "./collection.js";
import { Document } from "./document.js";
import * as documents from "./documents.js";
import { enrichers, TextEditor } from "./enrich.js";
import { FilePicker } from "./file-picker.js";
import { Hooks } from "./hooks.js";
import { i18n } from "./i18n.js";
import { ForcedDeletion, ForcedReplacement } from "./operators.js";
import { fromUuid, fromUuidSync } from "./packs.js";
import { Dice, Roll } from "./roll.js";
import { state } from "./state.js";
import { strict, strictTree } from "./strict.js";

const UTILS = ["deepClone", "escapeHTML", "expandObject", "getProperty", "getRoute", "isNewerVersion", "mergeObject"];
const ONLY_IN_14 = { "foundry.data": ["operators"], "foundry.documents": ["modifyBatch"] };

/** Filled when the table is drawn, after `setup`. */
export const ui = Object.fromEntries(
  ["notifications", "chat", "sidebar", "actors", "controls", "hotbar"].map((name) => [name, undefined]),
);

function saveDataToFile(data, type, download) {
  const href = URL.createObjectURL(new Blob([data], { type }));
  Object.assign(document.createElement("a"), { href, download }).click();
}

export function installGlobals() {
  const modern = state.generation >= 14;
  const classes = { ...actors, ...documents };
  const CONFIG = {
    Dice: strict("CONFIG.Dice", Dice),
    TextEditor: strict("CONFIG.TextEditor", { enrichers }),
    specialStatusEffects: strict("CONFIG.specialStatusEffects", { DEFEATED: "dead" }),
  };
  for (const type of Object.values(classes)) {
    state.classes[type.documentName] = type;
    CONFIG[type.documentName] = strict(`CONFIG.${type.documentName}`, { documentClass: type }, modern ? [] : ["modes"]);
  }
  const foundry = {
    CONST: { ...constants },
    abstract: { Document },
    applications: { api: { ApplicationV2 }, apps: { FilePicker }, instances, ux: { TextEditor } },
    canvas: { containers: { PreciseText } },
    data: modern ? { operators: { ForcedDeletion, ForcedReplacement } } : {},
    dice: { Roll },
    documents: classes,
    helpers: {
      interaction: { KeyboardManager: { MODIFIER_KEYS: { CONTROL: "Control", SHIFT: "Shift", ALT: "Alt" } } },
    },
    utils: {
      ...Object.fromEntries([...UTILS, "randomID"].map((name) => [name, utils[name]])),
      Collection,
      saveDataToFile,
      fromUuid,
      fromUuidSync,
    },
  };
  Object.assign(globalThis, classes, {
    foundry: strictTree("foundry", foundry, modern ? {} : ONLY_IN_14),
    CONST: strictTree("CONST", foundry.CONST),
    CONFIG: strict("CONFIG", CONFIG, ["DND5E", "PF2E", "OSE", "SHADOWDARK"]),
    Hooks: strict("Hooks", Hooks),
    canvas: strict("canvas", canvas),
    ui: strict("ui", ui),
    // As in Foundry, there is nothing in it until just before `init`.
    game: {},
    Roll,
    fromUuid,
    fromUuidSync,
  });
  if (modern) {
    const _loc = (key, data) => (data ? i18n.format(key, data) : i18n.localize(key));
    Object.assign(globalThis, { _del: new ForcedDeletion(), _replace: ForcedReplacement.create, _loc });
  }
}
