// Zips dist/ into release/, with the manifest that Foundry installs from.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { zipSync } from "fflate";
import { ROOT } from "./sources.js";
import { fromUser, runCommand } from "./command.js";

function addresses(base) {
  if (base === undefined) return {};
  const url = URL.canParse(base) ? new URL(base) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.search || url.hash) {
    throw new Error(`--base-url must be the http(s) address of the folder that will hold the files, not "${base}".`);
  }
  const folder = url.href.replace(/\/+$/, "");
  return { manifest: `${folder}/module.json`, download: `${folder}/tesserae.zip` };
}

await runCommand(() => {
  const { values } = parseArgs({ options: { "base-url": { type: "string" }, out: { type: "string" } } });
  const dist = path.join(ROOT, "dist");
  const out = values.out ? fromUser(values.out) : path.join(ROOT, "release");
  const manifest = {
    ...JSON.parse(readFileSync(path.join(dist, "module.json"), "utf8")),
    ...addresses(values["base-url"]),
  };
  const files = readdirSync(dist, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath, entry.name))
    .map((file) => [path.relative(dist, file).replaceAll(path.sep, "/"), readFileSync(file)]);
  const manifestText = Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`);

  mkdirSync(out, { recursive: true });
  writeFileSync(path.join(out, "tesserae.zip"), zipSync({ ...Object.fromEntries(files), "module.json": manifestText }));
  writeFileSync(path.join(out, "module.json"), manifestText);
  console.log(`Wrote tesserae.zip and module.json to ${out}`);
  if (manifest.manifest) console.log(`Once both are uploaded, install from ${manifest.manifest}`);
});
