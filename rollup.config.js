import commonjs from "@rollup/plugin-commonjs";
import { nodeResolve } from "@rollup/plugin-node-resolve";
import esbuild from "rollup-plugin-esbuild";
import { readTemplates } from "./scripts/sources.js";

const TEMPLATES = "tesserae:templates";

export const templates = {
  name: "templates",
  resolveId: (id) => (id === TEMPLATES ? `\0${id}` : null),
  load: (id) => (id === `\0${TEMPLATES}` ? `export default ${JSON.stringify(readTemplates())};` : null),
};

export default {
  input: "src/main.ts",
  output: {
    dir: "dist",
    entryFileNames: "tesserae.js",
    chunkFileNames: "encodings-[hash].js",
    format: "es",
    sourcemap: true,
    sourcemapExcludeSources: true,
  },
  plugins: [
    templates,
    nodeResolve({ browser: true, extensions: [".mjs", ".js", ".ts"] }),
    commonjs(),
    esbuild({ target: "es2022", minify: true, loaders: { ".json": "json" } }),
  ],
  onwarn(warning, warn) {
    // Windows open one another, which is a cycle of functions and harmless.
    if (warning.code !== "CIRCULAR_DEPENDENCY") warn(warning);
  },
};
