import { same, valueAt } from "../../engine/change";
import { GMS } from "../../engine/secrets/audience";
import { createActor } from "../documents/births";
import { flagsOf, homeAt, writeFlags, type Home } from "../documents/homes";
import { createMessage, summaryOf } from "../documents/messages";
import { storedPage, writePage } from "../documents/pages";
import { rollTable, rowsOfTable, storedDrawn, writeDrawn } from "../documents/roll-tables";
import { storedSheet, writeSheet } from "../documents/sheets";
import { storedStatus, writeStatus } from "../documents/statuses";
import { artPath, MODULE } from "../module";
import { pause } from "../wait";
import { textOf } from "../words";
import { world } from "../world";
import { NAME, type Bench, type Probe } from "./probe";

const RISKY = "<b>[[/r 1d6]]</b> @UUID[Actor.x]";
const SCORES = { str: 14, dex: 10, con: 10, int: 10, wis: 10, cha: 10 };
const RENDER_PATIENCE = 3000;
const GLANCE = 50;

interface Shelf {
  get(id: string): { delete(): Promise<unknown> } | undefined;
}

/** An id to create a document under. Its removal is booked first, in case creating it fails half way. */
function borrowId({ afterwards }: Bench, shelf: Shelf): string {
  const id = foundry.utils.randomID();
  afterwards(async () => {
    await shelf.get(id)?.delete();
    if (shelf.get(id)) throw new Error(`"${NAME}" is still there`);
  });
  return id;
}

function created<T>(document: T | undefined): T {
  if (document === undefined) throw new Error("nothing was created under the id given");
  return document;
}

/** As a new character is made, so that the game system judges our blueprint. No player owns it. */
async function borrowActor(bench: Bench) {
  const id = borrowId(bench, game.actors);
  const after = { name: NAME, owner: null, scores: SCORES, story: [NAME], flags: {} };
  await createActor(id, [{ path: [], after }]);
  return created(game.actors.get(id));
}

async function tryFlags({ check }: Bench, home: Home): Promise<void> {
  const stored = () => valueAt(flagsOf(home), ["probe"]);
  await writeFlags(home, [{ path: ["probe"], after: { a: 1, b: [1, 2] } }]);
  check("a flag is written", same(stored(), { a: 1, b: [1, 2] }));
  await writeFlags(home, [{ path: ["probe", "a"] }, { path: ["probe", "b"], after: [3] }]);
  check("a flag is deleted, and a list replaced whole", same(stored(), { b: [3] }));
}

/** Foundry names an application's hooks after each of these. */
function classNamesOf(instance: unknown): string[] {
  if (typeof instance !== "object" || instance === null) return [];
  return [instance.constructor.name, ...classNamesOf(Reflect.getPrototypeOf(instance))];
}

/**
 * The probes that create documents, and change no others.
 * Those with an actor come first: deleting a journal entry starts the referee's upkeep, which must not find one.
 */
