// Scenario 9, and the GM's other dealings with the whole of the module's data.
import { expect, test } from "vitest";
import { choose, openBackup, saved } from "./support/backup.js";
import { unboxed } from "./support/boxes.js";
import {
  api,
  button,
  counts,
  fillCampaign,
  notifications,
  repeats,
  say,
  shows,
  startNight,
  stateOf,
  tableFor,
  unfold,
  uuidOf,
  windowOf,
} from "./support/tesserae.js";

const CAMPAIGN = "Tesserae: campaign records";
const FRIENDS = ["Иван", "太郎", "Dr. O'Neil", "Dr. O'Neil"];
const circle = `circle@${uuidOf("Brannoc")}`;

const told = (gm, text) => expect.poll(async () => JSON.stringify(await notifications(gm))).toMatch(text);

/** As the server holds it, each box by its content. The campaign's records may be in a new entry. */
function stored(host) {
  const { world } = host;
  const tokens = world.scenes[0].tokens.map(({ _id, delta }) => ({ _id, flags: delta?.flags }));
  const checks = world.messages.filter(({ flags }) => flags.tesserae?.ledgers);
  return [...world.actors, ...world.journal, ...world.users, ...checks, ...tokens].flatMap(({ _id, name, flags }) => {
    const own = Object.entries(flags?.tesserae ?? {}).filter(([key]) => key !== "referee");
    return own.length > 0 ? [[name === CAMPAIGN ? CAMPAIGN : _id, unboxed(host, Object.fromEntries(own))]] : [];
  });
}

test.each(repeats(14, 13))(
  "export, removal and import give back equal data on generation %i, and play goes on",
  async (generation) => {
    const { gm, player1, host } = await tableFor(["gm", "player1"], { generation });
    await fillCampaign(gm);
    for (const name of FRIENDS) await api(gm, "move", circle, "add", { kind: "enemy", name });
    const goblin = await gm.evaluate(() => game.scenes.current.tokens.find(({ actorLink }) => !actorLink).actor.uuid);
    await api(gm, "move", `body@${goblin}`, "set", { vigor: 4 });
    const [, flushed] = [await api(player1, "start", "reaction"), await api(gm, "start", "reaction", { secret: true })];
    const night = await startNight(gm);
    const pane = await openBackup(gm);
    const file = await saved(gm, button(pane, "Export everything"));
    const [before, plays] = [structuredClone(stored(host)), await api(gm, "plays")];

    await unfold(pane, "Remove Tesserae’s data");
    await counts(button(pane, "Remove it all"), 0);
    await saved(gm, button(pane, "First save it to a file"));
    await button(pane, "Remove it all").click();
    await told(gm, /Tick the box/);
    await pane.getByRole("checkbox").check();
    await button(pane, "Remove it all").click();
    await told(gm, /data was removed/);
    expect([stored(host), await api(gm, "plays")]).toEqual([[], []]);
    const book = await gm.evaluate(() => `@JournalEntry.${game.settings.get("tesserae", "book")}`);
    for (const at of [night, flushed, book])
      await gm.evaluate(async (uuid) => void (await fromUuidSync(uuid).delete()), at.split("@")[1]);
    expect(host.world.journal.filter(({ _id }) => book.endsWith(_id))).toEqual([]);

    await choose(pane, file.subarray(0, -40));
    await told(gm, /cut short/);
    await choose(
      pane,
      Buffer.from(
        String(file)
          .replace(/[^\0-~]/g, "x")
          .replace('"Brannoc"', '"Müller"'),
        "latin1",
      ),
    );
    await pane.getByLabel("Encoding").selectOption("mac-roman");
    await shows(pane, "M¸ller");
    await button(pane, "Cancel").click();
    await choose(pane, file);
    await shows(pane, /Brannoc[^]*Relationships[^]*2 plays or chronicles are added[^]*2 rolls/);
    expect(stored(host)).toEqual([]);
    await saved(gm, button(pane, "Import"));
    await told(gm, /was imported/);
    expect(Object.fromEntries(stored(host))).toEqual(Object.fromEntries(before));
    expect(await api(gm, "plays")).toEqual(plays);
    expect(host.world.messages.find(({ _id }) => flushed.endsWith(_id)).whisper).not.toEqual([]);
    await expect
      .poll(async () =>
        Object.values((await stateOf(player1, circle)).relationships)
          .map(({ name }) => name.replace(/ 2$/, ""))
          .sort(),
      )
      .toEqual(FRIENDS.toSorted());
    await api(gm, "move", night, "draw", { subject: (await stateOf(gm, night)).turn });
    await expect.poll(async () => (await stateOf(player1, night)).pile).toHaveLength(1);
  },
);

