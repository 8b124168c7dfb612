// A tiny module for testing the stand-in itself, built into a folder.
import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { compilePack } from "@foundryvtt/foundryvtt-cli";

const SCRIPT = `
globalThis.seen = [];
for (const hook of ["init", "i18nInit", "setup", "ready", "updateActor", "deleteChatMessage", "userConnected"]) {
  Hooks.on(hook, (...args) => void seen.push({ hook, args }));
}
Hooks.on("renderChatMessageHTML", (_, li) => void seen.push({ hook: "render", args: [li.isConnected] }));
Hooks.on("chatMessage", (_, text) => (seen.push({ hook: "chatMessage", args: [text] }), !text.includes("/mine")));
globalThis.calls = (name) => seen.filter(({ hook }) => hook === name).map(({ args }) => args);
const note = (hook) => (...args) => seen.push({ hook, args });

globalThis.Panel = class extends foundry.applications.api.ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "panel", window: { title: "FIXTURE.Title" }, position: { width: 4000 } };
  async _renderHTML() {
    return '<button id="plain">A</button><button id="marked" data-keyboard-focus="true">B</button><input id="last">';
  }
  _replaceHTML(html, content) {
    content.innerHTML = html;
  }
};
Hooks.once("init", () => {
  const limit = { name: "Limit", scope: "world", config: true, type: Number, default: 1, onChange: note("limit") };
  game.settings.register("fixture", "limit", limit);
  game.settings.registerMenu("fixture", "panel", { label: "FIXTURE.Title", type: Panel });
  game.keybindings.register("fixture", "key", { editable: [{ key: "KeyK", modifiers: ["Shift"] }], onDown: note("key") });
  game.socket.on("module.fixture", note("socket"));
});
Hooks.on("getSceneControlButtons", (controls) => {
  const tool = { name: "panel", title: "FIXTURE.Title", icon: "fa-solid fa-star", order: 9, button: true };
  controls.tokens.tools.panel = { ...tool, onChange: () => new Panel().render({ force: true }) };
});
`;

export async function buildFixture(dir, manifest = {}) {
  const _id = "FixtureMacro0001";
  const macro = { _id, _key: `!macros!${_id}`, name: "Count", type: "script", command: "seen.push({hook: 'macro'})" };
  const files = {
    "module.json": JSON.stringify({
      id: "fixture",
      title: "Fixture",
      version: "1.0.0",
      esmodules: ["main.js"],
      styles: [{ src: "main.css" }],
      languages: [{ lang: "en", path: "en.json" }],
      packs: [{ name: "macros", label: "Fixture macros", path: "pack", type: "Macro" }],
      socket: true,
      ...manifest,
    }),
    "main.js": SCRIPT,
    "main.css": "#marked { height: 50px }",
    "en.json": JSON.stringify({ FIXTURE: { Title: "A panel" } }),
    "source/macro.json": JSON.stringify(macro),
  };
  await mkdir(path.join(dir, "source"), { recursive: true });
  for (const [name, text] of Object.entries(files)) await writeFile(path.join(dir, name), text);
  await compilePack(path.join(dir, "source"), path.join(dir, "pack"));
  return dir;
}
