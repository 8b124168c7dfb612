// Zips dist/ into release/, with the manifest that Foundry installs from.
import path from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "./sources.js";
import { writePackage } from "./zip.js";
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

  const out = values.out ? fromUser(values.out) : path.join(ROOT, "release");
  const manifest = addresses(values["base-url"]);
  writePackage(out, manifest);
  console.log(`Wrote tesserae.zip and module.json to ${out}`);
  if (manifest.manifest) console.log(`Once both are uploaded, install from ${manifest.manifest}`);
});
