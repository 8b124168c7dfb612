import js from "@eslint/js";
import globals from "globals";
import ts from "typescript-eslint";

const FOUNDRY = [
  "game",
  "ui",
  "canvas",
  "foundry",
  "CONFIG",
  "CONST",
  "Hooks",
  "Handlebars",
  "Roll",
  "RollTable",
  "Actor",
  "ChatMessage",
  "Folder",
  "JournalEntry",
  "Macro",
  "Item",
  "Scene",
  "Combat",
  "User",
  "fromUuid",
  "fromUuidSync",
  "_del",
  "_replace",
];

const STANDARD = ["structuredClone", "TextEncoder", "TextDecoder", "atob", "btoa", "URL"];

const banning = (...patterns) => ({ "no-restricted-imports": ["error", { patterns }] });
const impure = {
  regex: "/(foundry|systems)(/|$)|/(registry|core)$",
  message: "Rules know nothing of Foundry, or of what uses them.",
};
const subsystems = { regex: "/subsystems/", message: "Only the registry imports subsystems." };

export default ts.config(
  { ignores: ["dist", "release", ".world", "test-results"] },
  js.configs.recommended,
  {
    files: ["**/*.js"],
    languageOptions: { globals: globals.node },
  },
  {
    files: ["test/host/client/**"],
    languageOptions: { globals: globals.browser },
  },
  {
    // Their callbacks run in the page.
    files: ["test/e2e/**", "test/bench/**"],
    languageOptions: {
      globals: { ...globals.browser, ...Object.fromEntries(FOUNDRY.map((name) => [name, "readonly"])) },
    },
  },
  {
    files: ["src/**/*.ts"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/ban-ts-comment": ["error", { "ts-expect-error": true }],
      "@typescript-eslint/no-non-null-assertion": "error",
      // A forgotten import of ours would pass for the browser's own.
      "no-restricted-globals": ["error", "escape", "name", "origin", "event", "status", "screen", "open", "close"],
      "no-restricted-syntax": ["error", { selector: "TSAsExpression > TSAsExpression", message: "No double casts." }],
    },
  },
  {
    files: ["src/**/*.ts"],
    ignores: ["src/foundry/**", "src/systems/**", "src/main.ts"],
    // The type checker lets every file see Foundry's globals, so here only the language's own are allowed.
    languageOptions: { globals: Object.fromEntries(STANDARD.map((name) => [name, "readonly"])) },
    rules: { "no-undef": "error", "no-restricted-globals": ["error", "globalThis", "window", "document"] },
  },
  {
    files: ["src/engine/**"],
    rules: banning(impure, subsystems, { regex: "/parts/", message: "Parts build on the engine." }),
  },
  {
    files: ["src/parts/**", "src/sdk/**", "src/backup/**", "src/campaign/**", "src/builder/**"],
    rules: banning(impure, subsystems),
  },
  {
    files: ["src/subsystems/*/**"],
    rules: banning({
      regex: "^(?!\\./[\\w-]+$|\\.\\./\\.\\./sdk(/(?!whole|schemas)\\w+)?$)",
      message: "A subsystem imports its own files and the SDK, and nothing else.",
    }),
  },
  { files: ["examples/**"], languageOptions: { globals: { Hooks: "readonly" } } },
  { files: ["src/foundry/**", "src/systems/**"], rules: banning(subsystems) },
);
