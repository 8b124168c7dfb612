// The stand-in is only useful while it refuses what Foundry refuses.
/* global calls */
import { spawnSync } from "node:child_process";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { get } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { buildFixture } from "./support/fixture-module.js";
import { notifications, openTable, ready, say, scriptDice, select, showTab, userIdOf } from "./support/table.js";

let scratch, module, table, gm, player;

beforeAll(async () => {
  scratch = await mkdtemp(path.join(tmpdir(), "stand-in-test-"));
  module = await buildFixture(path.join(scratch, "module"));
});
afterAll(() => rm(scratch, { recursive: true, force: true }));

const refused = (page, write) => expect(page.evaluate(write)).rejects.toThrow(/lacks permission/);
const count = (page, hook) => page.evaluate((name) => calls(name).length, hook);

function seat(options) {
  beforeAll(async () => {
    table = await openTable({ module, ...options });
    gm = await table.join("gm");
    player = await table.join("player1");
  });
  afterEach(() => expect(table.problems.splice(0)).toEqual([]));
  afterAll(() => table.close());
}

describe.each([13, 14])("generation %i", (generation) => {
  seat({ generation });

  test("has its own API, no deprecated globals, and throws on the rest", async () => {
    const kinds = await gm.evaluate(() =>
      [globalThis._del, foundry.data.operators, game.dice3d, globalThis.Dialog, crypto.subtle].map(Boolean),
    );
    expect(kinds).toEqual([generation === 14, generation === 14, false, false, false]);
    await expect(gm.evaluate(() => foundry.utils.invented)).rejects.toThrow(/has no foundry.utils.invented/);
    await say(gm, "/mine <b>");
    const text = generation === 14 ? "<p>/mine &lt;b&gt;</p>" : "/mine <b>";
    expect(await gm.evaluate(() => calls("chatMessage"))).toEqual([[text]]);
  });

  test("merges updates, expands dotted keys, and sends only differences", async () => {
    const flags = await gm.evaluate(async () => {
      const pip = game.actors.getName("Pip");
      await pip.setFlag("fixture", "x", { a: 1, b: 2, list: [{ "c.d": 3 }], lost: undefined });
      await pip.setFlag("fixture", "x", { a: 1, b: 5 });
      await pip.setFlag("fixture", "x", { a: 1 });
      await pip.unsetFlag("fixture", "x.a");
      return pip.flags.fixture.x;
    });
    expect(flags).toEqual({ b: 5, list: [{ c: { d: 3 } }] });
    expect(table.host.writes.at(-2).data[0].flags).toEqual({ fixture: { x: { b: 5 } } });
    await expect.poll(() => count(player, "updateActor")).toBe(3);

    await gm.evaluate(async () => void (await game.actors.getName("Pip").update({ "flags.fixture.==x": { z: 1 } })));
    expect(table.host.world.actors.find(({ name }) => name === "Pip").flags.fixture.x).toEqual({ z: 1 });
    expect(table.problems.splice(0)).toHaveLength(generation === 14 ? 1 : 0);
  });
});

