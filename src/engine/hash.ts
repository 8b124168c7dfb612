import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

/** SHA-256, in hexadecimal. Bundled, since a table on plain HTTP has no `crypto.subtle`. */
export const hashOf = (text: string) => bytesToHex(sha256(utf8ToBytes(text)));
