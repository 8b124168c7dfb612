import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { FileStore } from "../host/server/file-store.js";
import { api, notifications, ready, tableFor } from "./support/tesserae.js";

const FOLDER = "worlds/stand-in/tesserae";

async function scratch() {
  const dir = await mkdtemp(path.join(tmpdir(), "stand-in-files-"));
  onTestFinished(() => rm(dir, { recursive: true, force: true }));
  return dir;
}

test("the stand-in's file store keeps Foundry's rules", async () => {
  const dir = await scratch();
  let store = new FileStore(dir, "stand-in");
  const [player, trusted, assistant] = [1, 2, 3].map((role) => ({ role, name: `Role ${role}` }));
  const ask = (user, action, target, more) =>
    store.answer({ settings: [] }, user, { action, source: "data", target, ...more });
  const upload = (user, name, target = FOLDER) => ask(user, "upload", target, { name, bytes: Buffer.from("{}") });

  expect(upload(assistant, "a.json").error).toMatch(/does not exist/);
  expect(ask(assistant, "createDirectory", `${FOLDER}/deeper`).error).toMatch(/does not exist/);
  expect(ask(trusted, "createDirectory", FOLDER).error).toMatch(/FILES_UPLOAD/);
  expect(ask(assistant, "createDirectory", FOLDER).error).toBeUndefined();
  expect(ask(assistant, "createDirectory", FOLDER).error).toMatch(/EEXIST/);
  expect(upload(assistant, "a b.json").result).toMatchObject({ status: "success", path: `${FOLDER}/a%20b.json` });
  expect(upload(assistant, "a.zip").error).toMatch(/not a kind of file/);
  expect(upload(assistant, "a.json", `${FOLDER}/../..`).error).toMatch(/does not exist/);
  expect(ask(player, "browse", FOLDER).error).toMatch(/FILES_BROWSE/);
  expect(ask(trusted, "browse", FOLDER).result.files).toEqual([`${FOLDER}/a%20b.json`]);

  expect(ask(trusted, "configurePath", FOLDER, { private: true }).error).toMatch(/may not/);
  expect(ask(assistant, "configurePath", FOLDER, { private: true }).result).toEqual({ private: true });
  expect(ask(trusted, "browse", FOLDER).error).toMatch(/not accessible/);
  expect(ask(trusted, "browse", "worlds/stand-in").result).toMatchObject({ dirs: [], privateDirs: [] });
  expect(ask(assistant, "browse", "worlds/stand-in").result).toMatchObject({ dirs: [FOLDER], privateDirs: [FOLDER] });

  const elsewhere = await scratch();
  await cp(dir, elsewhere, { recursive: true });
  store = new FileStore(elsewhere, "stand-in");
  expect(ask(trusted, "browse", FOLDER).result).toMatchObject({ private: false, files: [`${FOLDER}/a%20b.json`] });
  expect(new FileStore(elsewhere, "stand-in", true).handle.list()).toEqual([]);
});

test("the private folder is made, hidden and written in silence, and a host's refusals are named", async () => {
  const { gm, host } = await tableFor(["gm"], { scene: false });
  const probe = async () => (await api(gm, "selfTest")).probes.find(({ name }) => name === "files").fault;
  const before = await notifications(gm);
  expect(await probe()).toBeUndefined();
  expect(await notifications(gm)).toEqual(before);
  expect(host.files.isPrivate("tesserae")).toBe(true);

  const text = host.files.read("tesserae/self-test.json");
  await host.restart();
  await gm.reload();
  await ready(gm);
  expect(await (await fetch(`http://127.0.0.1:${host.port}/${FOLDER}/self-test.json`)).text()).toBe(text);

  host.files.refuse("privacy");
  host.files.makePublic("tesserae");
  expect(await probe()).toMatch(/would not hide the folder worlds\/stand-in\/tesserae/);
  expect(host.files.read("tesserae/self-test.json")).toBe(text);
  host.files.refuse("uploads");
  expect(await probe()).toMatch(/would not take a file/);
  expect(host.files.isPrivate("tesserae")).toBe(true);
  host.files.refuse("folders");
  host.files.remove("tesserae");
  expect(await probe()).toMatch(/would not make or open the folder .*permission denied/);
});
