// The referee's own copies, and imports that must leave one timeline.
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { choose, openBackup, saved } from "./support/backup.js";
import { unboxed } from "./support/boxes.js";
import { api, button, counts, notifications, shows, stateOf, tableFor, unfold, uuidOf } from "./support/tesserae.js";

const circle = `circle@${uuidOf("Brannoc")}`;
const WEEK = 7 * 86_400;

const told = (gm, text) => expect.poll(async () => JSON.stringify(await notifications(gm))).toMatch(text);
const offerOn = (page) => page.locator("#chat-log .message", { hasText: "Something has gone" });
const offersIn = (host) => host.world.messages.filter(({ flags }) => flags.tesserae?.card === "gone");
const namesIn = (list) => Object.values(list).map(({ name }) => name);
const maxOf = (host, actor) => host.world.actors.find(({ name }) => name === actor).system.attributes.hp.max;

function indexOf({ files }) {
  const name = files.list("tesserae").find((each) => each.startsWith("copies-"));
  return name ? JSON.parse(files.read(`tesserae/${name}`)) : { copies: [] };
}
const newestOf = (host) =>
  indexOf(host)
    .copies.slice(0, 1)
    .map(({ name }) => host.files.read(`tesserae/${name}`));
const copied = (host, text) => expect.poll(() => unboxed(host, newestOf(host).join())).toContain(text);

const emptyBrannoc = (gm) =>
  gm.evaluate(async (uuid) => void (await fromUuidSync(uuid).update({ "flags.tesserae": _del })), uuidOf("Brannoc"));

test("what went while the module was off is offered once, and comes back beside what is newer", async () => {
  const world = await mkdtemp(path.join(tmpdir(), "copies-"));
  onTestFinished(() => rm(world, { recursive: true, force: true }));
  const first = await tableFor(["gm"], { world });
  await api(first.gm, "move", circle, "add", { kind: "friend", name: "Tam" });
  await api(first.gm, "move", "graveyard@world", "addPlace", { name: "Crypt" });
  const party = await api(first.gm, "start", "weeks", { members: [uuidOf("Brannoc")] });
  await copied(first.host, party);
  expect(JSON.parse(newestOf(first.host)[0]).lock).toBeUndefined();
  await first.close();

  const file = path.join(world, "world.json");
  const stored = JSON.parse(await readFile(file, "utf8"));
  stored.journal = [];
  for (const actor of stored.actors) delete actor.flags.tesserae;
  await writeFile(file, JSON.stringify(stored));

  const { gm: earlier, player1, host, join } = await tableFor(["gm", "player1"], { world });
  await shows(offerOn(earlier), /Brannoc[^]*Relationships[^]*campaign records[^]*A play that was running/);
  expect(host.files.isPrivate("tesserae")).toBe(true);
  await api(earlier, "move", "graveyard@world", "addPlace", { name: "Barrow" });
  await copied(host, "Barrow");
  const [{ _id }] = offersIn(host);
  await earlier.close();

  const gm = await join("gm");
  await shows(offerOn(gm), "Brannoc");
  expect(offersIn(host)).toMatchObject([{ _id }]);
  await counts(offerOn(player1), 0);
  await button(offerOn(gm), "Bring it back").click();
  await told(gm, /is back/);
  expect(namesIn((await stateOf(gm, "graveyard@world")).places).sort()).toEqual(["Barrow", "Crypt"]);
  expect(namesIn((await stateOf(player1, circle)).relationships)).toEqual(["Tam"]);
  expect([await api(gm, "plays"), offersIn(host)]).toEqual([[party], []]);
  await api(gm, "move", party, "close");
  const received = JSON.stringify(host.received("player1"));
  expect(host.files.list("tesserae").filter((name) => received.includes(name))).toEqual([]);
});

