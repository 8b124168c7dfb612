// The Backup window, as a GM uses it.
import { readFile } from "node:fs/promises";
import { windowOf } from "./play.js";
import { say } from "./table.js";

/** Opening it also makes the referee look for losses and take a copy. */
export async function openBackup(gm) {
  await say(gm, "/tess backup");
  return windowOf(gm, "backup");
}

/** The file that this control hands over. */
export async function saved(gm, control) {
  const [download] = await Promise.all([gm.waitForEvent("download"), control.click()]);
  return readFile(await download.path());
}

export const choose = (pane, buffer) =>
  pane.locator('[type="file"]').setInputFiles({ name: "b.json", mimeType: "application/json", buffer });
