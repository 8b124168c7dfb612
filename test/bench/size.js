import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { readTemplates } from "../../scripts/sources.js";

const kb = (bytes) => `${(bytes / 1000).toFixed(0)} KB`;

export function measureSize() {
  const script = readFileSync("dist/tesserae.js");
  const detector = readFileSync(`dist/${readdirSync("dist").find((name) => /^encodings-.*\.js$/.test(name))}`);
  return {
    "Script with templates, minified": kb(script.length),
    "Of that, the templates' text": kb(Buffer.byteLength(Object.values(readTemplates()).join(""))),
    "Script, gzipped": kb(gzipSync(script).length),
    "Encoding detector, fetched when a file is chosen": kb(detector.length),
  };
}
