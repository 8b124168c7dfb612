// The sidebar's lists: combatants, actors, journal entries and compendium packs.
import { canvas } from "../api/canvas.js";
import { openMenu } from "../api/context-menu.js";
import { button, dragged, el, fill, iconButton } from "../api/dom.js";
import { Hooks } from "../api/hooks.js";
import { fromUuid } from "../api/packs.js";
import { listen, state } from "../api/state.js";
import { isDefeated, markDefeated } from "./token-hud.js";

const byName = (a, b) => a.name.localeCompare(b.name);
const openSheet = (document) => document.sheet.render({ force: true });
const header = (...actions) => el("header.directory-header", {}, el("div.header-actions", {}, actions));
const list = (rows, empty) => (rows.length ? el("ol.directory-list", {}, rows) : el("p.hint", {}, empty));

function row(entry, open, type = entry.documentName) {
  const { _id, name, img, uuid } = entry;
  const deletable = state.user.isGM && !entry.pack;
  // Foundry lets only those who may create tokens drag an actor, wherever it is going.
  const isDraggable = type !== "Actor" || state.user.can("TOKEN_CREATE");
  return el(
    "li.directory-item",
    { "data-entry-id": _id, "data-name": name, ...(isDraggable && dragged({ type, uuid })) },
    img && el("img", { src: img, alt: "", draggable: "false" }),
    el("a.entry-name", { onclick: () => open(entry) }, name),
    deletable && iconButton(".entry-delete", "fa-solid fa-trash", `Delete ${name}`, () => entry.delete()),
  );
}

/** The visible documents, under their folders' names. */
function documentRows(collection) {
  const documents = collection.filter(({ visible }) => visible).sort(byName);
  return [...state.collections.folders.contents.sort(byName), null].flatMap((folder) => {
    const rows = documents.filter((document) => document.folder === folder).map((document) => row(document, openSheet));
    return folder && rows.length ? el("li.folder", {}, el("h4", {}, folder.name), list(rows)) : rows;
  });
}

function panel(id, events, draw) {
  const element = el(`section#${id}.sidebar-tab.directory`);
  const render = () => fill(element, draw());
  listen(events, render);
  return render();
}

/** The entries are gathered once, before `ready`, and asked at each opening whether they apply to the row. */
function addActorMenu(element) {
  const [label, icon] = ["Open the sheet", '<i class="fa-solid fa-user"></i>'];
  const open = (row) => openSheet(state.collections.actors.get(row.dataset.entryId));
  const entries = [
    state.generation >= 14 ? { label, icon, onClick: (_, row) => open(row) } : { name: label, icon, callback: open },
  ];
  Hooks.callAll("getActorContextOptions", globalThis.ui.actors, entries);
  element.addEventListener("contextmenu", (event) => {
    const row = event.target.closest(".directory-item[data-entry-id]");
    if (!row) return;
    event.preventDefault();
    openMenu(entries, row, event);
  });
}

export function createActors() {
  const element = el("section#actors.sidebar-tab.directory");
  const name = el("input#actor-name", { type: "text", placeholder: "Name", "aria-label": "Name of a new actor" });
  const create = async () => {
    await state.classes.Actor.create({ name: name.value.trim() || "New Actor", type: "npc" });
    name.value = "";
  };
  const actors = {
    element,
    collection: state.collections.actors,
    async render() {
      if (!element.hasChildNodes()) addActorMenu(element);
      const actions = state.user.can("ACTOR_CREATE") && [name, button("#actor-create", "Create actor", create)];
      fill(element, header(actions), list(documentRows(state.collections.actors), "No actors."));
      Hooks.callAll("renderActorDirectory", globalThis.ui.actors, element, {}, {});
    },
  };
  listen("Actor Folder", (document) => document.isToken || actors.render());
  listen("settings", (id) => id === "core.permissions" && actors.render());
  return actors;
}

export const createJournal = () =>
  panel("journal", "JournalEntry Folder", () => list(documentRows(state.collections.journal), "No journal entries."));

export function createCompendium() {
  const run = async ({ uuid }) => (await fromUuid(uuid)).execute?.();
  const section = ({ title, index, documentName }) => [
    el("h4", {}, title),
    ...(documentName === "Macro" ? [el("p.hint", {}, "Click a macro to run it, or drag it to the hotbar.")] : []),
    list(index.contents.sort(byName).map((entry) => row(entry, run, documentName))),
  ];
  const packs = state.collections.packs.filter(({ visible }) => visible);
  return el("section#compendium.sidebar-tab.directory", {}, packs.map(section));
}

async function addSelected() {
  const tokens = canvas.tokens?.controlled.map((token) => token.document) ?? [];
  if (!tokens.length) return;
  const combat =
    state.collections.combats.viewed ?? (await state.classes.Combat.create({ scene: canvas.scene.id, active: true }));
  const combatants = tokens
    .filter((token) => !combat.combatants.some(({ tokenId }) => tokenId === token.id))
    .map(({ id, parent, actorId, hidden }) => ({ tokenId: id, sceneId: parent.id, actorId, hidden }));
  await combat.createEmbeddedDocuments("Combatant", combatants);
}

function removeCombatants(token, action, _options, userId) {
  if (action !== "delete" || userId !== state.userId) return;
  const combatants = state.collections.combats.contents.flatMap((combat) => combat.combatants.contents);
  for (const combatant of combatants) if (combatant.tokenId === token.id) combatant.delete();
}

function combatantRow(combatant) {
  const element = row(combatant, ({ token }) => token?.object?.control());
  const defeated = combatant.defeated || isDefeated(combatant.actor);
  const toggle = async () => {
    await combatant.update({ defeated: !defeated });
    await markDefeated(combatant.actor, !defeated);
  };
  const attributes = { "data-action": "toggleDefeated", "aria-pressed": String(defeated) };
  element.classList.add("combatant");
  element.dataset.combatantId = combatant.id;
  element.querySelector(".entry-name").classList.add("token-name");
  element.classList.toggle("defeated", defeated);
  if (state.user.isGM)
    element.lastChild.before(iconButton("", "fa-solid fa-skull", "Mark defeated", toggle, attributes));
  return element;
}

export function createCombat() {
  listen("Token", removeCombatants);
  return panel("combat", "Combat Combatant Scene Actor", () => {
    const combat = state.collections.combats.viewed;
    const shown = combat?.turns.filter(({ hidden }) => state.user.isGM || !hidden) ?? [];
    const rows = shown.map(combatantRow);
    queueMicrotask(() =>
      Hooks.callAll("renderCombatTracker", { tabName: "combat" }, document.querySelector("#combat")),
    );
    const end = combat && button("#combat-end", "End combat", () => combat.delete());
    return [
      state.user.isGM && header(button("#combat-add", "Add selected", addSelected), end),
      list(rows, "Nobody is in combat."),
    ];
  });
}