export const DOCUMENT_PROBES: Record<string, Probe> = {
  async actors(bench) {
    const { check } = bench;
    const actor = await borrowActor(bench);
    check("an actor is found by its UUID", homeAt(actor.uuid) === actor);
    check("a GM owns it", actor.testUserPermission(game.user, "OWNER"));
    check("its creator is not named as an owner", !(game.user.id in actor.ownership));
    check("its token is linked", actor.prototypeToken.actorLink);
    await tryFlags(bench, actor);
    check("it says when it last changed", typeof actor._stats.modifiedTime === "number");
    const award = world.edits(actor.uuid, { kind: "xp", amount: 1 }).filter(({ item }) => !item);
    const changes = [
      ...award.map(({ path, value }) => ({ path: ["system", ...path.split(".")], after: value })),
      { path: ["receipts"], after: [NAME] },
    ];
    await writeSheet(actor.uuid, changes);
    const sheet = storedSheet(actor.uuid);
    for (const { path, after } of changes) check(`${path.join(".")} is stored`, same(valueAt(sheet, path), after));
    check(
      "every actor can be read",
      world.actors().every(({ uuid }) => world.actor(uuid) && world.facts(uuid)),
    );
  },

  async statuses(bench) {
    const status = (await borrowActor(bench)).uuid;
    for (const isDefeated of [true, false]) {
      await writeStatus(status, [{ path: ["isDefeated"], after: isDefeated }]);
      bench.check(`an actor can ${isDefeated ? "fall" : "rise"}`, same(storedStatus(status), { isDefeated }));
    }
  },

  async "buttons and menus"(bench) {
    const { check } = bench;
    const directory = valueAt(ui.actors, ["element"]);
    check("the directory names its collection", valueAt(ui.actors, ["collection"]) === game.actors);
    check("the directory has our button", directory instanceof Element && directory.querySelector(".tes-launch"));
    const names = classNamesOf((await borrowActor(bench)).sheet);
    check("sheets fire a header hook of ours", names.includes("ActorSheetV2") || names.includes("ActorSheet"));
  },

  async "journal and flags"(bench) {
    const { check } = bench;
    const id = borrowId(bench, game.journal);
    const pages = [{ _id: id, name: NAME, type: "text" as const, text: { content: "<p>a</p>" } }];
    await JournalEntry.create({ _id: id, name: NAME, pages }, { keepId: true });
    const entry = created(game.journal.get(id));
    check("an entry is found by its UUID", homeAt(`JournalEntry.${id}`) === entry);
    check("its page keeps its id", entry.pages.has(id));
    await tryFlags(bench, entry);
    check("its last writer is named", entry._stats.lastModifiedBy === game.user.id);
    const page = `${id}.${foundry.utils.randomID()}`;
    for (const [order, verb] of ["added", "rewritten"].entries()) {
      const sections = [{ heading: verb, lines: [RISKY] }];
      const after = JSON.stringify({ title: { key: "core.title" }, order, sections });
      await writePage(page, [{ path: ["page"], after }]);
      check(`a page is ${verb}`, same(storedPage(page), { page: after }));
    }
    await writePage(page, [{ path: ["page"] }]);
    check("a page is deleted", entry.pages.size === 1);
    await entry.update({ flags: {} }, { recursive: false, diff: false, noHook: true });
    const isKept = () => valueAt(flagsOf(entry), ["probe"]) !== undefined;
    for (let waited = 0; !isKept() && waited < RENDER_PATIENCE; waited += GLANCE) await pause(GLANCE);
    check("flags outlast an import that switches hooks off", isKept());
  },

  async "roll tables"(bench) {
    const _id = borrowId(bench, game.tables);
    const rows = [
      { from: 1, to: 1, text: "a 2d1" },
      { from: 2, to: 10, text: "b" },
    ];
    const linked = { uuid: `Actor.${_id}`, name: "b" };
    const results = rows.map(({ from, to, text }) => ({
      description: `<p>${text.replace("2d1", "[[2d1]]").replace("b", `@UUID[${linked.uuid}]{b}`)}</p>`,
      range: [from, to] satisfies [number, number],
    }));
    await RollTable.create({ _id, name: NAME, formula: "1d1", replacement: false, results }, { keepId: true });
    const { uuid } = created(game.tables.get(_id));
    const read = rowsOfTable(uuid).sort((a, b) => a.from - b.from);
    bench.check("a table's ranges are read", same(read, rows));
    const table = await rollTable(uuid);
    const row = table?.rows.find(({ from }) => from === 1);
    bench.check("a table is rolled", (await table?.roll()) === 1 && (await row?.read()) === "a 2");
    bench.check("a row's link to an actor is read", same(table?.rows.find(({ from }) => from === 2)?.actors, [linked]));
    await writeDrawn(uuid, [{ path: [row?.id ?? ""], after: true }]);
    bench.check("a row is marked as drawn", valueAt(storedDrawn(uuid), [row?.id ?? ""]) === true);
  },

  async folders(bench) {
    const _id = borrowId(bench, game.folders);
    const flags = { [MODULE]: { probe: true } };
    await Folder.create({ _id, name: NAME, type: "JournalEntry", flags }, { keepId: true });
    bench.check("a folder keeps its flag", same(flagsOf(created(game.folders.get(_id))), flags[MODULE]));
  },

  async chat(bench) {
    const { check, afterwards } = bench;
    const id = borrowId(bench, game.messages);
    const shown = new Promise<HTMLElement>((resolve) => {
      const hook = Hooks.on("renderChatMessageHTML", (message, copy) => void (message.id === id && resolve(copy)));
      afterwards(() => Hooks.off("renderChatMessageHTML", hook));
    });
    await createMessage({ id, summary: RISKY, alias: NAME, audience: GMS, flags: {} });
    const message = created(game.messages.get(id));
    const content = (await Promise.race([shown, pause(RENDER_PATIENCE)]))?.querySelector(".message-content");
    check("a message is shown as typed", content?.textContent.trim() === RISKY);
    check(
      "its text reads back, and is not in its content",
      summaryOf(message) === RISKY && textOf(message.content) !== RISKY,
    );
    check("it names its author and speaker", message.author?.isSelf && message.speaker.alias === NAME);
    check("it is whispered to this GM", message.whisper.includes(game.user.id) && message.isContentVisible);
    await tryFlags(bench, message);
  },

  async macros(bench) {
    const _id = borrowId(bench, game.macros);
    const img = artPath(`icons/${MODULE}`);
    await Macro.create({ _id, name: NAME, type: "chat", command: "/tess", img }, { keepId: true });
    const { isOwner, command } = created(game.macros.get(_id));
    bench.check("a macro keeps its command", isOwner && command === "/tess");
    bench.check("a GM may run scripts", game.user.can("MACRO_SCRIPT"));
    bench.check("there is a hotbar", game.user.hotbar && typeof game.user.assignHotbarMacro === "function");
  },
};
