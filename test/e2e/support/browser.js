// Finds a Chromium for the browser tests. Run directly, it installs one if there is none.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

// Chromium without its toolbars and tabs, which take longer to start than a page of ours.
const SHELL = "chromium-headless-shell";
const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge"];

function onPath(name) {
  const file = process.platform === "win32" ? `${name}.exe` : name;
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter(Boolean);
  return folders.map((folder) => path.join(folder, file)).find(existsSync);
}

function usualPlaces() {
  const mac = ["Google Chrome", "Chromium", "Microsoft Edge"].map(
    (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
  );
  const roots = ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"].map((name) => process.env[name]).filter(Boolean);
  const windows = ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"].flatMap((file) =>
    roots.map((root) => path.join(root, file)),
  );
  return [...mac, ...windows, chromium.executablePath()];
}

/** The path of a browser, or undefined. */
export function findBrowser() {
  const chosen = process.env.CHROME_PATH;
  if (chosen && !existsSync(chosen)) throw new Error(`CHROME_PATH is ${chosen}, which does not exist.`);
  return chosen || ([SHELL, ...NAMES].map(onPath).find(Boolean) ?? usualPlaces().find(existsSync));
}

function run(command, ...args) {
  console.log(`No browser found. Running: ${command} ${args.join(" ")}`);
  spawnSync(command, args, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
}

function installWithApt() {
  if (!onPath("apt-get")) return undefined;
  const apt = process.getuid?.() === 0 ? ["apt-get"] : ["sudo", "apt-get"];
  run(...apt, "update");
  const install = (name) => (run(...apt, "install", "-y", "--no-install-recommends", name), findBrowser());
  return install(SHELL) ?? install("chromium");
}

function installWithPlaywright() {
  const folder = path.dirname(createRequire(import.meta.url).resolve("playwright-core/package.json"));
  run(process.execPath, path.join(folder, "cli.js"), "install", "chromium");
  return findBrowser();
}

export function ensureBrowser() {
  const browser = findBrowser() ?? installWithApt() ?? installWithPlaywright();
  if (browser) return browser;
  throw new Error("The browser tests need Chromium, Chrome or Edge. Install one, or set CHROME_PATH to its program.");
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(`Browser: ${ensureBrowser()}`);
