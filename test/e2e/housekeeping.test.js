// Importing, duplicating, deleting and demoting, as Foundry's own menus do them.
import { expect, test } from "vitest";
import { call, duplicate, entryOf, firstRelease, folderWith, idOf, pageOf } from "./support/journal.js";
import {
  api,
  button,
  card,
  counts,
  notifications,
  prepareCrypt,
  ready,
  say,
  shows,
  startNight,
  stateOf,
  tableFor,
  unfold,
  userIdOf,
  uuidOf,
  windowOf,
} from "./support/tesserae.js";

const [GM, ASSISTANT] = ["gm", "assistant"].map(userIdOf);
const settingOf = ({ settings }, name) => settings.find(({ key }) => key === `tesserae.${name}`);
const bookOf = (world) => `JournalEntry.${JSON.parse(settingOf(world, "book").value)}`;
const placesOf = async (gm) => Object.values((await stateOf(gm, "graveyard@world")).places).map(({ name }) => name);
const startWeeks = (gm) => api(gm, "start", "downtime", { members: ["Brannoc", "Isolde"].map(uuidOf) });
const exported = (page, uuid) => page.evaluate((uuid) => fromUuidSync(uuid).toObject(), uuid.replace(/^.*@/, ""));
const imported = (page, data) => page.evaluate(async (data) => (await JournalEntry.create(data)).uuid, data);

test.each([13, 14])("an import over a document keeps the records that it does not bring, on %i", async (generation) => {
  const { gm, player1, host, flags } = await tableFor(["gm", "player1"], { generation });
  const [brannoc, pip] = ["Brannoc", "Pip"].map(uuidOf);
  const sheet = await exported(gm, brannoc);
  await api(gm, "move", `circle@${brannoc}`, "add", { name: "Tam" });
  await api(gm, "move", `habits@${brannoc}`, "set", { threshold: 14 });
  const records = structuredClone(flags("Brannoc"));

  await call(gm, brannoc, "update", { flags: { importer: { run: 1 } } }, { recursive: false, diff: false });
  expect(host.world.actors.find(({ name }) => name === "Brannoc").flags).toEqual({
    importer: { run: 1 },
    tesserae: records,
  });
  for (const page of [gm, player1]) {
    await call(page, brannoc, "importFromJSON", JSON.stringify(sheet));
    await expect.poll(() => flags("Brannoc")).toEqual(records);
  }
  await gm.evaluate(
    (uuid) =>
      fromUuidSync(uuid)
        .update(game.release.generation < 14 ? { "==flags": {} } : { flags: globalThis._replace({}) })
        .then(() => {}),
    brannoc,
  );
  await expect.poll(() => flags("Brannoc")).toEqual(records);

  await api(gm, "move", `circle@${pip}`, "add", { name: "Quill" });
  await call(gm, brannoc, "importFromJSON", JSON.stringify({ ...sheet, flags: { tesserae: flags("Pip") } }));
  await expect.poll(() => stateOf(gm, `habits@${brannoc}`)).toMatchObject({ funThreshold: 14 });
  expect(flags("Brannoc").relationships).toEqual(flags("Pip").relationships);
  await expect(api(gm, "undo", `circle@${brannoc}`)).rejects.toThrow();
  await api(gm, "undo", `habits@${brannoc}`);
  expect(flags("Brannoc").funThreshold).toBeUndefined();

  const goblin = await gm.evaluate(() => game.scenes.current.tokens.find(({ actorLink }) => !actorLink).actor.uuid);
  await api(gm, "move", `body@Actor.${goblin.split(".").at(-1)}`, "set", { vigor: 9 });
  await api(gm, "move", `body@${goblin}`, "set", { vigor: 4 });
  await api(gm, "move", "lore@world", "begin", {});
  const [voice, night] = [`voice@User.${userIdOf("player1")}`, await startNight(gm)];
  await api(player1, "move", voice, "post", { text: "The moon is hollow." });
  await prepareCrypt(gm);
  const addresses = [`body@${goblin}`, voice, night, "graveyard@world"];
  const states = () => Promise.all(addresses.map((at) => stateOf(gm, at).catch(() => "gone")));
  const before = await states();
  for (const noHook of [false, true]) {
    for (const uuid of [goblin, voice, night, bookOf(host.world)]) {
      await call(gm, uuid, "update", { flags: {} }, { recursive: false, diff: false, noHook });
    }
    await expect.poll(states).toEqual(before);
  }

  // Removing them by name is meant.
  await gm.evaluate(
    (uuid) =>
      fromUuidSync(uuid)
        .update(game.release.generation < 14 ? { "flags.-=tesserae": null } : { "flags.tesserae": globalThis._del })
        .then(() => {}),
    pip,
  );
  await api(gm, "move", night, "abandon");
  expect(flags("Pip")).toEqual({});
});