test("in another world, actors are found by name, and the GM is asked about two of one name", async () => {
  const first = await tableFor(["gm"]);
  await api(first.gm, "move", circle, "add", { kind: "friend", uuid: uuidOf("Pip") });
  const file = await saved(first.gm, button(await openBackup(first.gm), "Export everything"));
  await first.close();

  const { gm, host } = await tableFor(["gm"]);
  const [, twin, pip] = await gm.evaluate(async (gone) => {
    for (const uuid of gone) await fromUuidSync(uuid).delete();
    const made = await Actor.createDocuments(
      ["Brannoc", "Brannoc", "Pip"].map((name) => ({ name, type: "character" })),
    );
    return made.map(({ uuid }) => uuid);
  }, ["Brannoc", "Pip"].map(uuidOf));
  const pane = await openBackup(gm);
  await choose(pane, file);
  await button(pane, "Import").click();
  await told(gm, /First say who these are: Brannoc/);
  expect(stored(host)).toEqual([]);
  await pane.getByRole("combobox", { name: "Brannoc" }).selectOption(twin);
  await shows(pane, "Relationships");
  await saved(gm, button(pane, "Import"));
  await told(gm, /was imported/);
  expect(Object.values((await stateOf(gm, `circle@${twin}`)).relationships)).toMatchObject([{ uuid: pip }]);
});

test("archived plays keep their chronicles, and come back from the file", async () => {
  const { gm, player1, host } = await tableFor(["gm", "player1"]);
  for (let count = 0; count < 7; count++) await api(gm, "move", await startNight(gm), "abandon");
  await expect.poll(() => api(gm, "plays")).toEqual([]);
  const pane = await openBackup(gm);
  const [before, entries] = [structuredClone(stored(host)), host.world.journal.length];
  const file = await saved(gm, button(pane, "Save 2 plays to a file"));
  expect(stored(host)).toEqual(before);
  await button(pane, "I have the file: archive them").click();
  await told(gm, /were archived/);
  // Only their place on the timeline is left.
  const archived = stored(host).filter(([, flags]) => Object.keys(flags).join() === "events");
  expect([archived.length, host.world.journal.length]).toEqual([2, entries]);
  await choose(pane, file);
  await saved(gm, button(pane, "Import"));
  await expect.poll(() => stored(host)).toEqual(before);
  await say(player1, "/tess backup");
  await told(player1, /GM/);
  await counts(windowOf(player1, "backup"), 0);
});

test("an import keeps hidden pages hidden, restores tokens and chronicles, and is taken back by the file that it saves", async () => {
  const { gm, host } = await tableFor(["gm"]);
  const goblin = await gm.evaluate(() => game.scenes.current.tokens.find(({ actorLink }) => !actorLink).actor.uuid);
  await api(gm, "move", `body@${goblin}`, "set", { vigor: 4 });
  const night = await startNight(gm);
  const [, id] = night.split(".");
  const entry = () => host.world.journal.find(({ _id }) => _id === id);
  await gm.evaluate(
    (id) =>
      game.journal
        .get(id)
        .update({ "ownership.default": 0 })
        .then(() => true),
    id,
  );
  const pane = await openBackup(gm);
  const exported = () => saved(gm, button(pane, "Export everything"));
  const during = await exported();
  await api(gm, "move", night, "abandon");
  const [after, chronicle] = [await exported(), entry().pages[0].text.content];
  async function imported(file) {
    await choose(pane, file);
    const before = await saved(gm, button(pane, "Import"));
    await counts(button(pane, "Export everything"), 1);
    return before;
  }

  await gm.evaluate(
    (id) =>
      game.journal
        .get(id)
        .delete()
        .then(() => true),
    id,
  );
  await api(gm, "move", `body@${goblin}`, "set", { vigor: 1 });
  await api(gm, "move", `marks@Actor.${goblin.split(".").at(-1)}`, "mark", { name: "Sneaking" });
  const vigor = async () => (await stateOf(gm, `body@${goblin}`)).vigor;
  const undoing = await imported(during);
  expect([entry().ownership.default, await vigor(), await api(gm, "plays")]).toEqual([0, 4, [night]]);
  await imported(after);
  expect(entry().pages[0].text.content).toBe(chronicle);
  await imported(during);
  await imported(undoing);
  expect([entry().flags.tesserae, await vigor(), await api(gm, "plays")]).toEqual([{}, 1, []]);
});

test("an import that is cut off is finished by running it again", async () => {
  const first = await tableFor(["gm"]);
  await fillCampaign(first.gm);
  await startNight(first.gm);
  const file = await saved(first.gm, button(await openBackup(first.gm), "Export everything"));
  const whole = Object.fromEntries(stored(first.host));
  await first.close();

  const { host, join } = await tableFor([]);
  // The file is chosen while this new world's key is still being made.
  host.lag(200);
  const gm = await join("gm");
  const pane = await openBackup(gm);
  await choose(pane, file);
  const cut = new Promise((resolve) =>
    host.afterWrite(
      () => stored(host).length > 1,
      () => resolve(host.drop("gm")),
    ),
  );
  await button(pane, "Import, and move the clock").click();
  await cut;
  await gm.close();
  expect(stored(host).length).toBeGreaterThan(1);
  expect(stored(host).length).toBeLessThan(Object.keys(whole).length);
  host.lag(0);
  const back = await join("gm");
  await choose(await openBackup(back), file);
  await button(windowOf(back, "backup"), "Import, and move the clock").click();
  await told(back, /was imported/);
  // The campaign's records are an entry of each world's own.
  const texts = (documents) => Object.values(documents).map((flags) => Object.entries(flags).sort());
  expect(texts(Object.fromEntries(stored(host)))).toEqual(expect.arrayContaining(texts(whole)));
  expect(await api(back, "plays")).toHaveLength(2);
});
