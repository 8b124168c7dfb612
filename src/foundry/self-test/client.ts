import { isTree, same, valueAt } from "../../engine/change";
import { listedIn, loadNamedIn, packed } from "../documents/compendiums";
import { uuidOf } from "../documents/uuid";
import { artPath, macrosOf, manualUuid, MODULE } from "../module";
import { combatantIn, labelOn, trackerRows } from "../paint/map";
import { render } from "../paint/templates";
import { checksum } from "../referee/checksum";
import { isSound } from "../referee/connection";
import { rollDice } from "../referee/store";
import { rollMode } from "../settings";
import { client } from "../windows/client";
import { isChatShown, showChat } from "../windows/sidebar";
import { TesseraeWindow } from "../windows/window";
import { escape, inert, say } from "../words";
import { world } from "../world";
import { NAME, type Probe } from "./probe";

async function enriched(html: string): Promise<HTMLElement> {
  const shown = await foundry.applications.ux.TextEditor.implementation.enrichHTML(html);
  return new DOMParser().parseFromString(shown, "text/html").body;
}

/** The probes that write nothing to the world. */
export const CLIENT_PROBES: Record<string, Probe> = {
  users({ check }) {
    const self = world.users().find(({ id }) => id === game.user.id);
    const gm = game.users.activeGM;
    check("this user is online", self?.online && game.user.isSelf);
    check("a user's colour reads as hex", self?.colour);
    check("there is an active GM", gm?.isActiveGM);
    check("the active GM has a referee's tab", typeof gm?.getFlag(MODULE, "referee") === "string");
  },

  settings({ check, afterwards }) {
    for (const key of ["off", "livePlays"] as const) {
      const list: unknown = game.settings.get(MODULE, key);
      check(`${key} is a flat list`, Array.isArray(list) && list.every((each) => typeof each === "string"));
    }
    check("the lock is text", typeof game.settings.get(MODULE, "lock") === "string");
    const slot = `${MODULE}.probe.${game.world.id}`;
    afterwards(() => localStorage.removeItem(slot));
    localStorage.setItem(slot, NAME);
    check("this browser stores text", localStorage.getItem(slot) === NAME);
  },

  language({ check }) {
    check("our words are loaded", say({ key: "core.title" }) !== "core.title");
    check("translations can be looked into", isTree(game.i18n.translations));
    check("a group of words gives its path back", game.i18n.localize("TESSERAE.core") === "TESSERAE.core");
  },

  clock({ check }) {
    const clock = world.clock();
    check("the clock is in numbers", Object.values(clock).every(Number.isFinite) && clock.secondsPerDay > 0);
    check("server time is a number", Number.isFinite(world.serverTime()));
    check("the date is whole", !/NaN|undefined/.test(world.date() ?? ""));
  },

  async dice({ check }) {
    const { roll, faces } = await rollDice(2, 6);
    check("2d6 gives two faces", faces.length === 2 && faces.every((face) => face >= 1 && face <= 6));
    const copy = Roll.fromJSON(JSON.stringify(roll));
    const copied = copy.dice.flatMap(({ results }) => results.map(({ result }) => result));
    check("a roll survives JSON", same(copied, faces) && copy.total === roll.total);
    check("the roll mode can be read", rollMode());
    const dice3d = valueAt(game, ["dice3d"]);
    check("3D dice have showForRoll", !dice3d || typeof valueAt(dice3d, ["showForRoll"]) === "function");
  },

  socket({ check }) {
    check("the socket is connected", game.socket.connected);
    check("the connection has an id", game.socket.id);
    check("this page has missed nothing that it knows of", isSound());
    check("the world has a checksum", checksum());

    check("the server knows of our channel", game.modules.get(MODULE).socket);
  },

  async templates({ check }) {
    check("a template escapes its text", render("plain", { summary: "<" }).includes("&lt;"));
    check("both quotes are escaped", !/["']/.test(escape(`"'`)));
    const picture = Object.assign(new Image(), { src: foundry.utils.getRoute(artPath(`icons/${MODULE}`)) });
    // Not `decode`, which waits in a tab that is out of sight.
    const isLoaded = new Promise<boolean>((resolve) => {
      picture.onload = () => resolve(true);
      picture.onerror = () => resolve(false);
    });
    check("our pictures load", await isLoaded);
  },

  selection({ check }) {
    const here = client();
    const picks = [...here.selected(), ...here.targeted(), ...here.tracked()];
    check(
      "each chosen token's actor is found",
      picks.every(({ uuid }) => uuid === null || world.actor(uuid)),
    );
    const tokens = game.scenes.current?.tokens.contents ?? [];
    const own = tokens.flatMap(({ actorLink, actor }) => (!actorLink && actor?.isToken ? uuidOf(actor) : []));
    check(
      "unlinked tokens' actors are found",
      own.every((uuid) => uuid.startsWith("Scene.") && world.actor(uuid)),
    );
  },

  map({ check }) {
    const { PreciseText } = foundry.canvas.containers;
    check("there is a kind of text for labels", typeof PreciseText.getTextStyle === "function");
    const [token] = canvas?.ready ? (canvas.tokens?.placeables ?? []) : [];
    const label = token && labelOn(token, NAME, false);
    check("a token takes a label", !label || (label.parent === token && token.w > 0 && token.h > 0));
    label?.destroy();
    check("a label can be taken off", !label || (label.destroyed && !label.parent));
    check(
      "each target's actor is found",
      world.targets().every((uuid) => world.actor(uuid)),
    );
    const rows = trackerRows();
    check("the tracker's rows are found", !game.combat?.combatants.size || rows.some(combatantIn));
    check(
      "each row shows its combatant's name",
      rows.every((row) => row.querySelector(".token-name")?.textContent.includes(combatantIn(row)?.name ?? "")),
    );
  },

  async compendium({ check }) {
    const macros = (await game.packs.get(`${MODULE}.macros`)?.getDocuments()) ?? [];
    const uuids = new Set(macros.map(({ uuid }) => uuid));
    const wanted = macrosOf(world.catalog).map(({ id }) => `Compendium.${MODULE}.macros.Macro.${id}`);
    check(
      "every macro is in the pack",
      wanted.every((uuid) => uuids.has(uuid)),
    );
    const manual: unknown = await fromUuid(manualUuid("duel"));
    check("a page of the manual is found, with its text", manual instanceof JournalEntry && manual.pages.size > 0);
    for (const kind of ["Actor", "RollTable"] as const) {
      const [first] = listedIn(kind);
      await loadNamedIn(first?.uuid ?? "");
      check(`a listed ${kind} loads under its name`, !first || valueAt(packed(first.uuid), ["name"]) === first.name);
    }
  },

  async "journal links"({ check }) {
    const cue = "@Tesserae[duel]{Fight}";
    const link = (await enriched(`<p>${cue}</p>`)).querySelector("[data-tes-cue=duel]");
    check("a cue becomes a link", link?.textContent.trim() === "Fight");
    const typed = `${cue} [[/r 1d6]]`;
    check("inert text stays as typed", (await enriched(`<p>${inert(typed)}</p>`)).textContent === typed);
  },

  sidebar({ check }) {
    check("it says whether it is expanded", typeof ui.sidebar.expanded === "boolean");
    check("the chat can be scrolled", typeof valueAt(ui.chat, ["scrollBottom"]) === "function");
    showChat();
    check("the chat can be brought into sight", isChatShown());
  },

  async windows({ check, afterwards }) {
    const probe = new TesseraeWindow(
      { name: "probe", title: "core.selfTest.name", icon: "stethoscope", size: { width: 300, height: 120 } },
      { fragment: () => ({ template: "plain", view: { summary: NAME } }), act: () => undefined },
    );
    afterwards(() => probe.rendered && probe.close());
    const root = (await probe.show()).element.querySelector(".tes-root");
    check("a window is painted", root?.textContent.includes(NAME));
    check("its content has a height", root?.clientHeight);
    await probe.close();
    check("it closes", !probe.rendered);
  },
};