test("the campaign's records are found again, and a duplicate waits until it is chosen", async () => {
  const { gm, host } = await tableFor(["gm"]);
  await prepareCrypt(gm);
  const original = bookOf(host.world);
  const spare = await duplicate(gm, original, "Spare");
  await api(gm, "move", "graveyard@world", "addPlace", { name: "Barrow" });
  expect([bookOf(host.world), await placesOf(gm)]).toEqual([original, ["Crypt", "Barrow"]]);

  await call(gm, `Setting.${settingOf(host.world, "book")._id}`, "delete");
  await gm.reload();
  await ready(gm);
  await api(gm, "move", "graveyard@world", "addPlace", { name: "Cairn" });
  expect([bookOf(host.world), host.world.journal.length]).toEqual([original, 2]);

  await api(gm, "open");
  const launcher = windowOf(gm, "launcher");
  await shows(launcher, /Spare\s+These campaign records would be used in place of “Tesserae: campaign records”/);
  await button(launcher, "Use these").click();
  await expect.poll(() => placesOf(gm)).toEqual(["Crypt"]);
  expect(bookOf(host.world)).toBe(spare);
  await shows(launcher, /in place of “Spare”/);
  await button(launcher, "Use these").click();
  await expect.poll(() => placesOf(gm)).toEqual(["Crypt", "Barrow", "Cairn"]);
});

test("the records of 0.1.0, deleted with the module off and imported under a new id, are found; a player's are not", async () => {
  const { world, states } = firstRelease();
  const book = entryOf({ world }, bookOf(world));
  const forged = { ...book, _id: "forged".padEnd(16, "0"), _stats: { lastModifiedBy: userIdOf("player1") } };
  world.journal = [forged];
  const { gm, host } = await tableFor(["gm"], { world: folderWith(world) });
  expect(await placesOf(gm)).toEqual([]);
  const uuid = await imported(gm, book);
  expect(await stateOf(gm, "graveyard@world")).toMatchObject(states["graveyard@world"]);
  await expect.poll(() => notifications(gm)).toContainEqual(expect.stringMatching(/now keeps this campaign’s records/));
  await api(gm, "move", "graveyard@world", "addPlace", { name: "Cairn" });
  expect([bookOf(host.world), host.world.journal.length]).toEqual([uuid, 2]);
  expect(entryOf(host, uuid).flags.tesserae.isBook).toBe(true);
});

