// Puts phrases into English without Foundry, through the code that ships.
import { readLanguage } from "../../scripts/sources.js";
import { valueAt } from "../../src/engine/change";

export { say } from "../../src/foundry/words";

const words = readLanguage("en");
const localize = (path) =>
  typeof valueAt(words, path.split(".")) === "string" ? valueAt(words, path.split(".")) : path;
globalThis.game = { i18n: { lang: "en", localize } };
