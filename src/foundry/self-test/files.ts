import { listFiles, readFile, writeFile } from "../files";
import { NAME, type Probe } from "./probe";

/** Foundry cannot delete a file, so every run uses this one. */
const FILE = "self-test.json";

export const FILE_PROBES: Record<string, Probe> = {
  /** The folder's privacy, and each write, are read back by the calls themselves. */
  async files({ check }) {
    const text = () => JSON.stringify({ [NAME]: `é${foundry.utils.randomID()}` });
    await writeFile(FILE, text());
    check("a file is listed", (await listFiles()).includes(FILE));
    const second = text();
    await writeFile(FILE, second);
    check("a file is overwritten", (await readFile(FILE)) === second);
  },
};
