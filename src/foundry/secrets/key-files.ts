import { fileOfKeys, keysInFile, type StoredKeys } from "../../engine/secrets/lock";
import { listFiles, readFile, unguessable, writeFile } from "../files";

/*
 * The keys that need no passphrase, in the world's private folder. Their files' names are stored nowhere, and no file
 * is ever written twice.
 */

const PREFIX = "key";

/** Resolves once the keys have been read back. */
export async function fileKeys(keys: StoredKeys): Promise<void> {
  await writeFile(unguessable(PREFIX), fileOfKeys(keys));
}

export async function filedKeys(): Promise<{ keys: StoredKeys; damaged: string[] }> {
  const found = { keys: {}, damaged: Array<string>() };
  for (const name of (await listFiles()).filter((each) => each.startsWith(PREFIX))) {
    const keys = keysInFile(await readFile(name));
    if (keys) Object.assign(found.keys, keys);
    else found.damaged.push(name);
  }
  return found;
}
