// Reads a built module through its manifest.
import { existsSync } from "node:fs";
import { cp, mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { extractPack } from "@foundryvtt/foundryvtt-cli";
import { readJSON } from "./json-file.js";

/** Opening a LevelDB locks and rewrites it, so a copy is opened. */
async function readPack(folder) {
  const scratch = await mkdtemp(path.join(tmpdir(), "stand-in-pack-"));
  const [copy, extracted] = ["copy", "extracted"].map((name) => path.join(scratch, name));
  try {
    await cp(folder, copy, { recursive: true });
    await extractPack(copy, extracted);
    return (await readdir(extracted)).sort().map((name) => readJSON(path.join(extracted, name)));
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

export async function loadModule(location) {
  const dir = [path.resolve(location, "dist"), path.resolve(location)].find((folder) =>
    existsSync(path.join(folder, "module.json")),
  );
  if (!dir) throw new Error(`There is no module.json in ${location}. Has the module been built (npm run build)?`);
  const manifest = readJSON(path.join(dir, "module.json"));
  if (!/^[\w-]+$/.test(manifest?.id ?? "")) throw new Error(`The module.json in ${dir} has no valid id.`);

  const { esmodules = [], styles = [], languages = [], packs: declared = [] } = manifest;
  for (const entry of [...esmodules, ...styles, ...languages, ...declared]) {
    const file = entry.src ?? entry.path ?? entry;
    if (!existsSync(path.join(dir, file))) throw new Error(`module.json names ${file}, which is not in ${dir}.`);
  }
  const packs = [];
  for (const pack of declared) {
    packs.push({ ...pack, id: `${manifest.id}.${pack.name}`, documents: await readPack(path.join(dir, pack.path)) });
  }
  return { dir, manifest, packs };
}
