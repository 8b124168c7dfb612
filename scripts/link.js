// Links dist/ into a Foundry data folder, so that each build is what Foundry loads.
import { existsSync, lstatSync, mkdirSync, symlinkSync, unlinkSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { fromUser, runCommand } from "./command.js";
import { ROOT } from "./sources.js";

const USUAL = {
  win32: path.join(process.env.LOCALAPPDATA ?? homedir(), "FoundryVTT"),
  darwin: path.join(homedir(), "Library/Application Support/FoundryVTT"),
  linux: path.join(homedir(), ".local/share/FoundryVTT"),
};

/** People name the user data folder, its Data folder or its modules folder; all three will do. */
function modulesFolder(given) {
  if (existsSync(path.join(given, "Data"))) return path.join(given, "Data", "modules");
  if (path.basename(given) === "Data" && existsSync(given)) return path.join(given, "modules");
  if (path.basename(given) === "modules" && existsSync(given)) return given;
  throw new Error(`${given} is not a Foundry data folder. Name the one that holds Data/: npm run link -- FOLDER`);
}

await runCommand(() => {
  const [given] = parseArgs({ allowPositionals: true }).positionals;
  const modules = modulesFolder(
    fromUser(given ?? process.env.FOUNDRY_VTT_DATA_PATH ?? USUAL[process.platform] ?? USUAL.linux),
  );
  const link = path.join(modules, "tesserae");
  const there = lstatSync(link, { throwIfNoEntry: false });
  if (there && !there.isSymbolicLink()) throw new Error(`${link} is an installed copy. Uninstall it in Foundry first.`);
  if (there) unlinkSync(link);
  mkdirSync(modules, { recursive: true });
  symlinkSync(path.join(ROOT, "dist"), link, "junction");
  console.log(`Linked ${link}. Restart Foundry, then enable Tesserae in your world.`);
});
