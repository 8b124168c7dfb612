// The page's own code as one script, since a browser takes far longer to fetch its fifty files one by one.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

let bundling;

async function bundle() {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL("../client/main.js", import.meta.url))],
    bundle: true,
    format: "esm",
    external: ["/vendor/*", "/modules/*"],
    // Hooks are named after classes, which a bundler renames when two files use one name.
    keepNames: true,
    write: false,
  });
  return outputFiles[0].contents;
}

export const clientBundle = () => (bundling ??= bundle());
