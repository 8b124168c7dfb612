import { same, valueAt } from "../engine/change";
import { refuse } from "../engine/phrase";
import { PAGE } from "../engine/world";
import { desk } from "./desk";
import { flagsOf, homeAt, writeFlags } from "./documents";
import { createMessage } from "./messages";
import { artPath, MODULE, VERSION } from "./module";
import { storedPage, writePage } from "./pages";
import { render } from "./paint/templates";
import { drawFrom } from "./roll-tables";
import { TesseraeWindow } from "./window";
import { rollDice } from "./store";
import { say } from "./words";
import { world } from "./world";

/** Is told of whatever it creates, which is deleted afterwards whether or not it passed. */
type Probe = (made: (document: { delete(): Promise<unknown> } | undefined) => void) => boolean | Promise<boolean>;

const NAME = "Tesserae self-test";
const RISKY = "<b>[[/r 1d6]]</b> @UUID[Actor.x]";

/** In English, like the rest of the report: it is for the developers. Named as in docs/foundry-surface.md. */
const PROBES: Record<string, Probe> = {
  users: () => world.users().some(({ id, online }) => id === game.user.id && online) && game.users.activeGM !== null,
  settings: () => Array.isArray(game.settings.get(MODULE, "livePlays")),
  language: () => say({ key: "core.title" }) !== "core.title",
  clock: () =>
    Object.values({ ...world.clock(), serverTime: world.serverTime() }).every(Number.isFinite) && world.date() !== "",
  dice: async () => (await rollDice(2, 6)).faces.filter((face) => face >= 1 && face <= 6).length === 2,
  socket: () => game.socket.connected && game.modules.get(MODULE).socket,
  templates: () => render("plain", { summary: "<" }).includes("&lt;"),
  selection: () =>
    [...desk().selected(), ...desk().targeted(), ...desk().tracked()].every(
      ({ uuid }) => uuid === null || world.actor(uuid),
    ),
  actors: () =>
    world.actors().every(({ uuid }) => world.actor(uuid) && !Object.values(world.facts(uuid)).includes(NaN)),
  statuses: () =>
    typeof Actor.prototype.toggleStatusEffect === "function" && CONFIG.specialStatusEffects.DEFEATED !== "",
  compendium: async () =>
    ((await game.packs.get(`${MODULE}.macros`)?.getDocuments())?.length ?? 0) > world.catalog.subsystems.length,

  async "journal and flags"(made) {
    const id = foundry.utils.randomID();
    const pages = [{ _id: id, name: NAME, type: "text" as const, text: { content: "<p>a</p>" } }];
    const entry = await JournalEntry.create(
      { _id: id, name: NAME, pages, flags: { [MODULE]: { a: { b: 1, c: 2 } } } },
      { keepId: true },
    );
    made(entry);
    if (
      !entry ||
      homeAt(`JournalEntry.${id}`) !== entry ||
      !entry.pages.has(id) ||
      entry._stats.lastModifiedBy !== game.user.id
    )
      return false;
    const page = `${PAGE}${id}.${foundry.utils.randomID()}`;
    const after = JSON.stringify({
      title: { key: "core.title" },
      order: 1,
      sections: [{ heading: NAME, lines: [RISKY] }],
    });
    await writePage(page, [{ path: ["page"], after }]);
    if (!same(storedPage(page), { page: after })) return false;
    await writeFlags(entry, [{ path: ["a", "b"] }, { path: ["a", "d"], after: [3] }]);
    return same(flagsOf(entry), { a: { c: 2, d: [3] } });
  },

  async "roll tables"(made) {
    const results = [{ description: "<p>a</p>", range: [1, 1] satisfies [number, number] }];
    const table = await RollTable.create({ name: NAME, formula: "1d1", results });
    made(table);
    return table !== undefined && (await drawFrom(table.uuid)) === "a";
  },

  async folders(made) {
    const folder = await Folder.create({ name: NAME, type: "JournalEntry" });
    made(folder);
    return folder !== undefined && game.folders.has(folder.id);
  },

  async chat(made) {
    const id = foundry.utils.randomID();
    const shown = new Promise<HTMLElement | undefined>((resolve) => {
      const hook = Hooks.on(
        "renderChatMessageHTML",
        (message, element) => void (message.id === id && resolve(element)),
      );
      setTimeout(() => resolve(void Hooks.off("renderChatMessageHTML", hook)), 3000);
    });
    await createMessage({ id, summary: RISKY, secret: true, flags: { probe: true } });
    const message = game.messages.get(id);
    made(message);
    const text = (await shown)?.querySelector(".message-content")?.textContent.trim();
    return message !== undefined && valueAt(flagsOf(message), ["probe"]) === true && text === RISKY;
  },

  async macros(made) {
    const macro = await Macro.create({ name: NAME, type: "chat", command: "/tess", img: artPath(`icons/${MODULE}`) });
    made(macro);
    return macro !== undefined && typeof game.user.assignHotbarMacro === "function" && game.user.can("MACRO_SCRIPT");
  },

  async windows() {
    const probe = new TesseraeWindow(
      { name: "probe", title: "core.selfTest.name", icon: "stethoscope", size: { width: 300, height: 120 } },
      { piece: () => ({ template: "plain", view: { summary: NAME } }), act: () => undefined },
    );
    const isPainted = (await probe.show()).element.querySelector(".tes-root")?.textContent.includes(NAME);
    await probe.close();
    return isPainted === true && !probe.rendered;
  },
};

async function attemptProbe(probe: Probe): Promise<string | undefined> {
  const litter: { delete(): Promise<unknown> }[] = [];
  try {
    try {
      return (await probe((document) => document && litter.push(document))) ? undefined : "unexpected result";
    } finally {
      for (const document of litter) await document.delete();
    }
  } catch (error) {
    return String(error);
  }
}

/** Tries each part of Foundry that we rely on in this very world, and leaves nothing behind. */
export async function selfTest() {
  if (!game.user.isGM) refuse("core.refused.gmOnly");
  const probes: { name: string; ok: boolean; fault?: string }[] = [];
  for (const [name, probe] of Object.entries(PROBES)) {
    const fault = await attemptProbe(probe);
    probes.push({ name, ok: fault === undefined, fault });
  }
  const report = [
    `Tesserae ${VERSION}, Foundry ${game.version}, ${game.system.id} ${game.system.version}`,
    ...probes.map(({ name, fault }) => (fault ? `FAILED ${name}: ${fault}` : `ok ${name}`)),
  ].join("\n");
  return { ok: probes.every(({ ok }) => ok), probes, report };
}
