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
  const ownerOf = ([name]) => catalog.everyListing.find(({ id }) => name.startsWith(`${id}/`))?.id;
  const templatesOf = (id) => precompileAll(templates.filter((each) => ownerOf(each) === id));

  function source(name) {
    if (name === "templates") return `export default ${templatesOf(undefined)};`;
    if (name === "listings") {
      // Every page loads this, so each procedure is a row and not an object.
      const rowOf = (each) => [
        each.id,
        each.lifetime,
        ...(each.home ? [each.home, each.flags, +!!each.private, ...(each.isOnShelf ? [1] : [])] : []),
      ];
      const unlessEmpty = (_, value) => (value?.length === 0 ? undefined : value);
      const entry = ({ id, order, group = "", icon, procedures, ...rest }) =>
        `entry("${id}", ${order}, "${group}", "${icon}", ${JSON.stringify(rest, unlessEmpty)}, ${JSON.stringify(procedures.map(rowOf))}, () => import("${PREFIX}${id}"))`;
      return `const entry = (subsystem, order, group, icon, listing, rows, fetch) => ({ fetch, listing: { id: subsystem, order, group: group || undefined, icon,
          shortcuts: [], acts: [], follows: [], provides: [], uses: [], ...listing, procedures: rows.map(
          ([id, lifetime, home, flags, isPrivate, isOnShelf]) => ({ id, subsystem, lifetime, home, flags, private: !!isPrivate, isOnShelf }),
        ) } });
        export default [${catalog.everyListing.map(entry).join(",")}];`;
    }
    const exported = Object.keys(subsystems).find((key) => subsystems[key].id === name);
    const file = path.resolve("src", exported ? "subsystems" : "", name, "index.ts");
    return `export { ${exported ?? name} as subsystem } from ${JSON.stringify(file)};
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
 * fetched into the cache, which can be repeated. All scripts share one list of those that have come.
 */
const fetchingFirst = {
  name: "fetching-first",
  renderDynamicImport({ targetChunk, getTargetChunkImports }) {
    const nameOf = (file) => path.posix.basename(file, ".js");
    const others = getTargetChunkImports().flatMap((each) => (each.chunk && !each.chunk.isEntry ? each.fileName : []));
    const names = JSON.stringify([targetChunk.fileName, ...others].map(nameOf).join(" "));
    return { left: `fetchScripts(${names}).then(() => import(`, right: "))" };
  },
  intro: ({ dynamicImports, isEntry }) =>
    dynamicImports.length === 0
      ? ""
      : `const fetchScripts = (names) => Promise.all(names.split(" ").map((name) => {
          const asked = (globalThis[Symbol.for("tesserae.scripts")] ??= {});
          const file = "${isEntry ? "scripts/" : ""}" + name + ".js";
          return (asked[name] ??= fetch(new URL(file, import.meta.url))
            .then((response) => (response.ok ? response.blob() : Promise.reject(new Error(file + ": " + response.status))))
            .then(() => {}, (error) => { delete asked[name]; throw error; }));
        }));`,
};

export default {
  input: "src/main.ts",
  preserveEntrySignatures: false,
  // None of ours does anything by being imported, so a script gets only those that it uses.
  treeshake: {
    moduleSideEffects: (id) => !/[\\/]src[\\/](engine|parts|sdk|subsystems|campaign|builder)[\\/]/.test(id),
  },
  output: {
    dir: "dist",
    entryFileNames: "tesserae.js",
    // The first script names every shared one many times over, so those have short names.
    chunkFileNames: ({ name, isDynamicEntry }) =>
      `scripts/${isDynamicEntry ? `${name.replace(/^_?tesserae_/, "")}-` : ""}[hash].js`,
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
