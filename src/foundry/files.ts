import { refuse } from "../engine/phrase";
import { MODULE } from "./module";
import { within } from "./wait";

/** The referee waits for these, so a host that says nothing must not hold it for long. */
const PATIENCE = 8000;
const SLOWEST_BYTES_PER_MS = 50;

/** Where the host said that each file is: some serve uploads from another address. */
const addresses = new Map<string, string>();

const picker = () => foundry.applications.apps.FilePicker.implementation;

/** The GMs' private folder. Its files are served to whoever knows their names, and can never be deleted from here. */
export function folderPath(): string {
  return `worlds/${game.world.id}/${MODULE}`;
}

export function unguessable(prefix: string): string {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  return `${prefix}-${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}.json`;
}

/** No refusal names a file, since its name is what keeps it secret. */
function fail(cause: string, error?: unknown): never {
  const message = (error instanceof Error ? error.message : "").replace(/[0-9a-f]{32}/g, "…");
  return refuse(`files.refused.${cause}`, { folder: folderPath(), message });
}

const inTime = <T>(work: Promise<T>, bytes = 0) =>
  within(PATIENCE + bytes / SLOWEST_BYTES_PER_MS, work, () => fail("silent"));

async function browse() {
  const listing = await picker().browse("data", folderPath());
  // Some hosts answer for a missing folder with another one.
  if (decodeURI(listing.target).replace(/\/$/, "") !== folderPath()) throw new Error(listing.target);
  return listing;
}

async function createFolder() {
  // Another GM may have made it meanwhile, so only a second look decides.
  const refusal = await picker()
    .createDirectory("data", folderPath())
    .then(
      () => undefined,
      (error: unknown) => error,
    );
  return browse().catch((error: unknown) => fail("noFolder", refusal ?? error));
}

/** The server keeps privacy apart from the world, so a world that was copied or restored arrives without it. */
async function privateFolder() {
  const found = await browse().catch(createFolder);
  if (found.private) return found;
  const options: foundry.applications.apps.FilePicker.BrowseOptions & { private: boolean } = { private: true };
  const hidden = await picker()
    .configurePath("data", folderPath(), options)
    .then(browse)
    .catch(() => undefined);
  return hidden?.private ? hidden : fail("notPrivate");
}

function noteAddress(address: string): string {
  const name = decodeURIComponent(address.replace(/\?.*/, "").replace(/.*\//, ""));
  addresses.set(name, address);
  return name;
}

/** Makes the folder, and makes it private, if need be. */
export async function listFiles(): Promise<string[]> {
  if (!game.user.isGM || !game.user.can("FILES_BROWSE")) fail("mayNotBrowse");
  return (await inTime(privateFolder())).files.map(noteAddress);
}

export async function readFile(name: string): Promise<string> {
  const address = addresses.get(name) ?? `${folderPath()}/${encodeURIComponent(name)}`;
  const url = new URL(/^https?:/.test(address) ? address : foundry.utils.getRoute(address), location.href);
  // For proxies, which may ignore `no-store`.
  url.searchParams.set("at", foundry.utils.randomID());
  const unread = (error: unknown) => fail("unread", error);
  const response = await inTime(fetch(url, { cache: "no-store" }).catch(unread));
  if (!response.ok) unread(new Error(`HTTP ${response.status}`));
  // A compressed answer may not say how long it is.
  return inTime(response.text().catch(unread), Number(response.headers.get("content-length") ?? 1e6));
}

/** Only ever into a folder that has just been seen to be private. */
export async function writeFile(name: string, text: string): Promise<void> {
  if (!game.user.can("FILES_UPLOAD")) fail("mayNotUpload");
  await listFiles();
  const file = new File([text], name, { type: "application/json" });
  const upload = picker().upload("data", folderPath(), file, {}, { notify: false });
  // Foundry reports a failed upload by what it returns.
  const answer = await inTime(
    upload.catch(() => undefined),
    file.size,
  );
  if (!answer || !("path" in answer) || !answer.path) fail("notTaken");
  noteAddress(answer.path);
  if ((await readFile(name)) !== text) fail("differs");
}
