import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import * as v from "valibot";
import { phrase, refuse } from "../../engine/phrase";
import { listControl } from "./field";

/** The detector's names, and the browser's. Every further one would be another way to be wrong about a short file. */
const LABELS = {
  "utf-8": "utf-8",
  "utf-16": "utf-16",
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
  cp1252: "windows-1252",
  cp1250: "windows-1250",
  cp1251: "windows-1251",
  "mac-roman": "macintosh",
} as const;
const ENCODINGS = Object.keys(LABELS) as (keyof typeof LABELS)[];
const WORDS_SHOWN = 12;

export const encodingForm = v.object({ encoding: v.picklist(ENCODINGS) });

/** A user's file, and how its bytes are taken. */
export interface TextFile extends v.InferOutput<typeof encodingForm> {
  bytes: Uint8Array;
}

/** The detector is larger than the rest of the module, so a browser fetches it only when a file is chosen. */
export async function textFile(bytes: Uint8Array): Promise<TextFile> {
  const { chardet } = await import("jschardet");
  const found = chardet.detect(bytes, { includeEncodings: ENCODINGS, compatNames: false, maxBytes: bytes.length + 1 });
  return v.is(encodingForm, found) ? { bytes, encoding: found.encoding } : refuse("core.file.notText");
}

/** As a browser decodes a page: a byte-order mark has the last word. */
export function decoded({ bytes, encoding }: TextFile): string {
  return legacyHookDecode(bytes, LABELS[encoding]);
}

/** The first words that another encoding would spell differently, and the list that sends one to the act `encoding`. */
export function encodingView(file: TextFile) {
  const words = new Set<string>();
  for (const [word] of decoded(file).matchAll(/[a-z]{0,20}[^\0-\x7f][^\s",;|]{0,20}/gi))
    if (words.add(word).size === WORDS_SHOWN) break;
  const choices = ENCODINGS.map((value) => ({ value, label: phrase(`core.file.encodings.${value}`) }));
  const list = listControl("core", "encoding", choices, file.encoding, { act: "encoding" });
  return words.size > 0 ? { words: [...words], list } : undefined;
}
