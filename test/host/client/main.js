// Starts the page in Foundry's order.
import { startCanvas } from "./api/canvas.js";
import { connect } from "./api/connection.js";
import { createGame, loadDocuments } from "./api/game.js";
import { installGlobals } from "./api/globals.js";
import { Hooks } from "./api/hooks.js";
import { loadLanguages } from "./api/i18n.js";
import { startKeyboard } from "./api/keyboard.js";
import { settings } from "./api/settings.js";
import { report, state } from "./api/state.js";
import { DICE_SO_NICE, startDiceSoNice } from "./dice-so-nice/index.js";
import { drawTable } from "./table/layout.js";
import { applyPreferences, diceMode } from "./table/preferences.js";

async function start() {
  applyPreferences();
  Object.assign(state, await connect(new URLSearchParams(location.search).get("user")));
  const manifests = [state.manifest, ...state.others];
  installGlobals();
  for (const { id, esmodules = [] } of manifests) for (const file of esmodules) await import(`/modules/${id}/${file}`);

  globalThis.game = createGame();
  if (diceMode()) globalThis.game.modules.set(DICE_SO_NICE.id, DICE_SO_NICE);
  Hooks.callAll("init");
  state.initialized = true;
  for (const manifest of manifests) await loadLanguages(manifest, settings.get("core", "language"));
  Hooks.callAll("i18nInit");
  loadDocuments();
  Hooks.callAll("setup");

  await drawTable();
  if (!settings.get("core", "noCanvas")) startCanvas();
  startKeyboard();
  state.catchUp();
  state.ready = true;
  Hooks.callAll("ready");
  // Like the real one, it is not there during `ready`, nor ever without a canvas.
  if (diceMode() && !settings.get("core", "noCanvas")) startDiceSoNice(diceMode());
  window.dispatchEvent(new Event("stand-in:ready"));
  report.ready = true;
}

start().catch((error) => {
  report.failure = error.stack ?? String(error);
  document.body.textContent = `The table did not start: ${error.message}`;
  reportError(error);
});