test("a running play cannot be deleted, its copy is taken up in a click, and its old card turns plain", async () => {
  const { gm, player1, host } = await tableFor(["gm", "player1"]);
  const weeks = await startWeeks(gm);
  await api(gm, "move", weeks, "close");
  await call(gm, weeks, "delete");
  await call(gm, `Folder.${entryOf(host, weeks).folder}`, "delete", { deleteSubfolders: true, deleteContents: true });
  await shows(
    gm.locator("#notifications"),
    /Nothing was deleted: “The party’s weeks \(.+\)” holds a play that is still running/,
  );
  expect([host.world.folders.length, entryOf(host, weeks).pages.length]).toEqual([1, 2]);

  await api(gm, "open");
  const launcher = windowOf(gm, "launcher");
  const [file, pages] = [await exported(gm, weeks), structuredClone(entryOf(host, weeks).pages)];
  const copy = await duplicate(gm, weeks, "What if");
  await shows(launcher, /What if\s+It would run in place of “The party’s weeks \(/);
  await button(launcher, "Take up").click();
  await expect.poll(() => api(gm, "plays")).toEqual([copy]);
  await counts(player1.locator(`#chat-log [data-tes-at="${copy}"]`), 1);
  await counts(player1.locator(`#chat-log [data-tes-at="${weeks}"]`), 0);
  await api(gm, "undo", copy);
  expect(entryOf(host, copy).pages.map(({ name }) => name)).toEqual(["Chronicle"]);
  await api(gm, "move", copy, "close");
  await api(gm, "move", copy, "finish");
  expect(entryOf(host, copy).pages.map(({ name }) => name)).toEqual(["Chronicle", "Week 1"]);
  expect(pageOf(host, copy, idOf(weeks)).text.content).toMatch(/As it happened/);
  expect(entryOf(host, weeks).pages).toEqual(pages);

  await call(gm, weeks, "delete");
  const again = `weeks@${await imported(gm, file)}`;
  await shows(launcher, /This play has not ended/);
  await button(launcher, "Take up").click();
  await expect.poll(() => api(gm, "plays")).toEqual([again]);
  await api(gm, "move", again, "close");
  expect(entryOf(host, again).pages.map(({ name }) => name)).toEqual(["Chronicle", "Week 1", "Week 2"]);

  await api(gm, "start", "reaction");
  await say(gm, "/tess backup");
  const pane = windowOf(gm, "backup");
  await unfold(pane, "Remove Tesserae’s data");
  await Promise.all([gm.waitForEvent("download"), button(pane, "First save it to a file").click()]);
  await pane.getByRole("checkbox").check();
  await button(pane, "Remove it all").click();
  await shows(gm.locator("#notifications"), /data was removed/);
  const texts = () => player1.locator("#chat-log .message-content").allInnerTexts();
  await expect.poll(texts).toEqual([...Array(3).fill("The party’s weeks"), expect.stringMatching(/^[^\n]+$/)]);
  await counts(gm.locator("#chat-log .tes-problem"), 0);
});

/** What the assistant leaves behind as referee. */
async function refereed() {
  const table = await tableFor(["assistant", "player1"]);
  const { assistant } = table;
  await prepareCrypt(assistant);
  const weeks = await startWeeks(assistant);
  await api(assistant, "move", weeks, "close");
  await api(assistant, "move", "lore@world", "begin", { area: "The fens" });
  await api(assistant, "move", "lore@world", "export");
  await api(assistant, "start", "reaction");
  return { ...table, weeks };
}

async function expectTakenOver(gm, host, weeks) {
  await expect.poll(() => JSON.parse(settingOf(host.world, "gms").value)).toEqual([GM]);
  const { journal, messages } = host.world;
  expect(JSON.stringify([journal, messages.map(({ author, whisper }) => [author, whisper])])).not.toMatch(
    new RegExp(`"${ASSISTANT}"[:,\\]]`),
  );
  expect(journal.map(({ _stats }) => _stats.lastModifiedBy)).toEqual(journal.map(() => GM));
  await api(gm, "move", "graveyard@world", "addPlace", { name: "Cairn" });
  await api(gm, "move", weeks, "close");
  await counts(gm.locator(`#chat-log [data-tes-at="${weeks}"]`), 1);
}

test("a referee who is made a player at the table owns nothing, and all goes on", async () => {
  const { assistant, player1, join, host, weeks } = await refereed();
  const gm = await join("gm");
  const ids = host.world.messages.map(({ _id }) => _id);
  await call(gm, `User.${ASSISTANT}`, "update", { role: 1 });
  await expect.poll(() => host.world.messages.map(({ _id, author }) => author === GM && _id)).toEqual(ids);
  await expectTakenOver(gm, host, weeks);
  await shows(card(player1, "weeks"), "Week 3");
  const owned = () =>
    [...game.journal, ...game.journal.contents.flatMap(({ pages }) => pages.contents), ...game.messages].filter(
      ({ isOwner }) => isOwner,
    ).length;
  expect(await assistant.evaluate(owned)).toBe(0);
  await say(gm, "/tess backup");
  await Promise.all([gm.waitForEvent("download"), button(windowOf(gm, "backup"), "Export everything").click()]);

  // From now on they are a player like any other, whatever a GM does to their user.
  await call(gm, weeks, "update", { [`ownership.${ASSISTANT}`]: 3 });
  await call(assistant, weeks, "update", { name: "Mine" });
  await call(gm, `User.${ASSISTANT}`, "update", { color: "#123456" });
  await expect(api(gm, "move", weeks, "close")).rejects.toThrow("a player was the last to edit");
  await call(gm, `User.${ASSISTANT}`, "delete");
  await expect(api(gm, "move", weeks, "close")).rejects.toThrow("a player was the last to edit");
});

test("demoted or deleted with no GM about, their play goes on, and a card that they then rewrite is not trusted", async () => {
  const { assistant, player1, join, host, weeks } = await refereed();
  const world = structuredClone(host.world);
  host.setRole("assistant", 1);
  await player1.waitForFunction(() => !game.users.activeGM);
  await shows(card(player1, "weeks"), "Week 2");
  const { _id } = host.world.messages.find(({ flags }) => flags.tesserae.card === weeks);
  await call(assistant, `ChatMessage.${_id}`, "update", { content: "The GM says so" });
  await counts(card(player1, "weeks"), 0);
  const gm = await join("gm");
  await api(gm, "move", weeks, "close");
  await expect.poll(() => JSON.parse(settingOf(host.world, "gms").value)).toEqual([GM]);
  await counts(card(player1, "weeks"), 1);
  expect(host.world.messages.filter(({ author }) => author !== GM).map((each) => each._id)).toEqual([_id]);

  world.users = world.users.filter((user) => user._id !== ASSISTANT);
  const next = await tableFor(["gm"], { world: folderWith(world) });
  await expectTakenOver(next.gm, next.host, weeks);
});

test("a world that a co-GM refereed in 0.1.0 goes on, but for what they wrote once they were a player", async () => {
  const { world: saved, states } = firstRelease();
  const { users, ...rest } = saved;
  const world = { ...JSON.parse(JSON.stringify(rest).replaceAll(GM, ASSISTANT)), users };
  const [weeks, duel] = ["weeks@", "duel@"].map((kind) => Object.keys(states).find((at) => at.startsWith(kind)));
  const demoted = Math.max(...[...world.journal, ...world.messages].map(({ _stats }) => _stats.modifiedTime)) + 1;
  Object.assign(users[1], { role: 1, _stats: { modifiedTime: demoted, lastModifiedBy: GM } });
  entryOf({ world }, duel)._stats.modifiedTime = demoted + 1;
  const { gm, host } = await tableFor(["gm"], { world: folderWith(world) });
  await api(gm, "move", weeks, "close");
  await expect(api(gm, "move", duel, "abandon")).rejects.toThrow("a player was the last to edit");
  const owned = host.world.journal.filter((entry) => JSON.stringify(entry).includes(`"${ASSISTANT}":3`));
  expect(owned.map(({ _id }) => _id)).toEqual([idOf(duel)]);
  expect(host.world.messages.filter(({ author }) => author === ASSISTANT)).toEqual([]);
  expect(await stateOf(gm, "graveyard@world")).toMatchObject(states["graveyard@world"]);
});
