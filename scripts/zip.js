// Zips dist/, with the manifest that Foundry installs from.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { zipSync } from "fflate";
import { ROOT } from "./sources.js";

/** `addresses` are added to the manifest, inside the zip and beside it. */
export function writePackage(out, addresses) {
  const dist = path.join(ROOT, "dist");
  const manifest = { ...JSON.parse(readFileSync(path.join(dist, "module.json"), "utf8")), ...addresses };
  const files = readdirSync(dist, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath, entry.name))
    .map((file) => [path.relative(dist, file).replaceAll(path.sep, "/"), readFileSync(file)]);
  const manifestText = Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`);
  mkdirSync(out, { recursive: true });
  writeFileSync(path.join(out, "tesserae.zip"), zipSync({ ...Object.fromEntries(files), "module.json": manifestText }));
  writeFileSync(path.join(out, "module.json"), manifestText);
}
