// The key that needs no passphrase: where it is kept, and what happens when it is not there.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { choose, openBackup, saved } from "../support/backup.js";
import { isSwept, plantSecrets, SECRET_WORDS, wordsReadBy } from "../support/secrets.js";
import { api, button, notifications, ready, shows, stateOf, tableFor, uuidOf, windowOf } from "../support/tesserae.js";

const IN_THE_OPEN = new RegExp([...SECRET_WORDS, "tesbox~~"].join("|"));
const released = (name) => readFileSync(path.join(import.meta.dirname, "../worlds", name));
const keyFiles = (host) =>
  host.files.list("tesserae").flatMap((name) => (name.startsWith("key") ? `tesserae/${name}` : []));
const keysInUse = ({ world }) => new Set([...JSON.stringify(world).matchAll(/tesbox~(\w*)~/g)].map(([, id]) => id));
const reads = (page, words) => expect.poll(() => wordsReadBy(page)).toEqual(words);

const exported = async (gm) => saved(gm, button(await openBackup(gm), "Export everything"));

async function importFile({ gm, host }, buffer, passphrase) {
  await expect.poll(() => isSwept(host)).toBe(true);
  const pane = await openBackup(gm);
  await choose(pane, buffer);
  if (passphrase) {
    await pane.getByLabel("Passphrase", { exact: true }).fill(passphrase);
    await button(pane, "Unlock").click();
    await button(pane, "Unlock").waitFor({ state: "detached" });
  }
  await pane.locator('[data-tes-act="import"]').click();
  await expect.poll(async () => (await notifications(gm)).join()).toMatch(/import/i);
}

test("a GM's new browser finds the key, puts its file back, and a GM who is made a player loses it", async () => {
  const { gm, host, join } = await tableFor(["gm"]);
  await plantSecrets(gm);
  const [file, ...others] = keyFiles(host);
  expect([
    others,
    host.files.isPrivate("tesserae"),
    JSON.stringify(host.world).includes(path.basename(file, ".json")),
  ]).toEqual([[], true, false]);
  const assistant = await join("assistant");
  await reads(assistant, SECRET_WORDS);

  // As when the world is restored without the folder's file, or its privacy.
  host.files.remove(file);
  host.files.makePublic("tesserae");
  await gm.reload();
  await ready(gm);
  await expect.poll(() => [keyFiles(host).length, host.files.isPrivate("tesserae")]).toEqual([1, true]);

  const [old] = keysInUse(host);
  host.setRole("assistant", 1);
  await expect.poll(() => [keysInUse(host).has(old), keysInUse(host).size, isSwept(host)]).toEqual([false, 1, true]);
  expect(JSON.stringify(await assistant.evaluate(() => ({ ...localStorage })))).not.toContain(old);
  await gm.close();
  await reads(await join("gm"), SECRET_WORDS);
});

test.each([
  ["missing", (host, file) => host.files.remove(file)],
  ["damaged", (host, file) => host.files.write(file, "{")],
])("a key that is %s is named, overwrites nothing and stops nothing", async (word, spoil) => {
  const { gm: first, host, join } = await tableFor(["gm"]);
  await plantSecrets(first);
  await first.close();
  const [file] = keyFiles(host);
  const [text, boxes] = [host.files.read(file), JSON.stringify(host.world).match(/tesbox~[^"\\]+/g)];
  spoil(host, file);

  const gm = await join("gm");
  await shows(gm.locator("#chat-log"), new RegExp(`${word}.*A new key is in use`));
  await api(gm, "open", "undead");
  await shows(windowOf(gm, "undead"), new RegExp(`worlds/stand-in/tesserae|is ${word}`));
  await api(gm, "move", "graveyard@world", "addPlace", { name: "Erewhon" });
  await api(gm, "move", `dreamer@${uuidOf("Brannoc")}`, "dream");
  expect(await wordsReadBy(gm)).toEqual([]);
  const now = JSON.stringify(host.world);
  expect(boxes.filter((box) => !now.includes(box))).toEqual([]);

  host.files.write(file, text);
  await button(windowOf(gm, "undead"), "Open the GM’s secrets").first().click();
  await button(windowOf(gm, "secrets"), "Look for the key again").click();
  await reads(gm, SECRET_WORDS);
  expect(Object.values((await stateOf(gm, "graveyard@world")).places).map(({ name }) => name)).toEqual([
    "Xanadu",
    "Erewhon",
  ]);
});

test("where the host cannot keep a private file, the first secret asks for a passphrase, and so does its backup", async () => {
  const { host, join } = await tableFor([], { optimise: true });
  host.files.refuse("privacy");
  const gm = await join("gm");
  await api(gm, "start", "reaction");
  await expect(api(gm, "start", "reaction", { who: "Zanzibar", secret: true })).rejects.toThrow("need a passphrase");
  const window = windowOf(gm, "secrets");
  await window.getByLabel("New passphrase").fill("salt heron ladder");
  await window.getByLabel("The same again").fill("salt heron ladder");
  await window.getByLabel("I have written it down").check();
  await button(window, "Set the passphrase").click();
  await expect.poll(() => isSwept(host)).toBe(true);
  await plantSecrets(gm);
  expect([keyFiles(host), IN_THE_OPEN.test(JSON.stringify(host.writes))]).toEqual([[], false]);
  await reads(gm, SECRET_WORDS);

  const file = await exported(gm);
  expect(String(file)).not.toMatch(IN_THE_OPEN);
  const other = await tableFor(["gm"], { optimise: true });
  await importFile(other, file, "salt heron ladder");
  await reads(other.gm, SECRET_WORDS);
});

test("a 0.1.0 world's open secrets are encrypted when a GM first opens it", async () => {
  const { world } = JSON.parse(released("0.1.0.json"));
  expect(JSON.stringify(world)).toMatch(/Xanadu/);
  const folder = mkdtempSync(path.join(tmpdir(), "saved-world-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(path.join(folder, "world.json"), JSON.stringify(world));
  const { gm, host, join } = await tableFor(["gm"], { world: folder });
  await expect.poll(() => isSwept(host)).toBe(true);
  const player1 = await join("player1");
  expect(JSON.stringify([host.world, host.received("player1")])).not.toMatch(IN_THE_OPEN);
  await reads(gm, SECRET_WORDS);
  await shows(player1.locator('#chat-log [data-tes-at^="encounter@"]'), "Wight");
});

test("an import never writes a secret in the open, and an export opens in another world", async () => {
  const { gm, host } = await tableFor(["gm"]);
  await importFile({ gm, host }, released("backups/0.1.0.json"));
  await reads(gm, SECRET_WORDS);
  const other = await tableFor(["gm"]);
  await importFile(other, await exported(gm));
  await reads(other.gm, SECRET_WORDS);
  expect(JSON.stringify([host.writes, other.host.writes])).not.toMatch(IN_THE_OPEN);
});