describe("a table", () => {
  seat({ hotbar: true });

  test("refuses what a player may not write", async () => {
    await refused(player, () => game.actors.getName("Pip").update({ name: "Mine" }));
    await refused(player, () => game.users.activeGM.setFlag("fixture", "x", 1));
    await refused(player, () => game.user.update({ role: 4 }));
    await refused(player, () => game.settings.set("fixture", "limit", 2));
    await refused(player, () => JournalEntry.create({ name: "Diary" }));
    await refused(player, () => ChatMessage.create({ content: "Hi", author: game.users.activeGM.id }));
    table.host.setPermission("MACRO_SCRIPT", false);
    await refused(player, () => Macro.create({ name: "M", type: "script" }));
    expect(await player.evaluate(() => game.user.can("MACRO_SCRIPT"))).toBe(false);
    const stats = await player.evaluate(
      async () => (await game.user.character.update({ name: "Bran", "_stats.lastModifiedBy": "else" }))._stats,
    );
    expect(stats.lastModifiedBy).toBe(userIdOf("player1"));
  });

  test("keeps an id only on request, and once", async () => {
    const create = (keepId) =>
      gm.evaluate(
        async (keepId) => (await Actor.create({ _id: "Chosen0000000000", name: "N", type: "npc" }, { keepId })).id,
        keepId,
      );
    expect(await create(false)).not.toBe("Chosen0000000000");
    expect(await create(true)).toBe("Chosen0000000000");
    await expect(create(true)).rejects.toThrow(/already exists/);
  });

  test("prepares actors, keeps unlinked tokens apart, and honours a veto", async () => {
    await select(gm, "Goblin", "Goblin");
    const result = await gm.evaluate(async () => {
      const [first, second] = canvas.tokens.controlled.map(({ actor }) => actor);
      await first.update({ "system.attributes.hp.value": 2 });
      await first.createEmbeddedDocuments("Item", [{ name: "Rock", type: "loot" }]);
      Hooks.once("preUpdateActor", () => false);
      await second.update({ "system.attributes.hp.value": 1 });
      const goblins = [fromUuidSync(first.uuid), second, game.actors.getName("Goblin")];
      const pip = game.actors.getName("Pip");
      return {
        goblins: goblins.map(({ system, items }) => [system.attributes.hp.value, items.size]),
        pip: [pip.system.details.level, pip.system.skills.itm.total, pip.system.attributes.hp.max],
        stored: pip.toObject().system.details.level,
      };
    });
    expect(result.goblins.join(" ")).toBe("2,2 7,1 7,1");
    expect(result).toMatchObject({ pip: [4, 7, 27], stored: undefined });
    expect(await player.locator('.token[data-name="Goblin"]').count()).toBe(2);
    await showTab(gm, "combat");
    await gm.click("#combat-add");
    await expect.poll(() => gm.evaluate(() => game.combat?.combatants.size)).toBe(2);
  });

  test("sanitises, enriches and flushes chat, and sends whispers to everyone", async () => {
    await showTab(player, "actors");
    await scriptDice(gm, [[4, 6]]);
    await gm.evaluate(async () => {
      await ChatMessage.create({ content: '<b onclick="x()">&#91;[1d6]]</b><svg></svg>' });
      await ChatMessage.create({ content: "the butler", whisper: [game.userId] });
    });
    await player.locator("#chat-notifications .message").waitFor();
    expect(table.host.world.messages[0].content).toBe("<b>[[1d6]]</b>");
    expect(await gm.locator("#chat-log .inline-roll").textContent()).toBe("4");
    expect(await player.evaluate(() => calls("render"))).toEqual([[false], [false]]);
    await expect.poll(() => JSON.stringify(table.host.received("player1"))).toContain("the butler");

    await gm.reload();
    await ready(gm);
    const order = await gm.evaluate(() => globalThis.seen.map(({ hook }) => hook).join(" "));
    expect(order).toBe("init i18nInit setup render render ready");
    await gm.click("#chat-flush");
    await expect.poll(() => count(player, "deleteChatMessage")).toBe(2);
  });

  test("shows journal pages, and rolls scripted dice", async () => {
    await scriptDice(gm, [
      [1, 6],
      [6, 6],
    ]);
    await gm.evaluate(async () => {
      const roll = await new Roll("2d6+1").evaluate({ allowInteractive: false });
      const { total } = Roll.fromData(JSON.parse(JSON.stringify(roll)));
      const entry = await JournalEntry.create({ name: "Log", pages: [{ name: "One", text: { content: "" } }] });
      await entry.pages.contents[0].update({ "text.content": `${total} <script>1</script>@UUID[${entry.uuid}]` });
      await entry.sheet.render({ force: true });
    });
    expect(await gm.locator(".journal-page-content").textContent()).toBe("8 Log");
    await gm.click('.journal-sheet [data-action="close"]');
  });

  test("frames windows, swallows canvas keys, and runs key bindings and macros", async () => {
    await gm.click('#scene-controls [data-tool="panel"]');
    expect(await gm.locator("#panel > .window-header").innerText()).toBe("A panel");
    expect((await gm.locator("#panel").boundingBox()).width).toBe(1366);
    expect((await gm.locator("#marked").boundingBox()).height).toBe(50);
    const focused = () => gm.evaluate(() => globalThis.document.activeElement.id);
    await gm.press("#plain", "Tab");
    expect(await focused()).toBe("plain");
    await gm.press("#marked", "Tab");
    expect(await focused()).toBe("last");
    await gm.press("#plain", "Escape");
    await gm.locator("#panel").waitFor({ state: "detached" });

    await gm.keyboard.press("Shift+KeyK");
    await gm.keyboard.press("Digit1");
    await showTab(gm, "compendium");
    await gm.dragAndDrop('#compendium [data-name="Count"]', '#hotbar [data-slot="2"]');
    await gm.click('#hotbar [data-slot="2"] img');
    expect([await count(gm, "key"), await count(gm, "macro")]).toEqual([1, 2]);
    await expect(gm.evaluate(() => game.keybindings.register("fixture", "late", {}))).rejects.toThrow(/init/);
    await gm.evaluate(() => void ui.notifications.info("<b>bold</b>"));
    expect(await notifications(gm)).toContain("bold");
  });

  test("relays messages in order under lag, and counts a user's tabs as one", async () => {
    const before = await count(player, "userConnected");
    const second = await table.join("gm", { canvas: false });
    expect(await second.evaluate(() => [canvas.ready, canvas.tokens])).toEqual([false, undefined]);
    table.host.lag(200);
    await gm.evaluate(() => {
      game.socket.emit("module.fixture", "private", { recipients: [game.userId] });
      game.socket.emit("module.fixture", "public");
    });
    table.host.lag(0);
    await expect
      .poll(() => second.evaluate(() => calls("socket").map(([text]) => text)))
      .toEqual(["private", "public"]);
    await second.close();
    await gm.evaluate(() => game.settings.set("fixture", "limit", 3));
    await expect.poll(() => count(player, "limit")).toBe(1);
    expect(await player.evaluate(() => calls("socket"))).toEqual([["public", userIdOf("gm")]]);
    expect([await count(gm, "socket"), await count(player, "userConnected")]).toEqual([0, before]);
  });

  test("fails a write, drops the writer, and survives a restart", async () => {
    const isSetting = ({ user, type }) => user === "gm" && type === "Setting";
    table.host.failWrite(isSetting);
    await expect(gm.evaluate(() => game.settings.set("fixture", "limit", 4))).rejects.toThrow(/could not save/);
    table.host.afterWrite(isSetting, () => table.host.drop("gm"));
    await gm.evaluate(() => void game.time.advance(60).then(() => game.time.advance(60)));
    await expect.poll(() => player.evaluate(() => game.users.activeGM?.id)).toBeUndefined();
    await table.host.restart();
    await player.reload();
    await ready(player);
    expect(await player.evaluate(() => [game.time.worldTime, game.settings.get("fixture", "limit")])).toEqual([60, 3]);
  });

  test("serves only its own files, to this machine's names", async () => {
    const status = (path, host = "localhost") =>
      new Promise((resolve) => {
        const request = { host: "127.0.0.1", port: table.host.port, path, headers: { host } };
        get(request, (response) => resolve(response.resume().statusCode));
      });
    await writeFile(path.join(scratch, "outside.json"), "{}");
    expect(await status("/modules/fixture/module.json")).toBe(200);
    expect(await status("/modules/fixture/..%2Foutside.json")).toBe(404);
    expect(await status("/", "other.test")).toBe(403);
  });
});

describe("options", () => {
  test("actor files may be UTF-16, and a bad one is named", async () => {
    const actors = path.join(scratch, "actors");
    await mkdir(actors);
    const json = JSON.stringify({ name: "Иван", type: "character", system: {} });
    await writeFile(path.join(actors, "a.json"), `\ufeff${json}\r\n`, "utf16le");
    const opened = await openTable({ module, actors, scene: false });
    const page = await opened.join("player1");
    const view = await page.evaluate(() => [game.user.character.name, canvas.ready, canvas.scene]);
    await opened.close();
    expect(view).toEqual(["Иван", false, null]);
    await writeFile(path.join(actors, "b.json"), "[]");
    await expect(openTable({ module, actors })).rejects.toThrow(/b\.json is not a Foundry actor/);
  });

  test.each([
    [["--generation", "12"], /13 or 14/],
    [["--port", "many"], /--port must be/],
    [["--module", "no-such-folder"], /no module\.json/],
  ])("the command line explains %j", (args, message) => {
    const { status, stderr } = spawnSync(process.execPath, ["test/host/cli.js", ...args], { encoding: "utf8" });
    expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
  });
});
