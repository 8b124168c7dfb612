import { el, fill } from "../api/dom.js";
import { followLink } from "../api/enrich.js";
import { ui } from "../api/globals.js";
import { notifications } from "../api/notifications.js";
import { listen, state } from "../api/state.js";
import { strict } from "../api/strict.js";
import { createBoard } from "./board.js";
import { createChat } from "./chat.js";
import { createControls } from "./controls.js";
import { createActors, createCombat, createCompendium, createJournal } from "./directories.js";
import { createHotbar } from "./hotbar.js";
import { createSettings } from "./settings-tab.js";
import { createSidebar } from "./sidebar.js";
import { createTokenHud } from "./token-hud.js";

function createPlayers() {
  const element = el("aside#players", { "aria-label": "Players" });
  const row = (user) => {
    const href = `/?user=${user.id.replace(/User0*$/, "")}`;
    const label = user.character ? `${user.name} · ${user.character.name}` : user.name;
    const link = el("a", { href, target: "_blank", title: `Open a tab as ${user.name}` }, label);
    const attributes = { "data-user-id": user.id, "data-active": user.active, style: `--seat: ${user.color}` };
    return el("div.player", attributes, user.isSelf ? el("strong", {}, label) : link);
  };
  const render = () => fill(element, state.collections.users.map(row));
  listen("presence User Actor", render);
  return render();
}

export async function drawTable() {
  const chat = createChat();
  const actors = createActors();
  const sidebar = createSidebar({
    chat: chat.element,
    combat: createCombat(),
    actors: actors.element,
    journal: createJournal(),
    compendium: createCompendium(),
    settings: createSettings(),
  });
  const parts = { notifications, chat, sidebar, actors, controls: createControls(), hotbar: createHotbar() };
  for (const [name, part] of Object.entries(parts)) ui[name] = strict(`ui.${name}`, part);

  document.title = `${state.user.name} · Stand-in table`;
  document.body.classList.add(`system-${state.world.system}`);
  document.body.addEventListener("click", followLink);
  document.body.append(
    el(
      "div#interface",
      {},
      createBoard(),
      el("p#stand-in-label", {}, `Stand-in for Foundry VTT ${state.generation} · ${state.world.system}`),
      ui.controls.element,
      createTokenHud(),
      createPlayers(),
      ui.hotbar.element,
      el("ol#chat-notifications.chat-log.themed.theme-light"),
      sidebar.element,
    ),
    el("ol#notifications", { "aria-live": "polite" }),
    el("p#disconnected", {}, "The connection to the table is lost. If it does not come back, reload."),
  );
  ui.controls.render({ reset: true });
  actors.render();
  await chat.render();
}
