// npm run release: the zip and the manifest of this version, with the addresses of a GitHub release.
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { fromUser, runCommand } from "./command.js";
import { ROOT } from "./sources.js";
import { writePackage } from "./zip.js";

const read = (file) => readFileSync(path.join(ROOT, file), "utf8");

await runCommand(() => {
  const options = { repository: { type: "string" }, tag: { type: "string" }, out: { type: "string" } };
  const { values } = parseArgs({ options });
  const { version } = JSON.parse(read("module.json"));
  const { repository = process.env.GITHUB_REPOSITORY, tag = `v${version}` } = values;
  if (!/^[\w.-]+\/[\w.-]+$/.test(repository ?? ""))
    throw new Error("--repository must name the GitHub repository, as owner/name.");
  if (tag.replace(/^v/, "") !== version)
    throw new Error(`The tag is ${tag}, but module.json has the version ${version}.`);
  const notes = read("CHANGELOG.md")
    .split(/^## /m)
    .find((section) => section.split(/\s/)[0] === version);
  if (!notes) throw new Error(`CHANGELOG.md has no section "## ${version}".`);

  const url = `https://github.com/${repository}`;
  const out = values.out ? fromUser(values.out) : path.join(ROOT, "release");
  // Foundry looks for updates at `manifest`, so that follows the newest release. The zip must be this version's.
  writePackage(out, {
    url,
    manifest: `${url}/releases/latest/download/module.json`,
    download: `${url}/releases/download/${tag}/tesserae.zip`,
    bugs: `${url}/issues`,
    changelog: `${url}/blob/${tag}/CHANGELOG.md`,
  });
  const linked = notes.slice(notes.indexOf("\n")).replaceAll("](docs/", `](${url}/blob/${tag}/docs/`);
  writeFileSync(path.join(out, "notes.md"), `${linked.trim()}\n`);
  console.log(`Wrote tesserae.zip, module.json and notes.md to ${out}`);
  console.log(`For Foundry's package listing, this version's manifest is ${url}/releases/download/${tag}/module.json`);
});
