// Templates, styles and words are kept by subsystem; these merge them.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

export const ROOT = path.resolve(import.meta.dirname, "..");

/** The files under `folder` that end in `extension`, by their path from it with forward slashes and no extension. */
export function filesIn(folder, extension) {
  const names = readdirSync(path.join(ROOT, folder), { recursive: true }).filter((name) => name.endsWith(extension));
  return names
    .map((name) => [
      name.slice(0, -extension.length).replaceAll(path.sep, "/"),
      readFileSync(path.join(ROOT, folder, name), "utf8"),
    ])
    .sort(([a], [b]) => a.localeCompare(b, "en"));
}

export function readTemplates() {
  const tidy = (source) =>
    source
      .replace(/\{\{!--[^]*?--\}\}\n?/g, "")
      .replace(/^\s+/gm, "")
      .trimEnd();
  return Object.fromEntries(
    filesIn("templates", ".hbs").map(([name, source]) => [name.replace(/^parts\//, ""), tidy(source)]),
  );
}

/** The shared parts first, so that a subsystem's rules win. */
export function readStyles() {
  const isPart = ([name]) => Number(name.startsWith("parts/"));
  return filesIn("styles", ".css")
    .sort((a, b) => isPart(b) - isPart(a))
    .map(([, source]) => source)
    .join("\n");
}

export function readLanguage(language) {
  const parts = filesIn(`lang/${language}`, ".json").map(([name, source]) => [name, JSON.parse(source)]);
  return { TESSERAE: Object.fromEntries(parts) };
}