test("a loss can be declined, a removal raises no alarm, and a copy goes through the import", async () => {
  const { gm, host } = await tableFor(["gm"]);
  await api(gm, "move", circle, "add", { kind: "friend", name: "Tam" });
  await api(gm, "move", "bloodied-rules@world", "split", { uuids: [uuidOf("Wight")] });
  const pane = await openBackup(gm);
  await expect.poll(() => indexOf(host).copies[0]?.holders).toBe(2);
  await emptyBrannoc(gm);
  await button(pane, "Leave it gone").click();
  await told(gm, /stays gone/);
  expect([offersIn(host), indexOf(host).gone.holders, maxOf(host, "Wight")]).toEqual([[], [], 22]);

  await unfold(pane, "Remove Tesserae’s data");
  await saved(gm, button(pane, "First save it to a file"));
  await pane.getByRole("checkbox").check();
  await button(pane, "Remove it all").click();
  await told(gm, /data was removed/);
  expect(maxOf(host, "Wight")).toBe(45);

  await gm.reload();
  await gm.waitForFunction(() => globalThis.standIn?.ready);
  host.files.refuse("uploads");
  await api(gm, "move", "graveyard@world", "addPlace", { name: "Crypt" });
  await openBackup(gm);
  await shows(pane, /No copies can be kept now.*would not take a file/);
  expect(offersIn(host)).toEqual([]);
  await unfold(pane, "copies, the newest");
  await button(pane.locator("li", { hasText: "Records of 2 people" }), "Preview").click();
  await shows(pane, /Hit points become 22 of 22/);
  await saved(gm, button(pane, "Import"));
  await told(gm, /was imported/);
  expect([namesIn((await stateOf(gm, circle)).relationships), maxOf(host, "Wight")]).toEqual([["Tam"], 22]);
});

test("an import leaves one timeline, and keeps the records of those who are not here until they are", async () => {
  const { gm, host } = await tableFor(["gm"]);
  const advance = (weeks) => gm.evaluate((seconds) => game.time.advance(seconds), weeks * WEEK);
  await advance(100);
  await api(gm, "move", circle, "add", { kind: "friend", uuid: uuidOf("Pip") });
  await api(gm, "move", `body@${uuidOf("Pip")}`, "set", { vigor: 3 });
  await advance(9);
  const old = await api(gm, "start", "weeks", { members: [uuidOf("Brannoc")] });
  const pane = await openBackup(gm);
  const file = await saved(gm, button(pane, "Export everything"));

  await api(gm, "move", old, "abandon");
  const newer = await api(gm, "start", "weeks", { name: "Second company", members: [uuidOf("Brannoc")] });
  await api(gm, "move", "bloodied-rules@world", "split", { uuids: [uuidOf("Wight")] });
  await advance(-109);
  await gm.evaluate(async (uuid) => void (await fromUuidSync(uuid).delete()), uuidOf("Pip"));
  await choose(pane, file);
  await shows(pane, /Not in this world: Pip[^]*become 45 of 45[^]*Second company[^]*ends[^]*moves on by 763 days/i);
  await saved(gm, button(pane, "Import, and move the clock"));
  await told(gm, /was imported/);
  expect([await api(gm, "plays"), (await api(gm, "clock")).now, maxOf(host, "Wight")]).toEqual([[old], 109 * WEEK, 45]);
  expect((await stateOf(gm, newer)).name).toBe("Second company");

  const pip = await gm.evaluate(async () => (await Actor.create({ name: "Pip", type: "character" })).uuid);
  await button(pane, "Bring them in").click();
  await saved(gm, button(pane, "Import"));
  await counts(button(pane, "Export everything"), 1);
  await counts(button(pane, "Bring them in"), 0);
  expect((await stateOf(gm, `body@${pip}`)).vigor).toBe(3);
  expect(Object.values((await stateOf(gm, circle)).relationships)).toMatchObject([{ uuid: pip, tendedAt: 100 * WEEK }]);
  expect([await api(gm, "plays"), offersIn(host)]).toEqual([[old], []]);
});

test("a file server that does not answer holds up no move, and a loss still comes back from the page's own copy", async () => {
  const { gm, host } = await tableFor(["gm"], { scene: false });
  host.files.refuse("answers");
  await api(gm, "move", circle, "add", { kind: "friend", name: "Tam" });
  const pane = await openBackup(gm);
  await api(gm, "move", `body@${uuidOf("Pip")}`, "set", { vigor: 3 });
  await shows(pane, /No copies can be kept now.*did not answer/);
  await emptyBrannoc(gm);
  await button(offerOn(gm), "Bring it back").click();
  await told(gm, /is back/);
  expect(namesIn((await stateOf(gm, circle)).relationships)).toEqual(["Tam"]);
});
