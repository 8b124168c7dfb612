// Each way of getting Tesserae gives a module folder that works far from this checkout.
import { execFile } from "node:child_process";
import { cp, mkdir, mkdtemp, readFile, readlink, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { unzipSync } from "fflate";
import { afterAll, expect, test } from "vitest";
import { ROOT } from "../../scripts/sources.js";
import { playWholeNight } from "./support/night.js";
import { isFull, tableFor } from "./support/tesserae.js";

const scratch = await mkdtemp(path.join(tmpdir(), "tesserae-install-"));
afterAll(() => rm(scratch, { recursive: true, force: true }));

const run = (cwd, command, ...args) =>
  promisify(execFile)(command, args, { cwd, shell: process.platform === "win32" && command === "npm" });
const script = (name, ...args) => run(ROOT, process.execPath, `scripts/${name}.js`, ...args);
const play = async (module) => playWholeNight(await tableFor(["gm", "player1", "player2"], { module, hotbar: true }));

async function folder(name) {
  await mkdir(path.join(scratch, name), { recursive: true });
  return path.join(scratch, name);
}

/** The sources alone. Packing builds, which here would pull dist/ from under the other tests. */
async function sources(name) {
  const copy = await folder(name);
  const skipped = ["node_modules", "dist", "release", ".git", ".world"].map((each) => path.join(ROOT, each));
  await cp(ROOT, copy, { recursive: true, filter: (file) => !skipped.includes(file) });
  return copy;
}

async function install(name, spec) {
  const home = await folder(name);
  await writeFile(path.join(home, "package.json"), "{}");
  await run(home, "npm", "install", "--prefer-offline", spec);
  return path.join(home, "node_modules", "tesserae");
}

test("a release has the addresses that Foundry's listing needs, no verified version, and its own tag", async () => {
  const out = await folder("tagged");
  const { version } = JSON.parse(await readFile(path.join(ROOT, "module.json"), "utf8"));
  const release = (tag) => script("release", "--repository", "owner/name", "--tag", tag, "--out", out);
  await expect(release("v99.0.0")).rejects.toThrow(`module.json has the version ${version}`);
  await release(`v${version}`);
  const beside = await readFile(path.join(out, "module.json"), "utf8");
  const zipped = unzipSync(await readFile(path.join(out, "tesserae.zip")));
  expect(Buffer.from(zipped["module.json"]).toString()).toBe(beside);
  expect(JSON.parse(beside)).toMatchObject({
    manifest: "https://github.com/owner/name/releases/latest/download/module.json",
    download: `https://github.com/owner/name/releases/download/v${version}/tesserae.zip`,
  });
  expect(JSON.parse(beside).compatibility).toEqual({ minimum: "13" });
});

test("the zip carries the addresses that it was given, and in the full suite plays a night", async () => {
  const [out, module] = [await folder("release"), await folder("unzipped")];
  await script("package", "--out", out, "--base-url", "https://example.org/v1/");
  for (const [name, bytes] of Object.entries(unzipSync(await readFile(path.join(out, "tesserae.zip"))))) {
    await mkdir(path.dirname(path.join(module, name)), { recursive: true });
    await writeFile(path.join(module, name), bytes);
  }
  for (const where of [out, module]) {
    expect(JSON.parse(await readFile(path.join(where, "module.json"), "utf8"))).toMatchObject({
      manifest: "https://example.org/v1/module.json",
      download: "https://example.org/v1/tesserae.zip",
    });
  }
  await expect(script("package", "--out", out, "--base-url", "example.org")).rejects.toThrow(
    "must be the http(s) address",
  );
  if (isFull) await play(module);
});

test.runIf(isFull)("an npm tarball plays a night", async () => {
  const copy = await sources("to-pack");
  await symlink(path.join(ROOT, "node_modules"), path.join(copy, "node_modules"), "junction");
  const { stdout } = await run(copy, "npm", "pack", "--silent");
  await play(await install("from-tarball", path.join(copy, stdout.trim().split("\n").at(-1))));
});

test.runIf(isFull)("an install from a git URL plays a night", { timeout: 600_000 }, async () => {
  const copy = await sources("repository");
  await run(copy, "git", "init");
  await run(copy, "git", "add", ".");
  await run(
    copy,
    "git",
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.org",
    "-c",
    "commit.gpgsign=false",
    "commit",
    "-m",
    "Test",
  );
  await play(await install("from-git", `git+${pathToFileURL(copy)}`));
});

test("linking puts dist/ in a data folder, and never replaces an installed copy", async () => {
  await folder("foundry/Data");
  await script("link", path.join(scratch, "foundry"));
  await script("link", path.join(scratch, "foundry/Data"));
  expect(path.resolve(await readlink(path.join(scratch, "foundry/Data/modules/tesserae")))).toBe(
    path.join(ROOT, "dist"),
  );
  await folder("installed/Data/modules/tesserae");
  await expect(script("link", path.join(scratch, "installed"))).rejects.toThrow("is an installed copy");
  await expect(script("link", scratch)).rejects.toThrow("is not a Foundry data folder");
});
