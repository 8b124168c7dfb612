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
import { drawTable } from "./table/layout.js";
import { applyPreferences } from "./table/preferences.js";

async function start() {
  applyPreferences();
  Object.assign(state, await connect(new URLSearchParams(location.search).get("user")));
  const { manifest } = state;
  installGlobals();
  for (const file of manifest.esmodules ?? []) await import(`/modules/${manifest.id}/${file}`);

  globalThis.game = createGame();
  Hooks.callAll("init");
  state.initialized = true;
  await loadLanguages(manifest);
  Hooks.callAll("i18nInit");
  loadDocuments();
  Hooks.callAll("setup");

  await drawTable();
  if (!settings.get("core", "noCanvas")) startCanvas();
  startKeyboard();
  state.catchUp();
  state.ready = true;
  Hooks.callAll("ready");
  report.ready = true;
}

start().catch((error) => {
  report.failure = error.stack ?? String(error);
  document.body.textContent = `The table did not start: ${error.message}`;
  reportError(error);
});
