import commonjs from "@rollup/plugin-commonjs";
import { nodeResolve } from "@rollup/plugin-node-resolve";
import path from "node:path";
import esbuild from "rollup-plugin-esbuild";
import { readTemplates } from "./scripts/sources.js";
import { precompileAll } from "./scripts/templates.js";
import { catalog } from "./src/registry";
import * as subsystems from "./src/subsystems";

const PREFIX = "tesserae:";

/** The modules that `src/foundry/generated.d.ts` declares, and one for each subsystem. */
function generated() {
  const templates = Object.entries(readTemplates());
  const ownerOf = ([name]) => catalog.listings.find(({ id }) => name.startsWith(`${id}/`))?.id;
  const templatesOf = (id) => precompileAll(templates.filter((each) => ownerOf(each) === id));

  function source(name) {
    if (name === "templates") return `export default ${templatesOf(undefined)};`;
    if (name === "listings") {
      const entry = (listing) =>
        `{ listing: ${JSON.stringify(listing)}, fetch: () => import("${PREFIX}${listing.id}") }`;
      return `export default [${catalog.listings.map(entry).join(",")}];`;
    }
    const exported = Object.keys(subsystems).find((key) => subsystems[key].id === name);
    return `export { ${exported} as subsystem } from ${JSON.stringify(path.resolve(`src/subsystems/${name}/index.ts`))};
      export const templates = ${templatesOf(name)};`;
  }

  return {
    name: "generated",
    resolveId: (id) => (id.startsWith(PREFIX) ? `\0${id}` : null),
    load: (id) => (id.startsWith(`\0${PREFIX}`) ? source(id.slice(PREFIX.length + 1)) : null),
  };
}

/**
 * A browser remembers that an import failed, and never tries it again. So each script and those that it needs are first
 * fetched into the cache, which can be repeated.
 */
const fetchingFirst = {
  name: "fetching-first",
  renderDynamicImport({ targetChunk, getTargetChunkImports, chunk }) {
    const from = (file) => `./${path.posix.relative(path.posix.dirname(chunk.fileName), file)}`;
    const others = getTargetChunkImports().flatMap((each) => (each.chunk && !each.chunk.isEntry ? each.fileName : []));
    const files = JSON.stringify([targetChunk.fileName, ...others].map(from));
    return { left: `fetchScripts(${files}, import.meta.url).then(() => import(`, right: "))" };
  },
  intro: ({ dynamicImports }) =>
    dynamicImports.length === 0
      ? ""
      : `const fetchScripts = (files, base) => Promise.all(files.map(async (file) => {
          const response = await fetch(new URL(file, base));
          if (!response.ok) throw new Error(file + ": " + response.status);
          await response.blob();
        }));`,
};

export default {
  input: "src/main.ts",
  preserveEntrySignatures: false,
  // None of ours does anything by being imported, so a script gets only those that it uses.
  treeshake: { moduleSideEffects: (id) => !/[\\/]src[\\/](engine|parts|sdk|subsystems)[\\/]/.test(id) },
  output: {
    dir: "dist",
    entryFileNames: "tesserae.js",
    chunkFileNames: ({ name }) => `scripts/${name.replace(/^_?tesserae_/, "")}-[hash].js`,
    format: "es",
    sourcemap: true,
    sourcemapExcludeSources: true,
  },
  plugins: [
    generated(),
    fetchingFirst,
    nodeResolve({ browser: true, extensions: [".mjs", ".js", ".ts"] }),
    commonjs(),
    esbuild({ target: "es2022", minify: true, loaders: { ".json": "json" } }),
  ],
};
